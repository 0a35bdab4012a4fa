/* The modes' goals and levels, starting positions, and the summary. */
#include "support/stack_table.h"
#include "support/test.h"

#define GAME table_game(0)

static void start(int mode, const char *levels, int level) {
	struct match_config config = table_config_bots(mode, levels, 1);
	config.setup.parameters[STACK_PARAMETER_LEVEL] = level;
	table_start(&config);
}

static void play_until_lines(uint32_t lines) {
	while (GAME->tally.lines < lines) {
		assert_false(GAME->over);
		uint32_t risen = stack_goal_of(GAME)->steady ? 0 : GAME->tally.lines / 10;
		assert_int_equal(GAME->level, GAME->first_level + risen);
		match_advance(&table, match_deadline(&table));
	}
}

TEST(marathon_starts_at_any_level_and_rises_every_ten_rows) {
	start(STACK_MARATHON, "3", 4);
	assert_int_equal(GAME->level, 4);
	play_until_lines(45);
	assert_false(GAME->over);
}

TEST(sprint_starts_at_level_one_and_ends_at_forty_rows) {
	start(STACK_SPRINT, "3", 9);
	assert_int_equal(GAME->level, 1);
	play_until_lines(40);
	assert_true(match_status(&table, 0).reached_goal);
}

TEST(ultra_ends_at_two_minutes) {
	start(STACK_ULTRA, "2", 1);
	table_play("119999");
	assert_false(GAME->over);
	table_play("130000");
	assert_true(match_status(&table, 0).reached_goal);
	assert_int_equal(match_duration(&table, 0), 120000);
}

/* Returns the rows of garbage that came in. */
static int dig(enum rule_set rules, uint32_t seed) {
	struct match_config config = table_config_bots(STACK_DIG, "4", seed);
	config.setup.rules = (uint8_t)rules;
	table_start(&config);
	int fed = well_garbage_rows(&GAME->well);
	assert_int_equal(fed, 10);
	for (uint32_t pieces = 0; !GAME->over;) {
		match_advance(&table, match_deadline(&table));
		if (GAME->tally.pieces > pieces && GAME->phase != PHASE_CLEAR) {
			pieces = GAME->tally.pieces;
			fed += GAME->last.rows_raised;
		}
	}
	return fed;
}

TEST(dig_feeds_eighteen_rows_and_ends_when_they_are_gone) {
	for (int rules = 0; rules < RULE_SETS; rules++) {
		/* Classic's ragged rows beat the computer now and then. */
		int fed = dig(rules, 0);
		for (uint32_t seed = 1; seed < 8 && !GAME->reached_goal; seed++) {
			fed = dig(rules, seed);
		}
		assert_true(GAME->reached_goal);
		assert_int_equal(fed, 18);
		assert_int_equal(well_garbage_rows(&GAME->well), 0);
	}
}

TEST(in_a_match_the_level_rises_every_twenty_seconds_for_all) {
	start(STACK_CPU, "11", 7);
	GAME->tally.lines = 100;
	table_play("19999");
	assert_int_equal(GAME->level, 1);
	table_play("40000");
	assert_int_equal(GAME->level, 3);
	assert_int_equal(table_game(1)->level, 3);
}

TEST(a_layout_sets_the_queue_and_the_rows_in_any_letter_case) {
	table_open("queue t i\n\nqueue Osz\nrow #..ioTSZ.#\nrow ##.#######\nqueue J");
	assert_string_equal(table_summary(),
			    ",\"lines\":0,\"pieces\":0,\"attack\":0,\"level\":1,\"last_clear\":"
			    "\"none\",\"finesse_faults\":0,\"keys\":0,"
			    "\"hold\":null,\"next\":\"IOSZJ\","
			    "\"piece\":{\"kind\":\"T\",\"cells\":[[3,19],[4,19],[4,20],[5,19]]},"
			    "\"rows\":[\"#..#####.#\",\"##.#######\"],\"opponent_rows\":[]");
	assert_int_equal(GAME->well.colours[1][5], PIECE_T);
}

static void assert_refused(const char *position, int line, const char *cause) {
	struct game_problem problem;
	assert_false(stack_game.check_position(position, &problem));
	assert_int_equal(problem.line, line);
	assert_contains(problem.cause, cause);
}

TEST(a_wrong_layout_is_refused_by_line_and_cause) {
	assert_refused("queue T\nqueue TX", 2, "IOTSZJL");
	assert_refused("queue T\n\nrow ###", 3, "10 cells, not 3");
	assert_refused("row ...?......", 1, "cell 4");
	assert_refused("row ##########", 1, "needs a gap");
	assert_refused("maze 1", 1, "no line starts with");

	char position[GAME_POSITION_SIZE];
	TEXT_SET(position, "queue %01001d", 0);
	memset(position + strlen("queue "), 'T', RANDOMIZER_LISTED_MAX + 1);
	assert_refused(position, 1, "at most 1000");
	struct text text = TEXT_IN(position);
	for (int y = 0; y <= WELL_HEIGHT; y++) {
		text_add(&text, "row #.........\n");
	}
	assert_refused(position, 41, "40 rows");
}

TEST(solo_results_lead_with_score_and_time_and_give_the_rates) {
	table_open("queue I\nrow ###....###");
	table_play("drop");
	struct game_stat stats[GAME_STATS_MAX];
	char all[256];
	struct text text = TEXT_IN(all);
	int count = stack_game.stats(GAME, 0, 8004, stats);
	for (int i = 0; i < count; i++) {
		text_add(&text, "%s %s, ", stats[i].label, stats[i].value);
	}
	assert_string_equal(all, "Score 938, Time 0:08.004, Level 1, Rows 1, Pieces 1, "
				 "Pieces a second 0.12, Attack a minute 74.96, Quads 0, T-spins 0, "
				 "Longest combo 0, ");
}

TEST(tension_rises_with_the_stack) {
	table_open_tower("", "#.........", 10);
	assert_int_equal(match_status(&table, 0).tension, 0);
	table_open_tower("", "#.........", 14);
	assert_int_equal(match_status(&table, 0).tension, 50);
	table_open_tower("", "#.........", 30);
	assert_int_equal(match_status(&table, 0).tension, 100);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(marathon_starts_at_any_level_and_rises_every_ten_rows),
		cmocka_unit_test(sprint_starts_at_level_one_and_ends_at_forty_rows),
		cmocka_unit_test(ultra_ends_at_two_minutes),
		cmocka_unit_test(dig_feeds_eighteen_rows_and_ends_when_they_are_gone),
		cmocka_unit_test(in_a_match_the_level_rises_every_twenty_seconds_for_all),
		cmocka_unit_test(a_layout_sets_the_queue_and_the_rows_in_any_letter_case),
		cmocka_unit_test(a_wrong_layout_is_refused_by_line_and_cause),
		cmocka_unit_test(solo_results_lead_with_score_and_time_and_give_the_rates),
		cmocka_unit_test(tension_rises_with_the_stack),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
