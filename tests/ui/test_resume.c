/* Games that are suspended, or cut off with the power. */
#include "baudcade/base/rng.h"
#include "baudcade/ui/launch.h"
#include "support/disk_console.h"
#include "support/process.h"
#include "support/test.h"

static const char *const solo_modes[] = {"stack:marathon", "stack:dig", "fit:solo", "dodge:solo"};

/* Shifts and rotations, which end no game within a few seconds. The last key stays down. */
static struct console_fixture *play_awhile(const char *mode, int ms) {
	static const int keys[] = {KEY_LEFT, KEY_RIGHT, KEY_UP, KEY_Z};
	struct console_fixture *fixture = console_fixture_create();
	console_fixture_play(fixture, mode);
	console_fixture_start(fixture);
	console_fixture_wait(fixture, 1500);
	struct rng rng;
	rng_init(&rng, 1, 0);
	for (int i = 0; i < ms / 100; i++) {
		console_fixture_tap(fixture, keys[rng_below(&rng, ARRAY_LENGTH(keys))]);
		console_fixture_wait(fixture, 80);
	}
	console_fixture_key(fixture, KEY_LEFT, true);
	console_fixture_wait(fixture, 55);
	fixture->options.game = NULL;
	return fixture;
}

static void cut_power(struct console_fixture *fixture) {
	files_cut_power(&fixture->files);
	console_fixture_start(fixture);
}

static int count_games(struct console_fixture *fixture) {
	const struct files_entry *history = files_find(&fixture->files, "history");
	int count = 0;
	for (const char *at = history != NULL ? history->bytes : "";
	     (at = strstr(at, "game=")) != NULL; at++) {
		count++;
	}
	return count;
}

TEST(a_suspended_game_comes_back_exactly_however_often_the_console_restarts) {
	for (size_t i = 0; i < ARRAY_LENGTH(solo_modes); i++) {
		struct console_fixture *fixture = play_awhile(solo_modes[i], 1000);
		console_fixture_tap(fixture, KEY_ESC);
		console_fixture_key(fixture, KEY_LEFT, false);
		char before[CONSOLE_SUMMARY_SIZE];
		TEXT_SET(before, "%s", console_fixture_summary(fixture));
		console_fixture_choose(fixture, "Suspend");
		console_fixture_save(fixture, "resume-modes");
		console_fixture_choose(fixture, "Resume");
		assert_string_equal(console_fixture_summary(fixture), before);

		cut_power(fixture);
		console_finish(fixture->console);
		console_fixture_start(fixture);
		assert_true(console_fixture_shows(fixture, "You did not finish"));
		assert_string_equal(console_fixture_summary(fixture), before);
		assert_int_equal(count_games(fixture), 0);

		int64_t ms = console_fixture_number(fixture, "ms");
		console_fixture_choose(fixture, "Resume");
		console_fixture_wait(fixture, 1700);
		assert_true(console_fixture_number(fixture, "ms") > ms);
		console_fixture_check_replay(fixture);
		console_fixture_destroy(fixture);
	}
}

TEST(a_power_cut_loses_a_few_seconds_at_most_and_the_game_counts_once) {
	struct console_fixture *fixture = play_awhile("stack:marathon", 20000);
	int64_t ms = console_fixture_number(fixture, "ms");
	console_fixture_reset_settings(fixture);
	console_fixture_set(fixture, "console.start", "dodge");
	cut_power(fixture);
	console_fixture_save(fixture, "resume-offer");
	assert_true(console_fixture_shows(fixture, "Stack, Marathon"));
	assert_in_range(console_fixture_number(fixture, "ms"), ms - 3000, ms);
	console_fixture_choose(fixture, "Leave");
	assert_int_equal(count_games(fixture), 1);
	console_fixture_start(fixture);
	assert_string_equal(console_fixture_value(fixture, "game"), "dodge");
	console_fixture_destroy(fixture);
}

TEST(a_recording_may_be_cut_at_any_byte) {
	struct console_fixture *fixture = play_awhile("stack:marathon", 3000);
	files_cut_power(&fixture->files);
	char whole[4096];
	TEXT_SET(whole, "%s", files_find(&fixture->files, STORAGE_UNFINISHED)->bytes);
	int64_t reached = 0;
	for (size_t size = 0; size <= strlen(whole); size++) {
		files_write(&fixture->files, STORAGE_UNFINISHED, whole, size);
		console_fixture_start(fixture);
		assert_true(console_fixture_number(fixture, "ms") >= reached);
		reached = console_fixture_number(fixture, "ms");
	}
	assert_true(reached > 1000);
	console_fixture_destroy(fixture);
}

TEST(a_start_that_skips_the_menus_leaves_the_game_for_later) {
	struct console_fixture *fixture = play_awhile("stack:marathon", 5000);
	console_fixture_play(fixture, "dodge");
	cut_power(fixture);
	assert_string_equal(console_fixture_value(fixture, "game"), "dodge");
	fixture->options.game = NULL;
	console_fixture_start(fixture);
	assert_string_equal(console_fixture_value(fixture, "game"), "stack");
	console_fixture_destroy(fixture);
}

TEST(a_match_that_was_cut_off_goes_into_the_history) {
	struct console_fixture *fixture = play_awhile("stack:cpu", 20000);
	cut_power(fixture);
	assert_int_equal(count_games(fixture), 1);
	assert_string_equal(console_fixture_value(fixture, "game"), "null");
	assert_null(files_find(&fixture->files, STORAGE_UNFINISHED));
	console_fixture_destroy(fixture);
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

static void settle(struct disk_console *console) {
	for (int i = 0; i < 2; i++) {
		store_fixture_settle(&console->disk);
		console_fixture_wait(console->fixture, 10);
	}
}

TEST(all_suspended_games_come_round_and_the_oldest_makes_way) {
	static struct disk_console console;
	disk_console_init(&console);
	struct console_fixture *fixture = console.fixture;
	int64_t seed = console_fixture_number(fixture, "seed");
	for (int i = 0; i <= LAUNCH_SUSPENDED_MAX; i++) {
		console_fixture_wait(fixture, 12000);
		console_fixture_tap(fixture, KEY_ESC);
		console_fixture_choose(fixture, "Suspend");
		settle(&console);
		if (i < LAUNCH_SUSPENDED_MAX) {
			console_fixture_choose(fixture, "Marathon");
			console_fixture_tap(fixture, KEY_ENTER);
		}
	}
	assert_true(console_fixture_shows(fixture, "the oldest counts as left"));
	assert_int_equal(console_ui(fixture->console)->scores->board.count, 1);
	console_fixture_choose(fixture, "Resume");
	settle(&console);
	assert_int_equal(console_fixture_number(fixture, "seed"), seed + LAUNCH_SUSPENDED_MAX);
	for (int i = 1; i <= LAUNCH_SUSPENDED_MAX; i++) {
		console_fixture_choose(fixture, "Next suspended");
		settle(&console);
		assert_int_equal(console_fixture_number(fixture, "seed"), seed + i);
	}
	disk_console_finish(&console);
}

TEST(a_start_files_the_suspended_games_that_are_too_many) {
	static struct process process;
	process_init(&process);
	for (int i = 0; i < LAUNCH_SUSPENDED_MAX + 2; i++) {
		char name[32];
		char text[64];
		TEXT_SET(name, ".recording-%d", i);
		TEXT_SET(text, "baudcade-replay 1\ngame stack\n%d suspend\n", 11000 + i);
		process_write(&process, name, text);
	}
	assert_int_equal(process_run(&process, "--state-dir @ --exit-after 0 --summary"), 0);
	assert_int_equal(process_number(&process, "ms"), 11000 + LAUNCH_SUSPENDED_MAX + 1);
	assert_int_equal(process_run(&process, "history --state-dir @"), 0);
	assert_contains(process.out, ",11000,");
	assert_contains(process.out, ",11001,");
	assert_null(strstr(process.out, ",11002,"));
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
		cmocka_unit_test(all_suspended_games_come_round_and_the_oldest_makes_way),
		cmocka_unit_test(a_start_files_the_suspended_games_that_are_too_many),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
