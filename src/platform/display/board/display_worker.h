/*
 * Keeps a board's monitor in the state that is requested, and makes every call that can block on a
 * worker's thread. It waits for a monitor that is missing, and follows those that come and go.
 * Between jobs the scanout is the loop's to draw on. All of these functions are for the loop.
 */
#ifndef PLATFORM_DISPLAY_DISPLAY_WORKER_H
#define PLATFORM_DISPLAY_DISPLAY_WORKER_H

#include "scanout.h"

enum monitor_power {
	POWER_CLOSED,
	POWER_ON,
	POWER_BLANK,
};

struct requested_state {
	enum monitor_power power;
	struct display_placement placement;
};

enum monitor_status {
	STATUS_CLOSED, /* no device is open, and none will be until that is requested */
	STATUS_OPENING,
	STATUS_MISSING,
	STATUS_TAKEN, /* by another program */
	STATUS_OPEN,
};

/* There may be a new status, or a scanout to draw on. `moved`: it is on another monitor now. */
typedef void display_worker_handler(void *context, bool moved);

struct display_worker;

/* It starts closed. Returns NULL, having logged why. */
struct display_worker *display_worker_create(struct loop *loop, struct display_choice choice,
					     display_worker_handler *changed, void *context);

/* Waits until the device is closed. */
void display_worker_destroy(struct display_worker *worker);

/* Costs nothing while the request stays the same. */
void display_worker_request(struct display_worker *worker, struct requested_state requested);

/* Unless `report` is NULL, adds the open device, or why there is none. */
enum monitor_status display_worker_status(const struct display_worker *worker, struct text *report);

/* NULL while there is none to draw on. It is valid until the next call of anything here. */
struct scanout *display_worker_scanout(struct display_worker *worker);

/* Takes on what scanout_show() left to be done where blocking does no harm. */
void display_worker_follow_up(struct display_worker *worker, const struct scanout_outcome *outcome);

#endif
