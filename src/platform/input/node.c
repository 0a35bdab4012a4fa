#include "node.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#include "baudcade/base/crc.h"
#include "baudcade/base/text.h"
#include "baudcade/platform/file.h"
#include "baudcade/platform/log.h"

#define KEY_REPEATED 2

/* The kernel drops a change of under half the fuzz, and smooths one of under twice the fuzz. */
#define FUZZ_PER_RANGE 32

void node_each(const char *folder, void (*visit)(void *context, int number), void *context) {
	struct dirent **names = NULL;
	int count = scandir(folder, &names, NULL, versionsort);
	for (int i = 0; i < count; i++) {
		int number = file_number(names[i]->d_name, NODE_PREFIX);
		if (number >= 0) {
			visit(context, number);
		}
		free(names[i]);
	}
	free(names);
}

/* A Bluetooth pad has an address of its own. A cheap USB pad has only its socket. */
static uint32_t find_port(const struct libevdev *device) {
	const char *port = libevdev_get_uniq(device);
	if (port == NULL || libevdev_get_id_bustype(device) != BUS_BLUETOOTH) {
		port = libevdev_get_phys(device);
	}
	return port != NULL ? crc_bytes(0, port, strlen(port)) : 0;
}

static void describe(const struct libevdev *device, struct input_device *description) {
	TEXT_SET(description->name, "%s", libevdev_get_name(device));
	text_make_printable(description->name);
	description->vendor = (uint16_t)libevdev_get_id_vendor(device);
	description->product = (uint16_t)libevdev_get_id_product(device);
	description->version = (uint16_t)libevdev_get_id_version(device);
	description->bus = (uint16_t)libevdev_get_id_bustype(device);
	description->scan_codes = libevdev_has_event_code(device, EV_MSC, MSC_SCAN) != 0;
	description->port = find_port(device);
	for (unsigned code = 0; code < KEY_CNT; code++) {
		description->keys[code] = libevdev_has_event_code(device, EV_KEY, code) != 0;
	}
	for (unsigned axis = 0; axis < INPUT_AXES; axis++) {
		const struct input_absinfo *info = libevdev_get_abs_info(device, axis);
		if (info != NULL) {
			description->axes[axis] = (struct input_axis){
				info->minimum, info->maximum, .declared = true,
				.analogue = (info->fuzz | info->flat | info->resolution) != 0};
		}
	}
}

/*
 * A keyboard's queue in the kernel holds 64 events. Without the scan codes, half as many taps again
 * fit in it during a stall. Kernels before 4.4 refuse, and node_read() skips them anyway.
 */
static void mask_other_events(int fd) {
	unsigned long types = BIT(EV_SYN) | BIT(EV_KEY) | BIT(EV_ABS);
	struct input_mask mask = {.codes_size = sizeof(types), .codes_ptr = (uintptr_t)&types};
	ioctl(fd, EVIOCSMASK, &mask);
	/* Many pads report a counter or a motion sensor on the axes beyond ours, all the time. */
	unsigned long axes = BIT(INPUT_AXES) - 1;
	mask = (struct input_mask){EV_ABS, sizeof(axes), (uintptr_t)&axes};
	ioctl(fd, EVIOCSMASK, &mask);
}

bool node_open(struct node *node, const char *folder, int number, struct evdev_entry *entry) {
	*entry = (struct evdev_entry){0};
	TEXT_SET(entry->path, "%s/" NODE_PREFIX "%d", folder, number);
	*node = (struct node){.number = number};
	int fd = open(entry->path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	if (fd < 0) {
		entry->error = errno;
		return false;
	}
	entry->error = -libevdev_new_from_fd(fd, &node->device);
	if (entry->error != 0) {
		close(fd);
		return false;
	}
	libevdev_set_clock_id(node->device, CLOCK_MONOTONIC);
	mask_other_events(fd);
	node->watch.fd = fd;
	describe(node->device, &entry->description);
	entry->kind = input_device_kind(&entry->description);
	/* A grab would keep a power button from the system. Every whole keyboard claims one. */
	const bool *keys = entry->description.keys;
	node->may_grab = !keys[KEY_POWER] || (keys[KEY_A] && keys[KEY_Z]);
	return true;
}

/* The axis's present value is written back with it, so it has to be read first. */
static bool set_fuzz(const struct node *node, unsigned axis, int32_t fuzz) {
	struct input_absinfo info;
	if (ioctl(node->watch.fd, EVIOCGABS(axis), &info) < 0) {
		return false;
	}
	info.fuzz = fuzz;
	return ioctl(node->watch.fd, EVIOCSABS(axis), &info) == 0;
}

/* Hats are left alone: SDL, and so our mappings, would take one with fuzz for a stick. */
static void steady_sticks(struct node *node) {
	for (unsigned axis = 0; axis < ABS_HAT0X; axis++) {
		const struct input_absinfo *info = libevdev_get_abs_info(node->device, axis);
		int64_t range = info != NULL ? (int64_t)info->maximum - info->minimum : 0;
		int32_t fuzz = (int32_t)((range + 1) / FUZZ_PER_RANGE);
		if (info != NULL && fuzz > info->fuzz && set_fuzz(node, axis, fuzz)) {
			node->steadied |= BIT(axis);
		}
	}
}

/* The fuzz belongs to the device, and would outlast us. libevdev still has the driver's own. */
static void restore_sticks(struct node *node) {
	for (unsigned axis = 0; axis < ABS_HAT0X; axis++) {
		if ((node->steadied & BIT(axis)) != 0) {
			set_fuzz(node, axis, libevdev_get_abs_fuzz(node->device, axis));
		}
	}
	node->steadied = 0;
}

void node_close(struct node *node) {
	restore_sticks(node);
	libevdev_free(node->device);
	node->device = NULL;
	close(node->watch.fd);
}

static bool holds_either(const struct node *node, unsigned left, unsigned right) {
	return libevdev_get_event_value(node->device, EV_KEY, left) != 0 ||
	       libevdev_get_event_value(node->device, EV_KEY, right) != 0;
}

static bool holds_control(const struct node *node) {
	return holds_either(node, KEY_LEFTCTRL, KEY_RIGHTCTRL);
}

static bool holds_alt(const struct node *node) {
	return holds_either(node, KEY_LEFTALT, KEY_RIGHTALT);
}

void node_grab(struct node *node) {
	/*
	 * The kernel saw the Ctrl and Alt that switched to us go down. Unless it sees them come up,
	 * they are stuck for the text console once we have gone.
	 */
	if (node->grabbed || !node->may_grab || holds_control(node) || holds_alt(node) ||
	    holds_either(node, KEY_LEFTSHIFT, KEY_RIGHTSHIFT)) {
		return;
	}
	int error = -libevdev_grab(node->device, LIBEVDEV_GRAB);
	node->grabbed = error == 0;
	if (node->grabbed) {
		steady_sticks(node);
	}
	if (error == EBUSY && !node->grab_refused) {
		node->grab_refused = true;
		log_error("cannot use %s (" NODE_PREFIX "%d): another program has grabbed it; "
			  "stop that program",
			  libevdev_get_name(node->device), node->number);
	}
}

void node_ungrab(struct node *node) {
	restore_sticks(node);
	libevdev_grab(node->device, LIBEVDEV_UNGRAB);
	node->grabbed = false;
}

static bool changes_side(struct node *node, unsigned axis, int32_t value) {
	struct input_axis range = {libevdev_get_abs_minimum(node->device, axis),
				   libevdev_get_abs_maximum(node->device, axis)};
	int8_t before = node->sides[axis];
	node->sides[axis] = (int8_t)input_axis_side(&range, before, value);
	return node->sides[axis] != before;
}

static bool is_news(struct node *node, const struct input_event *event) {
	if (event->type == EV_SYN && event->code == SYN_REPORT) {
		bool news = node->unreported;
		node->unreported = false;
		return news;
	}
	bool news = (event->type == EV_KEY && event->value != KEY_REPEATED) ||
		    (event->type == EV_ABS && event->code < INPUT_AXES &&
		     changes_side(node, event->code, event->value));
	node->unreported |= news;
	return news;
}

enum node_result node_read(struct node *node, struct input_event *event) {
	for (;;) {
		bool was_resynchronising = node->resynchronising;
		unsigned flag =
			was_resynchronising ? LIBEVDEV_READ_FLAG_SYNC : LIBEVDEV_READ_FLAG_NORMAL;
		int status = libevdev_next_event(node->device, flag, event);
		node->resynchronising = status == LIBEVDEV_READ_STATUS_SYNC;
		if (status >= 0 && is_news(node, event)) {
			return NODE_EVENT;
		}
		if (status == -EAGAIN && !was_resynchronising) {
			return NODE_EMPTY;
		}
		if (status < 0 && status != -EAGAIN) {
			return NODE_GONE;
		}
	}
}

void node_discard(struct node *node) {
	struct input_event event;
	while (node_read(node, &event) == NODE_EVENT) {
	}
	/* The console has seen none of that, and takes every axis to be at rest. */
	memset(node->sides, 0, sizeof(node->sides));
}

static struct input_event rest_event(const struct node *node, int step) {
	if (step < KEY_CNT) {
		return (struct input_event){.type = EV_KEY, .code = (uint16_t)step};
	}
	unsigned axis = (unsigned)(step - KEY_CNT);
	if (axis < INPUT_AXES) {
		int64_t ends = (int64_t)libevdev_get_abs_minimum(node->device, axis) +
			       libevdev_get_abs_maximum(node->device, axis);
		return (struct input_event){
			.type = EV_ABS, .code = (uint16_t)axis, .value = (int32_t)(ends / 2)};
	}
	return (struct input_event){.type = EV_SYN, .code = SYN_REPORT};
}

bool node_rest_event(const struct node *node, int *step, struct input_event *event) {
	while (*step <= KEY_CNT + INPUT_AXES) {
		*event = rest_event(node, (*step)++);
		if (libevdev_has_event_code(node->device, event->type, event->code)) {
			return true;
		}
	}
	return false;
}

int node_terminal_asked(const struct node *node, const struct input_event *event) {
	static const uint16_t keys[] = {KEY_F1, KEY_F2, KEY_F3, KEY_F4,  KEY_F5,  KEY_F6,
					KEY_F7, KEY_F8, KEY_F9, KEY_F10, KEY_F11, KEY_F12};
	if (event->type != EV_KEY || event->value == 0 || !holds_control(node) ||
	    !holds_alt(node)) {
		return 0;
	}
	for (size_t i = 0; i < ARRAY_LENGTH(keys); i++) {
		if (keys[i] == event->code) {
			return (int)i + 1;
		}
	}
	return 0;
}
