/* The list of players and each one's page, and the other places where a name is asked for. */
#ifndef BAUDCADE_UI_PLAYERS_SCREEN_H
#define BAUDCADE_UI_PLAYERS_SCREEN_H

#include "baudcade/ui/ui.h"

void players_open(struct ui *ui);

/* Asks for a player's new name. */
void players_rename(struct ui *ui, const char *name);

/* Asks who is playing: for a name on a board that has none yet, and else with the picker. */
void players_ask(struct ui *ui);

/* After a high score, asks for a name if the board cannot tell whose it is. */
void players_claim_score(struct ui *ui);

/* Adds the way to give the latest game to another player, if it was played alone. */
void players_add_to_results(const struct ui *ui, struct menu *menu);

#endif
