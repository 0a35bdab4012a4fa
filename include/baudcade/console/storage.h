/*
 * The files of the state directory, as the console sees them. The shell implements this on disk and
 * the tests in memory. Changes are queued and made in order, so none of them blocks or fails here;
 * the shell reports a failure later, through console_notify().
 */
#ifndef BAUDCADE_CONSOLE_STORAGE_H
#define BAUDCADE_CONSOLE_STORAGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define STORAGE_NAME_SIZE 64

/* No recording grows past this, and no larger file is played. */
#define REPLAY_SIZE_MAX ((int64_t)64 * 1024 * 1024)

enum storage_change {
	STORAGE_WRITE,     /* replace `name` by the bytes, wholly or not at all */
	STORAGE_REMOVE,    /* delete `name` */
	STORAGE_SET_ASIDE, /* move `name` where nothing overwrites it; the bytes say why */

	STORAGE_RECORD_BEGIN, /* start a new recording, dropping one that was not ended */
	STORAGE_RECORD_ADD,   /* append the bytes to it */
	STORAGE_RECORD_END,   /* finish it, and keep it as `name` unless that is empty */
};

enum storage_opened {
	STORAGE_OPEN,
	STORAGE_ABSENT,
	STORAGE_UNREADABLE,
};

struct storage {
	void *context;
	/* Copies what it needs of the name and the bytes. */
	void (*change)(void *context, enum storage_change change, const char *name,
		       const void *bytes, size_t size);
	/* One file is open at a time: this closes the last. It sees all earlier changes. */
	enum storage_opened (*open)(void *context, const char *name);
	/* Returns the size, less only at the end of the file, or -1 if it cannot be read. */
	int32_t (*read)(void *context, void *bytes, size_t size);
	/* Lists a folder's files as names for open(), in order. Returns how many, up to `most`. */
	int (*list)(void *context, const char *folder, char (*names)[STORAGE_NAME_SIZE], int most);
};

#endif
