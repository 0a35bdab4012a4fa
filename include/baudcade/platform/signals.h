/* Signals as events of the loop. */
#ifndef BAUDCADE_PLATFORM_SIGNALS_H
#define BAUDCADE_PLATFORM_SIGNALS_H

#include "baudcade/platform/loop.h"

/*
 * Diverts a list of signals that ends with 0 to a new descriptor, for good. Returns -1 with errno
 * set, and then they act as before.
 */
int signals_open(const int *numbers);

/* The same, into a watch that has its handler. Returns false with errno set. */
bool signals_watch(struct loop *loop, struct loop_watch *watch, const int *numbers);
void signals_unwatch(struct loop *loop, struct loop_watch *watch);

/* Returns the next signal's number, or 0. */
int signals_next(const struct loop_watch *watch);

#endif
