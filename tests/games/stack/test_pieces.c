/* Shapes, kicks, and the places that pieces can reach. */
#include "support/stack_table.h"
#include "support/test.h"

#define STATES "0R2L"

/* The box, top row first. */
static const char *picture_of(enum piece_kind kind, int orientation, int size) {
	static char picture[32];
	struct bitboard bitboard = {0};
	piece_add_to(&(struct piece){(uint8_t)kind, .orientation = (uint8_t)orientation},
		     &bitboard);
	struct text text = TEXT_IN(picture);
	for (int y = size - 1; y >= 0; y--) {
		for (int x = 0; x < size; x++) {
			text_add(&text, "%c", bitboard_blocks(&bitboard, x, y) ? '#' : '.');
		}
		text_add(&text, "%s", y > 0 ? "/" : "");
	}
	return picture;
}

TEST(pieces_have_their_shapes_and_turn_about_their_boxes) {
	assert_string_equal(picture_of(PIECE_T, 0, 3), ".#./###/...");
	assert_string_equal(picture_of(PIECE_J, 0, 3), "#../###/...");
	assert_string_equal(picture_of(PIECE_L, 0, 3), "..#/###/...");
	assert_string_equal(picture_of(PIECE_S, 0, 3), ".##/##./...");
	assert_string_equal(picture_of(PIECE_Z, 0, 3), "##./.##/...");
	assert_string_equal(picture_of(PIECE_I, 0, 4), "..../####/..../....");
	assert_string_equal(picture_of(PIECE_J, 1, 3), ".##/.#./.#.");
	assert_string_equal(picture_of(PIECE_J, 2, 3), ".../###/..#");
	assert_string_equal(picture_of(PIECE_J, 3, 3), ".#./.#./##.");
	assert_string_equal(picture_of(PIECE_I, 1, 4), "..#./..#./..#./..#.");
	for (int orientation = 0; orientation < ORIENTATIONS; orientation++) {
		assert_string_equal(picture_of(PIECE_O, orientation, 2), "##/##");
	}
}

TEST(a_piece_appears_at_row_20_and_falls_one_row_if_it_can) {
	table_open("queue T");
	assert_contains(table_summary(), "[[3,19],[4,19],[4,20],[5,19]]");
	table_open("queue I");
	assert_contains(table_summary(), "[[3,19],[4,19],[5,19],[6,19]]");
	table_open("queue O");
	assert_contains(table_summary(), "[[4,19],[4,20],[5,19],[5,20]]");
	table_open_tower("queue O\n", "....#.....", 20);
	assert_contains(table_summary(), "[[4,20],[4,21],[5,20],[5,21]]");
}

/* Fills every cell but those of the piece before the turn and after its wanted kick. */
static bool rotates_to(enum piece_kind kind, int from, int to, struct offset kick, bool kicks,
		       struct piece *piece) {
	*piece = (struct piece){(uint8_t)kind, (uint8_t)from, .x = 3, .y = 8,
				.system = kicks ? ROTATION_SRS : ROTATION_NO_KICKS};
	struct piece after = {(uint8_t)kind, (uint8_t)to, (int8_t)(3 + kick.x),
			      .y = (int8_t)(8 + kick.y)};
	struct bitboard bitboard = {0};
	piece_add_to(&after, &bitboard);
	for (int x = 0; x < WELL_WIDTH; x++) {
		bitboard.columns[x] = ~bitboard.columns[x] & ROWS_BELOW(WELL_HEIGHT);
	}
	return piece_rotate(piece, &bitboard,
			    (enum rotation)((to - from + ORIENTATIONS) % ORIENTATIONS)) &&
	       piece->x == after.x && piece->y == after.y && piece->orientation == to;
}

/* A line is the two states, and then each kick as two signed digits. */
static void check_kicks(enum piece_kind kind, const char *line) {
	int from = (int)(strchr(STATES, line[0]) - STATES);
	int to = (int)(strchr(STATES, line[1]) - STATES);
	const struct kick *listed =
		piece_kicks(&(struct piece){(uint8_t)kind}, from,
			    (enum rotation)((to - from + ORIENTATIONS) % ORIENTATIONS));
	int count = 1;
	while (kick_exists(&listed[count])) {
		count++;
	}
	assert_int_equal(strlen(line), 2 + 5 * (count - 1));
	struct piece piece;
	assert_true(rotates_to(kind, from, to, (struct offset){0, 0}, false, &piece));
	for (int i = 1; i < count; i++) {
		const char *digits = line + 5 * i - 2;
		struct offset kick = {(int8_t)((digits[1] - '0') * (digits[0] == '-' ? -1 : 1)),
				      (int8_t)((digits[3] - '0') * (digits[2] == '-' ? -1 : 1))};
		assert_memory_equal(&listed[i], &kick, sizeof(kick));
		assert_false(rotates_to(kind, from, to, kick, false, &piece));
		assert_true(rotates_to(kind, from, to, kick, true, &piece));
		assert_int_equal(piece.movement, i == 4 ? MOVED_BY_SPIN_KICK : MOVED_BY_ROTATION);
	}
}

TEST(every_kick_is_tried_in_order) {
	static const char *const quarters[][2] = {
		{"0R -1+0 -1+1 +0-2 -1-2", "0R -2+0 +1+0 -2-1 +1+2"},
		{"R0 +1+0 +1-1 +0+2 +1+2", "R0 +2+0 -1+0 +2+1 -1-2"},
		{"R2 +1+0 +1-1 +0+2 +1+2", "R2 -1+0 +2+0 -1+2 +2-1"},
		{"2R -1+0 -1+1 +0-2 -1-2", "2R +1+0 -2+0 +1-2 -2+1"},
		{"2L +1+0 +1+1 +0-2 +1-2", "2L +2+0 -1+0 +2+1 -1-2"},
		{"L2 -1+0 -1-1 +0+2 -1+2", "L2 -2+0 +1+0 -2-1 +1+2"},
		{"L0 -1+0 -1-1 +0+2 -1+2", "L0 +1+0 -2+0 +1-2 -2+1"},
		{"0L +1+0 +1+1 +0-2 +1-2", "0L -1+0 +2+0 -1+2 +2-1"},
	};
	static const char *const halves[] = {"02 +0+1", "RL +1+0", "20 +0-1", "LR -1+0"};
	for (enum piece_kind kind = 0; kind < PIECE_KINDS; kind++) {
		for (size_t i = 0; i < ARRAY_LENGTH(quarters) && kind != PIECE_O; i++) {
			check_kicks(kind, quarters[i][kind == PIECE_I]);
		}
		for (size_t i = 0; i < ARRAY_LENGTH(halves) && kind != PIECE_O; i++) {
			check_kicks(kind, halves[i]);
		}
	}
}

TEST(classic_has_no_kicks_no_half_turns_and_no_hold) {
	table_open_classic("queue TO");
	table_play("half hold");
	assert_contains(table_summary(), "\"hold\":null,\"next\":\"O\"");
	assert_contains(table_summary(), "[[3,19],[4,19],[4,20],[5,19]]");
	table_play("cw left left left left ccw");
	assert_contains(table_summary(), "[[0,18],[0,19],[0,20],[1,19]]");
}

TEST(placements_count_as_published) {
	static const uint64_t counts[] = {17, 153, 5266, 188374, 3497187};
	char queue[] = "IOLJS";
	for (int depth = ARRAY_LENGTH(counts); depth > 0; depth--) {
		queue[depth] = '\0';
		assert_int_equal(table_count_placements(queue), counts[depth - 1]);
	}
}

static void draw_pieces(enum rule_set rules, uint32_t seed, uint8_t *kinds, int count) {
	struct randomizer randomizer = {0};
	rng_init(&randomizer.rng, seed, 0);
	for (int i = 0; i < count; i++) {
		kinds[i] = (uint8_t)stack_rules[rules].randomizer(&randomizer);
	}
}

TEST(modern_deals_whole_bags_in_any_order) {
	uint8_t kinds[7000];
	int firsts[PIECE_KINDS] = {0};
	draw_pieces(RULES_MODERN, 1, kinds, sizeof(kinds));
	for (size_t bag = 0; bag < sizeof(kinds); bag += PIECE_KINDS) {
		uint32_t found = 0;
		for (size_t i = 0; i < PIECE_KINDS; i++) {
			found |= BIT(kinds[bag + i]);
		}
		assert_int_equal(found, BIT(PIECE_KINDS) - 1);
		firsts[kinds[bag]]++;
	}
	for (int kind = 0; kind < PIECE_KINDS; kind++) {
		assert_in_range(firsts[kind], 100, 190);
	}
}

TEST(classic_deals_each_piece_afresh) {
	uint8_t kinds[7000];
	int counts[PIECE_KINDS] = {0};
	int repeats = 0;
	draw_pieces(RULES_CLASSIC, 1, kinds, sizeof(kinds));
	for (size_t i = 1; i < sizeof(kinds); i++) {
		counts[kinds[i]]++;
		repeats += kinds[i] == kinds[i - 1];
	}
	for (int kind = 0; kind < PIECE_KINDS; kind++) {
		assert_in_range(counts[kind], 900, 1100);
	}
	assert_in_range(repeats, 900, 1100);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(pieces_have_their_shapes_and_turn_about_their_boxes),
		cmocka_unit_test(a_piece_appears_at_row_20_and_falls_one_row_if_it_can),
		cmocka_unit_test(every_kick_is_tried_in_order),
		cmocka_unit_test(classic_has_no_kicks_no_half_turns_and_no_hold),
		cmocka_unit_test(placements_count_as_published),
		cmocka_unit_test(modern_deals_whole_bags_in_any_order),
		cmocka_unit_test(classic_deals_each_piece_afresh),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
