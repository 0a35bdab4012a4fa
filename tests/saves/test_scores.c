/* High scores and recent games, as whole consoles keep them. */
#include "baudcade/ui/ui.h"
#include "support/console_fixture.h"
#include "support/test.h"

#define TABLE "stack-marathon-modern"

static struct console_fixture *create(void) {
	struct console_fixture *fixture = console_fixture_create();
	console_fixture_play(fixture, "stack:marathon");
	return fixture;
}

/* Starts the console, and drops pieces until the well is full. */
static void play_to_the_end(struct console_fixture *fixture) {
	console_fixture_start(fixture);
	console_fixture_wait(fixture, RUNNER_COUNTDOWN_MS);
	while (console_ui(fixture->console)->runner->phase != RUNNER_OVER) {
		console_fixture_tap(fixture, KEY_SPACE);
	}
	fixture->options.seed++;
}

TEST(a_record_is_safe_before_its_name_is_entered_and_is_then_renamed) {
	struct console_fixture *fixture = create();
	play_to_the_end(fixture);
	assert_contains(files_find(&fixture->files, "history")->bytes, " player=PLAYER ");
	int64_t points = console_fixture_number(fixture, "score");

	console_fixture_wait(fixture, RUNNER_ENDING_MS);
	static const int keys[] = {KEY_SPACE, KEY_A,  KEY_X,    KEY_BACKSPACE,
				   KEY_UP,    KEY_UP, KEY_ENTER};
	for (size_t i = 0; i < ARRAY_LENGTH(keys); i++) {
		console_fixture_tap(fixture, keys[i]);
	}
	assert_true(console_fixture_shows(fixture, "A new record"));

	console_fixture_reset_settings(fixture);
	console_fixture_start(fixture);
	const struct score *best[SCORES_BEST];
	assert_int_equal(scores_best(console_ui(fixture->console)->scores, TABLE, best), 1);
	assert_string_equal(best[0]->name, "AB");
	assert_int_equal(best[0]->points, points);
	assert_string_equal(settings_text(&fixture->settings, SETTING_NAME), "PLAYER");
	console_fixture_destroy(fixture);
}

TEST(the_best_and_the_latest_are_listed_each_with_its_replay) {
	struct console_fixture *fixture = create();
	int64_t highest = 0;
	for (int i = 0; i < 60; i++) {
		play_to_the_end(fixture);
		int64_t points = console_fixture_number(fixture, "score");
		highest = MAX(highest, points);
	}
	const struct scores *scores = console_ui(fixture->console)->scores;
	assert_in_range(scores->board.count, SCORES_RECENT_PEOPLE + 1,
			SCORES_RECENT_PEOPLE + SCORES_BEST);

	const struct score *found[SCORES_RECENT];
	assert_int_equal(leaderboard_recent(&scores->board, found), SCORES_RECENT_PEOPLE);
	assert_int_equal(found[0]->id, scores_latest(scores)->id);
	assert_int_equal(scores_best(scores, TABLE, found), SCORES_BEST);
	assert_int_equal(found[0]->points, highest);
	for (int i = 1; i < SCORES_BEST; i++) {
		assert_true(found[i]->points <= found[i - 1]->points);
	}

	struct console_fixture *watcher =
		console_fixture_replay(files_find(&fixture->files, found[0]->replay)->bytes);
	assert_int_equal(console_fixture_number(watcher, "score"), highest);
	console_fixture_destroy(watcher);
	console_fixture_destroy(fixture);
}

TEST(a_sprint_that_was_lost_sets_no_time) {
	struct console_fixture *fixture = create();
	console_fixture_play(fixture, "stack:sprint");
	play_to_the_end(fixture);
	assert_int_equal(console_ui(fixture->console)->scores->board.count, 1);
	assert_int_equal(scores_place(console_ui(fixture->console)->scores,
				      console_ui(fixture->console)->scores->board.entries),
			 0);
	console_fixture_destroy(fixture);
}

TEST(a_score_outlives_a_shutdown_in_mid_game) {
	struct console_fixture *fixture = create();
	console_fixture_start(fixture);
	console_fixture_wait(fixture, 12000);
	console_fixture_tap(fixture, KEY_SPACE);
	console_finish(fixture->console);
	assert_contains(files_find(&fixture->files, "history")->bytes, " rank=score ");
	console_fixture_destroy(fixture);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_record_is_safe_before_its_name_is_entered_and_is_then_renamed),
		cmocka_unit_test(the_best_and_the_latest_are_listed_each_with_its_replay),
		cmocka_unit_test(a_sprint_that_was_lost_sets_no_time),
		cmocka_unit_test(a_score_outlives_a_shutdown_in_mid_game),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
