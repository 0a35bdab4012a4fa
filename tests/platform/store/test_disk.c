/* A save that is killed at any of its steps leaves the old file or the new one. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../../../src/platform/store/disk.h"
#include "baudcade/base/text.h"
#include "support/process.h"
#include "support/test.h"

/* The system calls below stand in for the library's, to count steps, note them and fail. */
static bool watching;
static int steps_left;
static int write_error;
static char calls[64];

static void step(char call) {
	if (watching && steps_left-- == 0) {
		raise(SIGKILL);
	}
	if (watching && strlen(calls) + 1 < sizeof(calls)) {
		calls[strlen(calls)] = call;
	}
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
ssize_t write(int fd, const void *bytes, size_t size) {
	step('w');
	if (watching && write_error != 0) {
		errno = write_error;
		return -1;
	}
	return syscall(SYS_write, fd, bytes, watching ? MIN(size, 4) : size);
}

int fsync(int fd) {
	step('f');
	return (int)syscall(SYS_fsync, fd);
}

int renameat(int from_fd, const char *from, int to_fd, const char *to) {
	step('r');
	return renameat2(from_fd, from, to_fd, to, 0);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

static struct process place;

static int save(const char *name, const char *contents, int steps) {
	struct disk disk;
	disk_init(&disk, place.folder);
	memset(calls, 0, sizeof(calls));
	steps_left = steps;
	watching = true;
	int error = disk_write(&disk, name, contents, strlen(contents));
	watching = false;
	disk_finish(&disk);
	return error;
}

TEST(the_bytes_are_flushed_before_the_rename_and_the_folder_after) {
	process_init(&place);
	assert_int_equal(save("replays/one", "0123456789", -1), 0);
	assert_string_equal(calls, "wwwfrf");
	assert_string_equal(process_read(&place, "replays/one"), "0123456789");
	process_finish(&place);
}

TEST(a_save_killed_at_each_step_leaves_the_old_file_or_the_new) {
	process_init(&place);
	for (int steps = 0; steps < 6; steps++) {
		assert_int_equal(save("scores", "the old scores", -1), 0);
		pid_t child = fork();
		if (child == 0) {
			_exit(save("scores", "0123456789", steps));
		}
		int status = 0;
		waitpid(child, &status, 0);
		assert_true(WIFSIGNALED(status));
		assert_string_equal(process_read(&place, "scores"),
				    steps < 5 ? "the old scores" : "0123456789");
	}
	process_finish(&place);
}

TEST(a_full_disk_keeps_the_old_file) {
	process_init(&place);
	process_write(&place, "scores", "old");
	write_error = ENOSPC;
	assert_int_equal(save("scores", "new", -1), ENOSPC);
	write_error = 0;
	assert_string_equal(process_read(&place, "scores"), "old");
	process_finish(&place);
}

TEST(nothing_that_was_set_aside_is_overwritten) {
	process_init(&place);
	struct disk disk;
	disk_init(&disk, place.folder);
	char aside[DISK_ASIDE_SIZE];
	process_write(&place, "scores", "first");
	assert_int_equal(disk_set_aside(&disk, "scores", aside), 0);
	process_write(&place, "scores", "second");
	assert_int_equal(disk_set_aside(&disk, "scores", aside), 0);
	disk_finish(&disk);
	assert_string_equal(process_read(&place, "scores.aside-1"), "first");
	assert_string_equal(process_read(&place, aside), "second");
	process_finish(&place);
}

TEST(a_file_that_could_not_be_set_aside_is_not_overwritten_later) {
	process_init(&place);
	char lock[PROCESS_PATH_SIZE + 8];
	TEXT_SET(lock, "%s/.lock", place.folder);
	process_write(&place, "scores", "newer");
	struct disk disk;
	disk_init(&disk, place.folder);
	char aside[DISK_ASIDE_SIZE];
	assert_int_equal(mkdir(lock, 0700), 0);
	assert_int_equal(disk_set_aside(&disk, "scores", aside), EISDIR);
	assert_int_equal(rmdir(lock), 0);
	assert_int_equal(disk_write(&disk, "scores", "ours", 4), EISDIR);
	disk_finish(&disk);
	assert_string_equal(process_read(&place, "scores"), "newer");
	process_finish(&place);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_bytes_are_flushed_before_the_rename_and_the_folder_after),
		cmocka_unit_test(a_save_killed_at_each_step_leaves_the_old_file_or_the_new),
		cmocka_unit_test(a_full_disk_keeps_the_old_file),
		cmocka_unit_test(nothing_that_was_set_aside_is_overwritten),
		cmocka_unit_test(a_file_that_could_not_be_set_aside_is_not_overwritten_later),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
