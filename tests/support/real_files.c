#include "support/real_files.h"

#include <unistd.h>

#include "baudcade/platform/file.h"
#include "support/test.h"

#define COPIED_SIZE_MAX 65536

void files_copy_in(struct files *files, const char *folder, const char *pattern) {
	glob_t found = file_find(folder, pattern);
	assert_int_not_equal(found.gl_pathc, 0);
	for (size_t i = 0; i < found.gl_pathc; i++) {
		static char bytes[COPIED_SIZE_MAX];
		int fd = file_open(found.gl_pathv[i], sizeof(bytes));
		int32_t size = file_read(&fd, bytes, sizeof(bytes));
		assert_true(size > 0);
		close(fd);
		files_write(files, found.gl_pathv[i] + strlen(folder), bytes, (size_t)size);
	}
	globfree(&found);
}
