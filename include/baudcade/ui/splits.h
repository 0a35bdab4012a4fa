/* A timed game's splits, against those of the player's best game, or else of the high score. */
#ifndef BAUDCADE_UI_SPLITS_H
#define BAUDCADE_UI_SPLITS_H

#include "baudcade/ui/widgets.h"

/* Call it as a game starts, before it can become the best itself. */
void splits_remember_best(struct ui *ui);

/* Takes over the row of hints for a few seconds after each split. Returns false at other times. */
bool splits_draw_latest(const struct ui *ui, struct draw_list *list);

/* All of them, a row each, for the results. Returns false if there are none. */
bool splits_draw_all(const struct ui *ui, struct draw_list *list, struct ui_box box);

#endif
