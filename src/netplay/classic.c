#include "baudcade/netplay/classic.h"

#include <string.h>

#include "baudcade/games/list.h"

#define OWN_SEAT 0
#define PEER_SEAT 1

/* A peer with a full well has lost if it stays silent this long, or sends one that is no higher. */
#define LOST_SILENCE_MS 30000
#define FRESH_WELL_HEIGHT 9

/* A silence is shown after this long, or sooner if it may decide the match. */
#define SILENCE_SHOWN_MS 20000
#define FULL_SILENCE_SHOWN_MS 3000

/* After an attack, frames are held until the peer has locked a piece, but no longer than this. */
#define HOLD_MS 10000
#define FRAME_ROWS_MAX 4

/* A frame that comes within its own length and this much of ours may have left before ours came. */
#define CROSSING_MS 40

static const struct runner_driver driver;

const struct game *classic_game(void) {
	const struct game *const *game = games;
	while (*game != NULL && (*game)->classic == NULL) {
		game++;
	}
	return *game;
}

static void start(struct classic *classic, int countdown_ms, bool next_round) {
	struct netplay *netplay = classic->netplay;
	struct match_config config = classic->config;
	config.setup.goal = config.game->versus_goal;
	config.setup.rules = config.game->classic->rules;
	config.setup.seed = netplay->next_seed(netplay->context);
	match_config_add_seat(&config, SEAT_PERSON, 0, netplay->settings.name,
			      config.setup.parameters);
	match_config_add_seat(&config, SEAT_REMOTE, 0, "CLASSIC", config.setup.parameters);

	link_forget(classic->link);
	netplay_tell(netplay, NETPLAY_STARTING);
	runner_start(netplay->runner, &(struct runner_request){&config, &driver, classic,
							       .countdown_ms = countdown_ms,
							       .next_round = next_round});
	classic->playing = true;
	classic->heard = classic->peer_full = classic->well_is_new = false;
	classic->rows_owed = classic->rows_pending = 0;
	classic->last = netplay_now(netplay) + countdown_ms;
	classic->last_ms = 0;
	netplay->traffic.peer = "classic";
}

void classic_start(struct classic *classic, int countdown_ms) {
	start(classic, countdown_ms, false);
}

/* Unlike the player's own leaving, this goes back to calling. */
static void stop(struct classic *classic) {
	runner_stop(classic->netplay->runner);
	classic->walked_out = false;
}

/* The frame replaces the count that the peer holds, so it carries that again unless it is taken. */
static void send_well(struct classic *classic) {
	uint8_t repeated = classic->crossed ? 0 : classic->rows_pending;
	uint8_t fresh = (uint8_t)MIN(classic->rows_owed, (uint32_t)(FRAME_ROWS_MAX - repeated));
	classic->rows_owed -= fresh;
	classic->rows_pending = classic->well[WIRE_HALF_ROWS] = repeated + fresh;
	classic->well_is_new = classic->crossed = false;
	classic->netplay->traffic.rows_sent += fresh;
	link_send_frame(classic->link, netplay_now(classic->netplay), classic->well);
	classic->rows_arrived = line_idle_time(&classic->link->line);
}

static int64_t well_due(const struct classic *classic) {
	if (!classic->port_open || (!classic->well_is_new && classic->rows_owed == 0)) {
		return TIME_NEVER;
	}
	return classic->rows_pending > 0 ? classic->rows_arrived + HOLD_MS : 0;
}

static void send_well_if_due(struct classic *classic) {
	if (netplay_now(classic->netplay) >= well_due(classic)) {
		send_well(classic);
	}
}

static void announce(void *context, const struct match_event *event) {
	struct classic *classic = context;
	if (event->kind == MATCH_RECORD && event->record->kind == RECORD_CLASSIC) {
		memcpy(classic->well, event->record->bytes, WIRE_WELL_SIZE);
		classic->well_is_new = true;
		classic->rows_owed += classic->well[WIRE_HALF_ROWS];
		send_well_if_due(classic);
	} else if (event->kind == MATCH_OUT && classic->well_is_new && classic->port_open) {
		/* The full well is all that tells the peer that we have lost. */
		send_well(classic);
	}
}

static void note_lock(struct classic *classic) {
	int64_t soonest = classic->rows_arrived + CROSSING_MS +
			  line_duration(&classic->link->line, WIRE_FRAME_SIZE);
	classic->crossed = classic->rows_pending > 0 && netplay_now(classic->netplay) < soonest;
	if (!classic->crossed) {
		classic->rows_pending = 0;
	}
}

static void again(void *context) {
	struct classic *classic = context;
	const struct runner *runner = classic->netplay->runner;
	classic->gone_silent = classic->heard && runner->now >= classic->last + SILENCE_SHOWN_MS;
	if (classic->link->state != LINK_QUIET) {
		stop(classic);
	} else if (classic->gone_silent) {
		stop(classic);
		netplay_say(classic->netplay, NETPLAY_NOTICE,
			    "The other board is silent. The match starts when it plays again.");
	} else {
		start(classic, netplay_is_unattended(classic->netplay) ? 0 : RUNNER_COUNTDOWN_MS,
		      !series_is_over(&runner->series, &runner->match));
	}
}

static void leave(void *context) {
	struct classic *classic = context;
	classic->playing = false;
	classic->walked_out = true;
}

static const struct runner_driver driver = {.announce = announce, .again = again, .leave = leave};

static bool is_undecided(const struct classic *classic) {
	const struct runner *runner = classic->netplay->runner;
	return classic->playing && runner->phase != RUNNER_OVER &&
	       runner->match.seats[PEER_SEAT].fate == FATE_PLAYING;
}

static void decide_peer(struct runner *runner, enum match_event_kind kind, int64_t ended) {
	uint32_t score = match_status(&runner->match, PEER_SEAT).score;
	runner_set_notice(runner, NULL, NULL);
	runner_apply(runner,
		     &(struct match_event){kind, PEER_SEAT, .value = score, .ended = ended});
}

static void peer_has_lost(struct classic *classic) {
	decide_peer(classic->netplay->runner, MATCH_OUT, classic->last_ms);
}

static void outlast_if_we_are_out(struct runner *runner) {
	const struct match_seat *own = &runner->match.seats[OWN_SEAT];
	if (own->fate == FATE_OUT) {
		decide_peer(runner, MATCH_SURVIVED, own->ended);
	}
}

static void take_frame(struct classic *classic, const uint8_t well[WIRE_WELL_SIZE]) {
	struct runner *runner = classic->netplay->runner;
	int height = wire_well_height(well);
	if (classic->peer_full && height <= FRESH_WELL_HEIGHT) {
		peer_has_lost(classic);
		return;
	}
	classic->heard = true;
	classic->peer_full = height == WIRE_WELL_ROWS;
	classic->last_ms = runner->match.now;

	struct record record = {RECORD_CLASSIC, .size = WIRE_WELL_SIZE};
	memcpy(record.bytes, well, WIRE_WELL_SIZE);
	runner_apply(runner, &(struct match_event){MATCH_RECORD, PEER_SEAT, .record = &record});
	runner_apply(runner, &(struct match_event){MATCH_ATTACK, PEER_SEAT, OWN_SEAT,
						   .value = well[WIRE_HALF_ROWS]});
	outlast_if_we_are_out(runner);
}

void classic_frame(struct classic *classic, const uint8_t well[WIRE_WELL_SIZE]) {
	struct netplay *netplay = classic->netplay;
	/* A frame from a peer that has lost means that it has been reset. */
	bool reset = netplay->runner->phase == RUNNER_OVER && !netplay_is_closing(netplay) &&
		     netplay->runner->match.seats[PEER_SEAT].fate == FATE_OUT;
	classic->last = netplay->runner->now;
	note_lock(classic);
	if (reset && netplay_is_unattended(netplay)) {
		again(classic);
	} else if (reset) {
		runner_set_notice(netplay->runner, "The other board has started again", NULL);
	}
	netplay->traffic.rows_received += well[WIRE_HALF_ROWS];
	if (is_undecided(classic)) {
		take_frame(classic, well);
	}
}

void classic_greeted(struct classic *classic) {
	/* A baudcade that we may not answer goes on greeting until it hears our first frame. */
	if (!is_undecided(classic) || (classic->link->classic_only && !classic->heard)) {
		return;
	}
	if (classic->peer_full) {
		peer_has_lost(classic);
		return;
	}
	stop(classic);
	netplay_say(classic->netplay, NETPLAY_NOTICE,
		    "A baudcade is calling, so the classic match has no result.");
}

/* When the silence is next worth a word. While it may decide the match, its seconds are counted. */
static int64_t silence_shown(const struct classic *classic) {
	return classic->last + (classic->peer_full ? FULL_SILENCE_SHOWN_MS : SILENCE_SHOWN_MS);
}

void classic_tick(struct classic *classic, struct netplay_notice trouble) {
	struct runner *runner = classic->netplay->runner;
	if (!is_undecided(classic)) {
		return;
	}
	if (runner->match.seats[OWN_SEAT].fate == FATE_PLAYING) {
		send_well_if_due(classic);
	}
	if (runner->now >= silence_shown(classic) && classic->peer_full) {
		trouble.remedy[0] = '\0';
		TEXT_SET(trouble.notice, "The other well is full and silent: %d s to go",
			 (int)(classic->last + LOST_SILENCE_MS - runner->now + 999) / 1000);
	} else if (runner->now >= silence_shown(classic) && trouble.notice[0] == '\0') {
		trouble = netplay_notice("The other board is silent",
					 "It sends only when a piece locks. Check the cable.");
	}
	runner_set_notice(runner, trouble.notice, trouble.remedy);
	if (!classic->peer_full) {
		outlast_if_we_are_out(runner);
	} else if (runner->now >= classic->last + LOST_SILENCE_MS) {
		peer_has_lost(classic);
	}
}

/* The peer should not hear of a lock a frame late, so the runner's deadline is the wire's. */
int64_t classic_deadline(const struct classic *classic) {
	const struct runner *runner = classic->netplay->runner;
	int64_t due = classic->playing ? runner_deadline(runner) : TIME_NEVER;
	if (is_undecided(classic) && runner->match.seats[OWN_SEAT].fate == FATE_PLAYING) {
		due = time_sooner(due, well_due(classic));
	}
	if (is_undecided(classic) && runner->now < silence_shown(classic)) {
		due = time_sooner(due, silence_shown(classic));
	} else if (is_undecided(classic) && classic->peer_full) {
		due = time_sooner(due, runner->now + 1000 - (runner->now - classic->last) % 1000);
	}
	return due;
}
