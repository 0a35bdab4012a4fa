/*
 * The state directory's files, by their names in it. Each call may block, and returns 0 or an
 * errno. Nothing here needs links, owners or modes, so the directory may be on FAT.
 */
#ifndef PLATFORM_STORE_DISK_H
#define PLATFORM_STORE_DISK_H

#include <limits.h>

#include "baudcade/platform/output.h"
#include "baudcade/saves/storage.h"

#define DISK_NEWS_MAX 4
#define DISK_NEWS_SIZE 512

struct disk {
	const char *folder;
	/* What the player should be told. Whoever runs the calls passes it on and clears it. */
	int news_count;
	char news[DISK_NEWS_MAX][DISK_NEWS_SIZE];
};

/* A whole file in memory, with a terminator after it. The bytes are for free(). */
struct disk_contents {
	char *bytes;
	size_t size;
};

void disk_tell(struct disk *disk, const char *format, ...) PRINTF_LIKE(2);

/* Returns `path`. */
char *disk_path(const struct disk *disk, const char *name, char path[PATH_MAX]);

/* These two return a descriptor, or -1 with errno set. A new file goes to its folder's owner. */
int disk_open(const struct disk *disk, const char *name);
int disk_create(const struct disk *disk, const char *name, int flags);

/* Each reads one byte more than `most` if there is one, which shows that the file is too large. */
int disk_read_fd(int fd, int64_t most, struct disk_contents *contents);
int disk_read(const struct disk *disk, const char *name, int64_t most,
	      struct disk_contents *contents);

/* Appends all of the bytes or none. */
int disk_append(int fd, const void *bytes, size_t size);

/* ENOSPC unless so many bytes would leave room for scores. All that matters less asks first. */
int disk_check_room(const struct disk *disk, size_t size);

/* Makes every folder on the way to the name. */
int disk_make_folders(const struct disk *disk, const char *name);

/*
 * Makes the directory, and waits until no other console is changing it. Returns a descriptor whose
 * closing ends our turn, or -1 with errno set. The calls below are for that turn.
 */
int disk_lock(const struct disk *disk);

/* Starts a file's replacement. `path` is for the output to borrow. */
void disk_begin(const struct disk *disk, const char *name, char path[PATH_MAX],
		struct output *output);
int disk_write(const struct disk *disk, const char *name, const void *bytes, size_t size);
int disk_remove(const struct disk *disk, const char *name);

/* Renames the file to NAME.aside-1, or the next free number, and tells why. */
int disk_set_aside(struct disk *disk, const char *name, const char *why);

#endif
