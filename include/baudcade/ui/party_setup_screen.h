/* Planning a party: who comes, its format and its games. */
#ifndef BAUDCADE_UI_PARTY_SETUP_SCREEN_H
#define BAUDCADE_UI_PARTY_SETUP_SCREEN_H

#include "baudcade/match/party.h"
#include "baudcade/ui/ui.h"

/*
 * Starts from who was at the last party, and its choices; or with NULL from the board's players.
 * On Start it closes, and calls `then` with a plan that can be played.
 */
void party_setup_open(struct ui *ui, const struct party *last,
		      void (*then)(struct ui *ui, const struct party_plan *plan));

/* Asks for a guest's name, and offers one that none of the first so many entrants has. */
void party_ask_guest(struct ui *ui, const struct party_plan *plan, int count,
		     void (*then)(struct ui *ui, const char *name));

#endif
