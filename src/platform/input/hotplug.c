#include "hotplug.h"

#include <errno.h>
#include <limits.h>
#include <stdalign.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "baudcade/base/text.h"
#include "baudcade/platform/file.h"
#include "baudcade/platform/log.h"
#include "node.h"

#define EVENTS_SIZE (4 * (sizeof(struct inotify_event) + NAME_MAX + 1))

/* This fails while there is no device at all: the kernel makes the folder with its first node. */
static void watch_folder(const struct hotplug *hotplug) {
	inotify_add_watch(hotplug->watch.fd, hotplug->folder, IN_CREATE | IN_ATTRIB | IN_DELETE);
}

static void handle_event(const struct hotplug *hotplug, const struct inotify_event *event) {
	const char *name = event->len > 0 ? event->name : "";
	bool in_parent = event->wd == hotplug->parent;
	if ((event->mask & IN_Q_OVERFLOW) != 0 ||
	    (in_parent && strcmp(name, file_name(hotplug->folder)) == 0)) {
		watch_folder(hotplug);
		hotplug->changed(hotplug->context, HOTPLUG_ANY, true);
	} else if (!in_parent && node_number(name) >= 0) {
		hotplug->changed(hotplug->context, node_number(name),
				 (event->mask & IN_DELETE) == 0);
	}
}

static void read_events(void *context, uint32_t events) {
	(void)events;
	const struct hotplug *hotplug = context;
	alignas(struct inotify_event) char buffer[EVENTS_SIZE];
	ssize_t size = read(hotplug->watch.fd, buffer, sizeof(buffer));
	for (ssize_t at = 0; at < size;) {
		const struct inotify_event *event = (const void *)&buffer[at];
		handle_event(hotplug, event);
		at += (ssize_t)(sizeof(*event) + event->len);
	}
}

void hotplug_init(struct hotplug *hotplug) {
	char parent[EVDEV_PATH_SIZE];
	TEXT_SET(parent, "%.*s", (int)(file_name(hotplug->folder) - hotplug->folder),
		 hotplug->folder);
	hotplug->watch =
		(struct loop_watch){inotify_init1(IN_NONBLOCK | IN_CLOEXEC), read_events, hotplug};
	if (hotplug->watch.fd < 0 || !loop_watch(hotplug->loop, &hotplug->watch, EPOLLIN)) {
		log_error("cannot watch %s: %s; plug keyboards and pads in before starting",
			  hotplug->folder, strerror(errno));
		return;
	}
	hotplug->parent = inotify_add_watch(hotplug->watch.fd, parent, IN_CREATE);
	watch_folder(hotplug);
}

void hotplug_finish(struct hotplug *hotplug) {
	if (hotplug->watch.fd >= 0) {
		loop_unwatch(hotplug->loop, &hotplug->watch);
		close(hotplug->watch.fd);
	}
}
