/* Spins, and the points and attack of every clear. */
#include "support/stack_table.h"
#include "support/test.h"

#define GAME table_game(0)

static struct chain chain;

static struct clear score(int rows, enum spin spin, bool perfect) {
	struct clear clear = {(uint8_t)rows, (uint8_t)spin, .perfect = perfect};
	rules_score(&stack_rules[RULES_MODERN], &chain, &clear);
	return clear;
}

static void assert_earns(struct clear clear, int points, int attack) {
	assert_int_equal(clear.points, points);
	assert_int_equal(clear.attack, attack);
}

TEST(each_clear_earns_what_the_table_says) {
	static const struct {
		int rows;
		enum spin spin;
		int points, attack;
	} clears[] = {
		{0, SPIN_NONE, 0, 0},   {1, SPIN_NONE, 100, 0},  {2, SPIN_NONE, 300, 1},
		{3, SPIN_NONE, 500, 2}, {4, SPIN_NONE, 800, 4},  {0, SPIN_MINI, 100, 0},
		{1, SPIN_MINI, 200, 0}, {2, SPIN_MINI, 400, 1},  {0, SPIN_FULL, 400, 0},
		{1, SPIN_FULL, 800, 2}, {2, SPIN_FULL, 1200, 4}, {3, SPIN_FULL, 1600, 6},
	};
	for (size_t i = 0; i < ARRAY_LENGTH(clears); i++) {
		chain = (struct chain){0};
		assert_earns(score(clears[i].rows, clears[i].spin, false), clears[i].points,
			     clears[i].attack);
	}
}

TEST(only_a_plain_clear_breaks_back_to_back) {
	chain = (struct chain){0};
	score(0, SPIN_FULL, false);
	assert_earns(score(4, SPIN_NONE, false), 800, 4);
	assert_earns(score(0, SPIN_FULL, false), 400, 0);
	assert_earns(score(1, SPIN_MINI, false), 300, 1);
	score(0, SPIN_NONE, false);
	assert_earns(score(2, SPIN_FULL, false), 1800, 5);
	assert_earns(score(3, SPIN_NONE, false), 550, 2);
	score(0, SPIN_NONE, false);
	assert_earns(score(4, SPIN_NONE, false), 800, 4);
	/* The half as much again leaves the combo's and the perfect clear's points alone. */
	assert_earns(score(4, SPIN_NONE, true), 1200 + 50 + 2000, 5 + 10);
}

TEST(a_combo_grows_until_a_piece_clears_nothing) {
	static const int attacks[] = {0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5};
	chain = (struct chain){0};
	for (int n = 0; n < (int)ARRAY_LENGTH(attacks); n++) {
		assert_earns(score(1, SPIN_NONE, false), 100 + 50 * n, attacks[n]);
	}
	score(0, SPIN_MINI, false);
	assert_earns(score(1, SPIN_NONE, false), 100, 0);
}

TEST(a_perfect_clear_adds_to_the_clear) {
	static const int points[] = {100 + 800, 300 + 1200, 500 + 1800, 800 + 2000};
	static const int attacks[] = {10, 11, 12, 14};
	for (int rows = 1; rows <= QUAD_ROWS; rows++) {
		chain = (struct chain){0};
		assert_earns(score(rows, SPIN_NONE, true), points[rows - 1], attacks[rows - 1]);
	}
	table_open("queue I\nrow ###....###");
	table_play("drop");
	assert_int_equal(GAME->tally.score, 2 * 19 + 900);
	assert_contains(table_summary(), "\"attack\":10");
	assert_contains(table_summary(), "\"rows\":[]");
}

TEST(points_use_the_level_before_the_clear) {
	table_open_tower("queue OOOOOO\n", "####..####", 13);
	table_play("down drop down drop down drop down drop");
	uint32_t before = GAME->tally.score;
	table_play("down drop");
	assert_int_equal(GAME->level, 2);
	assert_int_equal(GAME->tally.score - before, 19 + 300 + 200);
	table_play("down drop");
	assert_int_equal(GAME->tally.score - before, 2 * 19 + 500 + 2 * (300 + 250));
}

TEST(the_score_stops_at_nine_digits) {
	table_open("queue I\nrow ###....###");
	GAME->tally.score = SCORE_MAX - 100;
	table_play("drop");
	assert_int_equal(GAME->tally.score, SCORE_MAX);
}

static void assert_clear(const char *position, const char *script, const char *name) {
	char wanted[48];
	TEXT_SET(wanted, "\"last_clear\":\"%s\"", name);
	table_open(position);
	table_play(script);
	assert_int_equal(GAME->tally.pieces, 1);
	assert_contains(table_summary(), wanted);
}

#define SLOT "queue T\nrow ####......\nrow ###...####\nrow ####.#####"

TEST(three_corners_with_both_by_the_point_are_a_spin) {
	assert_clear(SLOT, "cw down cw drop", "tspin-double");
	assert_clear(SLOT, "cw down cw 500", "tspin-double");
	assert_clear("queue T\nrow ...#......\nrow ...#.#....", "cw down cw drop", "none");
	assert_clear("queue T\nrow ...#......\nrow ..........\nrow ...#.#....", "cw down cw drop",
		     "tspin-none");
}

TEST(a_refused_move_keeps_the_spin) {
	assert_clear(SLOT, "cw down cw left right down drop", "tspin-double");
}

TEST(a_shift_or_a_fall_after_the_rotation_loses_the_spin) {
	static const char ledge[] = "queue T\nrow ##...#....\nrow ##.....###";
	assert_clear(ledge, "left cw down ccw down right drop", "none");
	assert_clear("queue T\nrow ###.......\nrow ###.......\nrow ###.######", "left cw drop",
		     "single");
}

TEST(walls_and_the_floor_count_as_corners) {
	assert_clear("queue T\nrow .#########", "down left left left cw drop", "mini-single");
	assert_clear("queue T\nrow .#######..", "down left left left cw drop", "mini-none");
	assert_clear("queue T\nrow ..#..#....\nrow ###...####", "cw left down ccw drop",
		     "mini-single");
}

TEST(a_half_turn_can_spin) {
	assert_clear(SLOT, "cw down half drop", "tspin-single");
}

TEST(the_last_kick_makes_a_mini_full) {
	assert_clear("queue T\nrow ######....\nrow ####......\nrow ####......\nrow ####..####\nrow "
		     "####.#####",
		     "cw right right down cw left ccw drop", "tspin-double");
}

TEST(only_a_t_spins) {
	assert_clear("queue L\nrow ###.......\nrow ##........\nrow ##.#######\nrow ##.#######\nrow "
		     "##..######",
		     "down left cw drop", "triple");
}

TEST(classic_scores_and_attacks_by_the_row_alone) {
	table_open_classic(SLOT);
	table_play("cw down cw drop");
	assert_int_equal(GAME->tally.score, 2);
	assert_contains(table_summary(), "\"attack\":2");
	assert_contains(table_summary(), "\"last_clear\":\"double\"");
	table_open_classic("queue I\nrow ###....###");
	table_play("drop");
	assert_int_equal(GAME->tally.score, 1);
	assert_int_equal(GAME->tally.attack, 1);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_clear_earns_what_the_table_says),
		cmocka_unit_test(only_a_plain_clear_breaks_back_to_back),
		cmocka_unit_test(a_combo_grows_until_a_piece_clears_nothing),
		cmocka_unit_test(a_perfect_clear_adds_to_the_clear),
		cmocka_unit_test(points_use_the_level_before_the_clear),
		cmocka_unit_test(the_score_stops_at_nine_digits),
		cmocka_unit_test(three_corners_with_both_by_the_point_are_a_spin),
		cmocka_unit_test(a_refused_move_keeps_the_spin),
		cmocka_unit_test(a_shift_or_a_fall_after_the_rotation_loses_the_spin),
		cmocka_unit_test(walls_and_the_floor_count_as_corners),
		cmocka_unit_test(a_half_turn_can_spin),
		cmocka_unit_test(the_last_kick_makes_a_mini_full),
		cmocka_unit_test(only_a_t_spins),
		cmocka_unit_test(classic_scores_and_attacks_by_the_row_alone),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
