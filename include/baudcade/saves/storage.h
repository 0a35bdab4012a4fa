/*
 * The files of the state directory, as the console sees them. The shell implements this on disk and
 * the tests in memory. Changes are queued, so none of them blocks or fails here; the shell reports
 * a failure through console_notify(), and tries again. Other consoles may share the directory.
 */
#ifndef BAUDCADE_SAVES_STORAGE_H
#define BAUDCADE_SAVES_STORAGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "baudcade/match/replay.h" /* for REPLAY_SIZE_MAX */

#define STORAGE_NAME_SIZE 128
#define STORAGE_DATE_SIZE sizeof("2030-12-31T23:59:59Z")

/* The most that load() takes from a folder, and that edit() reads or writes. */
#define STORAGE_FOLDER_FILES_MAX 32
#define STORAGE_SMALL_FILE_MAX ((int64_t)64 * 1024)

/*
 * As a name for load() and open(): the newest recording that was suspended, or that a console was
 * making when it died. It is never one that a running console is making or has opened, and it is
 * STORAGE_ABSENT if there is none. It is a replay as far as it was flushed, so it may stop in the
 * middle of a line. One that has an `end` line is of a game that is already in the history.
 *
 * It stays on disk until STORAGE_REMOVE of this name discards the one last opened; another load()
 * then finds the next newest. That waits for all earlier changes to recordings, so to carry a game
 * on, copy it into a new recording, flush that, and then remove the old one.
 */
#define STORAGE_UNFINISHED ".recording"

/* Likewise the oldest. A STORAGE_REMOVE of STORAGE_UNFINISHED discards it too. */
#define STORAGE_OLDEST_UNFINISHED ".recording-oldest"

/*
 * Followed by a person's name, as a name for load() and open(): a file that holds their struct
 * progress, worked out from the whole history.
 */
#define STORAGE_PROGRESS ".progress "

enum storage_change {
	STORAGE_WRITE,     /* replace `name` by the bytes, wholly or not at all */
	STORAGE_REMOVE,    /* delete `name` */
	STORAGE_SET_ASIDE, /* move `name` where nothing overwrites it; the bytes say why */

	/* Append the bytes, which are whole entries, to the history. See history.h. */
	STORAGE_HISTORY_ADD,

	STORAGE_RECORD_BEGIN,   /* start a new recording, dropping one that was not ended */
	STORAGE_RECORD_ADD,     /* append the bytes to it */
	STORAGE_RECORD_FLUSH,   /* make it, so far, outlast a power cut */
	STORAGE_RECORD_END,     /* finish it as `name`, the replay of a game just added; or "" */
	STORAGE_RECORD_SUSPEND, /* flush it, and leave it to be found as STORAGE_UNFINISHED */
};

enum storage_opened {
	STORAGE_OPEN,
	STORAGE_ABSENT,
	STORAGE_UNREADABLE,
};

/*
 * Makes a file's new text from its old one, which is NULL if there is no file and may be cut up.
 * Returns NULL, or why the old file should be set aside rather than replaced, such as "is damaged".
 * It runs off the loop, perhaps more than once, so it uses nothing but its arguments.
 */
typedef const char *storage_editor(const char *name, char *old, const char *argument,
				   struct text *result);

struct leaderboard;

struct storage {
	void *context;
	/* Copies what it needs of the name and the bytes. */
	void (*change)(void *context, enum storage_change change, const char *name,
		       const void *bytes, size_t size);
	/* Changes part of a small file, and keeps what other consoles have put in it meanwhile. */
	void (*edit)(void *context, const char *name, storage_editor *editor, const char *argument);

	/*
	 * Starts to read a file, or a folder's files, into memory, in place of what was loaded
	 * before; "" just frees that. It sees all earlier changes. The console is advanced when
	 * is_loading() turns false, so a screen asks that in its tick.
	 */
	void (*load)(void *context, const char *name);
	bool (*is_loading)(void *context);

	/*
	 * One file is open at a time: this closes the last, as load() does. A file that is not
	 * loaded is read from the disk, which may block, so that is only for console_init().
	 */
	enum storage_opened (*open)(void *context, const char *name);
	/* Returns the size, less only at the end of the file, or -1 if it cannot be read. */
	int32_t (*read)(void *context, void *bytes, size_t size);
	/* Makes read() go on from so many bytes after the start of the file. */
	void (*seek)(void *context, int64_t offset);
	/* Lists a loaded folder's files as names for open(), in order. Returns how many. */
	int (*list)(void *context, const char *folder, char (*names)[STORAGE_NAME_SIZE], int most);

	/*
	 * Fills the leaderboard from the history, for console_init(). After each addition to the
	 * history it is filled again, between calls to the console, with other consoles' games.
	 */
	void (*follow_history)(void *context, struct leaderboard *board);
	/* How many recordings STORAGE_UNFINISHED could find, for console_init(). */
	int (*count_unfinished)(void *context);
	/* The time now in UTC, as ISO 8601, or "" if the clock has not been set. */
	void (*date)(void *context, char date[STORAGE_DATE_SIZE]);
};

#endif
