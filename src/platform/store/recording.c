#include "recording.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "baudcade/platform/file.h"

/* The numbers that follow rise with each recording, which orders them on a board with no clock. */
#define PREFIX STORAGE_UNFINISHED "-"

/* The highest number below the limit, or -1. */
static int64_t find_below(const struct disk *disk, int64_t limit) {
	int64_t highest = -1;
	DIR *folder = opendir(disk->folder);
	if (folder == NULL) {
		return highest;
	}
	for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
		int64_t number = file_number(entry->d_name, PREFIX);
		highest = number < limit ? MAX(highest, number) : highest;
	}
	closedir(folder);
	return highest;
}

static int create(const struct disk *disk, struct recording *recording) {
	int error = disk_make_folders(disk, "");
	for (int64_t number = find_below(disk, INT32_MAX) + 1; error == 0 && recording->fd < 0;
	     number++) {
		TEXT_SET(recording->name, PREFIX "%lld", (long long)number);
		recording->fd = disk_create(disk, recording->name, O_RDWR);
		error = recording->fd < 0 && errno != EEXIST ? errno : 0;
	}
	/* No one claims an empty file, so this lock is in time. */
	if (error == 0 && flock(recording->fd, LOCK_EX) < 0) {
		error = errno;
		recording_drop(disk, recording);
	}
	return error;
}

int recording_add(const struct disk *disk, struct recording *recording, const void *bytes,
		  size_t size) {
	int error = disk_check_room(disk, size);
	if (error == 0 && recording->fd < 0) {
		error = create(disk, recording);
	}
	return error != 0 ? error : disk_append(recording->fd, bytes, size);
}

int recording_flush(const struct disk *disk, struct recording *recording) {
	if (recording->fd < 0) {
		return 0;
	}
	int error = fsync(recording->fd) < 0 ? errno : 0;
	if (error == 0 && !recording->name_flushed) {
		char path[PATH_MAX];
		error = output_flush_folder_of(disk_path(disk, recording->name, path));
		recording->name_flushed = error == 0;
	}
	return error;
}

int recording_keep(const struct disk *disk, struct recording *recording, const char *name) {
	if (recording->fd < 0) {
		return 0;
	}
	char from[PATH_MAX];
	char to[PATH_MAX];
	int error = fsync(recording->fd) < 0 ? errno : disk_make_folders(disk, name);
	if (error == 0) {
		disk_path(disk, recording->name, from);
		error = rename(from, disk_path(disk, name, to)) < 0 ? errno
								    : output_flush_folder_of(to);
	}
	/* Trying again cannot bring back a file that someone has deleted. */
	if (error == 0 || error == ENOENT) {
		recording_release(recording);
	}
	return error;
}

void recording_drop(const struct disk *disk, struct recording *recording) {
	if (recording->fd >= 0) {
		disk_remove(disk, recording->name);
	}
	recording_release(recording);
}

void recording_release(struct recording *recording) {
	if (recording->fd >= 0) {
		close(recording->fd);
	}
	*recording = RECORDING_NONE;
}

/* Its console may have renamed or deleted it, and let go, since we opened it. */
static bool take(const struct disk *disk, const struct recording *recording) {
	char path[PATH_MAX];
	struct stat opened;
	struct stat named;
	return fstat(recording->fd, &opened) == 0 && S_ISREG(opened.st_mode) &&
	       opened.st_size > 0 && flock(recording->fd, LOCK_EX | LOCK_NB) == 0 &&
	       stat(disk_path(disk, recording->name, path), &named) == 0 &&
	       named.st_ino == opened.st_ino;
}

/* Goes down from a number to the next that can be claimed, and returns that, or -1. */
static int64_t claim_below(const struct disk *disk, int64_t number, struct recording *recording) {
	while ((number = find_below(disk, number)) >= 0) {
		*recording = RECORDING_NONE;
		TEXT_SET(recording->name, PREFIX "%lld", (long long)number);
		recording->fd = disk_open(disk, recording->name);
		if (recording->fd >= 0 && take(disk, recording)) {
			break;
		}
		recording_release(recording);
	}
	return number;
}

bool recording_claim(const struct disk *disk, bool oldest, struct recording *recording) {
	int64_t number = claim_below(disk, INT64_MAX, recording);
	bool found = number >= 0;
	struct recording older;
	while (oldest && (number = claim_below(disk, number, &older)) >= 0) {
		recording_release(recording);
		*recording = older;
	}
	return found;
}

int recording_count(const struct disk *disk) {
	int count = 0;
	struct recording recording;
	for (int64_t number = INT64_MAX; (number = claim_below(disk, number, &recording)) >= 0;
	     count++) {
		recording_release(&recording);
	}
	return count;
}
