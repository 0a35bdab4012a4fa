/* The storage on disk, through its worker. */
#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

#include "../../../src/platform/store/history_file.h"
#include "baudcade/platform/file.h"
#include "baudcade/saves/saved.h"
#include "support/disk_faults.h"
#include "support/store_fixture.h"
#include "support/test.h"

static struct process place;
static struct store_fixture one, two;

static int begin(void **cmocka_state) {
	(void)cmocka_state;
	process_init(&place);
	disk_faults_reset();
	store_fixture_init(&one, place.folder);
	store_fixture_init(&two, place.folder);
	return 0;
}

static int end(void **cmocka_state) {
	(void)cmocka_state;
	disk_faults_reset();
	store_fixture_finish(&one);
	store_fixture_finish(&two);
	process_finish(&place);
	return 0;
}

static void restart(struct store_fixture *console) {
	store_fixture_finish(console);
	store_fixture_init(console, place.folder);
}

static void change(struct store_fixture *console, enum storage_change kind, const char *name,
		   const char *text) {
	console->storage.change(console->storage.context, kind, name, text, strlen(text));
}

static void record(struct store_fixture *console, const char *text, enum storage_change last,
		   const char *name) {
	change(console, STORAGE_RECORD_BEGIN, "", "");
	change(console, STORAGE_RECORD_ADD, "", text);
	change(console, last, name, "");
}

/* A game and its replay, which is "replays/ID". */
static void play(struct store_fixture *console, uint64_t id, uint32_t points, bool bot) {
	struct score score = store_fixture_score(id, points, bot);
	store_fixture_add(console, &score);
	record(console, "a replay", STORAGE_RECORD_END, score.replay);
	store_fixture_settle(console);
}

static bool exists(const char *name) {
	return file_exists(place.folder, name);
}

TEST(a_file_that_is_loaded_has_all_earlier_changes) {
	assert_null(store_fixture_load(&one, "notes"));
	for (int i = 0; i <= 200; i++) {
		char number[8];
		TEXT_SET(number, "%d", i);
		change(&one, STORAGE_WRITE, "notes", number);
	}
	assert_string_equal(store_fixture_load(&one, "notes"), "200");
	change(&one, STORAGE_REMOVE, "notes", "");
	assert_null(store_fixture_load(&one, "notes"));
}

TEST(a_folder_is_listed_and_read_from_memory) {
	const char *const names[] = {"mazes/b", "mazes/.hidden", "mazes/a~", "mazes/a \xc3\xa9'"};
	for (size_t i = 0; i < ARRAY_LENGTH(names); i++) {
		change(&one, STORAGE_WRITE, names[i], names[i]);
	}
	store_fixture_load(&one, "mazes");
	change(&two, STORAGE_REMOVE, names[3], "");
	store_fixture_settle(&two);
	char listed[4][STORAGE_NAME_SIZE];
	assert_int_equal(one.storage.list(one.storage.context, "mazes", listed, 4), 2);
	assert_string_equal(store_fixture_read(&one, listed[0]), names[3]);
}

TEST(a_recording_is_kept_only_under_a_name) {
	record(&one, "dropped", STORAGE_RECORD_END, "");
	play(&one, 1, 100, false);
	assert_string_equal(store_fixture_load(&one, "replays/1"), "a replay");
	assert_null(store_fixture_load(&one, STORAGE_UNFINISHED));
}

TEST(a_recording_is_unfinished_only_once_its_console_has_let_go) {
	record(&one, "older", STORAGE_RECORD_SUSPEND, "");
	record(&one, "newer", STORAGE_RECORD_FLUSH, "");
	store_fixture_settle(&one);
	assert_string_equal(store_fixture_load(&two, STORAGE_UNFINISHED), "older");
	assert_null(store_fixture_load(&one, STORAGE_UNFINISHED));

	restart(&one);
	assert_string_equal(store_fixture_read(&one, STORAGE_UNFINISHED), "newer");
	restart(&two);
	change(&one, STORAGE_REMOVE, STORAGE_UNFINISHED, "");
	assert_string_equal(store_fixture_load(&one, STORAGE_UNFINISHED), "older");
	change(&one, STORAGE_REMOVE, STORAGE_UNFINISHED, "");
	assert_null(store_fixture_load(&one, STORAGE_UNFINISHED));
}

TEST(two_consoles_keep_each_others_games_and_choices) {
	const struct saved_file file = {"choices", 1};
	play(&one, 1, 100, false);
	play(&two, 2, 200, false);
	assert_int_equal(two.board->count, 2);
	saved_put_line(&one.storage, &file, "a ", "a 1");
	saved_put_line(&two.storage, &file, "b ", "b 2");
	saved_put_line(&one.storage, &file, "a ", "a 3");
	store_fixture_settle(&two);
	const char *choices = store_fixture_load(&one, "choices");
	assert_contains(choices, "\na 3\n");
	assert_contains(choices, "\nb 2\n");
	assert_null(strstr(choices, "a 1"));
}

TEST(a_replay_goes_with_its_game_and_never_for_a_computers) {
	disk_faults.skip_flushes = true;
	for (uint64_t id = 1; id <= 31; id++) {
		play(&one, id, id <= 10 ? 100 : 1, false);
	}
	for (uint64_t id = 101; id <= 140; id++) {
		play(&one, id, 9000, true);
	}
	for (uint64_t id = 1; id <= 140; id++) {
		bool kept = (id <= 31 && id != 11) || id > 130;
		assert_int_equal(exists(store_fixture_score(id, 0, false).replay), kept);
	}
}

TEST(a_replay_that_waited_until_its_game_was_displaced_is_not_left_behind) {
	disk_faults.skip_flushes = disk_faults.nearly_full = true;
	for (uint64_t id = 1; id <= SCORES_BEST + SCORES_RECENT_BOTS + 1; id++) {
		play(&one, id, 1, true);
	}
	disk_faults.nearly_full = false;
	store_fixture_settle(&one);
	assert_true(exists("replays/10") && !exists("replays/11") && exists("replays/12"));
}

TEST(over_the_budget_the_best_replays_go_last) {
	play(&one, 1, 500, false);
	play(&one, 2, 900, true);
	play(&one, 3, 700, false);
	struct disk disk = {place.folder};
	history_file_limit_replays(&disk, one.board, 2 * strlen("a replay"));
	assert_true(exists("replays/1") && !exists("replays/2") && exists("replays/3"));
	history_file_limit_replays(&disk, one.board, strlen("a replay"));
	assert_true(!exists("replays/1") && exists("replays/3"));
	assert_contains(disk.news[0], "made way");
}

TEST(a_save_that_failed_is_tried_again) {
	disk_faults.full = true;
	change(&one, STORAGE_WRITE, "notes", "1");
	play(&one, 1, 100, false);
	assert_contains(one.message, "No space left on device; free some space");
	disk_faults.full = false;
	while (strstr(one.message, "works again") == NULL) {
		loop_dispatch(&one.loop);
	}
	restart(&two);
	assert_int_equal(two.board->count, 1);
	assert_true(exists("notes") && exists("replays/1"));
}

TEST(and_once_more_on_the_way_out) {
	disk_faults.full = true;
	play(&one, 1, 100, false);
	disk_faults.full = false;
	restart(&one);
	assert_int_equal(one.board->count, 1);
	assert_true(exists("replays/1"));
}

TEST(a_recording_leaves_the_last_space_to_the_score) {
	disk_faults.nearly_full = true;
	play(&one, 1, 100, false);
	assert_false(exists("replays/1") || exists(".recording-0"));
	restart(&two);
	assert_int_equal(two.board->count, 1);
}

TEST(a_recording_gives_its_space_up_to_a_score_and_is_saved_later) {
	record(&one, "the start", STORAGE_RECORD_FLUSH, "");
	store_fixture_settle(&one);
	disk_faults.full = true;
	struct score score = store_fixture_score(1, 100, false);
	store_fixture_add(&one, &score);
	change(&one, STORAGE_RECORD_ADD, "", " and end");
	change(&one, STORAGE_RECORD_END, score.replay, "");
	store_fixture_settle(&one);
	assert_false(exists(".recording-0"));
	disk_faults.full = false;
	assert_string_equal(store_fixture_load(&one, score.replay), "the start and end");
}

TEST(the_first_releases_scores_are_migrated_once_and_left_as_they_are) {
	char old[1024] = "";
	int fd = file_open("tests/console/released/1/scores", sizeof(old) - 1);
	assert_true(file_read(&fd, old, sizeof(old) - 1) > 0);
	close(fd);
	process_write(&place, "scores", old);
	restart(&one);
	assert_int_equal(one.board->count, 6);
	restart(&one);
	size_t size = strlen(process_read(&place, "history"));
	change(&one, STORAGE_REMOVE, "history.index", "");
	restart(&one);
	restart(&one);
	assert_int_equal(strlen(process_read(&place, "history")), size);
	assert_string_equal(process_read(&place, "scores"), old);
	change(&one, STORAGE_REMOVE, "scores", "");
	restart(&one);
	assert_int_equal(one.board->count, 6);
}

TEST(an_index_that_is_damaged_or_of_another_history_is_made_again) {
	play(&one, 1, 100, false);
	char index[1024];
	TEXT_SET(index, "%s", process_read(&place, "history.index"));
	change(&one, STORAGE_REMOVE, "history", "");
	store_fixture_settle(&one);
	play(&one, 2, 200, false);
	process_write(&place, "history.index", index);
	restart(&one);
	assert_int_equal(one.board->count, 1);
	assert_int_equal(one.board->entries[0].points, 200);
	store_fixture_settle(&one);

	TEXT_SET(index, "%s", process_read(&place, "history.index"));
	strstr(index, "score=200")[6] = '9';
	process_write(&place, "history.index", index);
	restart(&one);
	assert_int_equal(one.board->entries[0].points, 200);
}

static void count_entry(void *context, const char *entry) {
	int *counts = context;
	counts[strstr(entry, "seat=bot") != NULL ? 0 : strstr(entry, "seat=") != NULL ? 1 : 2]++;
}

/* Long entries, with a field from a later release, fill it quickly. */
static void fill_history(uint64_t id, int64_t size, bool bot) {
	char path[PATH_MAX];
	FILE *file = fopen(disk_path(&(struct disk){place.folder}, "history", path), "ae");
	while (ftell(file) < size) {
		char entry[HISTORY_ENTRY_SIZE];
		struct text text = TEXT_IN(entry);
		history_begin(&text, "game");
		text_add(&text, " id=%016" PRIx64 " seat=%s later=%03900d", id++,
			 bot ? "bot" : "person", 0);
		history_end(&text);
		fputs(entry, file);
	}
	fclose(file);
}

TEST(a_full_history_drops_computers_games_first_and_never_a_record) {
	play(&one, 1, 100, false);
	fill_history(1000000, HISTORY_SIZE_MAX - (int64_t)2 * 1024 * 1024, false);
	fill_history(2000000, HISTORY_SIZE_MAX, true);
	int before[3] = {0};
	int after[3] = {0};
	store_read_history(place.folder, count_entry, before);
	play(&one, 2, 50, false);
	assert_contains(one.message, "The history reached 32 MiB");
	store_read_history(place.folder, count_entry, after);
	assert_int_equal(after[0], SCORES_RECENT_BOTS);
	assert_in_range(before[1] - after[1], 500, 560);
	assert_int_equal(after[2], before[2]);
	change(&one, STORAGE_REMOVE, "history.index", "");
	restart(&one);
	assert_int_equal(one.board->count, 0);
	store_fixture_settle(&one);
	assert_non_null(leaderboard_find(one.board, 1));
}

TEST(what_root_saves_belongs_to_the_folders_owner) {
	if (chown(place.folder, 65534, 65534) < 0) {
		skip();
	}
	change(&one, STORAGE_WRITE, "pads", "");
	play(&one, 1, 100, false);
	record(&one, "suspended", STORAGE_RECORD_SUSPEND, "");
	store_fixture_settle(&one);
	const char *const names[] = {"pads",    "history",   "history.index",
				     "replays", "replays/1", ".recording-0"};
	for (size_t i = 0; i < ARRAY_LENGTH(names); i++) {
		char path[PATH_MAX];
		struct stat status = {0};
		stat(disk_path(&(struct disk){place.folder}, names[i], path), &status);
		assert_int_equal(status.st_uid, 65534);
	}
}

TEST(a_folder_that_cannot_be_written_is_reported_through_the_loop) {
	char folder[PATH_MAX];
	TEXT_SET(folder, "%s/baudcade.conf/state", place.folder);
	store_fixture_finish(&one);
	store_fixture_init(&one, folder);
	play(&one, 1, 100, false);
	assert_contains(one.message, "Cannot save in ");
	assert_contains(one.message, "Not a directory; make it writable");
	restart(&one);
}

#define STORE_TEST(name) cmocka_unit_test_setup_teardown(name, begin, end)

int main(void) {
	const struct CMUnitTest tests[] = {
		STORE_TEST(a_file_that_is_loaded_has_all_earlier_changes),
		STORE_TEST(a_folder_is_listed_and_read_from_memory),
		STORE_TEST(a_recording_is_kept_only_under_a_name),
		STORE_TEST(a_recording_is_unfinished_only_once_its_console_has_let_go),
		STORE_TEST(two_consoles_keep_each_others_games_and_choices),
		STORE_TEST(a_replay_goes_with_its_game_and_never_for_a_computers),
		STORE_TEST(a_replay_that_waited_until_its_game_was_displaced_is_not_left_behind),
		STORE_TEST(over_the_budget_the_best_replays_go_last),
		STORE_TEST(a_save_that_failed_is_tried_again),
		STORE_TEST(and_once_more_on_the_way_out),
		STORE_TEST(a_recording_leaves_the_last_space_to_the_score),
		STORE_TEST(a_recording_gives_its_space_up_to_a_score_and_is_saved_later),
		STORE_TEST(the_first_releases_scores_are_migrated_once_and_left_as_they_are),
		STORE_TEST(an_index_that_is_damaged_or_of_another_history_is_made_again),
		STORE_TEST(a_full_history_drops_computers_games_first_and_never_a_record),
		STORE_TEST(what_root_saves_belongs_to_the_folders_owner),
		STORE_TEST(a_folder_that_cannot_be_written_is_reported_through_the_loop),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
