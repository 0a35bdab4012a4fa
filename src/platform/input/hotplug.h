/* Notices event devices come and go, through inotify. */
#ifndef PLATFORM_INPUT_HOTPLUG_H
#define PLATFORM_INPUT_HOTPLUG_H

#include "baudcade/platform/loop.h"

/* In place of a node's number: any of them may have come. */
#define HOTPLUG_ANY (-1)

struct hotplug {
	struct loop *loop;
	const char *folder;
	void *context;
	/* A node has appeared or its permissions have changed; or else it has gone. */
	void (*changed)(void *context, int number, bool present);

	struct loop_watch watch;
	int parent; /* inotify's number for the folder above */
};

/* The caller fills in the first four fields. If it fails it logs why, and notices nothing. */
void hotplug_init(struct hotplug *hotplug);
void hotplug_finish(struct hotplug *hotplug);

#endif
