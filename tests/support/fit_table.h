/* Matches of Fit on the match fixture, and whole moves in them. */
#ifndef TESTS_SUPPORT_FIT_TABLE_H
#define TESTS_SUPPORT_FIT_TABLE_H

#include "../../src/games/fit/hand.h"
#include "../../src/games/fit/rules.h"
#include "../../src/games/fit/sounds.h"
#include "baudcade/games/list.h"
#include "support/match_fixture.h"

/* As match_fixture_start(). */
struct match_fixture *fit_table_start(int rules, uint32_t seed, int first, int second);

/* Taps its way to a place where the slot's shape fits, and places it. Returns the presses. */
int fit_table_move(struct match_fixture *fixture, int seat, int slot, struct point corner);

/* The first place, in reading order, of the first shape that has one. */
int fit_table_first_fit(const struct fit *fit, struct point *corner);

/* Whether a tray's shapes can all be placed in some order. It tries everything. */
bool fit_table_can_empty(const struct fit_grid *grid, const uint8_t tray[FIT_SLOTS]);

#endif
