/* What every game's course must be, and how progress through one adds up. */
#include "baudcade/ui/course.h"
#include "support/gallery.h"
#include "support/test.h"

#define LESSONS_MAX (GAME_PACKS_MAX * GAME_PACK_LESSONS_MAX)

static const struct game_pack packs[] = {{.count = 3}, {.count = 2}};

static void assert_open(const struct course_progress *progress, int first, int second) {
	assert_int_equal(course_count_open(progress, 0), first);
	assert_int_equal(course_count_open(progress, 1), second);
}

TEST(lessons_in_order_open_one_by_one_across_packs) {
	struct game_course course = {.packs = packs, .pack_count = 2};
	struct course_progress progress = {&course};
	assert_open(&progress, 3, 2);
	course.in_order = true;
	assert_open(&progress, 1, 0);
	progress.marks[0][0] = 3;
	assert_open(&progress, 2, 0);
	/* One that a later release has put in between locks nothing. */
	progress.marks[0][2] = 1;
	assert_open(&progress, 3, 1);
	assert_int_equal(course_next_lesson(&progress, 0), 1);
	progress.marks[0][1] = 2;
	assert_int_equal(course_next_pack(&progress), 1);

	struct course_total total = course_add_up(&progress, COURSE_ALL);
	assert_int_equal(total.lessons, 5);
	assert_int_equal(total.solved, 3);
	assert_int_equal(total.stars, 6);
	assert_int_equal(course_add_up(&progress, 1).solved, 0);
}

static void check_lessons(const struct game *game) {
	static char keys[LESSONS_MAX][SCORES_TABLE_SIZE];
	int count = 0;
	assert_in_range(game->course->pack_count, 1, GAME_PACKS_MAX);
	for (int pack = 0; pack < game->course->pack_count; pack++) {
		const struct game_pack *row = &game->course->packs[pack];
		assert_in_range(row->count, 1, GAME_PACK_LESSONS_MAX);
		for (int i = 0; i < row->count; i++, count++) {
			struct mode_file file;
			struct config_problem problem;
			if (!mode_file_parse(&file, game, row->lessons[i], &problem)) {
				fail_msg("%s %d:%d: %s", row->title, i + 1, problem.line,
					 problem.cause);
			}
			assert_int_equal(game->goals[file.config.setup.goal].kind, GOAL_PUZZLE);
			struct text key = TEXT_IN(keys[count]);
			match_config_key(&file.config, &key);
			for (int j = 0; j < count; j++) {
				assert_string_not_equal(keys[count], keys[j]);
			}
		}
	}
}

TEST(each_lesson_of_each_game_is_a_puzzle_with_a_table_of_its_own) {
	for (int i = 0; games[i] != NULL; i++) {
		if (games[i]->course != NULL) {
			check_lessons(games[i]);
		}
	}
}

static void look_at_course(const struct game *game, const char *title) {
	struct console_fixture *fixture = console_fixture_create();
	console_fixture_start(fixture);
	for (int i = 0; i < game_index(game); i++) {
		console_fixture_tap(fixture, KEY_RIGHT);
	}
	console_fixture_tap(fixture, KEY_ENTER);
	console_fixture_choose(fixture, title);
	console_fixture_wait(fixture, 500);
	gallery_shot(fixture, "course-%s-packs", game->name);
	console_fixture_choose(fixture, game->course->packs[0].title);
	console_fixture_wait(fixture, 500);
	gallery_shot(fixture, "course-%s-lesson", game->name);
	assert_true(console_fixture_draw(fixture)->lifetime == TIME_NEVER);

	console_fixture_tap(fixture, KEY_RIGHT);
	assert_true(console_fixture_shows(fixture, game->course->in_order ? " 1 of " : " 2 of "));
	console_fixture_choose(fixture, "Play");
	const struct runner *runner = console_ui(fixture->console)->runner;
	assert_int_equal(runner->purpose, RUNNER_FOR_REAL);
	assert_int_equal(runner->phase,
			 game->course->real_time ? RUNNER_COUNTDOWN : RUNNER_RUNNING);
	console_fixture_destroy(fixture);
}

TEST(each_course_is_reached_from_its_menu_and_played) {
	for (int i = 0; games[i] != NULL; i++) {
		for (int goal = 0; goal < games[i]->goal_count; goal++) {
			if (games[i]->goals[goal].kind == GOAL_PUZZLE) {
				look_at_course(games[i], games[i]->goals[goal].title);
			}
		}
	}
}

static struct console_fixture *open_lesson(const char *pack) {
	struct console_fixture *fixture = console_fixture_create();
	console_fixture_start(fixture);
	console_fixture_tap(fixture, KEY_ENTER);
	console_fixture_choose(fixture, "Puzzle");
	console_fixture_choose(fixture, pack);
	return fixture;
}

TEST(a_solution_shows_its_keys_as_they_are_pressed) {
	struct console_fixture *fixture = open_lesson("Spins");
	console_fixture_choose(fixture, "Show the solution");
	assert_false(console_fixture_shows(fixture, "drop"));
	console_fixture_wait(fixture, 5000);
	gallery_shot(fixture, "course-stack-solution");
	assert_true(console_fixture_shows(fixture, "drop"));
	console_fixture_tap(fixture, KEY_RIGHT);
	assert_false(console_fixture_shows(fixture, "drop"));
	console_fixture_destroy(fixture);
}

TEST(only_the_last_pack_has_no_next_one) {
	static const char *const cases[][2] = {{"Openers", "Next pack"},
					       {"Perfect clears", "All lessons"}};
	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		struct console_fixture *fixture = open_lesson(cases[i][0]);
		struct ui *ui = console_ui(fixture->console);
		console_fixture_tap(fixture, KEY_LEFT);
		console_fixture_choose(fixture, "Play");
		solution_advance(&ui->selection.file.solution, &ui->runner->match, 100000);
		runner_follow(ui->runner);
		console_fixture_wait(fixture, 100000);
		assert_true(console_fixture_shows(fixture, cases[i][1]));
		console_fixture_destroy(fixture);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(lessons_in_order_open_one_by_one_across_packs),
		cmocka_unit_test(each_lesson_of_each_game_is_a_puzzle_with_a_table_of_its_own),
		cmocka_unit_test(each_course_is_reached_from_its_menu_and_played),
		cmocka_unit_test(a_solution_shows_its_keys_as_they_are_pressed),
		cmocka_unit_test(only_the_last_pack_has_no_next_one),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
