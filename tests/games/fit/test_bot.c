/* Fit's ladder. FIT_MATCHES=400 measures it closely enough to hold it to 65-90%. */
#include <stdlib.h>

#include "support/fit_table.h"
#include "support/long_run.h"
#include "support/test.h"

#define DAY_MS 86400000
#define QUICK_MATCHES 30

static int wanted_matches(void) {
	return long_run_count("FIT_MATCHES", QUICK_MATCHES);
}

static int percent_won(int rules, int level, int matches) {
	int wins = 0;
	for (int seed = 0; seed < matches; seed++) {
		int stronger = seed % 2;
		struct match_fixture *fixture =
			fit_table_start(rules, (uint32_t)seed, GAME_RUNG(level - stronger),
					GAME_RUNG(level - 1 + stronger));
		match_fixture_wait(fixture, DAY_MS);
		assert_true(fixture->match.over);
		wins += match_result(&fixture->match, stronger) == RESULT_WIN;
	}
	return 100 * wins / matches;
}

/* Classic's upper levels play for half an hour, and are left to the full measurement. */
TEST(each_level_beats_the_one_below) {
	int matches = wanted_matches();
	bool quick = matches == QUICK_MATCHES;
	for (int rules = COMMON_CLASSIC; rules <= COMMON_ARCADE; rules++) {
		for (int level = 2; level <= (quick && rules == COMMON_CLASSIC ? 4 : 6); level++) {
			int percent = percent_won(rules, level, matches);
			print_message("%s, level %d: %d%%\n", common_rule_names[rules], level,
				      percent);
			assert_in_range(percent, quick ? 51 : 65, quick ? 100 : 90);
		}
	}
}

enum script {
	SCRIPT_IDLE,
	SCRIPT_MASH,
	SCRIPT_FIRST_FIT,
	SCRIPT_QUICK_FIRST_FIT,
	SCRIPTS,
};

static bool script_wins(int rules, enum script script, uint32_t seed) {
	struct match_fixture *fixture =
		fit_table_start(rules, seed, MATCH_FIXTURE_PERSON, GAME_RUNG(3));
	const struct fit *fit = match_fixture_state(fixture, 0);
	while (!fixture->match.over) {
		struct point corner;
		if (script == SCRIPT_MASH) {
			match_fixture_tap(fixture, 0, FIT_PLACE);
		} else if (script != SCRIPT_IDLE && fit->ending == FIT_PLAYING) {
			int slot = fit_table_first_fit(fit, &corner);
			fit_table_move(fixture, 0, slot, corner);
		}
		match_fixture_wait(fixture, script == SCRIPT_FIRST_FIT ? 3000 : 600);
	}
	return match_result(&fixture->match, 0) == RESULT_WIN;
}

TEST(no_simple_script_beats_level_3_more_than_one_time_in_five) {
	int matches = wanted_matches();
	for (int rules = COMMON_CLASSIC; rules <= COMMON_ARCADE; rules++) {
		for (enum script script = 0; script < SCRIPTS; script++) {
			int wins = 0;
			for (int seed = 0; seed < matches; seed++) {
				wins += script_wins(rules, script, (uint32_t)seed);
			}
			print_message("%s, script %d: %d of %d\n", common_rule_names[rules], script,
				      wins, matches);
			assert_in_range(5 * wins, 0, matches);
		}
	}
}

/* Level 5 once died on this seed without a line. */
TEST(it_takes_its_lines) {
	struct match_fixture *fixture =
		fit_table_start(COMMON_CLASSIC, 241, GAME_RUNG(5), MATCH_FIXTURE_NOBODY);
	match_fixture_wait(fixture, 300000);
	assert_true(match_status(&fixture->match, 0).score >= 30);
}

static void count_press(void *context, const struct match_event *event) {
	*(uint32_t *)context += event->kind == MATCH_PRESS;
}

TEST(a_move_in_arcade_takes_under_five_presses_and_the_pace_is_as_stated) {
	uint32_t presses = 0;
	uint32_t moves = 0;
	int64_t ms = 0;
	for (uint32_t seed = 0; seed < 10; seed++) {
		struct match_fixture *fixture =
			fit_table_start(COMMON_ARCADE, seed, GAME_RUNG(3), MATCH_FIXTURE_NOBODY);
		fixture->match.observer = (struct match_observer){&presses, .applied = count_press};
		match_fixture_wait(fixture, 300000);
		moves += fixture->match.seats[0].moves;
		ms += fixture->match.now;
	}
	print_message("%u presses for %u moves\n", presses, moves);
	assert_in_range(presses, moves, 5 * moves);
	long pace = strtol(game_find("fit")->bot.manner(GAME_RUNG(3)).pace, NULL, 10);
	assert_in_range(moves * INT64_C(60000) / ms, pace - 1, pace + 1);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_level_beats_the_one_below),
		cmocka_unit_test(no_simple_script_beats_level_3_more_than_one_time_in_five),
		cmocka_unit_test(it_takes_its_lines),
		cmocka_unit_test(
			a_move_in_arcade_takes_under_five_presses_and_the_pace_is_as_stated),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
