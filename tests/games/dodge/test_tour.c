/* The tour: that each stage can be won, and the ghost of one's best run. */
#include "baudcade/match/mode_file.h"
#include "driver.h"
#include "support/test.h"

static struct match_config stage_config(int pack, int index) {
	static struct mode_file file;
	const struct game *game = game_find("dodge");
	struct match_config config;
	assert_true(mode_file_parse(&file, game, game->course->packs[pack].lessons[index],
				    &(struct config_problem){0}));
	assert_true(file.has_seed && file.has_rules && file.about[0] != '\0');
	mode_file_solution_config(&file, &config);
	return config;
}

TEST(a_driver_with_human_fingers_gets_three_stars_in_every_stage) {
	const struct game_course *tour = game_find("dodge")->course;
	int stages = 0;
	for (int pack = 0; pack < tour->pack_count; pack++) {
		for (int i = 0; i < tour->packs[pack].count; i++, stages++) {
			struct match_config config = stage_config(pack, i);
			struct match_fixture *fixture = match_fixture_begin(&config);
			while (!fixture->match.over) {
				match_fixture_wait(fixture, TAP_GAP_MS);
				int button = follow_line(match_fixture_state(fixture, 0), 0,
							 fixture->match.now);
				if (button >= 0) {
					match_fixture_tap(fixture, 0, button);
				}
			}
			struct game_status status = match_status(&fixture->match, 0);
			assert_true(status.reached_goal);
			assert_int_equal(status.stars, GAME_STARS);
			assert_int_equal(status.splits[GAME_SPLITS - 1], fixture->match.now);
		}
	}
	assert_int_equal(stages, 18);
}

TEST(no_stage_after_the_first_is_finished_by_keeping_to_one_lane) {
	const struct game_course *tour = game_find("dodge")->course;
	for (int i = ROAD_LANES_FEW; i < tour->pack_count * 6 * ROAD_LANES_FEW; i++) {
		int stage = i / ROAD_LANES_FEW;
		struct match_config config = stage_config(stage / 6, stage % 6);
		struct match_fixture *fixture = match_fixture_begin(&config);
		((struct arcade *)match_fixture_state(fixture, 0))->cars[0].lane =
			(uint8_t)(i % ROAD_LANES_FEW);
		match_fixture_wait(fixture, HOUR_MS);
		assert_true(fixture->match.over);
		assert_int_equal(match_status(&fixture->match, 0).stars, 0);
	}
}

TEST(a_race_to_the_line_goes_to_the_higher_score) {
	struct match_config config = stage_config(0, 0);
	config.setup.opponent = OPPONENT_CPU;
	config.seats[0] = (struct seat_config){SEAT_BOT, GAME_RUNG(4)};
	match_config_add_seat(&config, SEAT_BOT, GAME_RUNGS, "", NULL);
	struct match *match = &match_fixture_begin(&config)->match;
	match_advance(match, HOUR_MS);
	assert_true(match_status(match, 0).reached_goal && match_status(match, 1).reached_goal);
	int higher = match_status(match, 1).score > match_status(match, 0).score;
	assert_int_equal(match_result(match, higher), RESULT_WIN);
}

TEST(a_road_that_classic_rules_would_ignore_is_refused) {
	static struct mode_file file;
	struct config_problem problem = {0};
	assert_false(mode_file_parse(&file, game_find("dodge"), "game dodge\nmode tour\nlength 9\n",
				     &problem));
	assert_contains(problem.cause, "rules arcade");
}

static const struct arcade *ghost_of(const struct console_fixture *fixture) {
	struct game_scene scene;
	runner_scene(runner_of(fixture), &scene);
	return scene.ghost;
}

static struct console_fixture *start_tour(void) {
	struct console_fixture *fixture = console_fixture_create();
	console_fixture_play(fixture, "dodge:tour");
	console_fixture_start(fixture);
	return fixture;
}

/* Returns the time of the run, and is back at the start of the same stage. */
static int64_t finish_and_retry(struct console_fixture *fixture, int nerve_ms) {
	drive_with_keys(fixture, nerve_ms, HOUR_MS);
	assert_true(match_status(&runner_of(fixture)->match, 0).reached_goal);
	int64_t ms = runner_of(fixture)->match.now;
	console_fixture_wait(fixture, 4 * RUNNER_ENDING_MS);
	console_fixture_tap(fixture, KEY_R);
	return ms;
}

TEST(the_ghost_is_the_best_run_and_changes_nothing) {
	struct console_fixture *fixture = start_tour();
	console_fixture_wait(fixture, 100);
	assert_null(ghost_of(fixture));
	int64_t careful = finish_and_retry(fixture, HOUR_MS);
	drive_with_keys(fixture, ARCADE_CLOSE_CALL_MS - 20, 16000);
	assert_true(console_fixture_shows(fixture, "s ahead"));
	assert_int_equal(ghost_of(fixture)->cars[0].close_calls, 0);
	console_fixture_destroy(fixture);

	fixture = start_tour();
	int64_t daring = finish_and_retry(fixture, ARCADE_CLOSE_CALL_MS - 20);
	assert_true(daring < careful - 1000);
	drive_with_keys(fixture, HOUR_MS, RUNNER_COUNTDOWN_MS + daring + 100);
	assert_true(console_fixture_shows(fixture, "s behind"));
	assert_true(ghost_of(fixture)->finished);
	assert_int_equal(ghost_of(fixture)->stepped, daring);
	drive_with_keys(fixture, HOUR_MS, HOUR_MS);
	assert_int_equal(runner_of(fixture)->match.now, careful);
	console_fixture_check_replay(fixture);
	console_fixture_destroy(fixture);
}

TEST(progress_and_the_ghost_outlast_a_restart) {
	struct console_fixture *fixture = start_tour();
	finish_and_retry(fixture, HOUR_MS);
	console_fixture_start(fixture);
	assert_string_equal(runner_of(fixture)->match.config.title, "Roadworks");
	console_fixture_wait(fixture, 100);
	assert_null(ghost_of(fixture));
	console_fixture_tap(fixture, KEY_ESC);
	console_fixture_wait(fixture, RUNNER_ENDING_MS);
	console_fixture_choose(fixture, "Leave the game");
	console_fixture_tap(fixture, KEY_LEFT);
	console_fixture_choose(fixture, "Play");
	console_fixture_wait(fixture, 100);
	assert_non_null(ghost_of(fixture));
	console_fixture_destroy(fixture);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_driver_with_human_fingers_gets_three_stars_in_every_stage),
		cmocka_unit_test(no_stage_after_the_first_is_finished_by_keeping_to_one_lane),
		cmocka_unit_test(a_race_to_the_line_goes_to_the_higher_score),
		cmocka_unit_test(a_road_that_classic_rules_would_ignore_is_refused),
		cmocka_unit_test(the_ghost_is_the_best_run_and_changes_nothing),
		cmocka_unit_test(progress_and_the_ghost_outlast_a_restart),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
