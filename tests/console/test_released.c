/*
 * Files that a released baudcade stored must open, whole, for ever. Those in released/ are never
 * changed: a new format gets a folder of its own, and a migration that keeps this test passing.
 */
#include "baudcade/ui/bindings.h"
#include "baudcade/ui/ui.h"
#include "support/console_fixture.h"
#include "support/real_files.h"
#include "support/test.h"

#define FOLDER "tests/console/released/1/"

static struct console_fixture *start_with(const char *pattern) {
	struct console_fixture *fixture = console_fixture_create();
	files_copy_in(&fixture->files, FOLDER, pattern);
	console_fixture_start(fixture);
	return fixture;
}

/* Each has a checksum line, which fails it unless the game comes out the same. */
static void check_replay(const struct files_entry *file, uint32_t score) {
	assert_non_null(file);
	assert_contains(file->bytes, "\nchecksum ");
	struct console_fixture *watcher = console_fixture_replay(file->bytes);
	assert_string_equal(watcher->complaint, "");
	assert_int_equal(console_fixture_number(watcher, "score"), score);
	console_fixture_destroy(watcher);
}

TEST(scores_open_and_each_replay_earns_its_score) {
	struct console_fixture *fixture = start_with("scores");
	files_copy_in(&fixture->files, FOLDER, "replays/*");
	const struct score *scores[SCORES_RECENT];
	assert_int_equal(leaderboard_recent(&console_ui(fixture->console)->scores->board, scores),
			 6);
	for (int i = 0; i < 6; i++) {
		check_replay(files_find(&fixture->files, scores[i]->replay), scores[i]->points);
		assert_string_equal(scores[i]->name, "BOT 3");
	}
	assert_int_equal(
		scores_best(console_ui(fixture->console)->scores, "stack-marathon-modern", scores),
		1);
	assert_int_equal(scores[0]->points, 1410);
	console_fixture_destroy(fixture);
}

TEST(a_replay_with_remote_players_opens) {
	struct console_fixture *fixture = start_with("lan.replay");
	check_replay(files_find(&fixture->files, "lan.replay"), 1294);
	console_fixture_destroy(fixture);
}

/* The checksums are those that the first release printed. */
TEST(a_game_named_without_a_mode_means_the_mode_that_it_did) {
	static const char *const cases[][3] = {{"stack", "marathon", "969a3fba"},
					       {"fit", "solo", "105029e3"},
					       {"dodge", "solo", "0765e09a"},
					       {"tanks", "cpu", "9827dff5"}};
	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		char replay[128];
		TEXT_SET(replay, "baudcade-replay 1\ngame %s\n100 +left\nend 3000\n", cases[i][0]);
		struct console_fixture *watcher = console_fixture_replay(replay);
		assert_string_equal(console_fixture_value(watcher, "mode"), cases[i][1]);
		assert_string_equal(console_fixture_value(watcher, "checksum"), cases[i][2]);
		console_fixture_destroy(watcher);

		const struct game *game;
		int mode;
		struct text problem = TEXT_IN(replay);
		assert_true(settings_parse_play(cases[i][0], &game, &mode, &problem));
		assert_string_equal(game_mode(game, mode).name, cases[i][1]);
	}
}

static const char *setting(const struct console_fixture *fixture, const char *name) {
	return settings_text(&fixture->settings, settings_find(&fixture->settings, name));
}

TEST(choices_open) {
	struct console_fixture *fixture = start_with("choices");
	assert_string_equal(setting(fixture, "console.name"), "A B");
	assert_string_equal(setting(fixture, "handling.das_ms"), "120");
	assert_string_equal(setting(fixture, "stack.keys.cw"), "Up V");
	console_fixture_destroy(fixture);
}

TEST(taught_pads_open) {
	struct console_fixture *fixture = start_with("pads");
	struct saved_mappings saved;
	bindings_load_mappings(&saved, console_ui(fixture->console)->storage);
	assert_int_equal(saved.v1_count, 1);
	assert_int_equal(saved.v1[0].model, 1234567);
	assert_int_equal(saved.v1[0].switches[PAD_LEFT], 1);
	assert_int_equal(saved.v1[0].switches[PAD_START], 12);
	console_fixture_destroy(fixture);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(scores_open_and_each_replay_earns_its_score),
		cmocka_unit_test(a_replay_with_remote_players_opens),
		cmocka_unit_test(a_game_named_without_a_mode_means_the_mode_that_it_did),
		cmocka_unit_test(choices_open),
		cmocka_unit_test(taught_pads_open),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
