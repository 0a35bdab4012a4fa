/*
 * Files that a released baudcade stored must open, whole, for ever. Those in released/ are never
 * changed: a new format gets a folder of its own, and a migration that keeps this test passing.
 */
#include <unistd.h>

#include "../../src/console/controls/saved_mappings.h"
#include "../../src/console/state.h"
#include "baudcade/platform/file.h"
#include "support/rig.h"
#include "support/test.h"

#define FOLDER "tests/console/released/1/"
#define FILE_SIZE_MAX 16384

static void copy_in(struct rig *rig, const char *pattern) {
	glob_t found = file_find(FOLDER, pattern);
	assert_int_not_equal(found.gl_pathc, 0);
	for (size_t i = 0; i < found.gl_pathc; i++) {
		char bytes[FILE_SIZE_MAX];
		int fd = file_open(found.gl_pathv[i], sizeof(bytes));
		int32_t size = file_read(&fd, bytes, sizeof(bytes));
		assert_true(size > 0);
		close(fd);
		files_write(&rig->files, found.gl_pathv[i] + strlen(FOLDER), bytes, (size_t)size);
	}
	globfree(&found);
}

static struct rig *start_with(const char *pattern) {
	struct rig *rig = rig_create();
	copy_in(rig, pattern);
	rig_start(rig);
	return rig;
}

/* Each has a checksum line, which fails it unless the game comes out the same. */
static void check_replay(const struct files_entry *file, uint32_t score) {
	assert_non_null(file);
	assert_contains(file->bytes, "\nchecksum ");
	struct rig *watcher = rig_replay(file->bytes);
	assert_string_equal(watcher->complaint, "");
	assert_int_equal(rig_number(watcher, "score"), score);
	rig_destroy(watcher);
}

TEST(scores_open_and_each_replay_earns_its_score) {
	struct rig *rig = start_with("scores");
	copy_in(rig, "replays/*");
	const struct score *scores[SCORES_RECENT];
	assert_int_equal(leaderboard_recent(&rig->console->scores.board, scores), 6);
	for (int i = 0; i < 6; i++) {
		check_replay(files_find(&rig->files, scores[i]->replay), scores[i]->points);
		assert_string_equal(scores[i]->name, "BOT 3");
	}
	assert_int_equal(scores_best(&rig->console->scores, "stack-marathon-modern", scores), 1);
	assert_int_equal(scores[0]->points, 1410);
	rig_destroy(rig);
}

TEST(a_replay_with_remote_players_opens) {
	struct rig *rig = start_with("lan.replay");
	check_replay(files_find(&rig->files, "lan.replay"), 1294);
	rig_destroy(rig);
}

static const char *setting(const struct rig *rig, const char *name) {
	return settings_text(&rig->settings, settings_find(&rig->settings, name));
}

TEST(choices_open) {
	struct rig *rig = start_with("choices");
	assert_string_equal(setting(rig, "console.name"), "A B");
	assert_string_equal(setting(rig, "handling.das_ms"), "120");
	assert_string_equal(setting(rig, "stack.keys.cw"), "Up V");
	rig_destroy(rig);
}

TEST(taught_pads_open) {
	struct rig *rig = start_with("pads");
	struct saved_mappings saved;
	saved_mappings_load(&saved, &rig->console->host.storage);
	assert_int_equal(saved.v1_count, 1);
	assert_int_equal(saved.v1[0].model, 1234567);
	assert_int_equal(saved.v1[0].switches[PAD_LEFT], 1);
	assert_int_equal(saved.v1[0].switches[PAD_START], 12);
	rig_destroy(rig);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(scores_open_and_each_replay_earns_its_score),
		cmocka_unit_test(a_replay_with_remote_players_opens),
		cmocka_unit_test(choices_open),
		cmocka_unit_test(taught_pads_open),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
