/* The lines of a config that are Stack's own: the well, the queue and the terms of goals.h. */
#ifndef GAMES_STACK_POSITION_H
#define GAMES_STACK_POSITION_H

#include "state.h"

/* A clear's name is one of each, as in "tspin-double". */
extern const char *const position_spin_names[SPIN_KINDS];
extern const char *const position_rows_names[QUAD_ROWS + 1];

/* Adds to what the game has. The first `goal` line replaces its targets. */
bool position_read(struct stack *game, const char *position, struct game_problem *problem);

#endif
