/* Every lesson is a good mode file, and the engine agrees that its solution solves it. */
#include "baudcade/match/mode_file.h"
#include "support/stack_table.h"
#include "support/test.h"

#define LESSONS_MAX 256
#define LONG_ENOUGH_MS 600000

static struct mode_file lessons[LESSONS_MAX];

static int read_lessons(void) {
	int count = 0;
	for (int pack = 0; pack < stack_game.course->pack_count; pack++) {
		const struct game_pack *row = &stack_game.course->packs[pack];
		assert_in_range(row->count, 1, GAME_PACK_LESSONS_MAX);
		for (int i = 0; i < row->count; i++) {
			struct config_problem problem;
			if (!mode_file_parse(&lessons[count++], &stack_game, row->lessons[i],
					     &problem)) {
				fail_msg("%s %d:%d: %s", row->title, i + 1, problem.line,
					 problem.cause);
			}
		}
	}
	assert_in_range(count, 60, LESSONS_MAX);
	return count;
}

static bool solves(const struct mode_file *lesson, int step_ms) {
	struct match_config config;
	mode_file_solution_config(lesson, &config);
	table_start(&config);
	while (solution_advance(&lesson->solution, &table, table.now + step_ms) != TIME_NEVER) {
	}
	return match_status(&table, 0).reached_goal;
}

TEST(each_solution_solves_its_lesson_at_any_frame_rate) {
	for (int i = read_lessons() - 1; i >= 0; i--) {
		if (!solves(&lessons[i], 17) || !solves(&lessons[i], LONG_ENOUGH_MS)) {
			fail_msg("\"%s\" is not solved", lessons[i].config.title);
		}
		if (table_game(0)->terms.strict_finesse) {
			assert_int_equal(table_game(0)->tally.finesse_faults, 0);
		}
	}
}

TEST(none_is_solved_without_its_last_press) {
	for (int i = read_lessons() - 1; i >= 0; i--) {
		lessons[i].solution.count--;
		assert_false(solves(&lessons[i], LONG_ENOUGH_MS));
	}
}

TEST(each_teaches_something_and_has_a_table_of_its_own) {
	static char keys[LESSONS_MAX][64];
	int count = read_lessons();
	for (int i = 0; i < count; i++) {
		struct text key = TEXT_IN(keys[i]);
		match_config_key(&lessons[i].config, &key);
		assert_true(strlen(lessons[i].about) > 20);
		for (int j = 0; j < i; j++) {
			assert_string_not_equal(keys[i], keys[j]);
			assert_string_not_equal(lessons[i].config.title, lessons[j].config.title);
		}
	}
	/* Players' progress hangs on the digest staying as it is. */
	assert_string_equal(keys[0], "stack-puzzle-modern-6d4d3884");
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_solution_solves_its_lesson_at_any_frame_rate),
		cmocka_unit_test(none_is_solved_without_its_last_press),
		cmocka_unit_test(each_teaches_something_and_has_a_table_of_its_own),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
