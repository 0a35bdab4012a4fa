/*
 * A match in the classic dialect. That has no start, pause or result, only a frame at each lock, so
 * all the rest is inferred here.
 */
#include <string.h>

#include "baudcade/netplay/cable_parts.h"

#define OWN_SEAT 0
#define PEER_SEAT 1

/* A peer with a full well has lost if it stays silent this long, or sends one that is no higher. */
#define LOST_SILENCE_MS 30000
#define FRESH_WELL_HEIGHT 9

/* A silence is shown after this long, or sooner if it may decide the match. */
#define SILENCE_SHOWN_MS 20000
#define FULL_SILENCE_SHOWN_MS 3000

/* How long a frame outside a match stands as an invitation. */
#define STRANGER_MS 20000

static const struct runner_driver driver;

static int classic_rules(const struct game *game) {
	return game->classic != NULL ? game->classic->rules : -1;
}

const struct game *classic_game(const struct game *game) {
	for (const struct game *const *each = games; *each != NULL; each++) {
		if ((game == NULL || game == *each) && classic_rules(*each) >= 0) {
			return *each;
		}
	}
	return NULL;
}

static void start(struct console *console, int countdown_ms, bool next_round) {
	struct cable *cable = console->cable;
	struct match_config plan;
	ui_selected_config(&console->ui, &plan);
	plan.seat_count = 2;
	plan.seats[PEER_SEAT] = (struct seat_config){SEAT_REMOTE, .name = "CLASSIC"};
	plan.setup.seed = ui_next_seed(&console->ui);
	plan.setup.rules = (uint8_t)classic_rules(plan.game);
	TEXT_SET(plan.seats[OWN_SEAT].name, "%s", settings_text(console->settings, SETTING_NAME));

	link_forget(&cable->link);
	screen_close_above(&console->ui, cable->classic.playing ? &play_screen : &cable_screen);
	runner_start(&console->runner, &(struct runner_request){
					       .config = &plan,
					       .context = console,
					       .driver = &driver,
					       .countdown_ms = countdown_ms,
					       .next_round = next_round,
				       });
	cable->classic = (struct classic){.playing = true, .last = console->now + countdown_ms};
	console->traffic.peer = "classic";
}

void classic_start(struct console *console, int countdown_ms) {
	start(console, countdown_ms, false);
}

static void announce(void *context, const struct match_event *event) {
	struct console *console = context;
	struct cable *cable = console->cable;
	if (event->kind == MATCH_RECORD && event->record->kind == RECORD_CLASSIC &&
	    cable->port.state == PORT_OPEN) {
		link_send_frame(&cable->link, console->now, event->record->bytes);
		console->traffic.rows_sent += event->record->bytes[WIRE_HALF_ROWS];
	}
}

static void return_to_cable_screen(struct console *console) {
	console->cable->classic.own_leaving = true;
	runner_stop(&console->runner);
}

static void again(void *context) {
	struct console *console = context;
	if (console->cable->link.state != LINK_QUIET) {
		return_to_cable_screen(console);
	} else {
		start(console, console->options.bot > 0 ? 0 : RUNNER_COUNTDOWN_MS,
		      !series_is_over(&console->runner.series, &console->runner.match));
	}
}

/* On the cable screen, the next frame would drag a player who has left into another match. */
static void leave(void *context) {
	struct console *console = context;
	struct cable *cable = console->cable;
	cable->classic.playing = false;
	cable->unanswered = console->now;
	if (!cable->classic.own_leaving) {
		screen_close(&console->ui, &cable_screen);
	}
}

static const struct runner_driver driver = {.announce = announce, .again = again, .leave = leave};

static bool is_undecided(const struct console *console) {
	return console->cable->classic.playing && console->runner.phase != RUNNER_OVER &&
	       console->runner.match.seats[PEER_SEAT].fate == FATE_PLAYING;
}

static void decide_peer(struct console *console, enum match_event_kind kind, int64_t ended) {
	uint32_t score = match_status(&console->runner.match, PEER_SEAT).score;
	runner_set_notice(&console->runner, NULL, NULL);
	runner_apply(&console->runner,
		     &(struct match_event){kind, PEER_SEAT, .value = score, .ended = ended});
}

static void peer_has_lost(struct console *console) {
	decide_peer(console, MATCH_OUT, console->cable->classic.last_ms);
}

static void outlast_if_we_are_out(struct console *console) {
	const struct match_seat *own = &console->runner.match.seats[OWN_SEAT];
	if (own->fate == FATE_OUT) {
		decide_peer(console, MATCH_SURVIVED, own->ended);
	}
}

static void take_frame(struct console *console, const uint8_t well[WIRE_WELL_SIZE]) {
	struct classic *classic = &console->cable->classic;
	int height = wire_well_height(well);
	if (classic->peer_full && height <= FRESH_WELL_HEIGHT) {
		peer_has_lost(console);
		return;
	}
	classic->heard = true;
	classic->peer_full = height == WIRE_WELL_ROWS;
	classic->last = console->now;
	classic->last_ms = console->runner.match.now;

	struct record record = {RECORD_CLASSIC, .size = WIRE_WELL_SIZE};
	memcpy(record.bytes, well, WIRE_WELL_SIZE);
	runner_apply(&console->runner,
		     &(struct match_event){MATCH_RECORD, PEER_SEAT, .record = &record});
	runner_apply(&console->runner, &(struct match_event){MATCH_ATTACK, PEER_SEAT, OWN_SEAT,
							     .value = well[WIRE_HALF_ROWS]});
	outlast_if_we_are_out(console);
}

/* A frame from a peer that has lost means that it has been reset. */
static bool peer_plays_again(const struct console *console) {
	return console->cable->classic.playing && console->runner.phase == RUNNER_OVER &&
	       console->runner.match.seats[PEER_SEAT].fate == FATE_OUT &&
	       !autopilot_is_done(&console->runner.autopilot);
}

static bool wants_match(const struct console *console) {
	return screen_is_open(&console->ui, &cable_screen) &&
	       !screen_is_open(&console->ui, &play_screen) &&
	       !party_is_entered(&console->cable->party) &&
	       !autopilot_is_done(&console->runner.autopilot) &&
	       classic_game(console->ui.selection.game) != NULL;
}

void classic_frame(void *context, const uint8_t well[WIRE_WELL_SIZE]) {
	struct console *console = context;
	struct cable *cable = console->cable;
	if (wants_match(console)) {
		classic_start(console, 0);
	} else if (peer_plays_again(console) && console->options.bot > 0) {
		again(console);
	} else if (peer_plays_again(console)) {
		runner_set_notice(&console->runner, "The other board has started again", NULL);
	}
	if (!cable->classic.playing) {
		cable->stranger_until = console->now + STRANGER_MS;
		return;
	}
	console->traffic.rows_received += well[WIRE_HALF_ROWS];
	if (is_undecided(console)) {
		take_frame(console, well);
	}
}

void classic_greeted(struct console *console) {
	const struct cable *cable = console->cable;
	/* A baudcade that we may not answer goes on greeting until it hears our first frame. */
	if (!is_undecided(console) || (cable->link.classic_only && !cable->classic.heard)) {
		return;
	}
	if (cable->classic.peer_full) {
		peer_has_lost(console);
		return;
	}
	return_to_cable_screen(console);
	console_notify(console, "A baudcade is calling, so the classic match has no result.");
}

/* When the silence is next worth a word. While it may decide the match, its seconds are counted. */
static int64_t silence_shown(const struct classic *classic) {
	return classic->last + (classic->peer_full ? FULL_SILENCE_SHOWN_MS : SILENCE_SHOWN_MS);
}

static void show_silence(struct console *console) {
	const struct classic *classic = &console->cable->classic;
	struct trouble trouble = cable_trouble(console);
	char countdown[sizeof(console->runner.notice)];
	if (console->now >= silence_shown(classic) && classic->peer_full) {
		TEXT_SET(countdown, "The other well is full and silent: %d s to go",
			 (int)(classic->last + LOST_SILENCE_MS - console->now + 999) / 1000);
		trouble = (struct trouble){countdown, NULL};
	} else if (console->now >= silence_shown(classic) && trouble.problem == NULL) {
		trouble = (struct trouble){"The other board is silent",
					   "It sends only when a piece locks. Check the cable."};
	}
	runner_set_notice(&console->runner, trouble.problem, trouble.remedy);
}

void classic_tick(struct console *console) {
	const struct classic *classic = &console->cable->classic;
	if (!is_undecided(console)) {
		return;
	}
	show_silence(console);
	if (!classic->peer_full) {
		outlast_if_we_are_out(console);
	} else if (console->now >= classic->last + LOST_SILENCE_MS) {
		peer_has_lost(console);
	}
}

int64_t classic_deadline(const struct console *console) {
	const struct classic *classic = &console->cable->classic;
	if (!is_undecided(console)) {
		return TIME_NEVER;
	}
	if (console->now < silence_shown(classic)) {
		return silence_shown(classic);
	}
	return classic->peer_full ? console->now + 1000 - (console->now - classic->last) % 1000
				  : TIME_NEVER;
}
