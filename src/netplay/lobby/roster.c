#include "roster.h"

#include <string.h>

#include "baudcade/games/list.h"
#include "baudcade/games/rivals.h"
#include "baudcade/link/number.h"

#define PARAMETER_SIZE 4
_Static_assert(GAME_PARAMETERS_MAX <= MESSAGE_TAIL_MAX / PARAMETER_SIZE,
	       "handling fits in an answer");

/* Sending */

void roster_send_to_guests(struct lobby *lobby, int except, const struct message *message) {
	for (int i = 0; i < LOBBY_MEMBERS_MAX; i++) {
		if (i != except && is_guest(lobby, i)) {
			lobby->transport.send(lobby->transport.context, i, message);
		}
	}
}

void roster_send(void *context, int member, const struct message *message) {
	struct lobby *lobby = context;
	if (is_hosting(lobby) && member == GAME_NOBODY) {
		roster_send_to_guests(lobby, GAME_NOBODY, message);
	} else if (lobby->role != LOBBY_UNCONNECTED) {
		lobby->transport.send(lobby->transport.context,
				      is_hosting(lobby) ? member : LOBBY_HOST, message);
	}
}

void roster_write_config(const struct match_config *config, char string[MATCH_CONFIG_TEXT_SIZE]) {
	struct text text = text_in(string, MATCH_CONFIG_TEXT_SIZE);
	match_config_write(config, &text);
}

void roster_send_text(struct lobby *lobby, int member, const char *text) {
	size_t length = strlen(text);
	size_t done = 0;
	do {
		struct message message = {MESSAGE_CONFIG, .config = {done == 0}};
		message_set_tail(&message, text + done, MIN(length - done, MESSAGE_TAIL_MAX));
		roster_send(lobby, member, &message);
		done += message.size;
	} while (done < length);
}

void roster_take_text(struct lobby *lobby, const struct message *message) {
	size_t length = message->config.first != 0 ? 0 : strlen(lobby->heard);
	text_set(lobby->heard + length, sizeof(lobby->heard) - length, "%.*s", message->size,
		 (const char *)message->tail);
}

/* Members */

int roster_count(const struct lobby *lobby, uint32_t states) {
	int count = 0;
	for (int i = 0; i < LOBBY_MEMBERS_MAX; i++) {
		count += (states & BIT(lobby->members[i].state)) != 0;
	}
	return count;
}

int lobby_count(const struct lobby *lobby) {
	return roster_count(lobby, ~BIT(MEMBER_NONE));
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

void roster_send_member(struct lobby *lobby, int to, int index, const struct member *member,
			bool lost) {
	struct message message = {
		MESSAGE_MEMBER,
		.member = {(uint32_t)index, member->state, member->answer, member->rung,
			   (uint32_t)to, lost || member->cut_off, member->look},
	};
	message_set_tail(&message, member->name, strlen(member->name));
	roster_send(lobby, to, &message);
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

void roster_set(struct lobby *lobby, int index, struct member member, bool lost) {
	if (index != lobby->self && lobby->state != LOBBY_AWAY && lobby->members[index].rung == 0) {
		remark_on(lobby, index, &member, lost);
	}
	lobby->in_series &=
		member.state >= MEMBER_READY && lobby->members[index].state >= MEMBER_READY;
	lobby->members[index] = member;
	for (int guest = 0; guest < LOBBY_MEMBERS_MAX && is_hosting(lobby); guest++) {
		if (is_guest(lobby, guest)) {
			roster_send_member(lobby, guest, index, &member, lost);
		}
	}
}

static const enum member_state member_states[LOBBY_STATES] = {
	[LOBBY_AWAY] = MEMBER_AWAY,        [LOBBY_WAITING] = MEMBER_WAITING,
	[LOBBY_READY] = MEMBER_READY,      [LOBBY_WATCHING] = MEMBER_WAITING,
	[LOBBY_PLAYING] = MEMBER_PLAYING,  [LOBBY_REMATCH] = MEMBER_READY,
	[LOBBY_FINISHED] = MEMBER_PLAYING, [LOBBY_DESERTED] = MEMBER_AWAY,
};

static struct member own_member(const struct lobby *lobby) {
	struct member self = {member_states[lobby->state], .answer = lobby->answer,
			      .look = lobby->netplay->settings.look};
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
	roster_send(lobby, LOBBY_HOST, &answer);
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
void roster_take_answer(struct lobby *lobby, int guest, const struct message *message) {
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

void roster_tell_self(struct lobby *lobby) {
	struct member self = own_member(lobby);
	if (self.state == lobby->said.state && strcmp(self.name, lobby->said.name) == 0) {
		return;
	}
	lobby->said = self;
	if (lobby->self != GAME_NOBODY) {
		roster_set(lobby, lobby->self, self, false);
	}
	/* The handling may have changed since the last answer. */
	if (!is_hosting(lobby) && lobby->answer != ANSWER_PENDING) {
		send_answer(lobby);
	}
	if (!is_hosting(lobby)) {
		roster_send_member(lobby, LOBBY_HOST, 0, &self, false);
	}
}

void roster_take_member(struct lobby *lobby, int from, const struct message *message) {
	if (message->member.state >= MEMBER_STATES || message->member.answer >= ANSWER_KINDS) {
		return;
	}
	struct member member = {.state = (enum member_state)message->member.state,
				.look = (uint8_t)message->member.look};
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
		roster_set(lobby, from, member, false);
	} else if (!is_hosting(lobby) && message->member.index < LOBBY_MEMBERS_MAX &&
		   message->member.you < LOBBY_MEMBERS_MAX) {
		int index = (int)message->member.index;
		lobby->self = (int)message->member.you;
		member.answer = (enum member_answer)message->member.answer;
		member.cut_off = message->member.lost != 0 && member.state != MEMBER_NONE;
		member.rung = (uint8_t)MIN(message->member.rung, GAME_RUNGS);
		/* What the host says of this console is a round trip old, so that is never shown.
		 */
		roster_set(lobby, index, index == lobby->self ? own_member(lobby) : member,
			   message->member.lost != 0);
	}
}

void lobby_set_cut_off(struct lobby *lobby, int member, bool cut_off) {
	if (is_hosting(lobby) && is_guest(lobby, member) &&
	    lobby->members[member].cut_off != cut_off) {
		struct member changed = lobby->members[member];
		changed.cut_off = cut_off;
		roster_set(lobby, member, changed, false);
	}
}

void lobby_change_bots(struct lobby *lobby, int rung) {
	struct member bot = {MEMBER_READY, ANSWER_AGREED, (uint8_t)rung};
	TEXT_SET(bot.name, "%s", rung > 0 ? rival_at(rung)->name : "");
	lobby_transition(lobby, ON_UNREADY);
	roster_tell_self(lobby);
	for (int i = 0; i < LOBBY_MEMBERS_MAX && is_hosting(lobby); i++) {
		int index = rung > 0 ? i : LOBBY_MEMBERS_MAX - 1 - i;
		const struct member *member = &lobby->members[index];
		if (rung > 0 ? member->state == MEMBER_NONE : member->rung > 0) {
			roster_set(lobby, index, rung > 0 ? bot : (struct member){0}, false);
			return;
		}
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
		bool person = member->rung == 0 && member->name[0] != '\0';
		if (i != lobby->self && person && (states & BIT(member->state)) != 0) {
			lobby_name(lobby, i, name);
			return true;
		}
	}
	return false;
}

bool roster_find_cut_off(const struct lobby *lobby, char name[NAME_SIZE]) {
	for (int i = 0; i < LOBBY_MEMBERS_MAX; i++) {
		if (lobby->members[i].cut_off && lobby->members[i].name[0] != '\0') {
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
	bool ready = is_in(lobby, IN(READY) | IN(REMATCH));
	char name[NAME_SIZE];
	if (status.notice[0] != '\0' || find_refusal(lobby, &status)) {
		return status;
	}
	if (roster_find_cut_off(lobby, name)) {
		TEXT_SET(status.notice, "Waiting for %s to reconnect", name);
	} else if (lobby->transport.head_to_head && find_name(lobby, BIT(MEMBER_AWAY), name)) {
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
