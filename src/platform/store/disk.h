/*
 * Changes to the state directory that a power cut cannot leave half made: bytes go to a draft,
 * which is flushed and then renamed over the file. Each may block, and returns 0 or an errno.
 */
#ifndef PLATFORM_STORE_DISK_H
#define PLATFORM_STORE_DISK_H

#include "baudcade/console/storage.h"

#define DISK_ASIDE_SIZE (STORAGE_NAME_SIZE + 24)

struct disk_draft {
	int fd;
	int error; /* the first since it was begun */
	char name[32];
};

struct disk {
	const char *folder;
	int folder_fd;
	/* Consoles that share a folder each lock a slot, which tells their drafts apart. */
	int lock_fd;
	int slot;
	/* The errno of failing to set a bad file aside. No write may then be made over it. */
	int frozen;
	struct disk_draft recording;
};

void disk_init(struct disk *disk, const char *folder);
void disk_finish(struct disk *disk);

int disk_write(struct disk *disk, const char *name, const void *bytes, size_t size);
int disk_remove(struct disk *disk, const char *name);
int disk_set_aside(struct disk *disk, const char *name, char aside[DISK_ASIDE_SIZE]);

/* A failure of the first two is returned by the last. An empty name drops the recording. */
void disk_record_begin(struct disk *disk);
void disk_record_add(struct disk *disk, const void *bytes, size_t size);
int disk_record_end(struct disk *disk, const char *name);

#endif
