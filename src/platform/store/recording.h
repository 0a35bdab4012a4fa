/*
 * A replay that is being recorded, in a hidden file of the state directory. Its console holds a
 * lock on it, which the kernel drops when that console dies: so a recording that can be locked is
 * one that was left unfinished. Each call may block, and those that can fail return an errno.
 */
#ifndef PLATFORM_STORE_RECORDING_H
#define PLATFORM_STORE_RECORDING_H

#include "disk.h"

struct recording {
	int fd; /* -1 while there is no file */
	bool name_flushed;
	char name[32];
};

#define RECORDING_NONE ((struct recording){.fd = -1})

/* Makes the file at first use. On failure nothing was added, and the call can be made again. */
int recording_add(const struct disk *disk, struct recording *recording, const void *bytes,
		  size_t size);
int recording_flush(const struct disk *disk, struct recording *recording);

/* Each of these lets go of the file: under a name, by deleting it, or for recording_claim(). */
int recording_keep(const struct disk *disk, struct recording *recording, const char *name);
void recording_drop(const struct disk *disk, struct recording *recording);
void recording_release(struct recording *recording);

/* Takes the newest that no console holds, or the oldest. Returns false if there is none. */
bool recording_claim(const struct disk *disk, bool oldest, struct recording *recording);

/* How many there are to claim. */
int recording_count(const struct disk *disk);

#endif
