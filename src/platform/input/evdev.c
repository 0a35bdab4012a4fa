/* Keeps the set of open devices up to date, and merges what they report. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "baudcade/platform/log.h"
#include "hotplug.h"
#include "node.h"

#define FIRST_SLOT (INPUT_DEVICE_HOST + 1)

/* A new node belongs to root until udev has seen it. Only one that stays shut is a fault. */
#define PERMISSION_GRACE_US 2000000

/* A slot's index is its device's number for the console. */
struct slot {
	struct node node;
	/* The merge looks one event ahead on each device. */
	struct input_event event;
	int64_t stamp_us; /* TIME_NEVER if none is waiting */
};

struct evdev {
	struct loop *loop;
	const char *folder;
	struct evdev_host host;
	bool ours;
	struct hotplug hotplug;
	struct loop_timer scan;
	struct loop_timer complaint;
	struct evdev_entry refused; /* the latest device that would not open */
	int refused_number;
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

static void close_slot(struct evdev *evdev, int slot) {
	loop_unwatch(evdev->loop, &evdev->slots[slot].node.watch);
	node_close(&evdev->slots[slot].node);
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
	if (!evdev->ours || !is_open(evdev, index) || slot->stamp_us != TIME_NEVER) {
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

static void hand_on(struct evdev *evdev, int index) {
	struct slot *slot = &evdev->slots[index];
	int64_t stamp_us = slot->stamp_us;
	slot->stamp_us = TIME_NEVER;
	node_grab(&slot->node);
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
	node_grab(node);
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

static void complain(void *context) {
	struct evdev *evdev = context;
	log_error("cannot open %s: %s; %s", evdev->refused.path, strerror(evdev->refused.error),
		  evdev_remedy(evdev->refused.error));
}

static void note_refusal(struct evdev *evdev, int number, const struct evdev_entry *entry) {
	/* A node that has just been unplugged is nobody's fault. */
	if (entry->error != ENOENT && entry->error != ENODEV && entry->error != ENXIO) {
		evdev->refused = *entry;
		evdev->refused_number = number;
		loop_set_timer(evdev->loop, &evdev->complaint, loop_now_us() + PERMISSION_GRACE_US);
	}
}

static void drop_refusal(struct evdev *evdev, int number) {
	if (number == evdev->refused_number) {
		loop_set_timer(evdev->loop, &evdev->complaint, TIME_NEVER);
	}
}

static void open_node(void *context, int number) {
	struct evdev *evdev = context;
	struct node node;
	struct evdev_entry entry;
	if (!evdev->ours || find_slot(evdev, number) >= 0) {
		return;
	}
	if (!node_open(&node, evdev->folder, number, &entry)) {
		note_refusal(evdev, number, &entry);
		return;
	}
	drop_refusal(evdev, number);
	int slot = find_free_slot(evdev);
	if (entry.kind != INPUT_OTHER && slot < 0) {
		log_error("cannot use %s: %d input devices are in use already; unplug one",
			  entry.path, INPUT_DEVICES_MAX - FIRST_SLOT);
	}
	if (entry.kind == INPUT_OTHER || slot < 0) {
		node_close(&node);
		return;
	}
	evdev->slots[slot].node = node;
	take_slot(evdev, slot);
	log_info("input: %s is %s, %s", entry.path, entry.description.name,
		 evdev_kind_name(entry.kind));
	evdev->host.plug(evdev->host.context, slot, &entry.description);
}

static void scan(void *context) {
	struct evdev *evdev = context;
	node_each(evdev->folder, open_node, evdev);
	evdev->host.plug(evdev->host.context, INPUT_DEVICE_HOST, NULL);
}

static void node_changed(void *context, int number, bool present) {
	struct evdev *evdev = context;
	evdev_drain(evdev);
	if (number == HOTPLUG_ANY) {
		node_each(evdev->folder, open_node, evdev);
	} else if (present) {
		open_node(evdev, number);
	} else if (find_slot(evdev, number) >= 0) {
		unplug(evdev, find_slot(evdev, number));
	} else {
		drop_refusal(evdev, number);
	}
}

struct evdev *evdev_create(struct loop *loop, const char *folder, const struct evdev_host *host) {
	struct evdev *evdev = calloc(1, sizeof(*evdev));
	if (evdev == NULL) {
		log_error("cannot use keyboards and pads: out of memory");
		return NULL;
	}
	evdev->loop = loop;
	evdev->folder = folder;
	evdev->host = *host;
	evdev->scan = (struct loop_timer){.handler = scan, .context = evdev};
	evdev->complaint = (struct loop_timer){.handler = complain, .context = evdev};
	for (int slot = 0; slot < INPUT_DEVICES_MAX; slot++) {
		evdev->slots[slot].stamp_us = TIME_NEVER;
	}
	evdev->hotplug = (struct hotplug){
		.loop = loop, .folder = folder, .context = evdev, .changed = node_changed};
	hotplug_init(&evdev->hotplug);
	return evdev;
}

void evdev_destroy(struct evdev *evdev) {
	if (evdev == NULL) {
		return;
	}
	for (int slot = FIRST_SLOT; slot < INPUT_DEVICES_MAX; slot++) {
		if (is_open(evdev, slot)) {
			close_slot(evdev, slot);
		}
	}
	loop_set_timer(evdev->loop, &evdev->scan, TIME_NEVER);
	loop_set_timer(evdev->loop, &evdev->complaint, TIME_NEVER);
	hotplug_finish(&evdev->hotplug);
	free(evdev);
}

void evdev_use(struct evdev *evdev, bool ours) {
	if (ours == evdev->ours) {
		return;
	}
	evdev->ours = ours;
	for (int slot = FIRST_SLOT; slot < INPUT_DEVICES_MAX; slot++) {
		if (is_open(evdev, slot) && ours) {
			take_slot(evdev, slot);
		} else if (is_open(evdev, slot)) {
			yield_slot(evdev, slot);
		}
	}
	/* Opening a device can take tens of milliseconds, so the first picture goes before it. */
	loop_set_timer(evdev->loop, &evdev->scan, ours ? loop_now_us() : TIME_NEVER);
}
