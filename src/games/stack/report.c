#include "report.h"

#include "baudcade/base/crc.h"
#include "baudcade/games/kit.h"

#define TENSION_MAX 100
#define SECOND_MS 1000
#define MINUTE_MS 60000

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

uint32_t stack_checksum(const void *state) {
	const struct stack *game = state;
	const struct piece *piece = &game->piece;
	const struct tally *tally = &game->tally;
	uint32_t crc = KIT_CHECKSUM(0, game->over, game->level, game->hold, game->hold_used);
	crc = KIT_CHECKSUM(crc, piece->kind, piece->turns, piece->x, piece->y);
	crc = KIT_CHECKSUM(crc, tally->score, tally->lines, tally->pieces, tally->attack);
	crc = KIT_CHECKSUM(crc, game->streak.clears, game->streak.difficult, game->last.at,
			   game->dig_left, garbage_ready(&game->garbage, TIME_NEVER));
	for (int x = 0; x < WELL_WIDTH; x++) {
		crc = crc_number(crc, (int64_t)game->well.pile.columns[x]);
	}
	return crc_bytes(crc, game->next, sizeof(game->next));
}

static struct game_stat rate_fact(const char *label, int64_t count, int64_t per_ms, int64_t ms) {
	struct game_stat fact = {.label = label};
	int64_t hundredths = count * 100 * per_ms / MAX(ms, RATE_MS_MIN);
	TEXT_SET(fact.value, "%u.%02u", (unsigned)(hundredths / 100), (unsigned)(hundredths % 100));
	return fact;
}

int stack_stats(const void *state, int player, int64_t ms, struct game_stat *stats) {
	(void)player;
	const struct stack *game = state;
	const struct tally *tally = &game->tally;
	int count = 0;
	if (stack_is_match(game)) {
		stats[count++] = kit_fact("Attack", tally->attack);
	} else {
		stats[count++] = kit_fact("Score", tally->score);
		stats[count++] = kit_fact_time("Time", ms);
		stats[count++] = kit_fact("Level", game->level);
	}
	stats[count++] = kit_fact("Rows", tally->lines);
	stats[count++] = kit_fact("Pieces", tally->pieces);
	stats[count++] = rate_fact("Pieces a second", tally->pieces, SECOND_MS, ms);
	stats[count++] = rate_fact("Attack a minute", tally->attack, MINUTE_MS, ms);
	stats[count++] = kit_fact("Quads", tally->quads);
	if (stack_rules_of(game)->bonuses) {
		stats[count++] = kit_fact("T-spins", tally->spins);
		stats[count++] = kit_fact("Longest combo", tally->best_combo);
	}
	return count;
}

static const char *rows_name(int rows) {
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
		 rows_name(game->last.clear.rows));
	add_hold_and_next(json, game);
	add_piece(json, &game->piece);
	add_rows(json, "rows", &game->well.pile);

	const struct stack *opponent = scene->players[scene->viewer == 0].state;
	add_rows(json, "opponent_rows",
		 scene->count > 1 ? &opponent->well.pile : &(struct pile){0});
}
