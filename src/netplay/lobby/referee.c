#include "referee.h"

#include <string.h>

#include "roster.h"

#define DESYNC_REMEDY "They played the same game differently. Install the same build on both."

/* A drop-out gives no warning, so the players get longer to find their keys again. */
#define REJOIN_COUNTDOWN_MS (2 * RUNNER_COUNTDOWN_MS)

_Static_assert(NETPLAY_FIGURES_SIZE <= MESSAGE_TAIL_MAX, "a seat's figures fit in a message");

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
	if (message->kind != MESSAGE_FIGURES) {
		sync_receive(lobby, message);
	} else if (is_live(lobby) && message->seat < MATCH_SEATS_MAX) {
		message_get_text(message, lobby->netplay->traffic.figures[message->seat],
				 NETPLAY_FIGURES_SIZE);
	}
	return true;
}

static void send_figures(struct lobby *lobby, int seat) {
	char figures[NETPLAY_FIGURES_SIZE];
	struct text text = TEXT_IN(figures);
	struct message message = {MESSAGE_FIGURES, .match = lobby->sync.match,
				  .seat = (uint32_t)seat};
	if (!match_config_is_shared(&lobby->netplay->runner->match.config)) {
		netplay_write_figures(lobby->netplay, seat, &text);
		message_set_tail(&message, figures, text.length);
		roster_send(lobby, GAME_NOBODY, &message);
	}
}

static void on_announce(void *context, const struct match_event *event) {
	struct lobby *lobby = context;
	if (!is_live(lobby)) {
		return;
	}
	lobby->sync.strategy->announce(&lobby->sync, event);
	if (event->kind == MATCH_OUT || event->kind == MATCH_SURVIVED) {
		lobby->undecided &= ~BIT(event->seat);
		send_figures(lobby, event->seat);
	}
}

void referee_forfeit(struct lobby *lobby, int member, int64_t time) {
	for (uint8_t seat = 0; seat < MATCH_SEATS_MAX; seat++) {
		if (lobby->owners[seat] == member) {
			struct match_event out = {MATCH_OUT, seat,
						  .ended = CLAMP(time, 0, elapsed(lobby))};
			struct message message = sync_message(&lobby->sync, &out);
			take_seat_message(lobby, member, &message);
			lobby->owners[seat] = GAME_NOBODY;
		}
	}
}

/* Tells the others that this console has left the match. */
static void quit(struct lobby *lobby, bool desynced, bool forfeit) {
	int64_t time = is_live(lobby) ? lobby->netplay->runner->match.now : elapsed(lobby);
	struct message message = {MESSAGE_QUIT, .match = lobby->sync.match,
				  .quit = {desynced, forfeit, (uint32_t)time}};
	bool room_goes_on = is_hosting(lobby) && !lobby->transport.head_to_head;
	if (room_goes_on) {
		referee_forfeit(lobby, LOBBY_HOST, time);
	} else {
		lobby->undecided = 0;
	}
	if (!room_goes_on || forfeit) {
		roster_send(lobby, GAME_NOBODY, &message);
	}
}

/* This console's player has a seat, and is not out. */
static bool is_contending(const struct lobby *lobby) {
	const struct match *match = &lobby->netplay->runner->match;
	return is_in(lobby, SEATED) && !match->over &&
	       match->seats[match->config.viewer].fate == FATE_PLAYING;
}

static struct match_event walkover(const struct match *match, uint8_t seat) {
	return (struct match_event){
		MATCH_SURVIVED, seat,
		.value = MAX(match_status(match, seat).score, MATCH_WALKOVER_SCORE),
		.ended = match->now};
}

static void concede(struct lobby *lobby) {
	struct match *match = &lobby->netplay->runner->match;
	uint8_t own = match->config.viewer;
	match_apply(match, &(struct match_event){MATCH_OUT, own, .ended = match->now});
	/* We shall not hear how the rest end, but all of them have outlasted us. */
	bool placed = match_place(match, own) != 0;
	for (uint8_t seat = 0; seat < match->config.seat_count && !placed; seat++) {
		struct match_event event = walkover(match, seat);
		match_apply(match, &event);
	}
}

/* Nobody can tell who left whom on a dead line, unless it is our own lead that is out. */
void lobby_concede(struct lobby *lobby) {
	if (!is_contending(lobby) || (lobby_is_stalled(lobby) && !lobby->unplugged)) {
		return;
	}
	match_settle(&lobby->netplay->runner->match);
	if (is_contending(lobby)) {
		send_figures(lobby, lobby->netplay->runner->match.config.viewer);
		quit(lobby, false, true);
		concede(lobby);
	}
}

void referee_claim_walkover(struct lobby *lobby) {
	struct runner *runner = lobby->netplay->runner;
	if (!lobby->rival_forfeited || !is_in(lobby, SEATED) || runner->phase == RUNNER_OVER) {
		return;
	}
	uint8_t own = runner->match.config.viewer;
	int64_t lasted = match_duration(&runner->match, own);
	/* We may have lost while the news was on its way, but they gave up first. */
	runner_apply(runner,
		     &(struct match_event){MATCH_OUT, (uint8_t)(1 - own),
					   .ended = MAX(lasted - !is_contending(lobby), 0)});
	if (is_contending(lobby)) {
		struct match_event event = walkover(&runner->match, own);
		on_announce(lobby, &event);
		runner_apply(runner, &event);
	}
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
	lobby->farewell = netplay_notice(notice, DESYNC_REMEDY); /* for one who watches, too */
	referee_cut_short(lobby, ON_CUT_SHORT, notice, DESYNC_REMEDY);
}

void lobby_annul(struct lobby *lobby, int member) {
	const uint8_t *seat = memchr(lobby->owners, member, sizeof(lobby->owners));
	if (seat != NULL && (lobby->undecided & BIT(seat - lobby->owners)) != 0) {
		lobby->undecided = 0;
		roster_send(lobby, GAME_NOBODY,
			    &(struct message){MESSAGE_QUIT, .match = lobby->sync.match});
		referee_cut_short(lobby, ON_CUT_SHORT, "Nobody else could be heard",
				  "The fault may be this board's, so the match has no result.");
	}
}

/* A room's shared world is decided by the host's outs, unless the host goes before it is. */
static void take_forfeit(struct lobby *lobby) {
	const struct match_config *config = &lobby->netplay->runner->match.config;
	if (!is_in(lobby, SEATED) || config->seat_count != 2) {
		return;
	}
	lobby->rival_forfeited = true;
	TEXT_SET(lobby->farewell.notice, "%s has left the game", peer_name(lobby));
	if (lobby->transport.head_to_head ||
	    (!match_config_is_shared(config) && is_contending(lobby))) {
		referee_claim_walkover(lobby);
	}
}

static void take_quit(struct lobby *lobby, int from, const struct message *message) {
	const struct runner *runner = lobby->netplay->runner;
	char words[sizeof(lobby->farewell.notice)];
	bool desynced = message->quit.desynced != 0;
	bool under_way = is_in(lobby, SEATED) && runner->phase != RUNNER_OVER;
	if (lobby->transport.head_to_head || !is_hosting(lobby)) {
		lobby->undecided = 0;
		if (is_in(lobby, SEATED) && desynced) {
			name_desync(lobby);
		} else if (message->quit.forfeit != 0) {
			take_forfeit(lobby);
		} else if (under_way && lobby->transport.head_to_head) {
			TEXT_SET(words, "%s has left the game", peer_name(lobby));
			referee_cut_short(lobby, ON_CUT_SHORT, words, NULL);
		} else if (under_way) {
			referee_cut_short(lobby, ON_CUT_SHORT, "The host was cut off",
					  "So the match has no result.");
		}
	} else {
		bool seated = memchr(lobby->owners, from, sizeof(lobby->owners)) != NULL;
		if (desynced && seated) {
			static const char line[] = "Desync: %s fell out of step, and is out.";
			lobby_name(lobby, from, words);
			netplay_say(lobby->netplay, NETPLAY_LOG, line, words);
			netplay_say(lobby->netplay, NETPLAY_NOTICE, line, words);
		}
		referee_forfeit(lobby, from, message->quit.time);
		if (message->quit.forfeit != 0 && seated) {
			take_forfeit(lobby);
		}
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
		referee_forfeit(lobby, from, netplay_now(lobby->netplay) - lobby->origins[from]);
	} else {
		lobby->sync.desynced = true;
		if (is_in(lobby, SEATED)) {
			quit(lobby, true, false);
			referee_cut_short(lobby, ON_CUT_SHORT,
					  "The other board sent impossible inputs",
					  "Install the same build on both.");
		}
		referee_steer(lobby);
	}
}

static bool is_paused(const struct lobby *lobby) {
	return lobby->pauses % 2 != 0;
}

/* When a pause of the peer's becomes ours to end. */
static int64_t pause_expiry(const struct lobby *lobby) {
	int64_t due = lobby->paused_at + LOBBY_PAUSE_MS;
	bool theirs = is_paused(lobby) && lobby->paused_there && netplay_now(lobby->netplay) < due;
	return theirs ? due : TIME_NEVER;
}

/* In a room the game stands only for one who still has rivals that it cannot hear. */
bool lobby_is_stalled(const struct lobby *lobby) {
	bool at_stake =
		lobby->transport.head_to_head || (!is_hosting(lobby) && is_contending(lobby));
	for (int seat = 0; seat < MATCH_SEATS_MAX && is_hosting(lobby); seat++) {
		at_stake |=
			(lobby->undecided & BIT(seat)) != 0 && lobby->owners[seat] != LOBBY_HOST;
	}
	return at_stake && lobby->stall.notice[0] != '\0';
}

/* The host must know how far a guest's clock has got, to say when it vanished. */
static void tell_clock(struct lobby *lobby) {
	const struct runner *runner = lobby->netplay->runner;
	if (runner->phase == RUNNER_RUNNING && lobby->clock_stood) {
		lobby->clock_stood = false;
		roster_send(lobby, LOBBY_HOST,
			    &(struct message){MESSAGE_CLOCK, .match = lobby->sync.match,
					      .clock = {(uint32_t)runner->match.now}});
	}
	lobby->clock_stood |= runner->phase != RUNNER_RUNNING;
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
		TEXT_SET(found.remedy, pause_expiry(lobby) != TIME_NEVER
					       ? "Only they can resume, for the first 30 seconds."
					       : "They have stayed away, so you can resume.");
	}
	if (found.notice[0] == '\0' && !is_paused(lobby) && lobby->sync.awaited != GAME_NOBODY) {
		TEXT_SET(found.notice, "Waiting to hear from %s",
			 lobby->netplay->runner->match.config.seats[lobby->sync.awaited].name);
	}
	char name[NAME_SIZE];
	if (found.notice[0] == '\0' && roster_find_cut_off(lobby, name)) {
		TEXT_SET(found.notice, "%s is cut off, and has 30 s", name);
	}
	return found;
}

void referee_steer(struct lobby *lobby) {
	struct runner *runner = lobby->netplay->runner;
	if (!has_runner(lobby->state)) {
		return;
	}
	if (is_in(lobby, SEATED) && lobby->sync.desynced) {
		quit(lobby, true, false);
		name_desync(lobby);
	} else if (lobby->state == LOBBY_WATCHING && lobby->sync.desynced && !runner->match.over) {
		name_desync(lobby);
		runner_apply(runner, &(struct match_event){.kind = MATCH_ABANDON});
	}
	if (is_paused(lobby) || lobby_is_stalled(lobby)) {
		runner_pause(runner);
	} else {
		runner_resume(runner, lobby->transport.head_to_head ? RUNNER_COUNTDOWN_MS
								    : REJOIN_COUNTDOWN_MS);
	}
	if (lobby->role == LOBBY_GUEST && !lobby->transport.head_to_head) {
		tell_clock(lobby);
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
		lobby->paused_at = netplay_now(lobby->netplay);
		referee_steer(lobby);
	}
}

static void on_pause(void *context, bool paused) {
	struct lobby *lobby = context;
	if (paused != is_paused(lobby) && pause_expiry(lobby) == TIME_NEVER) {
		lobby->pauses++;
		lobby->paused_there = false;
		roster_send(lobby, GAME_NOBODY,
			    &(struct message){MESSAGE_PAUSE, .match = lobby->sync.match,
					      .pause = {lobby->pauses}});
	}
	referee_steer(lobby);
}

static void on_advance(void *context, int64_t time) {
	struct lobby *lobby = context;
	lobby->sync.strategy->advance(&lobby->sync, time);
}

static void on_again(void *context) {
	lobby_transition(context, ON_READY);
}

static void on_concede(void *context) {
	lobby_concede(context);
}

/* One whose own game was done leaves a rival on the cable to finish theirs. */
static void on_leave(void *context) {
	struct lobby *lobby = context;
	const struct match *match = &lobby->netplay->runner->match;
	bool forfeit = match->seats[match->config.viewer].fate == FATE_PLAYING;
	if (is_in(lobby, SEATED) && match->abandoned &&
	    (forfeit || !lobby->transport.head_to_head)) {
		quit(lobby, false, forfeit);
	}
	lobby_transition(lobby, ON_STOP);
}

/* A match: its start */

/* The config's seats that are not remote are played here. */
static void play(struct lobby *lobby, const struct message *start,
		 const struct match_config *config) {
	static const struct runner_driver drivers[] = {
		[false] = {on_announce, on_advance, NULL, on_again, .leave = on_leave,
			   .concede = on_concede},
		[true] = {on_announce, on_advance, on_pause, on_again, .leave = on_leave,
			  .concede = on_concede},
	};
	struct netplay *netplay = lobby->netplay;
	bool watching = start->seat >= config->seat_count;
	lobby_transition(lobby, watching ? ON_WATCH : ON_SEAT);
	if (!watching) {
		netplay_tell(netplay, NETPLAY_STARTING);
	}
	lobby->said.state = MEMBER_NONE;
	lobby->pauses = 0;
	lobby->rival_forfeited = false;
	lobby->farewell = (struct netplay_notice){0};
	lobby->sync.desynced = false;
	lobby->sync.awaited = GAME_NOBODY;
	lobby->sync.role = lobby->transport.head_to_head ? SYNC_PEER
			   : is_hosting(lobby)           ? SYNC_HOST
							 : SYNC_GUEST;
	lobby->sync.strategy =
		match_config_is_shared(config) ? &rollback_strategy : &mirrored_strategy;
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
		config->seats[i].rung = 0;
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
	quit(lobby, false, false);
}

static bool can_be_seated(const struct member *member, uint32_t states) {
	return (states & BIT(member->state)) != 0 && member->answer == ANSWER_AGREED &&
	       !member->cut_off;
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
		    (member->rung > 0) == (turn >= LOBBY_MEMBERS_MAX)) {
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
	uint32_t chosen = choose_players(lobby, states, match_config_most_seats(config));
	for (int i = 0; i < LOBBY_MEMBERS_MAX; i++) {
		struct member member = lobby->members[i];
		if ((chosen & BIT(i)) == 0) {
			continue;
		}
		char name[NAME_SIZE];
		lobby_name(lobby, i, name);
		lobby->owners[config->seat_count] = member.rung > 0 ? LOBBY_HOST : (uint8_t)i;
		if (member.rung > 0) {
			match_config_add_seat(config, SEAT_BOT, member.rung, name, NULL);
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
	for (int i = 0; i < LOBBY_MEMBERS_MAX; i++) {
		lobby->origins[i] = lobby->started;
	}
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
	int ready = 0;
	for (int i = 0; i < LOBBY_MEMBERS_MAX; i++) {
		ready += can_be_seated(&lobby->members[i], BIT(MEMBER_READY));
	}
	return is_hosting(lobby) && lobby->members[LOBBY_HOST].state == MEMBER_READY &&
	       !lobby_is_playing(lobby) && ready >= 2;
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
		take_quit(lobby, from, message);
	} else if (message->kind == MESSAGE_CLOCK) {
		lobby->origins[from] = netplay_now(lobby->netplay) - message->clock.time;
	} else if (unnumbered || message->kind == MESSAGE_FIGURES ||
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
		return time_sooner(runner_deadline(runner), pause_expiry(lobby));
	}
	int64_t due = lobby->sync.strategy->deadline(&lobby->sync);
	return due != TIME_NEVER ? runner->origin + due : TIME_NEVER;
}
