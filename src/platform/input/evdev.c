/* Keeps the set of open devices up to date, and merges what they report. */
#include <errno.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "baudcade/input/sdl_mapping.h"
#include "baudcade/platform/file.h"
#include "baudcade/platform/log.h"
#include "baudcade/platform/worker.h"
#include "mapping_files.h"
#include "node.h"

#define FIRST_SLOT (INPUT_DEVICE_HOST + 1)
#define EVENTS_SIZE (4 * (sizeof(struct inotify_event) + NAME_MAX + 1))

/* A new node belongs to root until udev has seen it. Only one that stays shut is a fault. */
#define PERMISSION_GRACE_US 2000000

/* A slot's index is its device's number for the console. */
struct slot {
	struct node node;
	/* The merge looks one event ahead on each device. */
	struct input_event event;
	int64_t stamp_us; /* TIME_NEVER if none is waiting */
};

/* A node in the worker's hands, to be opened or closed. */
struct node_job {
	struct worker_job job;
	struct evdev *evdev;
	struct node node;
	struct evdev_entry entry;

	/* The rest is the loop's, and only for an opening. */
	struct node_job *next;
	int number;
	bool removed; /* the node has gone meanwhile, so any by that name is another device */
	bool changed; /* it has come, or its permissions have changed, meanwhile */
};

struct evdev {
	struct loop *loop;
	const char *folder;
	const char *state_dir;
	struct evdev_host host;
	enum evdev_scope scope;
	struct worker worker;
	struct node_job *openings;
	int jobs;
	struct loop_watch hotplug; /* inotify, on the folder and the one above it */
	int parent_watch;
	struct loop_timer scan;
	struct loop_timer denial_timer;
	int refused_number; /* of the latest node that would not open */
	int refused_error;
	struct slot slots[INPUT_DEVICES_MAX];
};

static bool is_open(const struct evdev *evdev, int slot) {
	return evdev->slots[slot].node.device != NULL;
}

/* The slot of the node with this number, or -1. */
static int find_slot(const struct evdev *evdev, int number) {
	for (int slot = FIRST_SLOT; slot < INPUT_DEVICES_MAX; slot++) {
		if (is_open(evdev, slot) && evdev->slots[slot].node.number == number) {
			return slot;
		}
	}
	return -1;
}

static int find_free_slot(const struct evdev *evdev) {
	for (int slot = FIRST_SLOT; slot < INPUT_DEVICES_MAX; slot++) {
		if (!is_open(evdev, slot)) {
			return slot;
		}
	}
	return -1;
}

static bool submit(struct evdev *evdev, struct node_job *job, void (*run)(void *context),
		   void (*done)(void *context)) {
	if (job == NULL) {
		log_error("cannot use keyboards and pads: out of memory");
		return false;
	}
	job->evdev = evdev;
	job->job = (struct worker_job){run, done, job};
	if (!worker_submit(&evdev->worker, &job->job)) {
		free(job);
		return false;
	}
	evdev->jobs++;
	return true;
}

static void free_job(void *context) {
	struct node_job *job = context;
	job->evdev->jobs--;
	free(job);
}

static void run_closing(void *context) {
	struct node_job *job = context;
	node_close(&job->node);
}

static void close_node(struct evdev *evdev, struct node *node) {
	struct node_job *job = calloc(1, sizeof(*job));
	if (job != NULL) {
		job->node = *node;
	}
	if (!submit(evdev, job, run_closing, free_job)) {
		node_close(node);
	}
	node->device = NULL;
}

static void close_slot(struct evdev *evdev, int slot) {
	loop_unwatch(evdev->loop, &evdev->slots[slot].node.watch);
	close_node(evdev, &evdev->slots[slot].node);
	evdev->slots[slot].stamp_us = TIME_NEVER;
}

static void unplug(struct evdev *evdev, int slot) {
	log_info("input: %s/event%d has gone", evdev->folder, evdev->slots[slot].node.number);
	close_slot(evdev, slot);
	evdev->host.plug(evdev->host.context, slot, NULL);
}

static void report(struct evdev *evdev, int slot, int64_t stamp_us, struct input_event event) {
	struct input_report report = {stamp_us / 1000, (uint8_t)slot, event.type, event.code,
				      event.value};
	evdev->host.report(evdev->host.context, &report);
}

static void look_ahead(struct evdev *evdev, int index) {
	struct slot *slot = &evdev->slots[index];
	if (evdev->scope == EVDEV_NONE || !is_open(evdev, index) || slot->stamp_us != TIME_NEVER) {
		return;
	}
	enum node_result result = node_read(&slot->node, &slot->event);
	if (result == NODE_EVENT) {
		int64_t stamp_us = (int64_t)slot->event.input_event_sec * 1000000 +
				   (int64_t)slot->event.input_event_usec;
		/* A stamp from the future would drag the console's clock there. */
		int64_t now_us = loop_now_us();
		slot->stamp_us = MIN(stamp_us, now_us);
	} else if (result == NODE_GONE) {
		unplug(evdev, index);
	}
}

static void grab(const struct evdev *evdev, struct node *node) {
	if (evdev->scope == EVDEV_ALL) {
		node_grab(node);
	}
}

static void hand_on(struct evdev *evdev, int index) {
	struct slot *slot = &evdev->slots[index];
	int64_t stamp_us = slot->stamp_us;
	slot->stamp_us = TIME_NEVER;
	grab(evdev, &slot->node);
	int terminal = node_terminal_asked(&slot->node, &slot->event);
	if (terminal > 0) {
		evdev->host.switch_terminal(evdev->host.context, terminal);
	} else {
		report(evdev, index, stamp_us, slot->event);
	}
}

static int find_earliest(const struct evdev *evdev) {
	int earliest = FIRST_SLOT;
	for (int slot = FIRST_SLOT; slot < INPUT_DEVICES_MAX; slot++) {
		if (evdev->slots[slot].stamp_us < evdev->slots[earliest].stamp_us) {
			earliest = slot;
		}
	}
	return earliest;
}

void evdev_drain(struct evdev *evdev) {
	int earliest = FIRST_SLOT;
	do {
		/* A later event than this may have an elder on a device that seemed empty. */
		int64_t looked_us = loop_now_us();
		for (int slot = FIRST_SLOT; slot < INPUT_DEVICES_MAX; slot++) {
			look_ahead(evdev, slot);
		}
		while (evdev->slots[earliest = find_earliest(evdev)].stamp_us <= looked_us) {
			hand_on(evdev, earliest);
			look_ahead(evdev, earliest);
		}
	} while (evdev->slots[earliest].stamp_us != TIME_NEVER);
}

static void drain_when_ready(void *context, uint32_t events) {
	(void)events;
	evdev_drain(context);
}

static void take_slot(struct evdev *evdev, int slot) {
	struct node *node = &evdev->slots[slot].node;
	node->watch.handler = drain_when_ready;
	node->watch.context = evdev;
	node_discard(node);
	loop_watch(evdev->loop, &node->watch, EPOLLIN);
	grab(evdev, node);
}

/* The releases of what is held will go to another terminal, so the console gets them now. */
static void yield_slot(struct evdev *evdev, int slot) {
	struct node *node = &evdev->slots[slot].node;
	loop_unwatch(evdev->loop, &node->watch);
	node_ungrab(node);
	evdev->slots[slot].stamp_us = TIME_NEVER;
	struct input_event event;
	for (int step = 0; node_rest_event(node, &step, &event);) {
		report(evdev, slot, loop_now_us(), event);
	}
}

static void log_denial(void *context) {
	struct evdev *evdev = context;
	log_error("cannot open %s/event%d: %s; %s", evdev->folder, evdev->refused_number,
		  strerror(evdev->refused_error), evdev_remedy(evdev->refused_error));
}

static void note_refusal(struct evdev *evdev, int number, int error) {
	/* A node that has just been unplugged is nobody's fault. A desktop opens only pads to us.
	 */
	if (error != ENOENT && error != ENODEV && error != ENXIO && evdev->scope == EVDEV_ALL) {
		evdev->refused_number = number;
		evdev->refused_error = error;
		loop_set_timer(evdev->loop, &evdev->denial_timer,
			       loop_now_us() + PERMISSION_GRACE_US);
	}
}

static void drop_refusal(struct evdev *evdev, int number) {
	if (number == evdev->refused_number) {
		loop_set_timer(evdev->loop, &evdev->denial_timer, TIME_NEVER);
	}
}

static void log_mapping(const struct evdev_entry *entry) {
	for (int i = 0; i < MIN(entry->problem_count, EVDEV_PROBLEMS_KEPT); i++) {
		log_error("%s", entry->problems[i]);
	}
	if (entry->problem_count > EVDEV_PROBLEMS_KEPT) {
		log_error("%d more pad mappings are skipped",
			  entry->problem_count - EVDEV_PROBLEMS_KEPT);
	}
	char guid[2 * SDL_GUID_BYTES + 1];
	struct text text = TEXT_IN(guid);
	sdl_guid_format(&entry->description, &text);
	if (entry->mapping_source[0] != '\0') {
		log_info("pad %s is mapped by %s", guid, entry->mapping_source);
	} else {
		log_info("pad %s has no mapping unless it has been taught", guid);
	}
}

static bool is_wanted(const struct evdev *evdev, enum input_kind kind) {
	return evdev->scope == EVDEV_ALL ? kind != INPUT_OTHER
					 : evdev->scope == EVDEV_PADS && kind == INPUT_PAD;
}

/* Returns false if the node is left to be closed. */
static bool plug(struct evdev *evdev, const struct node *node, const struct evdev_entry *entry) {
	int slot = find_free_slot(evdev);
	if (slot < 0) {
		log_error("cannot use %s: %d input devices are in use already; unplug one",
			  entry->path, INPUT_DEVICES_MAX - FIRST_SLOT);
		return false;
	}
	evdev->slots[slot].node = *node;
	take_slot(evdev, slot);
	log_info("input: %s is %s, %s", entry->path, entry->description.name,
		 evdev_kind_name(entry->kind));
	if (entry->kind == INPUT_PAD) {
		log_mapping(entry);
	}
	evdev->host.plug(evdev->host.context, slot, &entry->description);
	return true;
}

/* The link to the opening of this node, or the NULL at the end of the list. */
static struct node_job **find_opening(struct evdev *evdev, int number) {
	struct node_job **link = &evdev->openings;
	while (*link != NULL && (*link)->number != number) {
		link = &(*link)->next;
	}
	return link;
}

static void open_node(void *context, int number);

static void run_opening(void *context) {
	struct node_job *job = context;
	if (node_open(&job->node, job->evdev->folder, job->node.number, &job->entry) &&
	    job->entry.kind == INPUT_PAD) {
		mapping_files_search(job->evdev->state_dir, &job->entry);
	}
}

static void finish_opening(void *context) {
	struct node_job *job = context;
	struct evdev *evdev = job->evdev;
	*find_opening(evdev, job->number) = job->next;
	bool opened = job->entry.error == 0;
	if (opened) {
		drop_refusal(evdev, job->number);
		if (job->removed || !is_wanted(evdev, job->entry.kind) ||
		    !plug(evdev, &job->node, &job->entry)) {
			close_node(evdev, &job->node);
		}
	} else if (!job->removed) {
		note_refusal(evdev, job->number, job->entry.error);
	}
	if (job->changed && (job->removed || !opened)) {
		open_node(evdev, job->number);
	}
	free_job(job);
}

static void open_node(void *context, int number) {
	struct evdev *evdev = context;
	if (evdev->scope == EVDEV_NONE || find_slot(evdev, number) >= 0) {
		return;
	}
	struct node_job **link = find_opening(evdev, number);
	if (*link != NULL) {
		(*link)->changed = true;
		return;
	}
	struct node_job *job = calloc(1, sizeof(*job));
	if (job != NULL) {
		job->number = job->node.number = number;
	}
	if (submit(evdev, job, run_opening, finish_opening)) {
		*link = job;
	}
}

static void scan(void *context) {
	struct evdev *evdev = context;
	node_each(evdev->folder, open_node, evdev);
	if (evdev->scope == EVDEV_ALL) {
		evdev->host.plug(evdev->host.context, INPUT_DEVICE_HOST, NULL);
	}
}

/* This fails while there is no device at all: the kernel makes the folder with its first node. */
static void watch_folder(struct evdev *evdev) {
	inotify_add_watch(evdev->hotplug.fd, evdev->folder, IN_CREATE | IN_ATTRIB | IN_DELETE);
}

static void handle_event(struct evdev *evdev, const struct inotify_event *event) {
	const char *name = event->len > 0 ? event->name : "";
	bool in_parent = event->wd == evdev->parent_watch;
	int number = in_parent ? -1 : file_number(name, NODE_PREFIX);
	bool any = (event->mask & IN_Q_OVERFLOW) != 0 ||
		   (in_parent && strcmp(name, file_name(evdev->folder)) == 0);
	if (!any && number < 0) {
		return;
	}
	struct node_job *opening = *find_opening(evdev, number);
	evdev_drain(evdev);
	if (any) {
		watch_folder(evdev);
		node_each(evdev->folder, open_node, evdev);
	} else if ((event->mask & IN_DELETE) == 0) {
		open_node(evdev, number);
	} else if (find_slot(evdev, number) >= 0) {
		unplug(evdev, find_slot(evdev, number));
	} else {
		drop_refusal(evdev, number);
		if (opening != NULL) {
			opening->removed = true;
		}
	}
}

static void read_events(void *context, uint32_t events) {
	(void)events;
	struct evdev *evdev = context;
	alignas(struct inotify_event) char buffer[EVENTS_SIZE];
	ssize_t size = read(evdev->hotplug.fd, buffer, sizeof(buffer));
	for (ssize_t at = 0; at < size;) {
		const struct inotify_event *event = (const void *)&buffer[at];
		handle_event(evdev, event);
		at += (ssize_t)(sizeof(*event) + event->len);
	}
}

static void watch_hotplug(struct evdev *evdev) {
	char parent[PATH_MAX];
	evdev->hotplug =
		(struct loop_watch){inotify_init1(IN_NONBLOCK | IN_CLOEXEC), read_events, evdev};
	if (evdev->hotplug.fd < 0 || !loop_watch(evdev->loop, &evdev->hotplug, EPOLLIN)) {
		log_error("cannot watch %s: %s; plug keyboards and pads in before starting",
			  evdev->folder, strerror(errno));
		return;
	}
	evdev->parent_watch =
		inotify_add_watch(evdev->hotplug.fd, file_folder(evdev->folder, parent), IN_CREATE);
	watch_folder(evdev);
}

const char *evdev_folder(void) {
	const char *folder = getenv("BAUDCADE_INPUT_DIR");
	return folder != NULL ? folder : EVDEV_FOLDER;
}

struct evdev *evdev_create(struct loop *loop, const char *folder, const char *state_dir,
			   const struct evdev_host *host) {
	struct evdev *evdev = calloc(1, sizeof(*evdev));
	if (evdev == NULL) {
		log_error("cannot use keyboards and pads: out of memory");
		return NULL;
	}
	evdev->loop = loop;
	evdev->folder = folder;
	evdev->state_dir = state_dir;
	evdev->host = *host;
	worker_init(&evdev->worker, loop, "input");
	evdev->scan = (struct loop_timer){.handler = scan, .context = evdev};
	evdev->denial_timer = (struct loop_timer){.handler = log_denial, .context = evdev};
	for (int slot = 0; slot < INPUT_DEVICES_MAX; slot++) {
		evdev->slots[slot].stamp_us = TIME_NEVER;
	}
	watch_hotplug(evdev);
	return evdev;
}

void evdev_destroy(struct evdev *evdev) {
	if (evdev == NULL) {
		return;
	}
	evdev->scope = EVDEV_NONE;
	for (int slot = FIRST_SLOT; slot < INPUT_DEVICES_MAX; slot++) {
		if (is_open(evdev, slot)) {
			close_slot(evdev, slot);
		}
	}
	worker_finish(&evdev->worker);
	loop_set_timer(evdev->loop, &evdev->scan, TIME_NEVER);
	loop_set_timer(evdev->loop, &evdev->denial_timer, TIME_NEVER);
	if (evdev->hotplug.fd >= 0) {
		loop_unwatch(evdev->loop, &evdev->hotplug);
		close(evdev->hotplug.fd);
	}
	free(evdev);
}

void evdev_use(struct evdev *evdev, enum evdev_scope scope) {
	enum evdev_scope before = evdev->scope;
	if (scope == before) {
		return;
	}
	evdev->scope = scope;
	for (int slot = FIRST_SLOT; slot < INPUT_DEVICES_MAX; slot++) {
		if (is_open(evdev, slot) && before != EVDEV_NONE) {
			yield_slot(evdev, slot);
		}
		if (is_open(evdev, slot) && scope != EVDEV_NONE) {
			take_slot(evdev, slot);
		}
	}
	/* The first picture goes before the scan, and before the worker's thread is started. */
	loop_set_timer(evdev->loop, &evdev->scan, scope != EVDEV_NONE ? loop_now_us() : TIME_NEVER);
}

bool evdev_is_busy(const struct evdev *evdev) {
	return evdev->jobs > 0;
}
