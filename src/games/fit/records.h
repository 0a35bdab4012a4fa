/* What another console sees of Fit. The view is the grid, tray and figures; the motion, the hand.
 */
#ifndef GAMES_FIT_RECORDS_H
#define GAMES_FIT_RECORDS_H

#include "baudcade/games/game.h"

bool fit_emit(const void *state, struct record *record);
void fit_receive(void *state, int64_t now, const struct record *record);

#endif
