/* What is to be played. A guest only proposes; the terms are those that the host last sent. */
#include <string.h>

#include "baudcade/base/crc.h"
#include "baudcade/netplay/party_parts.h"

void terms_from_selection(const struct console *console, struct terms *terms) {
	struct match_config config;
	ui_selected_config(&console->ui, &config);
	const struct game_setup setup = config.setup;
	terms->game = console->ui.selection.game;
	terms->rules = setup.rules;
	terms->first_to = (uint8_t)settings_number(console->settings, SETTING_FIRST_TO);
	TEXT_SET(terms->layout, "%s", setup.position);
}

static void send(struct party *party, int member, const struct message *message) {
	if (member == GAME_NOBODY) {
		party_send(party, GAME_NOBODY, message);
	} else {
		party_send_to(party, member, message);
	}
}

static void send_layout(struct party *party, int member, const char *layout) {
	size_t length = strlen(layout);
	size_t done = 0;
	do {
		struct message message = {MESSAGE_LAYOUT, .layout = {done == 0}};
		message_set_tail(&message, layout + done, MIN(length - done, MESSAGE_TAIL_MAX));
		send(party, member, &message);
		done += message.size;
	} while (done < length);
}

/* To one member, or with GAME_NOBODY to all. They keep a layout until they are sent another. */
static void send_terms(struct party *party, int member, const struct terms *terms, bool entering) {
	uint32_t layout = crc_bytes(0, terms->layout, strlen(terms->layout));
	if (member != GAME_NOBODY || layout != party->layout_sent) {
		party->layout_sent = layout;
		send_layout(party, member, terms->layout);
	}
	struct message message = {
		MESSAGE_SETUP,
		.setup = {party->revision, entering, terms->rules, terms->first_to},
	};
	message_set_tail(&message, terms->game->name, strlen(terms->game->name));
	send(party, member, &message);
}

void terms_introduce(struct party *party, int guest) {
	if (party->terms.game != NULL) {
		send_terms(party, guest, &party->terms, false);
	}
}

/* One who has asked for a rematch has not asked for this, and goes back to the lobby to see it. */
static void adopt(struct party *party, const struct terms *terms, uint8_t revision) {
	if (party->ready && party_has_play(party)) {
		runner_stop(&party->console->runner);
	}
	party->joined = false;
	party->terms = *terms;
	party->revision = revision;
	party->ready = false;
	party->in_series = false;
	party->said.state = MEMBER_NONE;
}

static bool others_are_in(const struct party *party, int member) {
	bool in = party->members[member].state > MEMBER_AWAY;
	return members_count(party, ~(BIT(MEMBER_NONE) | BIT(MEMBER_AWAY))) > in;
}

static void settle(struct party *party, int from, const struct terms *terms, bool entering) {
	if (party_is_playing(party) ||
	    (entering && party->terms.game != NULL && others_are_in(party, from))) {
		return;
	}
	adopt(party, terms, (uint8_t)(party->revision + 1));
	send_terms(party, GAME_NOBODY, terms, false);
	for (int i = 0; i < PARTY_MEMBERS_MAX; i++) {
		struct member member = party->members[i];
		if (member.state == MEMBER_READY && member.level == 0) {
			member.state = MEMBER_WAITING;
			members_set(party, i, member, false);
		}
	}
}

void terms_propose(struct party *party, const struct terms *terms, bool entering) {
	if (party->hosting) {
		settle(party, PARTY_HOST, terms, entering);
	} else if (party->transport->head_to_head) {
		send_terms(party, GAME_NOBODY, terms, entering);
	}
}

/* A layout goes into replays as it is, so it must be lines of plain text. */
static void take_layout(struct party *party, const struct message *message) {
	size_t length = message->layout.first != 0 ? 0 : strlen(party->layout_heard);
	for (size_t i = 0; i < message->size && length + 1 < sizeof(party->layout_heard); i++) {
		uint8_t byte = message->tail[i];
		bool plain = byte == '\n' || (byte >= ' ' && byte <= '~');
		party->layout_heard[length++] = (char)(plain ? byte : '?');
	}
	party->layout_heard[length] = '\0';
}

static bool is_stage(const struct game *game, const char *layout) {
	size_t length = strlen(layout);
	if (game->stages == NULL || length == 0) {
		return game->stages == NULL && length == 0;
	}
	struct game_problem problem;
	return layout[length - 1] == '\n' && game_check_position(game, layout, &problem);
}

static bool read_terms(const struct party *party, const struct message *message,
		       struct terms *terms) {
	char name[MATCH_NAME_SIZE];
	message_get_text(message, name, sizeof(name));
	const struct game *game = game_find(name);
	*terms = (struct terms){game, (uint8_t)message->setup.rules,
				.first_to = (uint8_t)message->setup.first_to};
	TEXT_SET(terms->layout, "%s", party->layout_heard);
	const struct setting *first_to =
		&party->console->settings->entries[SETTING_FIRST_TO].setting;
	return game != NULL && game_mode_against(game, party->transport->opponent) >= 0 &&
	       (game->rules != NULL ? setting_allows(game->rules, terms->rules)
				    : terms->rules == 0) &&
	       setting_allows(first_to, terms->first_to) && is_stage(game, terms->layout);
}

void terms_receive(struct party *party, int from, const struct message *message) {
	struct terms terms;
	if (party->hosting && !party->transport->head_to_head) {
		return;
	}
	if (message->kind == MESSAGE_LAYOUT) {
		take_layout(party, message);
	} else if (!read_terms(party, message, &terms)) {
		return;
	} else if (party->hosting) {
		settle(party, from, &terms, message->setup.entering != 0);
	} else {
		adopt(party, &terms, (uint8_t)message->setup.revision);
	}
}
