/* Attacks, garbage, and the ways to lose. */
#include "support/stack_table.h"
#include "support/test.h"

#define GAME table_game(0)
#define HEIGHT bitboard_height(&GAME->well.bitboard)
#define WAITING garbage_ready(&GAME->garbage, TIME_NEVER)
#define ROW(y) bitboard_row(&GAME->well.bitboard, y)

TEST(garbage_enters_at_a_lock_once_it_has_waited) {
	table_open("queue III");
	table_play("100 <3 599 drop");
	assert_int_equal(HEIGHT, 1);
	table_play("600");
	assert_int_equal(HEIGHT, 1);
	table_play("drop");
	assert_int_equal(HEIGHT, 2 + 3);
	assert_int_equal(WAITING, 0);
}

TEST(a_clear_holds_garbage_off) {
	table_open("queue I\nrow #.........\nrow ###....###");
	table_play("<3 600 drop");
	assert_int_equal(HEIGHT, 1);
	assert_int_equal(WAITING, 3);
}

TEST(at_most_eight_rows_enter_and_an_attack_keeps_its_hole) {
	table_open("queue II");
	table_play("<11 500 drop");
	assert_int_equal(HEIGHT, 1 + 8);
	table_play("drop");
	assert_int_equal(HEIGHT, 2 + 11);
	assert_int_equal(__builtin_popcount(ROW(0)), WELL_WIDTH - 1);
	for (int y = 1; y < 11; y++) {
		assert_int_equal(ROW(y), ROW(0));
	}
}

TEST(holes_fall_in_every_column) {
	struct garbage garbage = {0};
	uint32_t holes = 0;
	for (int i = 0; i < 100; i++) {
		garbage_add(&garbage, 1, 0);
		holes |= ROW_FULL & ~garbage_take_row(&garbage, &stack_rules[RULES_MODERN]);
	}
	assert_int_equal(holes, ROW_FULL);
}

/* Only the versus goal sends what a clear earns. */
static uint32_t drop_and_attack(void) {
	GAME->terms.attacks = true;
	struct game_effects effects = {0};
	stack_game.input(GAME, table.now, 0, STACK_DROP, true, &effects);
	assert_true(effects.settled);
	return effects.attack;
}

TEST(an_attack_cancels_the_oldest_garbage_first) {
	table_open_tower("queue IO\n", "#####.####", 5);
	table_play("<3 400 <2 600 cw");
	assert_int_equal(drop_and_attack(), 0);
	assert_int_equal(GAME->tally.attack, 4);
	assert_int_equal(WAITING, 1);
	assert_int_equal(garbage_ready(&GAME->garbage, 899), 0);

	table_open_tower("queue IO\n", "#####.####", 5);
	table_play("<1 cw");
	assert_int_equal(drop_and_attack(), 3);
	assert_int_equal(WAITING, 0);
}

TEST(the_rules_that_cancel_on_the_wire_are_those_that_cancel_in_the_well) {
	for (int rules = 0; rules < RULE_SETS; rules++) {
		assert_int_equal((stack_game.cancelling_rules & BIT(rules)) != 0,
				 rules_have(&stack_rules[rules], WITH_CANCELLING));
	}
}

TEST(a_flood_of_attacks_loses_no_row) {
	table_open("");
	for (int i = 0; i < 100; i++) {
		table_play("<2");
	}
	assert_int_equal(WAITING, 200);
}

TEST(classic_garbage_all_enters_at_the_next_lock_uncancelled) {
	table_open_classic("queue I\nrow ###....###");
	table_play("<4 <6");
	assert_int_equal(drop_and_attack(), 1);
	assert_int_equal(HEIGHT, 10);
}

TEST(classic_garbage_is_coin_tosses_but_never_full_or_empty) {
	struct garbage garbage = {0};
	int filled = 0;
	garbage_add(&garbage, 10000, 0);
	while (garbage.count > 0) {
		uint32_t row = garbage_take_row(&garbage, &stack_rules[RULES_CLASSIC]);
		assert_in_range(row, 1, ROW_FULL - 1);
		filled += __builtin_popcount(row);
	}
	assert_in_range(filled, 49500, 50500);
}

TEST(classic_ends_with_a_cell_at_row_18_after_clears_and_garbage) {
	table_open_classic("queue OOOOOOOOOO");
	table_play("drop drop drop drop drop drop drop drop drop");
	assert_false(GAME->over);
	table_play("<1 left left drop");
	assert_true(GAME->over);
	assert_contains(table_summary(), "\"piece\":null");

	table_open_classic("queue OOOOOOOOOO\nrow ....#.....");
	table_play("drop drop drop drop drop drop drop drop");
	for (int x = 0; x < WELL_WIDTH; x++) {
		GAME->well.bitboard.columns[x] |= x == 4 || x == 5 ? 0 : ROW_BIT(17);
	}
	table_play("drop");
	assert_int_equal(HEIGHT, 18);
	assert_false(GAME->over);
}

TEST(modern_ends_when_a_new_piece_overlaps) {
	table_open_tower("queue OO\n", "....#.....", 19);
	table_play("drop");
	assert_true(GAME->over);
	assert_false(GAME->reached_goal);
	table_open_tower("queue OT\n", "...#......", 21);
	assert_false(GAME->over);
	table_play("hold");
	assert_true(GAME->over);
}

TEST(modern_ends_when_a_piece_locks_wholly_above_the_shown_rows) {
	table_open_tower("queue OO\n", "..###.....", 19);
	table_play("left left drop");
	assert_false(GAME->over);
	table_open_tower("queue OO\n", "..###.....", 20);
	table_play("left left drop");
	assert_true(GAME->over);
}

TEST(modern_ends_when_garbage_pushes_a_cell_out) {
	table_open_tower("queue OOO\n", "#.........", 38);
	table_play("<2 500 drop");
	assert_false(GAME->over);
	table_play("<1 1000 drop");
	assert_true(GAME->over);
}

static void start_two(const char *position) {
	struct match_config config = table_config(STACK_LOCAL, position);
	config.seat_count = 2;
	table_start(&config);
}

TEST(an_attack_reaches_the_other_well) {
	start_two("queue O\nrow #.........\nrow ####..####\nrow ####..####");
	table_play("drop");
	assert_int_equal(garbage_ready(&table_game(1)->garbage, 500), 1);
}

TEST(two_who_lose_in_the_same_millisecond_draw) {
	start_two("");
	table_play("600000");
	assert_int_equal(match_result(&table, 0), RESULT_DRAW);
}

TEST(garbage_never_changes_the_pieces) {
	start_two("");
	for (int i = 0; i < 5; i++) {
		table_play("<1 drop");
		match_press(&table, 1, STACK_DROP, true);
		match_press(&table, 1, STACK_DROP, false);
		match_advance(&table, table.now + 500);
	}
	assert_memory_equal(GAME->next, table_game(1)->next, PREVIEW_MAX);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(garbage_enters_at_a_lock_once_it_has_waited),
		cmocka_unit_test(a_clear_holds_garbage_off),
		cmocka_unit_test(at_most_eight_rows_enter_and_an_attack_keeps_its_hole),
		cmocka_unit_test(holes_fall_in_every_column),
		cmocka_unit_test(an_attack_cancels_the_oldest_garbage_first),
		cmocka_unit_test(
			the_rules_that_cancel_on_the_wire_are_those_that_cancel_in_the_well),
		cmocka_unit_test(a_flood_of_attacks_loses_no_row),
		cmocka_unit_test(classic_garbage_all_enters_at_the_next_lock_uncancelled),
		cmocka_unit_test(classic_garbage_is_coin_tosses_but_never_full_or_empty),
		cmocka_unit_test(classic_ends_with_a_cell_at_row_18_after_clears_and_garbage),
		cmocka_unit_test(modern_ends_when_a_new_piece_overlaps),
		cmocka_unit_test(modern_ends_when_a_piece_locks_wholly_above_the_shown_rows),
		cmocka_unit_test(modern_ends_when_garbage_pushes_a_cell_out),
		cmocka_unit_test(an_attack_reaches_the_other_well),
		cmocka_unit_test(two_who_lose_in_the_same_millisecond_draw),
		cmocka_unit_test(garbage_never_changes_the_pieces),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
