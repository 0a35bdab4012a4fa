/*
 * A thread that keeps a board's screen open, and makes every call that can block. It waits for a
 * screen that is missing, and follows those that come and go. Between times it lends the scanout
 * to the loop.
 */
#ifndef PLATFORM_DISPLAY_KEEPER_H
#define PLATFORM_DISPLAY_KEEPER_H

#include "scanout.h"

enum keeper_wish {
	WISH_SHUT,
	WISH_SHOWING,
	WISH_BLANK,
};

enum keeper_state {
	KEEPER_SHUT, /* no device is open, and none will be until the wish changes */
	KEEPER_OPENING,
	KEEPER_MISSING,
	KEEPER_TAKEN, /* by another program */
	KEEPER_OPEN,
};

struct keeper;

/*
 * It starts shut. The loop calls `changed` when there may be a new state or a scanout to draw on.
 * Returns NULL, having logged why.
 */
struct keeper *keeper_create(struct loop *loop, struct display_choice choice,
			     void (*changed)(void *context), void *context);

/* Waits until the device is closed. */
void keeper_destroy(struct keeper *keeper);

void keeper_wish(struct keeper *keeper, enum keeper_wish wish);

/* Unless `report` is NULL, adds the open device, or why there is none. */
enum keeper_state keeper_state(struct keeper *keeper, struct text *report);

/* Returns NULL while there is no scanout to draw on. Otherwise keeper_return() must follow soon. */
struct scanout *keeper_borrow(struct keeper *keeper);
void keeper_return(struct keeper *keeper, const struct scanout_outcome *outcome);

#endif
