/*
 * The lowest level against a model of a beginner, which shares no evaluation with the computer.
 *
 * The model is slow: it looks at each new piece for 0.5 to 1 s, and then taps four times a second.
 * It knows little: it rotates one way, shifts and drops, and uses neither the preview nor hold. It
 * likes a place that is low and snug, and it errs: one piece in ten lands a column off.
 */
#include "support/stack_table.h"
#include "support/test.h"

#define GAME table_game(0)

#define LOOK_MS 500
#define TAP_MS 250
#define ONE_SLIP_IN 10

/* Each cell of a piece costs its height, and so much for an empty cell under it or beside it. */
#define GAP_COST 8
#define SIDE_COST 2

#define STREAM_BEGINNER 9
#define GAMES 40

static int cost_of(struct piece piece, struct bitboard bitboard) {
	piece_drop(&piece, &bitboard);
	piece_add_to(&piece, &bitboard);
	int cost = 0;
	for (int i = 0; i < PIECE_CELLS; i++) {
		struct offset cell = piece_cell(&piece, i);
		cost += cell.y + GAP_COST * !bitboard_blocks(&bitboard, cell.x, cell.y - 1) +
			SIDE_COST * !bitboard_blocks(&bitboard, cell.x - 1, cell.y) +
			SIDE_COST * !bitboard_blocks(&bitboard, cell.x + 1, cell.y);
	}
	return cost;
}

static struct piece choose_place(struct rng *rng) {
	struct piece best = GAME->piece;
	int lowest = INT32_MAX;
	struct piece piece = piece_new(best.system, best.kind);
	for (piece.orientation = 0; piece.orientation < ORIENTATIONS; piece.orientation++) {
		for (piece.x = -BOX_OVERHANG; piece.x < WELL_WIDTH; piece.x++) {
			if (piece_fits(&piece, &GAME->well.bitboard, 0, 0) &&
			    cost_of(piece, GAME->well.bitboard) < lowest) {
				lowest = cost_of(piece, GAME->well.bitboard);
				best = piece;
			}
		}
	}
	if (rng_below(rng, ONE_SLIP_IN) == 0) {
		piece_shift(&best, &GAME->well.bitboard, rng_below(rng, 2) == 0 ? -1 : 1, 0);
	}
	return best;
}

/* A piece that is stuck on its way is dropped where it is. */
static const char *next_tap(const struct piece *place, int taps) {
	if (GAME->piece.orientation != place->orientation && taps < ORIENTATIONS) {
		return "cw";
	}
	int right = (place->x > GAME->piece.x) - (place->x < GAME->piece.x);
	if (right == 0 || !stack_can_move(GAME, right, 0)) {
		return "drop";
	}
	return right > 0 ? "right" : "left";
}

static void play_piece(struct rng *rng) {
	uint32_t pieces = GAME->tally.pieces;
	struct piece place = choose_place(rng);
	match_advance(&table, table.now + LOOK_MS + rng_below(rng, LOOK_MS));
	for (int taps = 0; GAME->tally.pieces == pieces && !table.over; taps++) {
		table_play(next_tap(&place, taps));
		match_advance(&table, table.now + TAP_MS);
	}
}

/* The beginner takes the first seat, to the end of the game. */
static void play(struct match_config config) {
	struct rng rng;
	rng_init(&rng, config.setup.seed, STREAM_BEGINNER);
	config.seats[0].kind = SEAT_PERSON;
	table_start(&config);
	while (!GAME->over && !table.over) {
		play_piece(&rng);
	}
	match_settle(&table);
}

static int count_wins(enum rule_set rules, const char *levels) {
	int wins = 0;
	for (uint32_t seed = 0; seed < GAMES; seed++) {
		struct match_config config = table_config_bots(STACK_CPU, levels, seed);
		config.setup.rules = (uint8_t)rules;
		play(config);
		wins += match_result(&table, 0) == RESULT_WIN;
	}
	return wins;
}

TEST(alone_the_beginner_clears_a_few_dozen_rows_at_half_a_piece_a_second) {
	int64_t lines = 0, pieces = 0, ms = 0;
	for (uint32_t seed = 0; seed < GAMES; seed++) {
		play(table_config_bots(STACK_MARATHON, "0", seed));
		lines += GAME->tally.lines;
		pieces += GAME->tally.pieces;
		ms += table.now;
	}
	assert_in_range(lines / GAMES, 20, 40);
	assert_in_range(ms / pieces, 1700, 2100);
}

TEST(the_beginner_mostly_beats_level_one) {
	assert_in_range(count_wins(RULES_MODERN, "01"), GAMES * 3 / 4, GAMES);
	assert_in_range(count_wins(RULES_CLASSIC, "01"), GAMES / 2 + 1, GAMES);
}

TEST(but_seldom_level_two) {
	assert_in_range(count_wins(RULES_MODERN, "02"), 0, GAMES / 4);
}

TEST(level_one_lasts_long_enough_to_give_a_game) {
	for (uint32_t seed = 0; seed < GAMES; seed++) {
		struct match_config config = table_config_bots(STACK_CPU, "11", seed);
		table_start(&config);
		table_play("45000");
		assert_false(table.over);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(
			alone_the_beginner_clears_a_few_dozen_rows_at_half_a_piece_a_second),
		cmocka_unit_test(the_beginner_mostly_beats_level_one),
		cmocka_unit_test(but_seldom_level_two),
		cmocka_unit_test(level_one_lasts_long_enough_to_give_a_game),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
