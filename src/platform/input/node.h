/* One /dev/input/event device: opening it, describing it, grabbing it and reading it. */
#ifndef PLATFORM_INPUT_NODE_H
#define PLATFORM_INPUT_NODE_H

#include <libevdev/libevdev.h>

#include "baudcade/platform/evdev.h"

#define NODE_PREFIX "event"

struct node {
	struct libevdev *device; /* NULL while it is closed */
	int number;              /* the N of eventN */
	struct loop_watch watch;
	bool may_grab, grabbed, grab_refused;
	bool resynchronising;     /* the kernel's queue overflowed */
	int8_t sides[INPUT_AXES]; /* of each axis, as last handed on */
	bool unreported;          /* something has been handed on since the last end of a report */
	uint32_t steadied;        /* BIT() of each axis whose fuzz we have set */
};

enum node_result {
	NODE_EVENT,
	NODE_EMPTY,
	NODE_GONE,
};

/* Calls `visit` with the number of each node in the folder, in order. */
void node_each(const char *folder, void (*visit)(void *context, int number), void *context);

/*
 * Fills in the entry. Returns false if that has an error, and leaves the node closed. Both of these
 * may sleep in the driver: 50 ms to open a USB HID device, and seconds if it does not answer.
 */
bool node_open(struct node *node, const char *folder, int number, struct evdev_entry *entry);
void node_close(struct node *node);

/*
 * Keeps its keys from the terminal beneath, if it can yet. Call again after it has reported. While
 * a pad is ours alone, the kernel also filters out the trembling of its sticks.
 */
void node_grab(struct node *node);
void node_ungrab(struct node *node);

/*
 * The next key, axis or end of a report. After an overflow, the changes that were missed. An axis
 * counts only as it enters or leaves its dead zone, and a report with nothing else in it not at
 * all.
 */
enum node_result node_read(struct node *node, struct input_event *event);

/*
 * Throws away what is waiting: all that was typed at another terminal, or the SYN_DROPPED that the
 * change of clock leaves if a key moves or repeats during node_open(). Read any later, that would
 * make libevdev throw away every tap behind it too.
 */
void node_discard(struct node *node);

/* One by one, the events that bring every key and axis to rest. Start with *step at 0. */
bool node_rest_event(const struct node *node, int *step, struct input_event *event);

/* The virtual terminal that this event, just read, asks for with Ctrl+Alt+Fn; else 0. */
int node_terminal_asked(const struct node *node, const struct input_event *event);

#endif
