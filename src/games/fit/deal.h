/* What chance brings in Fit: each tray, and the stones that land before it. */
#ifndef GAMES_FIT_DEAL_H
#define GAMES_FIT_DEAL_H

#include "state.h"

#define FIT_TRAYS_TO_A_LEVEL 8
#define FIT_STONES_TO_A_TRAY 8

/* From 1 to FIT_LEVELS. Each of Arcade's deals more of the large and awkward shapes. */
int fit_level(const struct fit *fit);

/* Fills the tray. In Arcade all three can be placed, unless a position lists them. */
void fit_deal(struct fit *fit);

/* Scatters up to `most` of the stones that wait, where they complete no line. Returns how many. */
int fit_land_stones(struct fit *fit, int most);

#endif
