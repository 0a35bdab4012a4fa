/* The entry and clear delays, which a rule set may put between one piece and the next. */
#include "support/picture.h"
#include "support/stack_table.h"
#include "support/test.h"

#define GAME table_game(0)

/* Four frames and two, at 60 Hz. */
static const struct delays delays = {.clear_us = 66667, .entry_us = 33333};

static void open_with_delays(const char *position) {
	table_open(position);
	GAME->delays = delays;
}

TEST(without_delays_the_next_piece_comes_with_the_lock) {
	table_open("queue IO\nrow ###....###");
	table_play("drop");
	assert_int_equal(GAME->phase, PHASE_FALL);
	assert_int_equal(GAME->piece.kind, PIECE_O);
	assert_contains(table_summary(), "\"rows\":[]");
}

TEST(full_rows_stay_for_the_clear_delay_and_the_entry_delay_follows) {
	open_with_delays("queue IO\nrow ###....###");
	table_play("drop 66");
	assert_contains(table_summary(), "\"piece\":null,\"rows\":[\"##########\"]");
	table_play("67");
	assert_contains(table_summary(), "\"piece\":null,\"rows\":[]");
	table_play("99");
	assert_int_equal(GAME->phase, PHASE_SPAWN);
	table_play("100");
	assert_int_equal(GAME->piece.kind, PIECE_O);
}

TEST(a_lock_that_clears_nothing_has_only_the_entry_delay) {
	open_with_delays("queue IO");
	table_play("drop 33");
	assert_int_equal(GAME->phase, PHASE_SPAWN);
	table_play("34");
	assert_int_equal(GAME->piece.kind, PIECE_O);
}

TEST(in_a_delay_a_direction_charges_and_no_other_button_acts) {
	open_with_delays("queue IO\nrow ###....###");
	table_play("drop +left drop hold cw half down 166");
	assert_int_equal(GAME->tally.pieces, 1);
	assert_contains(table_summary(), "\"hold\":null");
	assert_contains(table_summary(), "[[4,19],[4,20],[5,19],[5,20]]");
	table_play("167");
	assert_contains(table_summary(), "[[3,19],[3,20],[4,19],[4,20]]");
}

TEST(the_bot_and_the_picture_go_on_through_the_delays) {
	static struct draw_list list;
	static struct canvas canvas;
	struct match_config config = table_config_bots(STACK_SPRINT, "3", 1);
	table_start(&config);
	GAME->delays = delays;
	int frames = 0;
	while (!table.over) {
		match_advance(&table, match_deadline(&table));
		if (GAME->phase == PHASE_CLEAR) {
			struct game_scene scene;
			match_scene(&table, 0, &scene);
			draw_begin(&list, PALETTE_STANDARD);
			stack_game.draw(&list, &scene);
			picture_check_frame(&canvas, &list);
			frames++;
		}
	}
	assert_true(GAME->reached_goal && frames >= 10);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(without_delays_the_next_piece_comes_with_the_lock),
		cmocka_unit_test(full_rows_stay_for_the_clear_delay_and_the_entry_delay_follows),
		cmocka_unit_test(a_lock_that_clears_nothing_has_only_the_entry_delay),
		cmocka_unit_test(in_a_delay_a_direction_charges_and_no_other_button_acts),
		cmocka_unit_test(the_bot_and_the_picture_go_on_through_the_delays),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
