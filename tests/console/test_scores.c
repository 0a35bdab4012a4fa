/* High scores and recent games, as whole consoles keep them. */
#include "../../src/console/state.h"
#include "support/rig.h"
#include "support/test.h"

#define TABLE "stack-marathon-modern"

static struct rig *create(void) {
	struct rig *rig = rig_create();
	rig_play(rig, "stack:marathon");
	return rig;
}

/* Starts the console, and drops pieces until the well is full. */
static void play_to_the_end(struct rig *rig) {
	rig_start(rig);
	rig_wait(rig, PLAY_COUNTDOWN_MS);
	while (rig->console->play.phase != PLAY_OVER) {
		rig_tap(rig, KEY_SPACE);
	}
	rig->options.seed++;
}

TEST(a_record_is_safe_before_its_name_is_entered_and_is_then_renamed) {
	struct rig *rig = create();
	play_to_the_end(rig);
	assert_contains(files_find(&rig->files, "history")->bytes, " player=PLAYER ");
	int64_t points = rig_number(rig, "score");

	rig_wait(rig, PLAY_ENDING_MS);
	static const int keys[] = {KEY_SPACE, KEY_A,  KEY_X,    KEY_BACKSPACE,
				   KEY_UP,    KEY_UP, KEY_ENTER};
	for (size_t i = 0; i < ARRAY_LENGTH(keys); i++) {
		rig_tap(rig, keys[i]);
	}
	assert_true(rig_shows(rig, "A new record"));

	rig_reset_settings(rig);
	rig_start(rig);
	const struct score *best[SCORES_BEST];
	assert_int_equal(scores_best(&rig->console->scores, TABLE, best), 1);
	assert_string_equal(best[0]->name, "AB");
	assert_int_equal(best[0]->points, points);
	assert_string_equal(settings_text(&rig->settings, SETTING_NAME), "PLAYER");
	rig_destroy(rig);
}

TEST(the_best_and_the_latest_are_listed_each_with_its_replay) {
	struct rig *rig = create();
	int64_t highest = 0;
	for (int i = 0; i < 60; i++) {
		play_to_the_end(rig);
		int64_t points = rig_number(rig, "score");
		highest = MAX(highest, points);
	}
	const struct scores *scores = &rig->console->scores;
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

	struct rig *watcher = rig_replay(files_find(&rig->files, found[0]->replay)->bytes);
	assert_int_equal(rig_number(watcher, "score"), highest);
	rig_destroy(watcher);
	rig_destroy(rig);
}

TEST(a_sprint_that_was_lost_sets_no_time) {
	struct rig *rig = create();
	rig_play(rig, "stack:sprint");
	play_to_the_end(rig);
	assert_int_equal(rig->console->scores.board.count, 1);
	assert_int_equal(scores_place(&rig->console->scores, rig->console->scores.board.entries),
			 0);
	rig_destroy(rig);
}

TEST(a_score_outlives_a_shutdown_in_mid_game) {
	struct rig *rig = create();
	rig_start(rig);
	rig_wait(rig, 12000);
	rig_tap(rig, KEY_SPACE);
	console_finish(rig->console);
	assert_contains(files_find(&rig->files, "history")->bytes, " rank=score ");
	rig_destroy(rig);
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
