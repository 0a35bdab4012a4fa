/* The storage on disk, through its thread. */
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "baudcade/base/text.h"
#include "baudcade/platform/store.h"
#include "support/process.h"
#include "support/test.h"

static struct process place;
static struct loop loop;
static char folder[2 * PROCESS_PATH_SIZE];
static char message[512];
static struct store *store;
static struct storage storage;

static void on_message(void *context, const char *text) {
	(void)context;
	TEXT_SET(message, "%s", text);
}

static void begin(const char *name) {
	process_init(&place);
	TEXT_SET(folder, "%s/%s", place.folder, name);
	assert_true(loop_init(&loop));
	store = store_create(&(struct store_options){folder, -1, &loop, .notify = on_message});
	storage = store_storage(store);
}

static void end(void) {
	store_destroy(store);
	loop_finish(&loop);
	process_finish(&place);
}

static void change(enum storage_change kind, const char *name, const char *text) {
	storage.change(storage.context, kind, name, text, strlen(text));
}

static const char *contents(const char *name) {
	static char text[64];
	assert_int_equal(storage.open(storage.context, name), STORAGE_OPEN);
	int32_t size = storage.read(storage.context, text, sizeof(text) - 1);
	text[MAX(size, 0)] = '\0';
	return text;
}

TEST(a_file_that_is_opened_has_all_earlier_changes) {
	begin("not/yet/made");
	assert_int_equal(storage.open(storage.context, "scores"), STORAGE_ABSENT);
	for (int i = 0; i <= 200; i++) {
		char number[8];
		TEXT_SET(number, "%d", i);
		change(STORAGE_WRITE, "scores", number);
	}
	assert_string_equal(contents("scores"), "200");
	change(STORAGE_WRITE, "pads", "");
	change(STORAGE_REMOVE, "pads", "");
	assert_int_equal(storage.open(storage.context, "pads"), STORAGE_ABSENT);
	assert_string_equal(process_read(&place, "not/yet/made/scores"), "200");
	change(STORAGE_REMOVE, "scores", "");
	assert_int_equal(storage.open(storage.context, "scores"), STORAGE_ABSENT);
	end();
}

TEST(a_stalled_disk_does_not_hold_up_reading_what_is_still_to_be_written) {
	begin(".");
	/* The thread's draft is a named pipe, which it cannot open until there is a reader. */
	char draft[sizeof(folder) + 16];
	TEXT_SET(draft, "%s/.saving-0", folder);
	assert_int_equal(mkfifo(draft, 0600), 0);
	change(STORAGE_WRITE, "scores", "first");
	change(STORAGE_WRITE, "scores", "second");
	change(STORAGE_WRITE, "choices", "other");
	alarm(PROCESS_PATIENCE_MS / 1000);
	assert_string_equal(contents("scores"), "second");
	alarm(0);
	int reader = open(draft, O_RDONLY | O_NONBLOCK);
	end();
	close(reader);
}

TEST(a_recording_is_kept_only_under_a_name) {
	begin("state");
	const char *const names[] = {"replays/b", "", "replays/a"};
	for (size_t i = 0; i < ARRAY_LENGTH(names); i++) {
		change(STORAGE_RECORD_BEGIN, "", "");
		change(STORAGE_RECORD_ADD, "", "game ");
		change(STORAGE_RECORD_ADD, "", names[i]);
		change(STORAGE_RECORD_END, names[i], "");
	}
	assert_string_equal(contents("replays/a"), "game replays/a");
	process_write(&place, "state/replays/.hidden", "");
	process_write(&place, "state/replays/a~", "");
	char listed[4][STORAGE_NAME_SIZE];
	assert_int_equal(storage.list(storage.context, "replays", listed, 4), 2);
	assert_string_equal(listed[0], "replays/a");
	end();
}

TEST(a_folder_that_cannot_be_written_is_reported_through_the_loop) {
	begin("baudcade.conf/state");
	change(STORAGE_WRITE, "scores", "1");
	loop_dispatch(&loop);
	assert_contains(message, "Cannot save in ");
	assert_contains(message, "Not a directory; make it writable");
	end();
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_file_that_is_opened_has_all_earlier_changes),
		cmocka_unit_test(
			a_stalled_disk_does_not_hold_up_reading_what_is_still_to_be_written),
		cmocka_unit_test(a_recording_is_kept_only_under_a_name),
		cmocka_unit_test(a_folder_that_cannot_be_written_is_reported_through_the_loop),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
