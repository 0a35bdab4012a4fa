#include "baudcade/netplay/lobby.h"

#include <string.h>

#include "baudcade/games/list.h"
#include "baudcade/link/number.h"

#define PARAMETER_SIZE 4
_Static_assert(GAME_PARAMETERS_MAX <= MESSAGE_TAIL_MAX / PARAMETER_SIZE,
	       "handling fits in an answer");

#define DESYNC_REMEDY "They played the same game differently. Install the same build on both."

/* The state machine */

enum lobby_event {
	ON_ENTER,
	ON_LEAVE,
	ON_READY,
	ON_UNREADY,
	ON_PROPOSAL,   /* what is to be played has changed */
	ON_SEAT,       /* a match starts, with a seat for us */
	ON_WATCH,      /* ...or without */
	ON_CUT_SHORT,  /* it has ended with no result */
	ON_STOP,       /* the player has closed it */
	ON_DISCONNECT, /* the others are gone */
};

#define IN(state) BIT(LOBBY_##state)
#define SEATED (IN(PLAYING) | IN(REMATCH))
#define PRESENT (IN(WAITING) | IN(READY) | IN(WATCHING) | SEATED | IN(FINISHED))

static const struct transition {
	enum lobby_event event;
	uint32_t from;
	enum lobby_state to;
} transitions[] = {
	{ON_ENTER, IN(AWAY), LOBBY_WAITING},
	{ON_LEAVE, PRESENT | IN(DESERTED), LOBBY_AWAY},
	{ON_READY, IN(WAITING) | IN(WATCHING), LOBBY_READY},
	{ON_READY, IN(PLAYING), LOBBY_REMATCH},
	{ON_READY, IN(FINISHED), LOBBY_WAITING},
	{ON_READY, IN(DESERTED), LOBBY_AWAY},
	{ON_UNREADY, IN(READY), LOBBY_WAITING},
	/* One who has asked for a rematch has not asked for this, and goes back to see it. */
	{ON_PROPOSAL, IN(READY) | IN(REMATCH), LOBBY_WAITING},
	{ON_PROPOSAL, IN(PLAYING), LOBBY_FINISHED},
	{ON_SEAT, PRESENT, LOBBY_PLAYING},
	{ON_WATCH, PRESENT, LOBBY_WATCHING},
	{ON_CUT_SHORT, SEATED, LOBBY_FINISHED},
	{ON_STOP, IN(WATCHING) | SEATED | IN(FINISHED), LOBBY_WAITING},
	{ON_STOP, IN(DESERTED), LOBBY_AWAY},
	{ON_DISCONNECT, IN(WAITING) | IN(READY) | IN(WATCHING), LOBBY_AWAY},
	{ON_DISCONNECT, SEATED | IN(FINISHED), LOBBY_DESERTED},
};

static const enum member_state member_states[LOBBY_STATES] = {
	[LOBBY_AWAY] = MEMBER_AWAY,        [LOBBY_WAITING] = MEMBER_WAITING,
	[LOBBY_READY] = MEMBER_READY,      [LOBBY_WATCHING] = MEMBER_WAITING,
	[LOBBY_PLAYING] = MEMBER_PLAYING,  [LOBBY_REMATCH] = MEMBER_READY,
	[LOBBY_FINISHED] = MEMBER_PLAYING, [LOBBY_DESERTED] = MEMBER_AWAY,
};

static bool is_in(const struct lobby *lobby, uint32_t states) {
	return (states & BIT(lobby->state)) != 0;
}

static bool has_runner(enum lobby_state state) {
	return state >= LOBBY_WATCHING;
}

/* The runner's match is the one that the messages are about. */
static bool is_live(const struct lobby *lobby) {
	return is_in(lobby, SEATED | IN(WATCHING));
}

/* The only place where the state changes. Returns false if the event means nothing in it. */
static bool transition(struct lobby *lobby, enum lobby_event event) {
	const struct transition *row = transitions;
	while (row->event != event || !is_in(lobby, row->from)) {
		if (++row == transitions + ARRAY_LENGTH(transitions)) {
			return false;
		}
	}
	/* This comes back as ON_STOP, which tells the others if a match is being left. */
	if (event != ON_STOP && has_runner(lobby->state) &&
	    (!has_runner(row->to) || event == ON_WATCH)) {
		runner_stop(lobby->netplay->runner);
	}
	bool was_away = lobby->state == LOBBY_AWAY;
	lobby->state = row->to;
	if (was_away != (row->to == LOBBY_AWAY)) {
		netplay_tell(lobby->netplay, was_away ? NETPLAY_ENTERED : NETPLAY_LEFT);
	}
	return true;
}

/* Sending */

static bool is_hosting(const struct lobby *lobby) {
	return lobby->role == LOBBY_HOSTING;
}

/* A console other than this one, on the host's list. */
static bool is_guest(const struct lobby *lobby, int member) {
	return member > LOBBY_HOST && member < LOBBY_MEMBERS_MAX &&
	       lobby->members[member].state != MEMBER_NONE && lobby->members[member].level == 0;
}

static void send_to_guests(struct lobby *lobby, int except, const struct message *message) {
	for (int i = 0; i < LOBBY_MEMBERS_MAX; i++) {
		if (i != except && is_guest(lobby, i)) {
			lobby->transport.send(lobby->transport.context, i, message);
		}
	}
}

/* To one member, or with GAME_NOBODY to all the others. */
static void send(void *context, int member, const struct message *message) {
	struct lobby *lobby = context;
	if (is_hosting(lobby) && member == GAME_NOBODY) {
		send_to_guests(lobby, GAME_NOBODY, message);
	} else if (lobby->role != LOBBY_UNCONNECTED) {
		lobby->transport.send(lobby->transport.context,
				      is_hosting(lobby) ? member : LOBBY_HOST, message);
	}
}

/* A config's text goes ahead of the proposal or the start that it belongs to. */
static void send_text(struct lobby *lobby, int member, const char *text) {
	size_t length = strlen(text);
	size_t done = 0;
	do {
		struct message message = {MESSAGE_CONFIG, .config = {done == 0}};
		message_set_tail(&message, text + done, MIN(length - done, MESSAGE_TAIL_MAX));
		send(lobby, member, &message);
		done += message.size;
	} while (done < length);
}

static void take_text(struct lobby *lobby, const struct message *message) {
	size_t length = message->config.first != 0 ? 0 : strlen(lobby->heard);
	text_set(lobby->heard + length, sizeof(lobby->heard) - length, "%.*s", message->size,
		 (const char *)message->tail);
}

static void write_config(const struct match_config *config, char string[MATCH_CONFIG_TEXT_SIZE]) {
	struct text text = text_in(string, MATCH_CONFIG_TEXT_SIZE);
	match_config_write(config, &text);
}

/* Members. Each console says how it stands, and the host tells that to all. */

static int count_members(const struct lobby *lobby, uint32_t states) {
	int count = 0;
	for (int i = 0; i < LOBBY_MEMBERS_MAX; i++) {
		count += (states & BIT(lobby->members[i].state)) != 0;
	}
	return count;
}

int lobby_count(const struct lobby *lobby) {
	return count_members(lobby, ~BIT(MEMBER_NONE));
}

const struct member *lobby_waiting(const struct lobby *lobby) {
	bool playable = lobby->role != LOBBY_UNCONNECTED && lobby->answer == ANSWER_AGREED;
	for (int i = 0; i < LOBBY_MEMBERS_MAX && playable; i++) {
		if (i != lobby->self && lobby->members[i].state >= MEMBER_WAITING) {
			return &lobby->members[i];
		}
	}
	return NULL;
}

void lobby_name(const struct lobby *lobby, int member, char name[NAME_SIZE]) {
	const char *own = lobby->members[member].name;
	text_set(name, NAME_SIZE, "%s", own);
	for (int i = 0; i < LOBBY_MEMBERS_MAX; i++) {
		if (i != member && strcmp(lobby->members[i].name, own) == 0) {
			text_set(name, NAME_SIZE, "%.*s %d", text_prefix(own, NAME_LENGTH - 2), own,
				 member + 1);
		}
	}
}

static void send_member(struct lobby *lobby, int to, int index, const struct member *member,
			bool lost) {
	struct message message = {
		MESSAGE_MEMBER,
		.member = {(uint32_t)index, member->state, member->answer, member->level,
			   (uint32_t)to, lost},
	};
	message_set_tail(&message, member->name, strlen(member->name));
	send(lobby, to, &message);
}

static void remark_on(struct lobby *lobby, int index, const struct member *after, bool lost) {
	const struct member *before = &lobby->members[index];
	char name[NAME_SIZE];
	lobby_name(lobby, index, name);
	if (before->state > MEMBER_AWAY && after->state == MEMBER_NONE) {
		netplay_say(lobby->netplay, NETPLAY_NOTICE,
			    lost ? "The connection to %s is lost." : "%s has left the room.", name);
	} else if (before->state <= MEMBER_AWAY && after->state > MEMBER_AWAY) {
		netplay_tell(lobby->netplay, NETPLAY_JOINED);
	}
}

/* The host tells everyone. */
static void set_member(struct lobby *lobby, int index, struct member member, bool lost) {
	if (index != lobby->self && lobby->state != LOBBY_AWAY &&
	    lobby->members[index].level == 0) {
		remark_on(lobby, index, &member, lost);
	}
	lobby->in_series &=
		member.state >= MEMBER_READY && lobby->members[index].state >= MEMBER_READY;
	lobby->members[index] = member;
	for (int guest = 0; guest < LOBBY_MEMBERS_MAX && is_hosting(lobby); guest++) {
		if (is_guest(lobby, guest)) {
			send_member(lobby, guest, index, &member, lost);
		}
	}
}

static struct member own_member(const struct lobby *lobby) {
	struct member self = {member_states[lobby->state], .answer = lobby->answer};
	TEXT_SET(self.name, "%s", lobby->netplay->settings.name);
	return self;
}

/* Says whether we can play the proposal, and if so with what handling. */
static void send_answer(struct lobby *lobby) {
	const struct game *game = lobby->config.game;
	struct message answer = {MESSAGE_ANSWER, .answer = {lobby->revision, lobby->answer}};
	int32_t parameters[GAME_PARAMETERS_MAX];
	if (game != NULL) {
		lobby->netplay->handling(lobby->netplay->context, game, parameters);
	}
	for (int i = 0; game != NULL && i < game->parameter_count; i++) {
		if (game->parameters[i].personal) {
			number_put(answer.tail + answer.size, PARAMETER_SIZE,
				   (uint32_t)parameters[i]);
			answer.size += PARAMETER_SIZE;
		}
	}
	send(lobby, LOBBY_HOST, &answer);
}

static bool read_handling(const struct game *game, const struct message *answer,
			  int32_t parameters[GAME_PARAMETERS_MAX]) {
	size_t used = 0;
	for (int i = 0; i < game->parameter_count; i++) {
		if (game->parameters[i].personal) {
			parameters[i] = (int32_t)number_get(answer->tail + used, PARAMETER_SIZE);
			used += PARAMETER_SIZE;
			if (!setting_allows(&game->parameters[i].setting, parameters[i])) {
				return false;
			}
		}
	}
	return used == answer->size;
}

/* The others hear of it with the member message that follows. */
static void take_answer(struct lobby *lobby, int guest, const struct message *message) {
	enum member_answer answer = (enum member_answer)message->answer.kind;
	if (message->answer.revision != lobby->revision || answer >= ANSWER_KINDS) {
		return;
	}
	if (answer == ANSWER_AGREED && lobby->config.game != NULL &&
	    !read_handling(lobby->config.game, message, lobby->handling[guest])) {
		answer = ANSWER_OTHER_VERSION;
	}
	lobby->members[guest].answer = answer;
}

static void tell_self(struct lobby *lobby) {
	struct member self = own_member(lobby);
	if (self.state == lobby->said.state && strcmp(self.name, lobby->said.name) == 0) {
		return;
	}
	lobby->said = self;
	if (lobby->self != GAME_NOBODY) {
		set_member(lobby, lobby->self, self, false);
	}
	/* The handling may have changed since the last answer. */
	if (!is_hosting(lobby) && lobby->answer != ANSWER_PENDING) {
		send_answer(lobby);
	}
	if (!is_hosting(lobby)) {
		send_member(lobby, LOBBY_HOST, 0, &self, false);
	}
}

static void take_member(struct lobby *lobby, int from, const struct message *message) {
	if (message->member.state >= MEMBER_STATES || message->member.answer >= ANSWER_KINDS) {
		return;
	}
	struct member member = {.state = (enum member_state)message->member.state};
	bool newcomer = member.state == MEMBER_AWAY && message->size == 0;
	if (member.state != MEMBER_NONE && !newcomer) {
		message_get_text(message, member.name, sizeof(member.name));
		name_set(member.name, member.name);
	}
	if (is_hosting(lobby) && member.state != MEMBER_NONE) {
		/* Being ready for an older proposal does not count. */
		member.answer = lobby->members[from].answer;
		if (member.state == MEMBER_READY && member.answer != ANSWER_AGREED) {
			member.state = MEMBER_WAITING;
		}
		set_member(lobby, from, member, false);
	} else if (!is_hosting(lobby) && message->member.index < LOBBY_MEMBERS_MAX &&
		   message->member.you < LOBBY_MEMBERS_MAX) {
		int index = (int)message->member.index;
		lobby->self = (int)message->member.you;
		member.answer = (enum member_answer)message->member.answer;
		member.level = (uint8_t)MIN(message->member.level, GAME_BOT_LEVELS);
		/* What the host says of this console is a round trip old, so that is never shown.
		 */
		set_member(lobby, index, index == lobby->self ? own_member(lobby) : member,
			   message->member.lost != 0);
	}
}

void lobby_change_bots(struct lobby *lobby, int level) {
	struct member bot = {MEMBER_READY, ANSWER_AGREED, (uint8_t)level, "CPU"};
	transition(lobby, ON_UNREADY);
	tell_self(lobby);
	for (int i = 0; i < LOBBY_MEMBERS_MAX && is_hosting(lobby); i++) {
		int index = level > 0 ? i : LOBBY_MEMBERS_MAX - 1 - i;
		const struct member *member = &lobby->members[index];
		if (level > 0 ? member->state == MEMBER_NONE : member->level > 0) {
			set_member(lobby, index, level > 0 ? bot : (struct member){0}, false);
			return;
		}
	}
}

/* Proposals */

static struct message proposal_of(const struct lobby *lobby, const struct game *game) {
	struct message proposal = {MESSAGE_PROPOSAL,
				   .proposal = {lobby->revision, .version = game->version}};
	message_set_tail(&proposal, game->name, strlen(game->name));
	return proposal;
}

/*
 * The game and its version travel beside the text, so that a console which cannot read the text can
 * still say why not. Every console reads it, the one that wrote it included.
 */
static void adopt(struct lobby *lobby, const struct message *proposal, const char *text) {
	struct match_config *config = &lobby->config;
	struct config_problem problem;
	message_get_text(proposal, lobby->game_name, sizeof(lobby->game_name));
	const struct game *game = game_find(lobby->game_name);
	bool agreed = game != NULL && game->version == proposal->proposal.version &&
		      match_config_parse(config, text, &problem) && config->game == game &&
		      config->seat_count == 0 && !config->practice &&
		      config->setup.opponent == lobby->transport.opponent &&
		      game_mode_against(game, lobby->transport.opponent) >= 0;
	config->game = agreed ? game : NULL;
	lobby->answer = agreed         ? ANSWER_AGREED
			: game != NULL ? ANSWER_OTHER_VERSION
				       : ANSWER_NO_SUCH_GAME;
	lobby->revision = (uint8_t)proposal->proposal.revision;
	lobby->in_series = false;
	lobby->said.state = MEMBER_NONE;
	transition(lobby, ON_PROPOSAL);
}

/* A proposal that someone brings on entering gives way to that of anyone who is already there. */
static void settle(struct lobby *lobby, int from, struct message proposal, const char *text) {
	int present = count_members(lobby, ~(BIT(MEMBER_NONE) | BIT(MEMBER_AWAY)));
	bool others_are_in = present > (lobby->members[from].state > MEMBER_AWAY);
	if (lobby_is_playing(lobby) ||
	    (proposal.proposal.entering != 0 && lobby->answer != ANSWER_PENDING && others_are_in)) {
		return;
	}
	proposal.proposal.revision = lobby->revision + 1U;
	adopt(lobby, &proposal, text);
	send_text(lobby, GAME_NOBODY, text);
	send(lobby, GAME_NOBODY, &proposal);
	for (int i = 0; i < LOBBY_MEMBERS_MAX; i++) {
		struct member member = lobby->members[i];
		if (is_guest(lobby, i)) {
			member.state = member.state == MEMBER_READY ? MEMBER_WAITING : member.state;
			member.answer = ANSWER_PENDING;
			set_member(lobby, i, member, false);
		}
	}
	tell_self(lobby);
}

bool lobby_may_propose(const struct lobby *lobby) {
	return is_hosting(lobby) || lobby->transport.head_to_head;
}

static void propose(struct lobby *lobby, const struct match_config *config, bool entering) {
	char text[MATCH_CONFIG_TEXT_SIZE];
	struct message proposal = proposal_of(lobby, config->game);
	proposal.proposal.entering = entering;
	write_config(config, text);
	if (is_hosting(lobby)) {
		settle(lobby, LOBBY_HOST, proposal, text);
	} else if (lobby_may_propose(lobby)) {
		send_text(lobby, LOBBY_HOST, text);
		send(lobby, LOBBY_HOST, &proposal);
	}
}

void lobby_propose(struct lobby *lobby, const struct match_config *config) {
	propose(lobby, config, false);
}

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

/* A guest speaks only for its own seat, and says once how that ended. */
static void take_seat_message(struct lobby *lobby, int from, const struct message *message) {
	if (is_hosting(lobby)) {
		bool out = message->kind == MESSAGE_OUT;
		if (message->seat >= MATCH_SEATS_MAX || lobby->owners[message->seat] != from ||
		    (out && (lobby->undecided & BIT(message->seat)) == 0)) {
			return;
		}
		lobby->undecided &= out ? ~BIT(message->seat) : ~0U;
		send_to_guests(lobby, from, message);
	}
	sync_receive(lobby, message);
}

/* For the host: the seats that this member's console plays are out. */
static void forfeit(struct lobby *lobby, int member) {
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
		forfeit(lobby, LOBBY_HOST);
		return;
	}
	lobby->undecided = 0;
	send(lobby, GAME_NOBODY,
	     &(struct message){MESSAGE_QUIT, .match = lobby->sync.match, .quit = {desynced}});
}

/* Ends a match that is under way with no result. */
static void cut_short(struct lobby *lobby, enum lobby_event event, const char *notice,
		      const char *remedy) {
	if (transition(lobby, event) && has_runner(lobby->state)) {
		lobby->farewell = netplay_notice(notice, remedy);
		runner_apply(lobby->netplay->runner, &(struct match_event){.kind = MATCH_ABANDON});
	}
}

static void name_desync(struct lobby *lobby) {
	static const char notice[] = "Desync: the boards fell out of step";
	netplay_say(lobby->netplay, NETPLAY_LOG, "%s in %s. " DESYNC_REMEDY, notice,
		    lobby_game_title(lobby));
	cut_short(lobby, ON_CUT_SHORT, notice, DESYNC_REMEDY);
}

static void take_quit(struct lobby *lobby, int from, bool desynced) {
	char words[sizeof(lobby->farewell.notice)];
	if (lobby->transport.head_to_head) {
		lobby->undecided = 0;
		if (is_in(lobby, SEATED) && desynced) {
			name_desync(lobby);
		} else if (is_in(lobby, SEATED) && lobby->netplay->runner->phase != RUNNER_OVER) {
			TEXT_SET(words, "%s has left the game", peer_name(lobby));
			cut_short(lobby, ON_CUT_SHORT, words, NULL);
		}
	} else if (is_hosting(lobby)) {
		if (desynced && memchr(lobby->owners, from, sizeof(lobby->owners)) != NULL) {
			static const char line[] = "Desync: %s fell out of step, and is out.";
			lobby_name(lobby, from, words);
			netplay_say(lobby->netplay, NETPLAY_LOG, line, words);
			netplay_say(lobby->netplay, NETPLAY_NOTICE, line, words);
		}
		forfeit(lobby, from);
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
	return found;
}

/* Pauses, resumes or ends the runner's match and sets its notice, to agree with the lobby. */
static void steer_runner(struct lobby *lobby) {
	struct runner *runner = lobby->netplay->runner;
	if (!has_runner(lobby->state)) {
		return;
	}
	if (is_in(lobby, SEATED) && lobby->sync.desynced) {
		quit(lobby, true);
		name_desync(lobby);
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
		steer_runner(lobby);
	}
}

static void on_pause(void *context, bool paused) {
	struct lobby *lobby = context;
	if (paused != is_paused(lobby)) {
		lobby->pauses++;
		lobby->paused_there = false;
		send(lobby, GAME_NOBODY,
		     &(struct message){MESSAGE_PAUSE, .match = lobby->sync.match,
				       .pause = {lobby->pauses}});
	}
	steer_runner(lobby);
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
	transition(context, ON_READY);
}

static void on_leave(void *context) {
	struct lobby *lobby = context;
	bool unfinished = is_in(lobby, SEATED) && lobby->netplay->runner->match.abandoned;
	transition(lobby, ON_STOP);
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
	transition(lobby, watching ? ON_WATCH : ON_SEAT);
	if (!watching) {
		netplay_tell(netplay, NETPLAY_STARTING);
	}
	lobby->said.state = MEMBER_NONE;
	lobby->pauses = 0;
	lobby->farewell = (struct netplay_notice){0};
	lobby->sync.desynced = false;
	lobby->sync.strategy = config->game->shared_world ? &lockstep_strategy : &mirrored_strategy;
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
	write_config(&config, text);
	send_text(lobby, member, text);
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

static void take_start(struct lobby *lobby, const struct message *start) {
	struct match_config config;
	/* Whatever the host starts, the match before it is over. */
	if (is_live(lobby)) {
		cut_short(lobby, ON_CUT_SHORT, NULL, NULL);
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

static void seat_members(struct lobby *lobby, uint32_t states, struct match_config *config) {
	lobby->netplay->handling(lobby->netplay->context, config->game,
				 lobby->handling[LOBBY_HOST]);
	memset(lobby->owners, GAME_NOBODY, sizeof(lobby->owners));
	for (int i = 0; i < LOBBY_MEMBERS_MAX; i++) {
		struct member member = lobby->members[i];
		if (!can_be_seated(&member, states)) {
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
			set_member(lobby, i, member, false);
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
			send(lobby, guest, &start);
		}
	}
	start.seat = 0;
	play(lobby, &start, &config);
}

bool lobby_can_start(const struct lobby *lobby) {
	return is_hosting(lobby) && lobby->members[LOBBY_HOST].state == MEMBER_READY &&
	       !lobby_is_playing(lobby) && count_members(lobby, BIT(MEMBER_READY)) >= 2;
}

void lobby_start(struct lobby *lobby) {
	tell_self(lobby);
	if (lobby_can_start(lobby)) {
		start_match(lobby, BIT(MEMBER_READY));
	}
}

/* Those who cannot play the game hold nobody up. */
static void start_if_due(struct lobby *lobby) {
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

/* What the next match is waiting for */

const char *lobby_game_title(const struct lobby *lobby) {
	const struct game *game = game_find(lobby->game_name);
	return game != NULL ? game->title : lobby->game_name;
}

/* Of the first other person who has one, and is in any of these states. */
static bool find_name(const struct lobby *lobby, uint32_t states, char name[NAME_SIZE]) {
	for (int i = 0; i < LOBBY_MEMBERS_MAX; i++) {
		const struct member *member = &lobby->members[i];
		bool person = member->level == 0 && member->name[0] != '\0';
		if (i != lobby->self && person && (states & BIT(member->state)) != 0) {
			lobby_name(lobby, i, name);
			return true;
		}
	}
	return false;
}

/* Names a console that cannot play the proposal: this one, or else the first. */
static bool find_refusal(const struct lobby *lobby, struct netplay_notice *status) {
	char name[NAME_SIZE] = "This board";
	enum member_answer answer = lobby->answer;
	for (int i = 0; i < LOBBY_MEMBERS_MAX && answer <= ANSWER_AGREED; i++) {
		answer = i != lobby->self ? lobby->members[i].answer : answer;
		lobby_name(lobby, i, name);
	}
	if (answer <= ANSWER_AGREED) {
		return false;
	}
	TEXT_SET(status->notice, "%s %s %s", name,
		 answer == ANSWER_NO_SUCH_GAME ? "does not have" : "has another version of",
		 lobby_game_title(lobby));
	TEXT_SET(status->remedy, "Play another game, or install the same version of baudcade.");
	return true;
}

struct netplay_notice lobby_status(const struct lobby *lobby) {
	struct netplay_notice status = lobby->stall;
	bool ready = member_states[lobby->state] == MEMBER_READY;
	char name[NAME_SIZE];
	if (status.notice[0] != '\0' || find_refusal(lobby, &status)) {
		return status;
	}
	if (lobby->transport.head_to_head && find_name(lobby, BIT(MEMBER_AWAY), name)) {
		TEXT_SET(status.notice, "%s is in the menus", name);
	} else if (ready && find_name(lobby, ~(BIT(MEMBER_NONE) | BIT(MEMBER_READY)), name)) {
		TEXT_SET(status.notice, "Waiting for %s", name);
	} else if (ready || lobby_count(lobby) < 2) {
		TEXT_SET(status.notice, "Waiting for more players");
	} else if (find_name(lobby, BIT(MEMBER_READY), name)) {
		TEXT_SET(status.notice, "%s is ready", name);
	}
	return status;
}

/* Calls from the transport and the player */

void lobby_init(struct lobby *lobby, struct netplay *netplay, struct lobby_transport transport) {
	lobby->netplay = netplay;
	lobby->transport = transport;
}

void lobby_connect(struct lobby *lobby, enum lobby_role role, int quorum) {
	lobby->role = role;
	lobby->quorum = quorum;
	lobby->self = role == LOBBY_HOSTING ? LOBBY_HOST : GAME_NOBODY;
	lobby->stall = (struct netplay_notice){0};
	lobby->said = (struct member){0};
	memset(lobby->members, 0, sizeof(lobby->members));
	memset(lobby->owners, GAME_NOBODY, sizeof(lobby->owners));
	lobby->game_name[0] = lobby->heard[0] = '\0';
	lobby->answer = ANSWER_PENDING;
	lobby->config.game = NULL;
	lobby->revision = lobby->sync.match = 0;
	lobby->sync.netplay = lobby->netplay;
	lobby->sync.context = lobby;
	lobby->sync.send = send;
	lobby_tick(lobby);
}

void lobby_disconnect(struct lobby *lobby, const char *notice, const char *remedy) {
	lobby->role = LOBBY_UNCONNECTED;
	lobby->undecided = 0;
	if (notice != NULL && is_in(lobby, IN(WAITING) | IN(READY) | IN(WATCHING))) {
		netplay_say(lobby->netplay, NETPLAY_NOTICE, "%s.", notice);
	}
	cut_short(lobby, ON_DISCONNECT, notice, remedy);
	steer_runner(lobby);
}

int lobby_vacancy(const struct lobby *lobby) {
	int bot = -1;
	for (int i = LOBBY_HOST + 1; i < LOBBY_MEMBERS_MAX; i++) {
		if (lobby->members[i].state == MEMBER_NONE) {
			return i;
		}
		bot = lobby->members[i].level > 0 ? i : bot;
	}
	return bot;
}

void lobby_admit(struct lobby *lobby, int member) {
	set_member(lobby, member, (struct member){.state = MEMBER_AWAY}, false);
	for (int i = 0; i < LOBBY_MEMBERS_MAX; i++) {
		if (i != member && lobby->members[i].state != MEMBER_NONE) {
			send_member(lobby, member, i, &lobby->members[i], false);
		}
	}
	if (lobby->config.game != NULL) {
		char text[MATCH_CONFIG_TEXT_SIZE];
		struct message proposal = proposal_of(lobby, lobby->config.game);
		write_config(&lobby->config, text);
		send_text(lobby, member, text);
		send(lobby, member, &proposal);
	}
	if (lobby_is_playing(lobby) && is_live(lobby) && lobby->sync.strategy->introduce != NULL) {
		send_seats(lobby, member, lobby->netplay->runner->match.config);
		send(lobby, member,
		     &(struct message){MESSAGE_START, .match = lobby->sync.match,
				       .seat = GAME_NOBODY, .start = {.elapsed = elapsed(lobby)}});
		lobby->sync.strategy->introduce(&lobby->sync, member);
	}
}

void lobby_remove(struct lobby *lobby, int member, bool lost) {
	if (is_hosting(lobby) && is_guest(lobby, member)) {
		set_member(lobby, member, (struct member){0}, lost);
		forfeit(lobby, member);
	}
}

static void take_match_message(struct lobby *lobby, int from, const struct message *message) {
	/* These two are frequent, and so too small to name their match. */
	bool unnumbered = message->kind == MESSAGE_STEP || message->kind == MESSAGE_INPUT;
	if (!unnumbered && message->match != lobby->sync.match) {
		return;
	}
	if (message->kind == MESSAGE_PAUSE) {
		take_pause(lobby, message);
	} else if (message->kind == MESSAGE_QUIT) {
		take_quit(lobby, from, message->quit.desynced != 0);
	} else if (message->kind >= MESSAGE_RECORD && message->kind <= MESSAGE_OUT) {
		take_seat_message(lobby, from, message);
	} else if (!is_hosting(lobby) || lobby->transport.head_to_head) {
		/* In a room the host's checksum is the one that counts. */
		sync_receive(lobby, message);
	}
}

void lobby_receive(struct lobby *lobby, int member, const struct message *message) {
	bool hosting = is_hosting(lobby);
	if (lobby->role == LOBBY_UNCONNECTED || (hosting && !is_guest(lobby, member))) {
		return;
	}
	if (message->kind == MESSAGE_MEMBER) {
		take_member(lobby, member, message);
	} else if (message->kind == MESSAGE_CONFIG) {
		take_text(lobby, message);
	} else if (message->kind == MESSAGE_PROPOSAL && !hosting) {
		adopt(lobby, message, lobby->heard);
	} else if (message->kind == MESSAGE_PROPOSAL && lobby->transport.head_to_head) {
		settle(lobby, member, *message, lobby->heard);
	} else if (message->kind == MESSAGE_ANSWER && hosting) {
		take_answer(lobby, member, message);
	} else if (message->kind == MESSAGE_START && !hosting) {
		take_start(lobby, message);
	} else if (message->kind >= MESSAGE_RECORD) {
		take_match_message(lobby, member, message);
	}
}

void lobby_stall(struct lobby *lobby, const char *notice, const char *remedy) {
	lobby->stall = netplay_notice(notice, remedy);
	steer_runner(lobby);
}

void lobby_enter(struct lobby *lobby, const struct match_config *config) {
	if (lobby->role != LOBBY_UNCONNECTED && transition(lobby, ON_ENTER) && config != NULL) {
		propose(lobby, config, true);
	}
	lobby_tick(lobby);
}

void lobby_leave(struct lobby *lobby) {
	transition(lobby, ON_LEAVE);
}

void lobby_set_ready(struct lobby *lobby, bool ready) {
	if (lobby->answer == ANSWER_AGREED) {
		transition(lobby, ready ? ON_READY : ON_UNREADY);
	}
}

void lobby_tick(struct lobby *lobby) {
	const struct netplay *netplay = lobby->netplay;
	bool idle = lobby->state == LOBBY_WAITING ||
		    (lobby->state == LOBBY_WATCHING && netplay->runner->phase == RUNNER_OVER);
	if (idle && netplay_is_unattended(netplay) && !netplay_is_closing(netplay)) {
		lobby_set_ready(lobby, true);
	}
	if (lobby->role != LOBBY_UNCONNECTED) {
		tell_self(lobby);
	}
	if (is_hosting(lobby) && !lobby_is_playing(lobby)) {
		start_if_due(lobby);
	}
	steer_runner(lobby);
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
