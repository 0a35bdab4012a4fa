#include "disk.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "baudcade/platform/file.h"

#define FOLDER_MODE 0777
#define FILE_MODE 0666
#define FOLDER_FLAGS (O_RDONLY | O_DIRECTORY | O_CLOEXEC)
#define DRAFT_NAME ".saving"
#define FIRST_READ_SIZE ((size_t)4096)

/* 32 KiB on ext4, which is over a hundred games. Larger blocks need as many for their overheads. */
#define RESERVED_BLOCKS 8

void disk_tell(struct disk *disk, const char *format, ...) {
	if (disk->news_count < DISK_NEWS_MAX) {
		struct text text = text_in(disk->news[disk->news_count++], DISK_NEWS_SIZE);
		va_list arguments;
		va_start(arguments, format);
		text_add_list(&text, format, arguments);
		va_end(arguments);
	}
}

char *disk_path(const struct disk *disk, const char *name, char path[PATH_MAX]) {
	text_set(path, PATH_MAX, "%s/%s", disk->folder, name);
	return path;
}

int disk_open(const struct disk *disk, const char *name) {
	char path[PATH_MAX];
	/* A named pipe in the folder must not hang the console. */
	return open(disk_path(disk, name, path), O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
}

int disk_create(const struct disk *disk, const char *name, int flags) {
	char path[PATH_MAX];
	int fd = open(disk_path(disk, name, path), flags | O_CREAT | O_EXCL | O_CLOEXEC, FILE_MODE);
	if (fd >= 0) {
		output_give_away(fd, path);
	}
	return fd;
}

int disk_read_fd(int fd, int64_t most, struct disk_contents *contents) {
	*contents = (struct disk_contents){0};
	for (;;) {
		size_t step =
			MIN(contents->size + FIRST_READ_SIZE, (size_t)most + 1 - contents->size);
		char *grown = realloc(contents->bytes, contents->size + step + 1);
		int32_t size = grown != NULL ? file_read(&fd, grown + contents->size, step) : -1;
		contents->bytes = grown != NULL ? grown : contents->bytes;
		if (size < 0) {
			int error = errno;
			free(contents->bytes);
			*contents = (struct disk_contents){0};
			return error != 0 ? error : EIO;
		}
		contents->size += (size_t)size;
		contents->bytes[contents->size] = '\0';
		if (size == 0 || (size_t)size < step) {
			return 0;
		}
	}
}

int disk_read(const struct disk *disk, const char *name, int64_t most,
	      struct disk_contents *contents) {
	*contents = (struct disk_contents){0};
	int fd = disk_open(disk, name);
	if (fd < 0) {
		return errno == ENOTDIR ? ENOENT : errno;
	}
	int error = disk_read_fd(fd, most, contents);
	close(fd);
	return error;
}

int disk_append(int fd, const void *bytes, size_t size) {
	off_t start = lseek(fd, 0, SEEK_END);
	for (size_t done = 0; done < size;) {
		ssize_t written = write(fd, (const char *)bytes + done, size - done);
		if (written < 0) {
			int error = errno;
			return ftruncate(fd, start) == 0 ? error : errno;
		}
		done += (size_t)written;
	}
	return 0;
}

int disk_check_room(const struct disk *disk, size_t size) {
	struct statvfs space;
	/* A file system of no set size, such as ramfs, gives no count. */
	if (statvfs(disk->folder, &space) < 0 || space.f_blocks == 0) {
		return 0;
	}
	return space.f_bavail > size / space.f_frsize + RESERVED_BLOCKS ? 0 : ENOSPC;
}

static int make_folder(const char *path) {
	if (mkdir(path, FOLDER_MODE) < 0) {
		return errno == EEXIST ? 0 : errno;
	}
	int fd = open(path, FOLDER_FLAGS | O_NOFOLLOW);
	if (fd >= 0) {
		output_give_away(fd, path);
		close(fd);
	}
	return output_flush_folder_of(path);
}

int disk_make_folders(const struct disk *disk, const char *name) {
	char path[PATH_MAX];
	disk_path(disk, name, path);
	int error = 0;
	for (char *end = strchr(path + 1, '/'); end != NULL && error == 0;
	     end = strchr(end + 1, '/')) {
		*end = '\0';
		error = make_folder(path);
		*end = '/';
	}
	return error;
}

/* The lock is on the directory itself. A lock file would belong to whoever made it. */
int disk_lock(const struct disk *disk) {
	int fd = open(disk->folder, FOLDER_FLAGS);
	if (fd < 0 && errno == ENOENT) {
		errno = disk_make_folders(disk, "");
		fd = errno == 0 ? open(disk->folder, FOLDER_FLAGS) : -1;
	}
	if (fd >= 0 && flock(fd, LOCK_EX) < 0) {
		close(fd);
		return -1;
	}
	return fd;
}

void disk_begin(const struct disk *disk, const char *name, char path[PATH_MAX],
		struct output *output) {
	char draft[PATH_MAX];
	output_init_own(output, disk_path(disk, name, path), disk_path(disk, DRAFT_NAME, draft));
}

int disk_write(const struct disk *disk, const char *name, const void *bytes, size_t size) {
	int error = disk_make_folders(disk, name);
	if (error != 0) {
		return error;
	}
	char path[PATH_MAX];
	struct output output;
	disk_begin(disk, name, path, &output);
	output_write(&output, bytes, size);
	return output_commit(&output);
}

int disk_remove(const struct disk *disk, const char *name) {
	char path[PATH_MAX];
	return unlink(disk_path(disk, name, path)) < 0 && errno != ENOENT ? errno : 0;
}

int disk_set_aside(struct disk *disk, const char *name, const char *why) {
	char path[PATH_MAX];
	char aside[PATH_MAX];
	disk_path(disk, name, path);
	struct stat taken;
	int number = 0;
	do {
		TEXT_SET(aside, "%s.aside-%d", path, ++number);
	} while (lstat(aside, &taken) == 0);
	if (rename(path, aside) < 0) {
		return errno == ENOENT ? 0 : errno;
	}
	disk_tell(disk, "The file \"%s\" %s. It was set aside as %s.", name, why, aside);
	return 0;
}
