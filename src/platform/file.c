#include "baudcade/platform/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "baudcade/base/text.h"

int32_t file_read(void *fd, void *bytes, size_t size) {
	size_t done = 0;
	while (done < size) {
		ssize_t count = read(*(int *)fd, (char *)bytes + done, size - done);
		if (count < 0) {
			return -1;
		}
		if (count == 0) {
			break;
		}
		done += (size_t)count;
	}
	return (int32_t)done;
}

int file_open(const char *path, int64_t size_max) {
	int fd = open(path, O_RDONLY | O_NOCTTY | O_CLOEXEC);
	struct stat status;
	if (fd < 0 || fstat(fd, &status) < 0 ||
	    (!S_ISDIR(status.st_mode) && status.st_size <= size_max)) {
		return fd;
	}
	close(fd);
	errno = S_ISDIR(status.st_mode) ? EISDIR : EFBIG;
	return -1;
}

char *file_value(char value[FILE_VALUE_SIZE], const char *path_format, ...) {
	char path[PATH_MAX];
	struct text text = TEXT_IN(path);
	va_list arguments;
	va_start(arguments, path_format);
	text_add_list(&text, path_format, arguments);
	va_end(arguments);

	int32_t size = 0;
	int fd = file_open(path, INT64_MAX);
	if (fd >= 0) {
		size = file_read(&fd, value, FILE_VALUE_SIZE - 1);
		close(fd);
	}
	value[MAX(size, 0)] = '\0';
	value[strcspn(value, "\n")] = '\0';
	return value;
}

const char *file_name(const char *path) {
	const char *slash = strrchr(path, '/');
	return slash != NULL ? slash + 1 : path;
}

int file_number(const char *name, const char *prefix) {
	int64_t number = -1;
	size_t length = strlen(prefix);
	bool good = strncmp(name, prefix, length) == 0 &&
		    text_to_number(name + length, 0, INT32_MAX, &number);
	return good ? (int)number : -1;
}

char *file_folder(const char *path, char folder[PATH_MAX]) {
	text_set(folder, PATH_MAX, "%.*s.", (int)(file_name(path) - path), path);
	return folder;
}

bool file_is_same(const char *a, const char *b) {
	struct stat first;
	struct stat second;
	return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
	       first.st_ino == second.st_ino;
}

bool file_exists(const char *folder, const char *entry) {
	char path[PATH_MAX];
	TEXT_SET(path, "%s/%s", folder, entry);
	return access(path, F_OK) == 0;
}

glob_t file_find(const char *folder, const char *pattern) {
	char path[PATH_MAX];
	TEXT_SET(path, "%s%s", folder, pattern);
	glob_t found = {0};
	glob(path, 0, NULL, &found);
	return found;
}
