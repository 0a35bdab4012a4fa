/* Attack strength, starting garbage and speed, each for one seat alone. */
#include "baudcade/games/list.h"
#include "support/stack_table.h"
#include "support/test.h"
#include "support/uneven_series.h"

#define DUEL "game stack\nmode local\nseat 1 person\nseat 2 person\n"
#define GAP "row .#########\n"
#define QUADS_READY "queue IIII\nrow .........#\n" GAP GAP GAP GAP

static void start(const char *text) {
	struct match_config config;
	struct config_problem problem;
	if (!match_config_parse(&config, text, &problem)) {
		fail_msg("%s", problem.cause);
	}
	table_start(&config);
}

static uint32_t rows_sent_by_a_quad(int percent) {
	char text[512];
	TEXT_SET(text, DUEL "handicap 1 attack %d%%\n" QUADS_READY, percent);
	start(text);
	table_play("ccw left left left left left drop");
	return garbage_ready(&table_game(1)->garbage, TIME_NEVER);
}

TEST(attack_strength_scales_what_is_sent) {
	assert_int_equal(rows_sent_by_a_quad(100), 4);
	assert_int_equal(rows_sent_by_a_quad(0), 0);
	assert_int_equal(rows_sent_by_a_quad(50), 2);
	assert_int_equal(rows_sent_by_a_quad(250), 10);
}

TEST(fractions_of_a_row_add_up_and_extra_strength_makes_singles_count) {
	struct handicap quarter = {.attack = -75}, strong = {.attack = 50}, even = {0};
	for (int i = 1; i <= 8; i++) {
		struct clear clears[] = {{.rows = 2, .attack = 1}, {.rows = 1}, {.rows = 1}, {0}};
		handicap_attack(&quarter, &clears[0]);
		handicap_attack(&strong, &clears[1]);
		handicap_attack(&even, &clears[2]);
		handicap_attack(&strong, &clears[3]);
		assert_int_equal(clears[0].attack, i % 4 == 0);
		assert_int_equal(clears[1].attack, i % 2 == 0);
		assert_int_equal(clears[2].attack + clears[3].attack, 0);
	}
}

TEST(garbage_and_speed_are_one_seats_under_every_rule_set) {
	for (int rules = 0; rules < RULE_SETS; rules++) {
		char text[256];
		TEXT_SET(text, DUEL "rules %s\nhandicap 2 garbage 10\nhandicap 2 speed 50\n",
			 stack_rule_names[rules]);
		start(text);
		assert_int_equal(well_garbage_rows(&table_game(0)->well), 0);
		assert_int_equal(well_garbage_rows(&table_game(1)->well), 10);
		assert_false(table_game(1)->over);
		assert_memory_equal(table_game(0)->next, table_game(1)->next, PREVIEW_MAX);
		assert_in_range(stack_row_us(table_game(1)) - 2 * stack_row_us(table_game(0)) + 2,
				0, 4);
	}
}

TEST(in_a_dig_race_starting_garbage_is_more_to_dig) {
	start("game stack\nmode dig\nopponent local\nseat 1 person\nseat 2 person\n"
	      "handicap 1 garbage 6\n");
	assert_int_equal(table_game(0)->dig_left, table_game(1)->dig_left + 6);
}

TEST(a_wrong_handicap_is_named) {
	static const char *const cases[][2] = {
		{DUEL "handicap 1 luck 3\n", "use attack, garbage or speed"},
		{DUEL "handicap 1 speed 0\n", "25 to 400"},
		{DUEL "handicap 3 speed 50\n", "seat"},
	};
	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		struct match_config config;
		struct config_problem problem;
		assert_false(match_config_parse(&config, cases[i][0], &problem));
		assert_non_null(strstr(problem.cause, cases[i][1]));
	}
}

/* `make bench` plays every level, and more rounds. */
TEST(the_automatic_handicap_evens_out_a_whole_level) {
	struct uneven_series terms = {&stack_game, .rung = 1, .first_to = 7, .rounds = 20};
	assert_in_range(uneven_series_play(terms), 0, 30);
	terms.automatic = true;
	assert_in_range(uneven_series_play(terms), 35, 65);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(attack_strength_scales_what_is_sent),
		cmocka_unit_test(fractions_of_a_row_add_up_and_extra_strength_makes_singles_count),
		cmocka_unit_test(garbage_and_speed_are_one_seats_under_every_rule_set),
		cmocka_unit_test(in_a_dig_race_starting_garbage_is_more_to_dig),
		cmocka_unit_test(a_wrong_handicap_is_named),
		cmocka_unit_test(the_automatic_handicap_evens_out_a_whole_level),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
