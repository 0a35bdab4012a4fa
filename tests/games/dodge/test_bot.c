/* The ladder of computer players, under both rule sets. $DODGE_MATCHES plays more, and reports. */
#include <stdio.h>
#include <stdlib.h>

#include "driver.h"
#include "support/test.h"

#define LEVELS ((GAME_RUNGS + 1) / 2)
#define SCRIPT_MS 100

static int count_matches(void) {
	return long_run_count("DODGE_MATCHES", 100);
}

static void check_share(const char *what, int wins, int least, int most) {
	int percent = 100 * wins / count_matches();
	printf("%s: %d%%\n", what, percent);
	assert_in_range(percent, least, most);
}

TEST(each_whole_level_beats_the_one_below_most_of_the_time) {
	for (int rules = COMMON_CLASSIC; rules <= COMMON_ARCADE; rules++) {
		for (int level = 2; level <= LEVELS; level++) {
			int wins = 0;
			for (int seed = 0; seed < count_matches(); seed++) {
				int stronger = seed % 2;
				struct match_config config = DODGE_CONFIG(
					rules, (uint32_t)seed, GAME_RUNG(level - stronger),
					GAME_RUNG(level - 1 + stronger));
				struct match_fixture *fixture = match_fixture_begin(&config);
				match_fixture_wait(fixture, HOUR_MS);
				assert_true(fixture->match.over);
				wins += match_result(&fixture->match, stronger) == RESULT_WIN;
			}
			char what[48];
			TEXT_SET(what, "%s, level %d against %d", common_rule_names[rules], level,
				 level - 1);
			check_share(what, wins, 65, 90);
		}
	}
}

enum script {
	STAND_STILL,
	HUG_THE_KERB,
	HUG_AND_JUMP,
	WEAVE_AND_JUMP,
	SHOVE_AND_JUMP,  /* always towards the rival, whose safe lane it then has */
	SHADOW_AND_JUMP, /* keeps to the lane beside the rival, and never touches */
	SCRIPTS,
};

static void run_script(struct match_fixture *fixture, enum script script, int seat, int beat) {
	bool arcade_rules = fixture->match.config.setup.rules == COMMON_ARCADE;
	const struct arcade *arcade = match_fixture_state(fixture, seat);
	int gap = arcade_rules ? arcade->cars[1 - seat].lane - arcade->cars[seat].lane : 0;
	if (script == HUG_THE_KERB || script == HUG_AND_JUMP) {
		match_fixture_tap(fixture, seat, seat == 0 ? DODGE_LEFT : DODGE_RIGHT);
	} else if (script == WEAVE_AND_JUMP) {
		match_fixture_tap(fixture, seat, beat / 3 % 2);
	} else if (script != STAND_STILL && abs(gap) > (script == SHADOW_AND_JUMP)) {
		match_fixture_tap(fixture, seat, gap < 0 ? DODGE_LEFT : DODGE_RIGHT);
	}
	if (script >= HUG_AND_JUMP) {
		match_fixture_tap(fixture, seat, DODGE_JUMP);
	}
}

TEST(no_simple_script_beats_level_3_in_more_than_one_match_in_five) {
	for (int i = 0; i < 2 * SCRIPTS; i++) {
		int rules = i / SCRIPTS, wins = 0;
		for (int seed = 0; seed < count_matches(); seed++) {
			int seat = seed % 2;
			struct match_config config =
				DODGE_CONFIG(rules, (uint32_t)seed, seat * GAME_RUNG(3),
					     (1 - seat) * GAME_RUNG(3));
			struct match_fixture *fixture = match_fixture_begin(&config);
			for (int beat = 0; !fixture->match.over; beat++) {
				run_script(fixture, (enum script)(i % SCRIPTS), seat, beat);
				match_fixture_wait(fixture, SCRIPT_MS);
			}
			wins += match_result(&fixture->match, seat) == RESULT_WIN;
		}
		char what[48];
		TEXT_SET(what, "%s, script %d", common_rule_names[rules], i % SCRIPTS);
		check_share(what, wins, 0, 20);
	}
}

TEST(the_top_level_uses_all_of_the_rules_and_is_out_in_the_end) {
	struct match_config config =
		DODGE_CONFIG(COMMON_ARCADE, 1, GAME_RUNGS, GAME_RUNGS, GAME_RUNGS, GAME_RUNGS);
	struct match_fixture *fixture = match_fixture_begin(&config);
	match_fixture_wait(fixture, HOUR_MS / 6);
	assert_true(fixture->match.over);
	for (int i = 0; i < ARCADE_CARS_MAX; i++) {
		const struct car *car =
			&((const struct arcade *)match_fixture_state(fixture, 0))->cars[i];
		assert_true(car->coins > 0 && car->jumps > 0 && car->close_calls > 0 &&
			    car->shoves > 0);
	}
}

TEST(three_at_the_top_level_do_not_keep_a_driver_who_is_out_waiting_for_minutes) {
	for (uint32_t seed = 0; seed < 20; seed++) {
		struct match_config config = DODGE_CONFIG(COMMON_ARCADE, seed, MATCH_FIXTURE_PERSON,
							  GAME_RUNGS, GAME_RUNGS, GAME_RUNGS);
		struct match_fixture *fixture = match_fixture_begin(&config);
		match_fixture_wait(fixture, HOUR_MS);
		assert_in_range(fixture->match.now - match_duration(&fixture->match, 0), 0, 120000);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_whole_level_beats_the_one_below_most_of_the_time),
		cmocka_unit_test(no_simple_script_beats_level_3_in_more_than_one_match_in_five),
		cmocka_unit_test(the_top_level_uses_all_of_the_rules_and_is_out_in_the_end),
		cmocka_unit_test(
			three_at_the_top_level_do_not_keep_a_driver_who_is_out_waiting_for_minutes),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
