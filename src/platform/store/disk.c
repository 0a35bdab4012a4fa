#include "disk.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "baudcade/base/text.h"

#define FOLDER_MODE 0755
#define FILE_MODE 0644
#define FOLDER_FLAGS (O_RDONLY | O_DIRECTORY | O_CLOEXEC)
#define SLOTS_MAX 64

static int error_of(long result) {
	return result < 0 ? errno : 0;
}

static void close_once(int *fd) {
	if (*fd >= 0) {
		close(*fd);
		*fd = -1;
	}
}

void disk_init(struct disk *disk, const char *folder) {
	*disk = (struct disk){folder, .folder_fd = -1, .lock_fd = -1, .recording.fd = -1};
}

/* Makes every folder up to the path's last slash. */
static int make_folders(int base_fd, const char *path) {
	int error = 0;
	for (const char *end = strchr(path + 1, '/'); end != NULL; end = strchr(end + 1, '/')) {
		char folder[PATH_MAX];
		TEXT_SET(folder, "%.*s", (int)(end - path), path);
		if (mkdirat(base_fd, folder, FOLDER_MODE) < 0 && errno != EEXIST && error == 0) {
			error = errno;
		}
	}
	return error;
}

static int lock_slot(struct disk *disk) {
	disk->lock_fd = openat(disk->folder_fd, ".lock", O_RDWR | O_CREAT | O_CLOEXEC, FILE_MODE);
	if (disk->lock_fd < 0) {
		return errno;
	}
	for (disk->slot = 0; disk->slot < SLOTS_MAX; disk->slot++) {
		struct flock lock = {.l_type = F_WRLCK, .l_start = disk->slot, .l_len = 1};
		if (fcntl(disk->lock_fd, F_SETLK, &lock) == 0) {
			return 0;
		}
	}
	return errno;
}

static int open_folder(struct disk *disk) {
	if (disk->folder_fd >= 0) {
		return 0;
	}
	char path[PATH_MAX];
	TEXT_SET(path, "%s/", disk->folder);
	int error = make_folders(AT_FDCWD, path);
	disk->folder_fd = open(disk->folder, FOLDER_FLAGS);
	if (disk->folder_fd < 0) {
		return error != 0 ? error : errno;
	}
	error = lock_slot(disk);
	if (error != 0) {
		close_once(&disk->lock_fd);
		close_once(&disk->folder_fd);
	}
	return error;
}

static void draft_begin(struct disk *disk, struct disk_draft *draft, const char *purpose) {
	*draft = (struct disk_draft){.fd = -1, .error = disk->frozen};
	if (draft->error == 0) {
		draft->error = open_folder(disk);
	}
	if (draft->error == 0) {
		TEXT_SET(draft->name, ".%s-%d", purpose, disk->slot);
		draft->fd =
			openat(disk->folder_fd, draft->name,
			       O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, FILE_MODE);
		draft->error = error_of(draft->fd);
	}
}

static void draft_add(struct disk_draft *draft, const char *bytes, size_t size) {
	while (draft->error == 0 && size > 0) {
		ssize_t written = write(draft->fd, bytes, size);
		draft->error = error_of(written);
		bytes += MAX(written, 0);
		size -= (size_t)MAX(written, 0);
	}
}

static void draft_drop(struct disk *disk, struct disk_draft *draft) {
	if (draft->fd >= 0) {
		close_once(&draft->fd);
		unlinkat(disk->folder_fd, draft->name, 0);
	}
}

/* A rename lasts only once the folder that holds the new name has been flushed. */
static int flush_folder_of(const struct disk *disk, const char *name) {
	char folder[STORAGE_NAME_SIZE + 1];
	const char *slash = strrchr(name, '/');
	TEXT_SET(folder, "./%.*s", slash != NULL ? (int)(slash - name) : 0, name);
	int fd = openat(disk->folder_fd, folder, FOLDER_FLAGS);
	int error = fd < 0 ? errno : error_of(fsync(fd));
	close_once(&fd);
	return error;
}

static int draft_commit(struct disk *disk, struct disk_draft *draft, const char *name) {
	int error = draft->error != 0 ? draft->error : error_of(fsync(draft->fd));
	if (error == 0) {
		error = make_folders(disk->folder_fd, name);
	}
	if (error == 0) {
		error = error_of(renameat(disk->folder_fd, draft->name, disk->folder_fd, name));
	}
	if (error != 0) {
		draft_drop(disk, draft);
		return error;
	}
	close_once(&draft->fd);
	return flush_folder_of(disk, name);
}

void disk_finish(struct disk *disk) {
	draft_drop(disk, &disk->recording);
	close_once(&disk->lock_fd);
	close_once(&disk->folder_fd);
}

int disk_write(struct disk *disk, const char *name, const void *bytes, size_t size) {
	struct disk_draft draft;
	draft_begin(disk, &draft, "saving");
	draft_add(&draft, bytes, size);
	return draft_commit(disk, &draft, name);
}

int disk_remove(struct disk *disk, const char *name) {
	int error = open_folder(disk);
	if (error == 0 && unlinkat(disk->folder_fd, name, 0) < 0 && errno != ENOENT) {
		error = errno;
	}
	return error;
}

int disk_set_aside(struct disk *disk, const char *name, char aside[DISK_ASIDE_SIZE]) {
	int error = open_folder(disk);
	if (error == 0) {
		struct stat taken;
		int number = 0;
		do {
			text_set(aside, DISK_ASIDE_SIZE, "%s.aside-%d", name, ++number);
		} while (fstatat(disk->folder_fd, aside, &taken, AT_SYMLINK_NOFOLLOW) == 0);
		error = error_of(renameat(disk->folder_fd, name, disk->folder_fd, aside));
	}
	disk->frozen = error != 0 && error != ENOENT ? error : disk->frozen;
	return error;
}

void disk_record_begin(struct disk *disk) {
	draft_drop(disk, &disk->recording);
	draft_begin(disk, &disk->recording, "recording");
}

void disk_record_add(struct disk *disk, const void *bytes, size_t size) {
	draft_add(&disk->recording, bytes, size);
}

int disk_record_end(struct disk *disk, const char *name) {
	if (name[0] != '\0') {
		return draft_commit(disk, &disk->recording, name);
	}
	draft_drop(disk, &disk->recording);
	return 0;
}
