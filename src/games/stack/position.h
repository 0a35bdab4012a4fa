/* The `queue` and `row` lines that set a starting position. */
#ifndef GAMES_STACK_POSITION_H
#define GAMES_STACK_POSITION_H

#include "state.h"

bool position_read(struct stack *game, const char *position, struct game_problem *problem);

#endif
