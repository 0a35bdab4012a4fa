/* A starting position in Fit: its "row", "tray" and "par" lines. docs/fit-puzzles.md has them. */
#ifndef GAMES_FIT_POSITION_H
#define GAMES_FIT_POSITION_H

#include "state.h"

/* Fills in an empty state's grid, and its terms' gems, par and trays. The text may be anything. */
bool fit_position_read(struct fit *fit, const char *position, struct game_problem *problem);

bool fit_position_check(const char *position, struct game_problem *problem);

#endif
