/* Signals as events of the loop. */
#ifndef PLATFORM_DISPLAY_SIGNALS_H
#define PLATFORM_DISPLAY_SIGNALS_H

#include "baudcade/platform/loop.h"

/*
 * Blocks a list of signals that ends with 0, for good, and fills in the descriptor of a watch that
 * has its handler. Returns false with errno set.
 */
bool signals_watch(struct loop *loop, struct loop_watch *watch, const int *numbers);
void signals_unwatch(struct loop *loop, struct loop_watch *watch);

/* Returns the next signal's number, or 0. */
int signals_next(const struct loop_watch *watch);

#endif
