#include "report.h"

#include "baudcade/base/crc.h"

#define TENSION_MAX 100

/* Rates over a shorter time would only jump about. */
#define RATE_MS_MIN 1000

struct game_status stack_status(const void *state, int player) {
	(void)player;
	const struct stack *game = state;
	int calm = stack_room(game) / 2;
	int tension = (pile_height(&game->well.pile) - calm) * TENSION_MAX / (calm - 2);
	return (struct game_status){
		.over = game->over,
		.reached_goal = game->reached_goal,
		.score = game->tally.score,
		.tension = (uint8_t)CLAMP(tension, 0, TENSION_MAX),
	};
}

static uint32_t add_numbers(uint32_t crc, const int64_t *numbers, size_t count) {
	for (size_t i = 0; i < count; i++) {
		crc = crc_number(crc, numbers[i]);
	}
	return crc;
}

uint32_t stack_checksum(const void *state) {
	const struct stack *game = state;
	const int64_t fields[] = {
		game->over,
		game->level,
		game->hold,
		game->hold_used,
		game->piece.kind,
		game->piece.turns,
		game->piece.x,
		game->piece.y,
		game->tally.score,
		game->tally.lines,
		game->tally.pieces,
		game->tally.attack,
		game->streak.clears,
		game->streak.difficult,
		game->last.at,
		game->dig_left,
		garbage_ready(&game->garbage, TIME_NEVER),
	};
	uint32_t crc = add_numbers(0, fields, ARRAY_LENGTH(fields));
	for (int x = 0; x < WELL_WIDTH; x++) {
		crc = crc_number(crc, (int64_t)game->well.pile.columns[x]);
	}
	return crc_bytes(crc, game->next, sizeof(game->next));
}

void stack_add_piece_rate(struct text *text, const struct stack *game, int64_t ms) {
	int64_t hundredths = (int64_t)game->tally.pieces * 100 * 1000 / MAX(ms, RATE_MS_MIN);
	text_add(text, "%u.%02u", (unsigned)(hundredths / 100), (unsigned)(hundredths % 100));
}

void stack_add_attack_rate(struct text *text, const struct stack *game, int64_t ms) {
	int64_t tenths = (int64_t)game->tally.attack * 10 * 60000 / MAX(ms, RATE_MS_MIN);
	text_add(text, "%u.%u", (unsigned)(tenths / 10), (unsigned)(tenths % 10));
}

static struct text add_fact(struct game_fact *facts, int *count, const char *label) {
	struct game_fact *fact = &facts[(*count)++];
	fact->label = label;
	return TEXT_IN(fact->value);
}

static void add_count(struct game_fact *facts, int *count, const char *label, uint32_t number) {
	struct text value = add_fact(facts, count, label);
	text_add(&value, "%u", (unsigned)number);
}

int stack_facts(const void *state, int player, int64_t ms, struct game_fact *facts) {
	(void)player;
	const struct stack *game = state;
	int count = 0;
	add_count(facts, &count, "Rows", game->tally.lines);
	add_count(facts, &count, "Pieces", game->tally.pieces);
	struct text value = add_fact(facts, &count, "Pieces a second");
	stack_add_piece_rate(&value, game, ms);
	value = add_fact(facts, &count, "Attack a minute");
	stack_add_attack_rate(&value, game, ms);
	if (stack_is_match(game)) {
		add_count(facts, &count, "Attack", game->tally.attack);
		return count;
	}
	add_count(facts, &count, "Level", game->level);
	add_count(facts, &count, "Quads", game->tally.quads);
	if (stack_rules_of(game)->bonuses) {
		add_count(facts, &count, "T-spins", game->tally.spins);
		add_count(facts, &count, "Longest combo", game->tally.best_combo);
	}
	return count;
}

const char *stack_rows_name(int rows) {
	static const char *const names[QUAD_ROWS + 1] = {"none", "single", "double", "triple",
							 "quad"};
	return names[rows];
}

static void add_rows(struct text *json, const char *key, const struct pile *pile) {
	text_add(json, ",\"%s\":[", key);
	for (int y = pile_height(pile) - 1; y >= 0; y--) {
		char cells[WELL_WIDTH + 1] = "";
		for (int x = 0; x < WELL_WIDTH; x++) {
			cells[x] = pile_blocks(pile, x, y) ? '#' : '.';
		}
		text_add(json, "\"%s\"%s", cells, y > 0 ? "," : "");
	}
	text_add(json, "]");
}

/* The cells are listed by x and then by y. */
static void add_piece(struct text *json, const struct piece *piece) {
	if (piece->kind == PIECE_NONE) {
		text_add(json, ",\"piece\":null");
		return;
	}
	struct pile cells = {0};
	piece_add_to(piece, &cells);
	text_add(json, ",\"piece\":{\"kind\":\"%c\",\"cells\":[", PIECE_LETTERS[piece->kind]);
	const char *separator = "";
	for (int x = 0; x < WELL_WIDTH; x++) {
		for (int y = 0; y < WELL_HEIGHT; y++) {
			if (pile_blocks(&cells, x, y)) {
				text_add(json, "%s[%d,%d]", separator, x, y);
				separator = ",";
			}
		}
	}
	text_add(json, "]}");
}

static void add_hold_and_next(struct text *json, const struct stack *game) {
	if (game->hold == PIECE_NONE) {
		text_add(json, ",\"hold\":null");
	} else {
		text_add(json, ",\"hold\":\"%c\"", PIECE_LETTERS[game->hold]);
	}
	text_add(json, ",\"next\":\"");
	for (int i = 0; i < stack_rules_of(game)->preview && game->next[i] != PIECE_NONE; i++) {
		text_add(json, "%c", PIECE_LETTERS[game->next[i]]);
	}
	text_add(json, "\"");
}

void stack_summarise(const struct game_scene *scene, struct text *json) {
	static const char *const spins[SPIN_KINDS] = {"", "mini-", "tspin-"};
	const struct stack *game = scene->players[scene->viewer].state;
	text_add(json, ",\"lines\":%u,\"pieces\":%u,\"attack\":%u,\"level\":%u",
		 (unsigned)game->tally.lines, (unsigned)game->tally.pieces,
		 (unsigned)game->tally.attack, (unsigned)game->level);
	text_add(json, ",\"last_clear\":\"%s%s\"", spins[game->last.clear.spin],
		 stack_rows_name(game->last.clear.rows));
	add_hold_and_next(json, game);
	add_piece(json, &game->piece);
	add_rows(json, "rows", &game->well.pile);

	const struct stack *opponent = scene->players[scene->viewer == 0].state;
	add_rows(json, "opponent_rows",
		 scene->count > 1 ? &opponent->well.pile : &(struct pile){0});
}
