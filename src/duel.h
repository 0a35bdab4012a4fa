/* `baudcade duel`: matches of Stack between two bots, in game time that waits for neither. */
#ifndef DUEL_H
#define DUEL_H

#include "options.h"

/* Returns the exit status, having logged any failure. */
int duel_run(const struct options *options, int rules);

#endif
