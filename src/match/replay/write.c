#include <inttypes.h>

#include "baudcade/games/list.h"
#include "baudcade/match/replay.h"

const char *const replay_seat_words[] = {"person", "bot", "remote", NULL};
const char *const replay_record_words[] = {"well", "view", "motion", NULL};
const char *const replay_aim_words[] = {"random", "leader", "attacker", NULL};

static void write_setting(struct text *text, const struct setting *setting, int32_t value) {
	setting_format(setting, value, text);
	text_add(text, "\n");
}

static void write_seats(struct text *text, const struct match_plan *plan) {
	for (int i = 0; i < plan->seat_count; i++) {
		char name[MATCH_NAME_SIZE];
		TEXT_SET(name, "%s", plan->seats[i].name);
		text_make_printable(name);
		text_add(text, "seat %d %s %s\n", i + 1, replay_seat_words[plan->seats[i].kind],
			 name);
	}
	if (plan->viewer != 0) {
		text_add(text, "viewer %d\n", plan->viewer + 1);
	}
}

void replay_write_header(struct text *text, const struct match_plan *plan) {
	const struct game *game = plan->game;
	text_add(text, REPLAY_MAGIC " %d\ngame %s\nversion %d\nmode %s\n", REPLAY_VERSION,
		 game->name, game->version,
		 game_mode_of(game, plan->setup.goal, plan->setup.opponent).name);
	if (game->rules != NULL) {
		text_add(text, "rules ");
		write_setting(text, game->rules, plan->setup.rules);
	}
	text_add(text, "seed %" PRIu32 "\n", plan->setup.seed);
	for (int i = 0; i < game->parameter_count; i++) {
		text_add(text, "set %s ", game->parameters[i].setting.name);
		write_setting(text, &game->parameters[i].setting, plan->setup.parameters[i]);
	}
	if (plan->practice) {
		text_add(text, "practice\n");
	}
	write_seats(text, plan);
	text_add(text, "%s", plan->setup.position);
}

static void write_record(struct text *text, const struct record *record) {
	static const char digits[] = "0123456789abcdef";
	char hex[2 * RECORD_SIZE_MAX + 1];
	char *next = hex;
	for (int i = 0; i < record->size; i++) {
		*next++ = digits[record->bytes[i] >> 4];
		*next++ = digits[record->bytes[i] & 15];
	}
	*next = '\0';
	text_add(text, "%s %s", replay_record_words[record->kind], hex);
}

static void write_action(struct text *text, const struct game *game,
			 const struct match_event *event) {
	switch (event->kind) {
	case MATCH_PRESS:
	case MATCH_RELEASE:
		text_add(text, "%c%s", event->kind == MATCH_PRESS ? '+' : '-',
			 game->buttons[event->value].name);
		break;
	case MATCH_CHARGE:
		text_add(text, "charge %s %d", game->buttons[event->value].name, event->held_ms);
		break;
	case MATCH_ATTACK:
		text_add(text, "attack %d %" PRIu32, event->target + 1, event->value);
		break;
	case MATCH_RECORD:
		write_record(text, event->record);
		break;
	case MATCH_AIM:
		text_add(text, "aim %s %d", replay_aim_words[event->value],
			 event->target % MATCH_SEATS_MAX + 1);
		break;
	case MATCH_OUT:
	case MATCH_SURVIVED:
		text_add(text, "%s %" PRId64 " %" PRIu32,
			 event->kind == MATCH_OUT ? "out" : "survived", event->ended, event->value);
		break;
	case MATCH_UNDO:
		text_add(text, "undo");
		break;
	case MATCH_SUSPEND:
		text_add(text, "suspend");
		break;
	case MATCH_ABANDON:
		text_add(text, "abandon");
		break;
	}
}

void replay_write_event(struct text *text, const struct match *match,
			const struct match_event *event) {
	text_add(text, "%" PRId64 " ", match->now);
	if (event->seat != 0) {
		text_add(text, "%d ", event->seat + 1);
	}
	write_action(text, match->plan.game, event);
	text_add(text, "\n");
}

void replay_write_end(struct text *text, const struct match *match) {
	text_add(text, "checksum %08" PRIx32 "\nend %" PRId64 "\n",
		 match_checksum(match, match->plan.viewer), match->now);
}
