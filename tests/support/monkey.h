/* Random keys, as a small child would press them: they reach every screen and every game. */
#ifndef TESTS_SUPPORT_MONKEY_H
#define TESTS_SUPPORT_MONKEY_H

#include "baudcade/base/rng.h"
#include "baudcade/console/console.h"

/* Taps or holds one key, and then waits. Takes the console's time, and returns the new one. */
int64_t monkey_act(struct console *console, struct rng *rng, int64_t now);

#endif
