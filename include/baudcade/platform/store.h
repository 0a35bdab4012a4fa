/* The console's storage, on disk. A worker does the waiting, so a slow card never stalls play. */
#ifndef BAUDCADE_PLATFORM_STORE_H
#define BAUDCADE_PLATFORM_STORE_H

#include <stdio.h>

#include "baudcade/platform/loop.h"
#include "baudcade/saves/storage.h"

/* The name under which the storage opens store_options.outside_fd. */
#define STORE_OUTSIDE_FILE "/"

/* The latest recording, in memory. Zeroed, there is none. Whoever asked for it closes and frees. */
struct recording_copy {
	FILE *stream;
	char *bytes;
	size_t size;
};

/* Strings are borrowed for the store's life. */
struct store_options {
	const char *folder; /* made when something is first saved */
	int outside_fd;     /* one more file to read, which stays the caller's; or -1 */

	/* Without a loop nothing in the folder is ever changed. */
	struct loop *loop;
	/*
	 * Called from the loop, with something that the player should know, already logged; or with
	 * NULL when a load is done or the leaderboard has changed.
	 */
	void (*notify)(void *context, const char *message);
	void *context;
	struct recording_copy *copy; /* or NULL */
};

struct store;

/* Touches no file yet. Returns NULL, having logged why. */
struct store *store_create(const struct store_options *options);

/* Waits for all changes, and tries those that failed once more. NULL is allowed. */
void store_destroy(struct store *store);

struct storage store_storage(struct store *store);

/* The worker has a job, which the loop is yet to hear the end of. */
bool store_is_busy(const struct store *store);

/* Whether writing to the path, which has no link as its last part, would harm the state. */
bool store_owns(const char *folder, const char *path);

/* Makes the folder, if the path is of a file right inside it. Returns true if so. */
bool store_make_folder_for(const char *folder, const char *path);

/*
 * Gives every game of the history as history_games() does, and logs any damage. The first release's
 * scores are among them even if they have not been migrated yet. Returns 0 or an errno.
 */
int store_read_history(const char *folder, void (*take)(void *context, const char *entry),
		       void *context);

#endif
