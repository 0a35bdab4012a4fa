/* The formats that came after the first release. As there, the files in released/ never change. */
#include "../../src/input/pad_mapping.h"
#include "baudcade/ui/bindings.h"
#include "baudcade/ui/ui.h"
#include "support/console_test.h"
#include "support/devices.h"
#include "support/process.h"
#include "support/real_files.h"

#define FOLDER "tests/console/released/2/"

static struct ui *start_with(const char *pattern) {
	files_copy_in(&fixture->files, FOLDER, pattern);
	console_fixture_start(fixture);
	assert_string_equal(fixture->complaint, "");
	return console_ui(fixture->console);
}

/* Each has a checksum line, which fails it unless the game comes out the same. */
TEST(every_replay_plays_to_its_checksum) {
	files_copy_in(&fixture->files, FOLDER, "*/*.replay");
	for (int i = 0; i < fixture->files.count; i++) {
		const struct files_entry *file = &fixture->files.entries[i];
		assert_contains(file->bytes, "\nchecksum ");
		struct console_fixture *watcher = console_fixture_replay(file->bytes);
		if (watcher->complaint[0] != '\0') {
			fail_msg("%s: %s", file->name, watcher->complaint);
		}
		console_fixture_destroy(watcher);
	}
}

static void check_games(const struct ui *ui) {
	const struct score *scores[SCORES_FAVOURITES_MAX];
	assert_int_equal(leaderboard_recent(&ui->scores->board, scores), 6);
	assert_int_equal(leaderboard_favourites(&ui->scores->board, scores), 1);
	assert_string_equal(scores[0]->table, "stack-marathon-modern");
	assert_string_equal(scores[0]->name, "ZOË");
	assert_string_equal(scores[0]->day, "2030-01-02");
	assert_int_equal(scores[0]->points, 234);
	assert_int_equal(scores_best(ui->scores, "stack-sprint-modern-20", scores), 1);
	assert_int_equal(scores[0]->splits[GAME_SPLITS - 1], scores[0]->ms);
}

TEST(the_history_opens_with_its_renames_and_marks) {
	check_games(start_with("history"));
	console_fixture_choose(fixture, "Players");
	console_fixture_tap(fixture, KEY_RIGHT);
	console_fixture_tap(fixture, KEY_ENTER);
	console_fixture_choose(fixture, "Progress");
	console_fixture_tap(fixture, KEY_LEFT);
	assert_shows("PARITY");
	assert_false(console_fixture_shows(fixture, "PLAYER 1"));
}

TEST(the_players_open) {
	files_copy_in(&fixture->files, FOLDER, "choices");
	const struct profiles *profiles = start_with("players")->profiles;
	char value[SETTING_VALUE_SIZE];
	int das = settings_find(&fixture->settings, "handling.das_ms");
	int hold = settings_find(&fixture->settings, "stack.keys.hold");
	assert_int_equal(profiles->count, 2);
	assert_string_equal(profiles->current, "ZOË");
	assert_string_equal(profile_faces[profiles_look(profiles, "ZOË").face], "owl");
	assert_int_equal(profiles_look(profiles, "ZOË").hue, HUE_TEAL);
	assert_string_equal(profiles_value(profiles, "ZOË", das, value), "110");
	assert_string_equal(profiles_value(profiles, "ZOË", hold, value), "V");
	assert_int_equal(profiles_layer(profiles, "ANN", das), LAYER_DEFAULT);
}

TEST(a_taught_pad_opens) {
	const struct pad_mapping taught = {
		.switches = {{800}, {801}, {802}, {803}, {288}, {773}, [PAD_START] = {294}}};
	struct input_device pad = devices_unknown_pad();
	struct saved_mappings saved;
	struct pad_mapping mapping = {0};
	bindings_load_mappings(&saved, start_with("pads")->storage);
	saved_mappings_apply(&saved, &pad, &mapping);
	assert_memory_equal(mapping.switches, taught.switches, sizeof(mapping.switches));
}

TEST(the_party_goes_on) {
	start_with("party");
	console_fixture_choose(fixture, "Party");
	console_fixture_wait(fixture, 1000);
	static const char *const shown[] = {"Match 2", "Fit", "GUEST 1", "0-1", "Then ANN"};
	for (size_t i = 0; i < ARRAY_LENGTH(shown); i++) {
		assert_shows(shown[i]);
	}
}

static struct mode_file read_mode(const char *name) {
	struct mode_file file;
	struct config_problem problem;
	files_copy_in(&fixture->files, FOLDER, name);
	assert_true(mode_file_parse(&file, game_find("stack"),
				    files_find(&fixture->files, name)->bytes, &problem));
	return file;
}

/* A file's table is named by a digest of its lines, so a change to that would lose its scores. */
TEST(mode_files_open_and_keep_their_tables) {
	assert_string_equal(read_mode("modes/storm.txt").config.title, "Storm");
	struct mode_file puzzle = read_mode("modes/slot.txt");
	char variant[SCORES_TABLE_SIZE];
	struct text text = TEXT_IN(variant);
	match_config_variant(&puzzle.config, &text);
	assert_contains(variant, "26abf4bd");
	assert_int_equal(puzzle.solution.count, 1);
}

/* With the index, which only the real store reads. */
TEST(the_program_takes_the_folder_without_a_word) {
	static struct process process;
	process_init(&process);
	files_copy_in(&fixture->files, FOLDER, "[chp]*");
	for (int i = 0; i < fixture->files.count; i++) {
		process_write(&process, fixture->files.entries[i].name,
			      fixture->files.entries[i].bytes);
	}
	assert_int_equal(process_run(&process, "--state-dir @ --exit-after 0"), 0);
	assert_string_equal(process.err, "");
	assert_int_equal(process_run(&process, "history --state-dir @ --player zoë"), 0);
	assert_contains(process.out,
			"2030-01-02T18:04:05Z,stack,marathon,modern,ZOË,person,none,,234,");
	assert_contains(process.out, ",stack,local,modern,ZOË,person,loss,2,228,");
	process_finish(&process);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		WITH_CONSOLE(every_replay_plays_to_its_checksum),
		WITH_CONSOLE(the_history_opens_with_its_renames_and_marks),
		WITH_CONSOLE(the_players_open),
		WITH_CONSOLE(a_taught_pad_opens),
		WITH_CONSOLE(the_party_goes_on),
		WITH_CONSOLE(mode_files_open_and_keep_their_tables),
		WITH_CONSOLE(the_program_takes_the_folder_without_a_word),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
