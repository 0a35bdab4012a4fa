#include "baudcade/platform/file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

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
