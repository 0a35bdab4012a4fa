/* Gravity, repeats, the lock delay and hold, each to the millisecond. */
#include "support/stack_table.h"
#include "support/test.h"

#define GAME table_game(0)
#define BOTTOM piece_bottom(&GAME->piece)

static void start(const char *position, int das_ms, int arr_ms, int soft_drop_ms, int level) {
	struct match_config config = table_config(STACK_MARATHON, position);
	config.setup.parameters[STACK_PARAMETER_DAS] = das_ms;
	config.setup.parameters[STACK_PARAMETER_ARR] = arr_ms;
	config.setup.parameters[STACK_PARAMETER_SOFT_DROP] = soft_drop_ms;
	config.setup.parameters[STACK_PARAMETER_LEVEL] = level;
	table_start(&config);
}

/* The value changes in exactly that millisecond. */
#define assert_changes_at(time, value, before, after) \
	do {                                          \
		match_advance(&table, (time)-1);      \
		assert_int_equal(value, before);      \
		match_advance(&table, time);          \
		assert_int_equal(value, after);       \
	} while (0)

#define assert_locks_at(time) assert_changes_at(time, GAME->tally.pieces, 0, 1)

TEST(fall_times_follow_the_formula_up_to_twenty_rows_a_frame) {
	for (uint32_t level = 1; level < 19; level++) {
		double us = 1e6;
		for (uint32_t i = 1; i < level; i++) {
			us *= 0.8 - 0.007 * (level - 1);
		}
		assert_int_equal(rules_row_us(&stack_rules[RULES_MODERN], level),
				 (int32_t)(us + 0.5));
	}
	assert_int_equal(rules_row_us(&stack_rules[RULES_MODERN], 19), 1000000 / 60 / 20);
	assert_int_equal(rules_row_us(&stack_rules[RULES_MODERN], 500),
			 rules_row_us(&stack_rules[RULES_MODERN], 19));
}

TEST(gravity_keeps_the_fractions_of_a_millisecond) {
	start("queue O", 167, 33, 25, 1);
	assert_changes_at(1000, BOTTOM, 19, 18);
	start("queue O", 167, 33, 25, 5);
	assert_changes_at(356, BOTTOM, 19, 18);
	assert_changes_at(3552, BOTTOM, 10, 9);
	start("queue O", 167, 33, 25, 25);
	assert_changes_at(5, BOTTOM, 15, 13);
	assert_locks_at(16 + 500);
}

TEST(turns_and_shifts_do_not_hold_gravity_up) {
	table_open("queue O");
	table_play("400 left 900 cw 999 right");
	assert_changes_at(1000, BOTTOM, 19, 18);
}

TEST(gravity_keeps_its_beat_while_the_piece_rests) {
	table_open("queue O\nrow ....#.....");
	table_play("800 down 1200 right");
	assert_changes_at(2000, BOTTOM, 1, 0);
}

TEST(a_new_piece_gets_a_whole_row_time) {
	table_open("queue OO");
	table_play("700 drop");
	assert_changes_at(1700, BOTTOM, 19, 18);
}

TEST(a_press_moves_at_once_and_repeats_after_the_full_delay) {
	table_open("queue O");
	table_play("10 +left");
	assert_changes_at(177, GAME->piece.x, 3, 2);
	assert_changes_at(210, GAME->piece.x, 2, 1);
	table_play("242 -left 600");
	assert_int_equal(GAME->piece.x, 1);
}

TEST(timers_run_before_the_events_of_their_millisecond) {
	table_open("queue O");
	table_play("+left 167 -left");
	assert_int_equal(GAME->piece.x, 2);
	table_open("queue OO");
	table_play("down 500 left");
	assert_contains(table_summary(), "\"rows\":[\"....##....\",\"....##....\"]");
	assert_int_equal(GAME->piece.x, 3);
}

TEST(no_repeat_time_goes_to_the_wall_and_stays_there) {
	start("queue IT", 100, 0, 25, 1);
	table_play("cw +left");
	assert_changes_at(100, GAME->piece.x, 2, -2);
	table_play("150 drop");
	assert_int_equal(GAME->piece.x, 0);
	table_play("cw");
	assert_int_equal(GAME->piece.x, -1);
}

TEST(the_later_direction_wins_and_the_other_takes_over) {
	table_open("queue O");
	table_play("+right 100 +left");
	assert_changes_at(267, GAME->piece.x, 4, 3);
	table_play("280 -left");
	assert_changes_at(299, GAME->piece.x, 3, 4);
	table_open("queue O");
	table_play("+right 100 +left 120 -right");
	assert_changes_at(267, GAME->piece.x, 4, 3);
}

TEST(a_charged_direction_carries_over) {
	table_open("queue OO");
	table_play("+left 400 drop");
	assert_changes_at(167 + 8 * 33, GAME->piece.x, 4, 3);
}

TEST(a_blocked_repeat_wakes_nobody) {
	start("queue O", 10, 1, 25, 1);
	table_play("+left 100");
	assert_int_equal(match_deadline(&table), 1000);
}

TEST(soft_drop_moves_at_once_and_keeps_its_own_pace) {
	start("queue O", 167, 33, 40, 1);
	table_play("10 +down");
	assert_changes_at(50, BOTTOM, 18, 17);
	table_play("60 left");
	assert_changes_at(90, BOTTOM, 17, 16);
	assert_int_equal(GAME->tally.score, 3);
}

TEST(drops_score_by_the_row_whatever_the_level) {
	start("queue OO", 167, 33, 0, 5);
	table_play("down");
	assert_int_equal(GAME->tally.score, 19);
	assert_int_equal(GAME->tally.pieces, 0);
	table_play("drop drop");
	assert_int_equal(GAME->tally.score, 19 + 2 * 17);
	assert_int_equal(GAME->tally.pieces, 2);
}

TEST(the_lock_delay_counts_from_coming_to_rest) {
	table_open("queue O");
	table_play("123 down 300 down");
	assert_locks_at(623);
	table_open("queue O");
	assert_locks_at(19500);
	table_open_tower("queue O\n", "....#.....", 19);
	assert_locks_at(500);
}

TEST(only_a_successful_move_restarts_the_lock_delay) {
	table_open("queue O\nrow ..#.......");
	table_play("down 100 left 400 left");
	assert_locks_at(600);
	table_open("queue O");
	table_play("down 300 cw");
	assert_locks_at(800);
}

static void wiggle(int moves) {
	for (int i = 0; i < moves; i++) {
		match_advance(&table, table.now + 10);
		table_play(i % 2 == 0 ? "left" : "right");
	}
}

TEST(the_fifteenth_restart_spends_the_count) {
	table_open("queue O");
	table_play("down");
	wiggle(14);
	assert_locks_at(640);
	table_open("queue O");
	table_play("down");
	wiggle(15);
	assert_int_equal(GAME->tally.pieces, 1);
}

TEST(a_new_lowest_row_refills_the_count) {
	table_open("queue O\nrow ...##.....");
	table_play("down");
	wiggle(14);
	table_play("right 990");
	assert_int_equal(GAME->tally.pieces, 0);
	table_play("1000 right");
	wiggle(1);
	assert_locks_at(1510);
}

TEST(with_the_count_spent_it_locks_on_resting_and_not_in_the_air) {
	table_open("queue T");
	table_play("cw down");
	wiggle(14);
	table_play("ccw left right left");
	assert_int_equal(BOTTOM, 1);
	assert_locks_at(1000);
}

TEST(moves_before_touching_down_are_free) {
	table_open("queue O");
	wiggle(20);
	table_play("down");
	assert_locks_at(700);
}

TEST(classic_locks_when_gravity_next_finds_it_resting) {
	table_open_classic("queue O");
	table_play("100 down");
	wiggle(40);
	assert_locks_at(1000);
	table_open_classic("queue O");
	assert_locks_at(20000);
}

TEST(hold_works_once_for_each_locked_piece) {
	table_open("queue ISTOJLZI");
	table_play("cw left hold hold");
	assert_contains(table_summary(),
			"\"hold\":\"I\",\"next\":\"TOJLZ\",\"piece\":{\"kind\":\"S\"");
	table_play("drop hold");
	assert_contains(table_summary(), "\"hold\":\"T\",\"next\":\"OJLZI\"");
	assert_contains(table_summary(), "[[3,19],[4,19],[5,19],[6,19]]");
}

TEST(a_piece_from_hold_has_fresh_timers) {
	table_open("queue TO");
	table_play("down 400 hold");
	assert_changes_at(1400, BOTTOM, 19, 18);
	assert_int_equal(GAME->tally.pieces, 0);
}

TEST(hold_and_then_turns_carry_through_the_countdown) {
	for (int button = 0; button < STACK_BUTTONS; button++) {
		int early = button == STACK_HOLD ? 1 : button >= STACK_CW ? 2 : 0;
		assert_int_equal(stack_game.buttons[button].early, early);
	}
}

TEST(the_buttons_that_are_called_idle_are_those_that_do_nothing) {
	for (int i = 0; i < STACK_BUTTONS * RULE_SETS; i++) {
		const struct game_button *button = &stack_game.buttons[i / RULE_SETS];
		table_open_by((enum rule_set)(i % RULE_SETS), "queue T");
		uint32_t before = match_checksum(&table, 0);
		table_play(button->name);
		table_play("20"); /* a frame, where the rules have them */
		assert_int_equal(match_checksum(&table, 0) == before,
				 (button->idle_rules & BIT(i % RULE_SETS)) != 0);
	}
}

static uint32_t mash(uint32_t seed, int64_t frame_ms) {
	struct rng rng;
	rng_init(&rng, seed, 0);
	start("", (int)(seed % 3) * 50, (int)(seed % 4), (int)(seed % 5), (int)(1 + seed % 20));
	for (int64_t time = 0; !table.over && time < 20000; time += rng_below(&rng, 120)) {
		while (table.now < time && !table.over) {
			match_advance(&table, MIN(table.now + frame_ms, time));
		}
		int button = (int)rng_below(&rng, STACK_BUTTONS);
		match_press(&table, 0, button, rng_below(&rng, button == STACK_DROP ? 8 : 2) == 0);
		assert_true(match_deadline(&table) > table.now);
	}
	return match_checksum(&table, 0);
}

TEST(the_frame_rate_changes_nothing) {
	for (uint32_t seed = 0; seed < 60; seed++) {
		uint32_t checksum = mash(seed, 1);
		assert_int_equal(mash(seed, 4), checksum);
		assert_int_equal(mash(seed, 33), checksum);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(fall_times_follow_the_formula_up_to_twenty_rows_a_frame),
		cmocka_unit_test(gravity_keeps_the_fractions_of_a_millisecond),
		cmocka_unit_test(turns_and_shifts_do_not_hold_gravity_up),
		cmocka_unit_test(gravity_keeps_its_beat_while_the_piece_rests),
		cmocka_unit_test(a_new_piece_gets_a_whole_row_time),
		cmocka_unit_test(a_press_moves_at_once_and_repeats_after_the_full_delay),
		cmocka_unit_test(timers_run_before_the_events_of_their_millisecond),
		cmocka_unit_test(no_repeat_time_goes_to_the_wall_and_stays_there),
		cmocka_unit_test(the_later_direction_wins_and_the_other_takes_over),
		cmocka_unit_test(a_charged_direction_carries_over),
		cmocka_unit_test(a_blocked_repeat_wakes_nobody),
		cmocka_unit_test(soft_drop_moves_at_once_and_keeps_its_own_pace),
		cmocka_unit_test(drops_score_by_the_row_whatever_the_level),
		cmocka_unit_test(the_lock_delay_counts_from_coming_to_rest),
		cmocka_unit_test(only_a_successful_move_restarts_the_lock_delay),
		cmocka_unit_test(the_fifteenth_restart_spends_the_count),
		cmocka_unit_test(a_new_lowest_row_refills_the_count),
		cmocka_unit_test(with_the_count_spent_it_locks_on_resting_and_not_in_the_air),
		cmocka_unit_test(moves_before_touching_down_are_free),
		cmocka_unit_test(classic_locks_when_gravity_next_finds_it_resting),
		cmocka_unit_test(hold_works_once_for_each_locked_piece),
		cmocka_unit_test(a_piece_from_hold_has_fresh_timers),
		cmocka_unit_test(hold_and_then_turns_carry_through_the_countdown),
		cmocka_unit_test(the_buttons_that_are_called_idle_are_those_that_do_nothing),
		cmocka_unit_test(the_frame_rate_changes_nothing),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
