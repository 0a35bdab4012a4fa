/* Fit for another console: the view is the grid, tray and figures, and the motion is the hand. */
#ifndef GAMES_FIT_RECORDS_H
#define GAMES_FIT_RECORDS_H

#include "baudcade/games/game.h"

bool fit_emit(const void *state, struct record *record);
void fit_receive(void *state, int64_t now, const struct record *record);

#endif
