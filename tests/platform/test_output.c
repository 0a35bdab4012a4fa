/* A file is replaced wholly or not at all, and what is no file is written directly. */
#include <sys/wait.h>

#include "baudcade/base/text.h"
#include "baudcade/platform/file.h"
#include "baudcade/platform/output.h"
#include "support/disk_faults.h"
#include "support/process.h"
#include "support/test.h"

static struct process place;

static int begin(void **cmocka_state) {
	(void)cmocka_state;
	disk_faults_reset();
	process_init(&place);
	process_write(&place, "file", "old");
	return 0;
}

static int end(void **cmocka_state) {
	(void)cmocka_state;
	process_finish(&place);
	return 0;
}

static const char *path_of(const char *name) {
	static char path[PATH_MAX];
	TEXT_SET(path, "%s/%s", place.folder, name);
	return path;
}

static int save(const char *path) {
	struct output output;
	output_init(&output, path);
	output_write(&output, "new", 3);
	return output_commit(&output);
}

TEST(a_kill_at_each_step_leaves_the_old_file_or_the_new) {
	/* The steps are the file's flush, the rename and the folder's flush. */
	const char *const left[] = {"old", "old", "new"};
	for (int step = 0; step < (int)ARRAY_LENGTH(left); step++) {
		pid_t child = fork();
		if (child == 0) {
			disk_faults.steps_left = step + 1;
			_exit(save(path_of("file")));
		}
		int status = 0;
		waitpid(child, &status, 0);
		assert_true(WIFSIGNALED(status));
		assert_string_equal(process_read(&place, "file"), left[step]);
	}
}

TEST(a_full_disk_keeps_the_old_file_and_leaves_no_draft) {
	disk_faults.full = true;
	assert_int_equal(save(path_of("file")), ENOSPC);
	disk_faults.full = false;
	assert_string_equal(process_read(&place, "file"), "old");
	glob_t drafts = file_find(place.folder, "/.baudcade*");
	assert_int_equal(drafts.gl_pathc, 0);
	globfree(&drafts);
}

TEST(a_link_and_a_mode_are_kept) {
	assert_int_equal(symlink("file", path_of("link")), 0);
	assert_int_equal(symlink("absent", path_of("dangling")), 0);
	chmod(path_of("file"), 0600);
	assert_int_equal(save(path_of("link")), 0);
	assert_int_equal(save(path_of("dangling")), 0);
	assert_string_equal(process_read(&place, "file"), "new");
	assert_string_equal(process_read(&place, "absent"), "new");
	struct stat status = {0};
	stat(path_of("file"), &status);
	assert_int_equal(status.st_mode & 0777, 0600);
}

TEST(an_inherited_descriptor_is_written_where_it_stands) {
	int fd = open(path_of("file"), O_WRONLY | O_APPEND | O_CLOEXEC);
	char name[32];
	TEXT_SET(name, "/proc/self/fd/%d", fd);
	assert_int_equal(symlink(name, path_of("stdout")), 0);
	assert_int_equal(save(path_of("stdout")), 0);
	assert_string_equal(process_read(&place, "file"), "oldnew");
	close(fd);
	assert_int_equal(save(name), EBADF);
}

TEST(a_named_pipe_is_not_opened_until_it_is_written) {
	assert_int_equal(mkfifo(path_of("pipe"), 0600), 0);
	struct output output;
	assert_int_equal(output_init(&output, path_of("pipe")), 0);
	int reader = open(output.name, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	output_write(&output, "new", 3);
	assert_int_equal(output_commit(&output), 0);
	char bytes[8];
	assert_int_equal(read(reader, bytes, sizeof(bytes)), 3);
	close(reader);
}

TEST(what_cannot_be_written_is_refused_at_once) {
	struct output output;
	assert_int_equal(symlink("loop", path_of("loop")), 0);
	assert_int_equal(output_init(&output, path_of("loop")), ELOOP);
	assert_int_equal(output_init(&output, path_of("no/file")), ENOENT);
	assert_int_equal(output_init(&output, path_of("no/")), ENOENT);
	assert_int_equal(output_init(&output, path_of("file/file")), ENOTDIR);
	assert_int_equal(output_init(&output, place.folder), EISDIR);
}

#define OUTPUT_TEST(name) cmocka_unit_test_setup_teardown(name, begin, end)

int main(void) {
	const struct CMUnitTest tests[] = {
		OUTPUT_TEST(a_kill_at_each_step_leaves_the_old_file_or_the_new),
		OUTPUT_TEST(a_full_disk_keeps_the_old_file_and_leaves_no_draft),
		OUTPUT_TEST(a_link_and_a_mode_are_kept),
		OUTPUT_TEST(an_inherited_descriptor_is_written_where_it_stands),
		OUTPUT_TEST(a_named_pipe_is_not_opened_until_it_is_written),
		OUTPUT_TEST(what_cannot_be_written_is_refused_at_once),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
