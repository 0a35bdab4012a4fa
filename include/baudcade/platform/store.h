/* The console's storage, on disk. A thread makes the changes, so a slow card never stalls play. */
#ifndef BAUDCADE_PLATFORM_STORE_H
#define BAUDCADE_PLATFORM_STORE_H

#include "baudcade/console/storage.h"
#include "baudcade/platform/loop.h"

/* The name under which the storage opens store_options.outside_fd. */
#define STORE_OUTSIDE_FILE "/"

/* Strings are borrowed for the store's life. */
struct store_options {
	const char *folder; /* made when something is first saved */
	int outside_fd;     /* one more file to read, which stays the caller's; or -1 */

	/* Without a loop nothing in the folder is ever changed. */
	struct loop *loop;
	/* Something that the player should know, already logged. Called from the loop. */
	void (*notify)(void *context, const char *message);
	void *context;
};

struct store;

/* Touches no file yet. Returns NULL, having logged why. */
struct store *store_create(const struct store_options *options);

/* Waits until all changes have been made. NULL is allowed. */
void store_destroy(struct store *store);

struct storage store_storage(struct store *store);

#endif
