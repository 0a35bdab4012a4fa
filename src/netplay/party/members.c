/* Who is in the party. Each console says how it stands, and the host tells that to all. */
#include <string.h>

#include "baudcade/netplay/party_parts.h"

int members_count(const struct party *party, uint32_t states) {
	int count = 0;
	for (int i = 0; i < PARTY_MEMBERS_MAX; i++) {
		count += (states & BIT(party->members[i].state)) != 0;
	}
	return count;
}

int party_count(const struct party *party) {
	return members_count(party, ~BIT(MEMBER_NONE));
}

const struct member *party_waiting(const struct party *party) {
	for (int i = 0; i < PARTY_MEMBERS_MAX && party->active && party->terms.game != NULL; i++) {
		if (i != party->self && party->members[i].state >= MEMBER_WAITING) {
			return &party->members[i];
		}
	}
	return NULL;
}

void members_name(const struct party *party, int index, char name[MATCH_NAME_SIZE]) {
	const char *own = party->members[index].name;
	text_set(name, MATCH_NAME_SIZE, "%s", own);
	for (int i = 0; i < PARTY_MEMBERS_MAX; i++) {
		if (i != index && strcmp(party->members[i].name, own) == 0) {
			text_set(name, MATCH_NAME_SIZE, "%.*s %d",
				 text_prefix(own, NAME_LENGTH - 2), own, index + 1);
		}
	}
}

static struct message describe(const struct member *member) {
	struct message message = {MESSAGE_MEMBER,
				  .member = {.state = member->state, .level = member->level}};
	message_set_tail(&message, member->name, strlen(member->name));
	return message;
}

static void tell(struct party *party, int guest, int index, bool lost) {
	struct message message = describe(&party->members[index]);
	message.member.index = (uint32_t)index;
	message.member.you = (uint32_t)guest;
	message.member.lost = lost;
	party_send_to(party, guest, &message);
}

static void remark_on(struct party *party, int index, const struct member *after, bool lost) {
	const struct member *before = &party->members[index];
	if (index == party->self || !party_is_entered(party) || before->level > 0) {
		return;
	}
	if (before->state > MEMBER_AWAY && after->state == MEMBER_NONE) {
		char name[MATCH_NAME_SIZE];
		members_name(party, index, name);
		console_notify(party->console,
			       lost ? "The connection to %s is lost." : "%s has left the room.",
			       name);
	} else if (before->state <= MEMBER_AWAY && after->state > MEMBER_AWAY) {
		ui_sound(&party->console->ui, SOUND_JOIN);
	}
}

static void change(struct party *party, int index, struct member member, bool lost) {
	remark_on(party, index, &member, lost);
	party->in_series &=
		member.state >= MEMBER_READY && party->members[index].state >= MEMBER_READY;
	party->members[index] = member;
}

void members_set(struct party *party, int index, struct member member, bool lost) {
	change(party, index, member, lost);
	for (int guest = 0; guest < PARTY_MEMBERS_MAX; guest++) {
		if (party_is_guest(party, guest)) {
			tell(party, guest, index, lost);
		}
	}
}

void members_introduce(struct party *party, int guest) {
	for (int i = 0; i < PARTY_MEMBERS_MAX; i++) {
		if (i != guest && party->members[i].state != MEMBER_NONE) {
			tell(party, guest, i, false);
		}
	}
}

static enum member_state own_state(const struct party *party) {
	if (!party_is_entered(party)) {
		return MEMBER_AWAY;
	}
	if (party->ready) {
		return MEMBER_READY;
	}
	return screen_is_open(&party->console->ui, &play_screen) ? MEMBER_PLAYING : MEMBER_WAITING;
}

static struct member own_member(const struct party *party) {
	struct member self = {.state = own_state(party)};
	TEXT_SET(self.name, "%s", settings_text(party->console->settings, SETTING_NAME));
	return self;
}

void members_tell_self(struct party *party) {
	struct member self = own_member(party);
	if (self.state == party->said.state && strcmp(self.name, party->said.name) == 0) {
		return;
	}
	party->said = self;
	if (party->hosting) {
		members_set(party, PARTY_HOST, self, false);
		return;
	}
	if (party->self != GAME_NOBODY) {
		change(party, party->self, self, false);
	}
	struct message message = describe(&self);
	message.member.revision = party->revision;
	party_send(party, GAME_NOBODY, &message);
}

static void hear_guest(struct party *party, int guest, struct member member, uint32_t revision) {
	if (member.state == MEMBER_READY && revision != party->revision) {
		member.state = MEMBER_WAITING;
	}
	if (member.state != MEMBER_NONE) {
		members_set(party, guest, member, false);
	}
}

/* What the host says of this console is a round trip old, so that is never shown. */
static void hear_host(struct party *party, struct member member, const struct message *message) {
	if (message->member.index < PARTY_MEMBERS_MAX && message->member.you < PARTY_MEMBERS_MAX) {
		int index = (int)message->member.index;
		party->self = (int)message->member.you;
		member.level = (uint8_t)MIN(message->member.level, GAME_BOT_LEVELS);
		change(party, index, index == party->self ? own_member(party) : member,
		       message->member.lost != 0);
	}
}

void members_receive(struct party *party, int from, const struct message *message) {
	if (message->member.state >= MEMBER_STATES) {
		return;
	}
	struct member member = {.state = (enum member_state)message->member.state};
	bool newcomer = member.state == MEMBER_AWAY && message->size == 0;
	if (member.state != MEMBER_NONE && !newcomer) {
		message_get_text(message, member.name, sizeof(member.name));
		name_set(member.name, member.name);
	}
	if (party->hosting) {
		hear_guest(party, from, member, message->member.revision);
	} else {
		hear_host(party, member, message);
	}
}

int members_count_bots(const struct party *party) {
	int count = 0;
	for (int i = 0; i < PARTY_MEMBERS_MAX; i++) {
		count += party->members[i].level > 0;
	}
	return count;
}

void members_change_bots(struct party *party, int direction) {
	int level = settings_number(party->console->settings, SETTING_CPU_LEVEL);
	struct member bot = {MEMBER_READY, (uint8_t)level, "CPU"};
	for (int i = 0; i < PARTY_MEMBERS_MAX; i++) {
		int index = direction > 0 ? i : PARTY_MEMBERS_MAX - 1 - i;
		const struct member *member = &party->members[index];
		if (direction > 0 ? member->state == MEMBER_NONE : member->level > 0) {
			members_set(party, index, direction > 0 ? bot : (struct member){0}, false);
			return;
		}
	}
}
