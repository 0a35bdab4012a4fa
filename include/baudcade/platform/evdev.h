/*
 * Keyboards, pads and push buttons through libevdev, as they come and go. Reports carry the
 * kernel's CLOCK_MONOTONIC stamps, and those of all devices are handed on in the order of these.
 */
#ifndef BAUDCADE_PLATFORM_EVDEV_H
#define BAUDCADE_PLATFORM_EVDEV_H

#include "baudcade/console/input.h"
#include "baudcade/platform/loop.h"

#define EVDEV_FOLDER "/dev/input"
#define EVDEV_PATH_SIZE 256

struct evdev_host {
	void *context;
	/* As console_plug() and console_input(). */
	void (*plug)(void *context, int device, const struct input_device *description);
	void (*report)(void *context, const struct input_report *report);
	/* Ctrl+Alt+Fn was pressed, which the kernel cannot see under a grab. */
	void (*switch_terminal)(void *context, int number);
};

struct evdev;

/* Opens no device yet. `folder` is borrowed. Returns NULL, having logged why. */
struct evdev *evdev_create(struct loop *loop, const char *folder, const struct evdev_host *host);

/* Calls the host no more. NULL is allowed. */
void evdev_destroy(struct evdev *evdev);

/*
 * Says whether the devices are ours, which they are only while the game has the screen. If so they
 * are grabbed, and new ones are picked up. If not their keys are released, and nothing is read.
 * May be called from within switch_terminal().
 */
void evdev_use(struct evdev *evdev, bool ours);

/*
 * Hands on all that is waiting. To move the console's clock, read the time, then drain, then
 * advance to the time read: a release that came during a stall is then never overtaken.
 */
void evdev_drain(struct evdev *evdev);

struct evdev_entry {
	char path[EVDEV_PATH_SIZE];
	int error; /* the errno that kept it shut, or 0 and the rest is filled in */
	struct input_device description;
	enum input_kind kind;
};

/* Visits every event device, for `doctor`. It grabs none. */
void evdev_list(const char *folder, void (*visit)(void *context, const struct evdev_entry *entry),
		void *context);

/* For messages: "a keyboard". */
const char *evdev_kind_name(enum input_kind kind);

/* What to do about an entry's error. */
const char *evdev_remedy(int error);

#endif
