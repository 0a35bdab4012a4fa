/* Games that are suspended, or cut off with the power. */
#include "baudcade/base/rng.h"
#include "support/process.h"
#include "support/rig.h"
#include "support/test.h"

static const char *const solo_modes[] = {"stack:marathon", "stack:dig", "fit:solo", "dodge:solo"};

/* Shifts and rotations, which end no game within a few seconds. The last key stays down. */
static struct rig *play_awhile(const char *mode, int ms) {
	static const int keys[] = {KEY_LEFT, KEY_RIGHT, KEY_UP, KEY_Z};
	struct rig *rig = rig_create();
	rig_play(rig, mode);
	rig_start(rig);
	rig_wait(rig, 1500);
	struct rng rng;
	rng_init(&rng, 1, 0);
	for (int i = 0; i < ms / 100; i++) {
		rig_tap(rig, keys[rng_below(&rng, ARRAY_LENGTH(keys))]);
		rig_wait(rig, 80);
	}
	rig_key(rig, KEY_LEFT, true);
	rig_wait(rig, 55);
	rig->options.game = NULL;
	return rig;
}

static void cut_power(struct rig *rig) {
	files_cut_power(&rig->files);
	rig_start(rig);
}

static int count_games(struct rig *rig) {
	const struct files_entry *history = files_find(&rig->files, "history");
	int count = 0;
	for (const char *at = history != NULL ? history->bytes : "";
	     (at = strstr(at, "game=")) != NULL; at++) {
		count++;
	}
	return count;
}

TEST(a_suspended_game_comes_back_exactly_however_often_the_console_restarts) {
	for (size_t i = 0; i < ARRAY_LENGTH(solo_modes); i++) {
		struct rig *rig = play_awhile(solo_modes[i], 1000);
		rig_tap(rig, KEY_ESC);
		rig_key(rig, KEY_LEFT, false);
		char before[CONSOLE_SUMMARY_SIZE];
		TEXT_SET(before, "%s", rig_summary(rig));
		rig_choose(rig, "Suspend");
		rig_save(rig, "resume-modes");
		rig_choose(rig, "Resume");
		assert_string_equal(rig_summary(rig), before);

		cut_power(rig);
		console_finish(rig->console);
		rig_start(rig);
		assert_true(rig_shows(rig, "You did not finish"));
		assert_string_equal(rig_summary(rig), before);
		assert_int_equal(count_games(rig), 0);

		int64_t ms = rig_number(rig, "ms");
		rig_choose(rig, "Resume");
		rig_wait(rig, 1700);
		assert_true(rig_number(rig, "ms") > ms);
		rig_check_replay(rig);
		rig_destroy(rig);
	}
}

TEST(a_power_cut_loses_a_few_seconds_at_most_and_the_game_counts_once) {
	struct rig *rig = play_awhile("stack:marathon", 20000);
	int64_t ms = rig_number(rig, "ms");
	rig_reset_settings(rig);
	rig_set(rig, "console.start", "dodge");
	cut_power(rig);
	rig_save(rig, "resume-offer");
	assert_true(rig_shows(rig, "Stack, Marathon"));
	assert_in_range(rig_number(rig, "ms"), ms - 3000, ms);
	rig_choose(rig, "Leave");
	assert_int_equal(count_games(rig), 1);
	rig_start(rig);
	assert_string_equal(rig_value(rig, "game"), "dodge");
	rig_destroy(rig);
}

TEST(a_recording_may_be_cut_at_any_byte) {
	struct rig *rig = play_awhile("stack:marathon", 3000);
	files_cut_power(&rig->files);
	char whole[4096];
	TEXT_SET(whole, "%s", files_find(&rig->files, STORAGE_UNFINISHED)->bytes);
	int64_t reached = 0;
	for (size_t size = 0; size <= strlen(whole); size++) {
		files_write(&rig->files, STORAGE_UNFINISHED, whole, size);
		rig_start(rig);
		assert_true(rig_number(rig, "ms") >= reached);
		reached = rig_number(rig, "ms");
	}
	assert_true(reached > 1000);
	rig_destroy(rig);
}

TEST(a_start_that_skips_the_menus_leaves_the_game_for_later) {
	struct rig *rig = play_awhile("stack:marathon", 5000);
	rig_play(rig, "dodge");
	cut_power(rig);
	assert_string_equal(rig_value(rig, "game"), "dodge");
	rig->options.game = NULL;
	rig_start(rig);
	assert_string_equal(rig_value(rig, "game"), "stack");
	rig_destroy(rig);
}

TEST(a_match_that_was_cut_off_goes_into_the_history) {
	struct rig *rig = play_awhile("stack:cpu", 20000);
	cut_power(rig);
	assert_int_equal(count_games(rig), 1);
	assert_string_equal(rig_value(rig, "game"), "null");
	assert_null(files_find(&rig->files, STORAGE_UNFINISHED));
	rig_destroy(rig);
}

TEST(the_real_store_files_each_recording_once_and_keeps_a_persons) {
	static struct process process;
	process_init(&process);
	process_write(&process, ".recording-0", "baudcade-replay 1\ngame stack\n9000 +cw\n");
	process_write(&process, ".recording-1",
		      "baudcade-replay 1\ngame stack\nseat 1 bot BOT 3\n11000 +drop\n11001 -dr");
	for (int start = 0; start < 2; start++) {
		assert_int_equal(process_run(&process, "--state-dir @ --exit-after 0 --summary"),
				 0);
		assert_contains(process.out, "\"ms\":9000,");
	}
	assert_int_equal(process_run(&process, "history --state-dir @"), 0);
	const char *row = strchr(process.out, '\n') + 1;
	assert_contains(row, "BOT 3");
	assert_string_equal(strchr(row, '\n'), "\n");
	process_finish(&process);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(
			a_suspended_game_comes_back_exactly_however_often_the_console_restarts),
		cmocka_unit_test(a_power_cut_loses_a_few_seconds_at_most_and_the_game_counts_once),
		cmocka_unit_test(a_recording_may_be_cut_at_any_byte),
		cmocka_unit_test(a_start_that_skips_the_menus_leaves_the_game_for_later),
		cmocka_unit_test(a_match_that_was_cut_off_goes_into_the_history),
		cmocka_unit_test(the_real_store_files_each_recording_once_and_keeps_a_persons),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
