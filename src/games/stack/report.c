#include "report.h"

#include "baudcade/base/crc.h"
#include "baudcade/games/common.h"

#define TENSION_MAX 100
#define SECOND_MS 1000
#define MINUTE_MS 60000

/* Rates over a shorter time would only jump about. */
#define RATE_MS_MIN 1000

struct game_status stack_status(const void *state, int player) {
	(void)player;
	const struct stack *game = state;
	int calm = stack_room(game) / 2;
	int tension = (bitboard_height(&game->well.bitboard) - calm) * TENSION_MAX / (calm - 2);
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
	uint32_t crc = COMMON_CHECKSUM(0, game->over, game->level, game->hold, game->hold_used);
	crc = COMMON_CHECKSUM(crc, piece->kind, piece->orientation, piece->x, piece->y);
	crc = COMMON_CHECKSUM(crc, tally->score, tally->lines, tally->pieces, tally->attack);
	crc = COMMON_CHECKSUM(crc, game->chain.combo, game->chain.back_to_back, game->last.at,
			      game->dig_left, garbage_ready(&game->garbage, TIME_NEVER));
	for (int x = 0; x < WELL_WIDTH; x++) {
		crc = crc_number(crc, (int64_t)game->well.bitboard.columns[x]);
	}
	return crc_bytes(crc, game->next, sizeof(game->next));
}

static struct game_stat rate_stat(const char *label, int64_t count, int64_t per_ms, int64_t ms) {
	struct game_stat stat = {.label = label};
	int64_t hundredths = count * 100 * per_ms / MAX(ms, RATE_MS_MIN);
	TEXT_SET(stat.value, "%u.%02u", (unsigned)(hundredths / 100), (unsigned)(hundredths % 100));
	return stat;
}

int stack_stats(const void *state, int player, int64_t ms, struct game_stat *stats) {
	(void)player;
	const struct stack *game = state;
	const struct tally *tally = &game->tally;
	int count = 0;
	if (stack_goal_of(game)->attacks) {
		stats[count++] = common_stat("Attack", tally->attack);
	} else {
		stats[count++] = common_stat("Score", tally->score);
		stats[count++] = common_stat_time("Time", ms);
		stats[count++] = common_stat("Level", game->level);
	}
	stats[count++] = common_stat("Rows", tally->lines);
	stats[count++] = common_stat("Pieces", tally->pieces);
	stats[count++] = rate_stat("Pieces a second", tally->pieces, SECOND_MS, ms);
	stats[count++] = rate_stat("Attack a minute", tally->attack, MINUTE_MS, ms);
	stats[count++] = common_stat("Quads", tally->quads);
	if (rules_have_bonuses(stack_rules_of(game))) {
		stats[count++] = common_stat("T-spins", tally->spins);
		stats[count++] = common_stat("Longest combo", tally->best_combo);
	}
	return count;
}

static const char *rows_name(int rows) {
	static const char *const names[QUAD_ROWS + 1] = {"none", "single", "double", "triple",
							 "quad"};
	return names[rows];
}

static void add_rows(struct text *json, const char *key, const struct bitboard *bitboard) {
	text_add(json, ",\"%s\":[", key);
	for (int y = bitboard_height(bitboard) - 1; y >= 0; y--) {
		char cells[WELL_WIDTH + 1] = "";
		for (int x = 0; x < WELL_WIDTH; x++) {
			cells[x] = bitboard_blocks(bitboard, x, y) ? '#' : '.';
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
	struct bitboard cells = {0};
	piece_add_to(piece, &cells);
	text_add(json, ",\"piece\":{\"kind\":\"%c\",\"cells\":[", PIECE_LETTERS[piece->kind]);
	const char *separator = "";
	for (int x = 0; x < WELL_WIDTH; x++) {
		for (int y = 0; y < WELL_HEIGHT; y++) {
			if (bitboard_blocks(&cells, x, y)) {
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
	add_rows(json, "rows", &game->well.bitboard);

	const struct stack *opponent = scene->players[scene->viewer == 0].state;
	add_rows(json, "opponent_rows",
		 scene->count > 1 ? &opponent->well.bitboard : &(struct bitboard){0});
}
