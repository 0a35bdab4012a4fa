/* MiSTer's sound device. A plain file stands in for it, since that never waits for room either. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "../../../src/platform/audio/mister.h"
#include "baudcade/platform/loop.h"
#include "support/process.h"
#include "support/test.h"

#define PERIOD_BYTES (CARD_PERIOD_FRAMES * 4)

static struct process place; /* only for its folder */
static struct card card;

/* On this made-up MiSTer, the device is in the test's folder. */
static const char *on_mister(const char *path) {
	return strcmp(path, MISTER_DEVICE) == 0 ? "MrAudio" : path;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
int access(const char *path, int mode) {
	return faccessat(AT_FDCWD, on_mister(path), mode, 0);
}

int stat(const char *restrict path, struct stat *restrict status) {
	return fstatat(AT_FDCWD, on_mister(path), status, 0);
}

int open(const char *path, int flags, ...) {
	return openat(AT_FDCWD, on_mister(path), flags, 0600);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

static int set_up(void **unused) {
	(void)unused;
	process_init(&place);
	process_write(&place, "MrAudio", "");
	card = (struct card){0};
	return chdir(place.folder);
}

static int tear_down(void **unused) {
	(void)unused;
	card_close(&card);
	process_finish(&place);
	return 0;
}

static int play_period(void) {
	static const int16_t samples[CARD_PERIOD_SAMPLES] = {0x1234, -2, 0x0101, -3};
	int error = card_wait(&card);
	return error < 0 ? error : card_write(&card, samples);
}

TEST(auto_finds_it_and_writes_stereo_no_faster_than_it_is_played) {
	assert_int_equal(card_open(&card, "auto"), 0);
	assert_string_equal(card.name, "/dev/MrAudio");
	int64_t start = loop_now_ms();
	for (int i = 1; i <= 50; i++) {
		assert_int_equal(play_period(), 0);
		/* An underrun leaves it further behind the clock, never ahead. */
		assert_true(i * CARD_PERIOD_MS <= loop_now_ms() - start + card.buffer_ms + 1);
	}
	struct stat status;
	assert_int_equal(stat("MrAudio", &status), 0);
	assert_int_equal(status.st_size, 50 * PERIOD_BYTES);
	assert_memory_equal(process_read(&place, "MrAudio"), "\x34\x12\xfe\xff\x01\x01\xfd\xff", 8);
}

TEST(coming_late_is_an_underrun_and_the_buffer_grows) {
	assert_int_equal(card_open(&card, "/dev/MrAudio"), 0);
	assert_int_equal(card.buffer_ms, 20);
	assert_int_equal(play_period(), 0);
	usleep(2000 * CARD_PERIOD_MS);
	assert_int_equal(play_period(), 0);
	assert_int_equal(card.underruns, 1);
	assert_int_equal(card.buffer_ms, 30);
}

TEST(a_pipe_will_do_while_it_has_a_reader) {
	char path[2 * PROCESS_PATH_SIZE];
	snprintf(path, sizeof(path), "%s/pipe", place.folder);
	assert_int_equal(mkfifo(path, 0600), 0);
	assert_string_equal(card_cause(card_open(&card, path)), "no such sound device");
	int reader = open(path, O_RDONLY | O_NONBLOCK);
	assert_int_equal(card_open(&card, path), 0);
	int error = 0;
	while (error == 0) {
		error = play_period();
	}
	assert_string_equal(card_cause(error), "it has stopped taking samples");
	close(reader);
}

TEST(any_other_file_is_left_alone) {
	char path[2 * PROCESS_PATH_SIZE];
	snprintf(path, sizeof(path), "%s/notes", place.folder);
	assert_int_equal(card_open(&card, path), -ENOENT);
	process_write(&place, "notes", "mine");
	assert_contains(card_remedy(card_open(&card, path)), "--wav");
	assert_null(card.driver);
}

#define MISTER_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
	const struct CMUnitTest tests[] = {
		MISTER_TEST(auto_finds_it_and_writes_stereo_no_faster_than_it_is_played),
		MISTER_TEST(coming_late_is_an_underrun_and_the_buffer_grows),
		MISTER_TEST(a_pipe_will_do_while_it_has_a_reader),
		MISTER_TEST(any_other_file_is_left_alone),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
