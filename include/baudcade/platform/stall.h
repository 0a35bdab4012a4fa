/*
 * Notices that the process has lost time: it was stopped or starved, or the machine was suspended.
 * From within, that looks just like sleeping, so a process that is watching never sleeps for long.
 */
#ifndef BAUDCADE_PLATFORM_STALL_H
#define BAUDCADE_PLATFORM_STALL_H

#include "baudcade/input/input.h"

#define STALL_MS 1000

/* While a stall would matter, call stall_check() at least this often. */
#define STALL_CHECK_MS 250

/* Starts zeroed, and finds no stall until stall_start(). */
struct stall_watch {
	bool started;
	int64_t checked;     /* on a clock that counts a suspend too */
	int64_t stale_until; /* on the loop's clock */
};

void stall_start(struct stall_watch *watch);

/* Whether it is `watching`, and more than STALL_MS have passed since the call before. */
bool stall_check(struct stall_watch *watch, bool watching);

/* A press that was made during the latest stall, at a picture that was standing still. */
bool stall_covers(const struct stall_watch *watch, const struct input_report *report);

#endif
