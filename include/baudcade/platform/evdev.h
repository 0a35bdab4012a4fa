/*
 * Keyboards, pads and push buttons through libevdev, as they come and go. Reports carry the
 * kernel's CLOCK_MONOTONIC stamps, and those of all devices are handed on in the order of these.
 * A worker opens and closes the devices, since a driver may sleep in either.
 */
#ifndef BAUDCADE_PLATFORM_EVDEV_H
#define BAUDCADE_PLATFORM_EVDEV_H

#include "baudcade/input/input.h"
#include "baudcade/platform/loop.h"

#define EVDEV_FOLDER "/dev/input"
#define EVDEV_PATH_SIZE 256
#define EVDEV_PROBLEMS_KEPT 5

struct evdev_host {
	void *context;
	/* As console_plug() and console_input(). */
	void (*plug)(void *context, int device, const struct input_device *description);
	void (*report)(void *context, const struct input_report *report);
	/* Ctrl+Alt+Fn was pressed, which the kernel cannot see under a grab. */
	void (*switch_terminal)(void *context, int number);
};

struct evdev;

/* EVDEV_FOLDER, unless BAUDCADE_INPUT_DIR names another, as tests do to leave real pads alone. */
const char *evdev_folder(void);

/*
 * Opens no device yet. The owner's pad mappings are in `state_dir`. Both names are borrowed.
 * Returns NULL, having logged why.
 */
struct evdev *evdev_create(struct loop *loop, const char *folder, const char *state_dir,
			   const struct evdev_host *host);

/* Waits until every device is closed, and calls the host no more. NULL is allowed. */
void evdev_destroy(struct evdev *evdev);

enum evdev_scope {
	EVDEV_NONE, /* their keys are released, and nothing is read */
	EVDEV_PADS, /* shared with a desktop, which brings the keyboards itself */
	EVDEV_ALL,  /* and grabbed, on the board's own screen */
};

/*
 * Says which devices are ours, which none are unless the game has the screen or the focus. New ones
 * are picked up meanwhile. May be called from within switch_terminal().
 */
void evdev_use(struct evdev *evdev, enum evdev_scope scope);

/* Whether any device is still being opened or closed. */
bool evdev_is_busy(const struct evdev *evdev);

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

	/* For a pad: where its mapping came from, or "", and the bad lines of the mapping files. */
	char mapping_source[EVDEV_PATH_SIZE];
	int problem_count;
	char problems[EVDEV_PROBLEMS_KEPT][2 * EVDEV_PATH_SIZE];
};

/* Visits every event device, for `doctor`. It grabs none. */
void evdev_list(const char *folder, const char *state_dir,
		void (*visit)(void *context, const struct evdev_entry *entry), void *context);

/* For messages: "a keyboard". */
const char *evdev_kind_name(enum input_kind kind);

/* What to do about an entry's error. */
const char *evdev_remedy(int error);

#endif
