#include "referee.h"

#include <string.h>

#include "roster.h"

#define DESYNC_REMEDY "They played the same game differently. Install the same build on both."

/* A match: leaving it, and the runner's driver */

bool lobby_is_playing(const struct lobby *lobby) {
	return lobby->undecided != 0;
}

static uint32_t elapsed(const struct lobby *lobby) {
	return (uint32_t)CLAMP(netplay_now(lobby->netplay) - lobby->started, 0, UINT32_MAX);
}

static const char *peer_name(const struct lobby *lobby) {
	const struct match_config *config = &lobby->netplay->runner->match.config;
	return config->seats[1 - config->viewer].name;
}

static void sync_receive(struct lobby *lobby, const struct message *message) {
	if (is_live(lobby)) {
		lobby->sync.strategy->receive(&lobby->sync, message);
	}
}

/* A host goes on judging what it passes on after it has left the match itself. */
static bool sync_admits(struct lobby *lobby, const struct message *message) {
	struct sync *sync = &lobby->sync;
	return (!is_hosting(lobby) && !is_live(lobby)) || sync->strategy->admit == NULL ||
	       sync->strategy->admit(sync, message);
}

/*
 * A guest speaks only for its own seat, and says once how that ended. Returns false if no honest
 * console could have sent the message.
 */
static bool take_seat_message(struct lobby *lobby, int from, const struct message *message) {
	bool out = message->kind == MESSAGE_OUT;
	if (is_hosting(lobby) &&
	    (message->seat >= MATCH_SEATS_MAX || lobby->owners[message->seat] != from ||
	     (out && (lobby->undecided & BIT(message->seat)) == 0))) {
		return true;
	}
	if (!sync_admits(lobby, message)) {
		return false;
	}
	if (is_hosting(lobby)) {
		bool echo = lobby->sync.strategy->echoes && !lobby->transport.head_to_head;
		lobby->undecided &= out ? ~BIT(message->seat) : ~0U;
		roster_send_to_guests(lobby, echo ? GAME_NOBODY : from, message);
	}
	sync_receive(lobby, message);
	return true;
}

void referee_forfeit(struct lobby *lobby, int member) {
	for (uint8_t seat = 0; seat < MATCH_SEATS_MAX; seat++) {
		if (lobby->owners[seat] == member) {
			struct match_event out = {MATCH_OUT, seat, .ended = elapsed(lobby)};
			struct message message = sync_message(&lobby->sync, &out);
			take_seat_message(lobby, member, &message);
			lobby->owners[seat] = GAME_NOBODY;
		}
	}
}

/* Tells the others that this console has left the match. */
static void quit(struct lobby *lobby, bool desynced) {
	if (is_hosting(lobby) && !lobby->transport.head_to_head) {
		referee_forfeit(lobby, LOBBY_HOST);
		return;
	}
	lobby->undecided = 0;
	roster_send(
		lobby, GAME_NOBODY,
		&(struct message){MESSAGE_QUIT, .match = lobby->sync.match, .quit = {desynced}});
}

void referee_cut_short(struct lobby *lobby, enum lobby_event event, const char *notice,
		       const char *remedy) {
	if (lobby_transition(lobby, event) && has_runner(lobby->state)) {
		lobby->farewell = netplay_notice(notice, remedy);
		runner_apply(lobby->netplay->runner, &(struct match_event){.kind = MATCH_ABANDON});
	}
}

static void name_desync(struct lobby *lobby) {
	static const char notice[] = "Desync: the boards fell out of step";
	netplay_say(lobby->netplay, NETPLAY_LOG, "%s in %s. " DESYNC_REMEDY, notice,
		    lobby_game_title(lobby));
	referee_cut_short(lobby, ON_CUT_SHORT, notice, DESYNC_REMEDY);
}

static void take_quit(struct lobby *lobby, int from, bool desynced) {
	char words[sizeof(lobby->farewell.notice)];
	if (lobby->transport.head_to_head) {
		lobby->undecided = 0;
		if (is_in(lobby, SEATED) && desynced) {
			name_desync(lobby);
		} else if (is_in(lobby, SEATED) && lobby->netplay->runner->phase != RUNNER_OVER) {
			TEXT_SET(words, "%s has left the game", peer_name(lobby));
			referee_cut_short(lobby, ON_CUT_SHORT, words, NULL);
		}
	} else if (is_hosting(lobby)) {
		if (desynced && memchr(lobby->owners, from, sizeof(lobby->owners)) != NULL) {
			static const char line[] = "Desync: %s fell out of step, and is out.";
			lobby_name(lobby, from, words);
			netplay_say(lobby->netplay, NETPLAY_LOG, line, words);
			netplay_say(lobby->netplay, NETPLAY_NOTICE, line, words);
		}
		referee_forfeit(lobby, from);
	}
}

/* A room puts such a guest out. Anywhere else the match cannot go on. */
static void refuse_inputs(struct lobby *lobby, int from) {
	if (lobby->sync.desynced) {
		return;
	}
	char name[NAME_SIZE];
	lobby_name(lobby, from, name);
	netplay_say(lobby->netplay, NETPLAY_LOG,
		    "%s sent impossible inputs, and is dropped from the match.", name);
	if (is_hosting(lobby) && !lobby->transport.head_to_head) {
		referee_forfeit(lobby, from);
	} else {
		lobby->sync.desynced = true;
		referee_steer(lobby);
	}
}

static bool is_paused(const struct lobby *lobby) {
	return lobby->pauses % 2 != 0;
}

static struct netplay_notice runner_notice(const struct lobby *lobby) {
	struct netplay_notice found = lobby->stall;
	if (lobby->state == LOBBY_DESERTED || lobby->farewell.notice[0] != '\0') {
		return lobby->farewell;
	}
	if (lobby->netplay->runner->phase == RUNNER_OVER) {
		return lobby_status(lobby);
	}
	if (found.notice[0] == '\0' && is_paused(lobby) && lobby->paused_there) {
		TEXT_SET(found.notice, "Paused by %s", peer_name(lobby));
	}
	if (found.notice[0] == '\0' && !is_paused(lobby) && lobby->sync.awaited != GAME_NOBODY) {
		TEXT_SET(found.notice, "Waiting to hear from %s",
			 lobby->netplay->runner->match.config.seats[lobby->sync.awaited].name);
	}
	return found;
}

void referee_steer(struct lobby *lobby) {
	struct runner *runner = lobby->netplay->runner;
	if (!has_runner(lobby->state)) {
		return;
	}
	if (is_in(lobby, SEATED) && lobby->sync.desynced) {
		quit(lobby, true);
		name_desync(lobby);
	} else if (lobby->state == LOBBY_WATCHING && lobby->sync.desynced && !runner->match.over) {
		name_desync(lobby);
		runner_apply(runner, &(struct match_event){.kind = MATCH_ABANDON});
	}
	if (is_paused(lobby) || lobby->stall.notice[0] != '\0') {
		runner_pause(runner);
	} else {
		runner_resume(runner, RUNNER_COUNTDOWN_MS);
	}
	runner->deserted = lobby->role == LOBBY_UNCONNECTED;
	struct netplay_notice found = runner_notice(lobby);
	runner_set_notice(runner, found.notice, found.remedy);
}

/* The higher count wins, so that the ends agree whatever crosses on the wire. */
static void take_pause(struct lobby *lobby, const struct message *message) {
	uint16_t ahead = (uint16_t)(message->pause.count - lobby->pauses);
	if (lobby->transport.head_to_head && ahead > 0 && ahead <= INT16_MAX) {
		lobby->pauses = (uint16_t)message->pause.count;
		lobby->paused_there = true;
		referee_steer(lobby);
	}
}

static void on_pause(void *context, bool paused) {
	struct lobby *lobby = context;
	if (paused != is_paused(lobby)) {
		lobby->pauses++;
		lobby->paused_there = false;
		roster_send(lobby, GAME_NOBODY,
			    &(struct message){MESSAGE_PAUSE, .match = lobby->sync.match,
					      .pause = {lobby->pauses}});
	}
	referee_steer(lobby);
}

static void on_announce(void *context, const struct match_event *event) {
	struct lobby *lobby = context;
	if (!is_live(lobby)) {
		return;
	}
	if (event->kind == MATCH_OUT || event->kind == MATCH_SURVIVED) {
		lobby->undecided &= ~BIT(event->seat);
	}
	lobby->sync.strategy->announce(&lobby->sync, event);
}

static void on_advance(void *context, int64_t time) {
	struct lobby *lobby = context;
	lobby->sync.strategy->advance(&lobby->sync, time);
}

static void on_again(void *context) {
	lobby_transition(context, ON_READY);
}

static void on_leave(void *context) {
	struct lobby *lobby = context;
	bool unfinished = is_in(lobby, SEATED) && lobby->netplay->runner->match.abandoned;
	lobby_transition(lobby, ON_STOP);
	if (unfinished) {
		quit(lobby, false);
	}
}

/* A match: its start */

/* The config's seats that are not remote are played here. */
static void play(struct lobby *lobby, const struct message *start,
		 const struct match_config *config) {
	static const struct runner_driver drivers[] = {
		[false] = {on_announce, on_advance, NULL, on_again, .leave = on_leave},
		[true] = {on_announce, on_advance, on_pause, on_again, .leave = on_leave},
	};
	struct netplay *netplay = lobby->netplay;
	bool watching = start->seat >= config->seat_count;
	lobby_transition(lobby, watching ? ON_WATCH : ON_SEAT);
	if (!watching) {
		netplay_tell(netplay, NETPLAY_STARTING);
	}
	lobby->said.state = MEMBER_NONE;
	lobby->pauses = 0;
	lobby->farewell = (struct netplay_notice){0};
	lobby->sync.desynced = false;
	lobby->sync.awaited = GAME_NOBODY;
	lobby->sync.role = lobby->transport.head_to_head ? SYNC_PEER
			   : is_hosting(lobby)           ? SYNC_HOST
							 : SYNC_GUEST;
	lobby->sync.strategy = config->game->shared_world ? &rollback_strategy : &mirrored_strategy;
	lobby->sync.strategy->start(&lobby->sync, config);
	runner_start(netplay->runner,
		     &(struct runner_request){
			     .config = config,
			     .driver = &drivers[lobby->transport.head_to_head],
			     .context = lobby,
			     .purpose = watching ? RUNNER_CASUAL : RUNNER_FOR_REAL,
			     .countdown_ms = start->start.elapsed > 0 ? 0 : RUNNER_COUNTDOWN_MS,
			     .next_round = start->start.next_round != 0,
		     });
	if (watching) {
		match_advance(&netplay->runner->match, start->start.elapsed);
	} else {
		netplay->traffic.peer = lobby->transport.peer;
	}
}

/* A maze would hold the start up on a slow line, and every console has it from the proposal. */
static void send_seats(struct lobby *lobby, int member, struct match_config config) {
	char text[MATCH_CONFIG_TEXT_SIZE];
	config.setup.position[0] = '\0';
	roster_write_config(&config, text);
	roster_send_text(lobby, member, text);
}

static bool read_seats(const struct lobby *lobby, uint32_t own, struct match_config *config) {
	char text[MATCH_CONFIG_TEXT_SIZE];
	struct config_problem problem;
	TEXT_SET(text, "%s%s", lobby->heard, lobby->config.setup.position);
	if (lobby->config.game == NULL || !match_config_parse(config, text, &problem) ||
	    config->game != lobby->config.game) {
		return false;
	}
	config->viewer = own < config->seat_count ? (uint8_t)own : 0;
	for (uint32_t i = 0; i < config->seat_count; i++) {
		config->seats[i].kind = i == own ? SEAT_PERSON : SEAT_REMOTE;
		config->seats[i].level = 0;
		name_set(config->seats[i].name, config->seats[i].name);
	}
	return lobby->transport.head_to_head ? config->seat_count == 2 && own < 2
					     : config->seat_count >= 2;
}

void referee_take_start(struct lobby *lobby, const struct message *start) {
	struct match_config config;
	/* Whatever the host starts, the match before it is over. */
	if (is_live(lobby)) {
		referee_cut_short(lobby, ON_CUT_SHORT, NULL, NULL);
	}
	lobby->sync.match = (uint8_t)start->match;
	if (is_in(lobby, PRESENT) && !netplay_is_closing(lobby->netplay) &&
	    read_seats(lobby, start->seat, &config)) {
		play(lobby, start, &config);
		return;
	}
	if (lobby->state == LOBBY_WATCHING) {
		runner_stop(lobby->netplay->runner);
	}
	lobby->said.state = MEMBER_NONE;
	quit(lobby, false);
}

static bool can_be_seated(const struct member *member, uint32_t states) {
	return (states & BIT(member->state)) != 0 && member->answer == ANSWER_AGREED;
}

/*
 * BIT() of each member who plays next. In a game with too few seats the host keeps its own, the
 * guests take turns, and computer players have what is left. The others watch.
 */
static uint32_t choose_players(struct lobby *lobby, uint32_t states, int seats) {
	uint32_t chosen = BIT(LOBBY_HOST);
	int first = lobby->last_seated + 1;
	for (int turn = 0; turn < 2 * LOBBY_MEMBERS_MAX && seats > 1; turn++) {
		int i = (first + turn) % LOBBY_MEMBERS_MAX;
		const struct member *member = &lobby->members[i];
		if (i != LOBBY_HOST && can_be_seated(member, states) &&
		    (member->level > 0) == (turn >= LOBBY_MEMBERS_MAX)) {
			chosen |= BIT(i);
			lobby->last_seated = (uint8_t)i;
			seats--;
		}
	}
	return chosen;
}

static void seat_members(struct lobby *lobby, uint32_t states, struct match_config *config) {
	lobby->netplay->handling(lobby->netplay->context, config->game,
				 lobby->handling[LOBBY_HOST]);
	memset(lobby->owners, GAME_NOBODY, sizeof(lobby->owners));
	uint32_t chosen = choose_players(lobby, states, config->game->players_max);
	for (int i = 0; i < LOBBY_MEMBERS_MAX; i++) {
		struct member member = lobby->members[i];
		if ((chosen & BIT(i)) == 0) {
			continue;
		}
		char name[NAME_SIZE];
		lobby_name(lobby, i, name);
		lobby->owners[config->seat_count] = member.level > 0 ? LOBBY_HOST : (uint8_t)i;
		if (member.level > 0) {
			match_config_add_seat(config, SEAT_BOT, member.level, name, NULL);
		} else {
			match_config_add_seat(config, i == LOBBY_HOST ? SEAT_PERSON : SEAT_REMOTE,
					      0, name, lobby->handling[i]);
			member.state = MEMBER_PLAYING;
			roster_set(lobby, i, member, false);
		}
	}
}

/* For the host, which has the first seat: starts a match between the members in these states. */
static void start_match(struct lobby *lobby, uint32_t states) {
	const struct runner *runner = lobby->netplay->runner;
	struct match_config config = lobby->config;
	struct message start = {
		MESSAGE_START,
		.match = ++lobby->sync.match,
		.start = {lobby->in_series && !series_is_over(&runner->series, &runner->match)},
	};
	config.setup.seed = lobby->netplay->next_seed(lobby->netplay->context);
	seat_members(lobby, states, &config);
	lobby->quorum = 0;
	lobby->undecided = BIT(config.seat_count) - 1;
	lobby->started = runner->now + RUNNER_COUNTDOWN_MS;
	lobby->in_series = config.seat_count == lobby_count(lobby);
	send_seats(lobby, GAME_NOBODY, config);
	for (int guest = 0; guest < LOBBY_MEMBERS_MAX; guest++) {
		const uint8_t *seat = memchr(lobby->owners, guest, sizeof(lobby->owners));
		start.seat = seat != NULL ? (uint32_t)(seat - lobby->owners) : GAME_NOBODY;
		if (is_guest(lobby, guest)) {
			roster_send(lobby, guest, &start);
		}
	}
	start.seat = 0;
	play(lobby, &start, &config);
}

bool lobby_can_start(const struct lobby *lobby) {
	return is_hosting(lobby) && lobby->members[LOBBY_HOST].state == MEMBER_READY &&
	       !lobby_is_playing(lobby) && roster_count(lobby, BIT(MEMBER_READY)) >= 2;
}

void lobby_start(struct lobby *lobby) {
	roster_tell_self(lobby);
	if (lobby_can_start(lobby)) {
		start_match(lobby, BIT(MEMBER_READY));
	}
}

/* Those who cannot play the game hold nobody up. */
void referee_start_if_due(struct lobby *lobby) {
	uint32_t states = BIT(MEMBER_READY) | (lobby->quorum > 0 ? BIT(MEMBER_WAITING) : 0);
	int seated = 0;
	for (int i = 0; i < LOBBY_MEMBERS_MAX; i++) {
		const struct member *member = &lobby->members[i];
		if (can_be_seated(member, states)) {
			seated++;
		} else if (i == LOBBY_HOST ||
			   (member->state != MEMBER_NONE && member->answer <= ANSWER_AGREED)) {
			return;
		}
	}
	if (seated >= MAX(lobby->quorum, 2)) {
		start_match(lobby, states);
	}
}

void referee_introduce(struct lobby *lobby, int member) {
	if (lobby_is_playing(lobby) && is_live(lobby) && lobby->sync.strategy->introduce != NULL) {
		send_seats(lobby, member, lobby->netplay->runner->match.config);
		roster_send(lobby, member,
			    &(struct message){MESSAGE_START, .match = lobby->sync.match,
					      .seat = GAME_NOBODY,
					      .start = {.elapsed = elapsed(lobby)}});
		lobby->sync.strategy->introduce(&lobby->sync, member);
	}
}

void referee_receive(struct lobby *lobby, int from, const struct message *message) {
	/* These two are frequent, and so too small to name their match. */
	bool unnumbered = message->kind == MESSAGE_STEP || message->kind == MESSAGE_INPUT;
	if (!unnumbered && message->match != lobby->sync.match) {
		return;
	}
	if (message->kind == MESSAGE_PAUSE) {
		take_pause(lobby, message);
	} else if (message->kind == MESSAGE_QUIT) {
		take_quit(lobby, from, message->quit.desynced != 0);
	} else if (unnumbered ||
		   (message->kind >= MESSAGE_RECORD && message->kind <= MESSAGE_OUT)) {
		if (!take_seat_message(lobby, from, message)) {
			refuse_inputs(lobby, from);
		}
	} else if (!is_hosting(lobby) || lobby->transport.head_to_head) {
		/* In a room the host's checksum is the one that counts. */
		sync_receive(lobby, message);
	}
}

int64_t lobby_deadline(const struct lobby *lobby) {
	const struct runner *runner = lobby->netplay->runner;
	if (!is_live(lobby)) {
		return TIME_NEVER;
	}
	if (runner->phase != RUNNER_RUNNING) {
		return runner_deadline(runner);
	}
	int64_t due = lobby->sync.strategy->deadline(&lobby->sync);
	return due != TIME_NEVER ? runner->origin + due : TIME_NEVER;
}
