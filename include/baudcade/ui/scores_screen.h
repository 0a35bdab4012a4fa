/* The high scores, a table at a time, and the list of recent games. Both lead to replays. */
#ifndef BAUDCADE_UI_SCORES_SCREEN_H
#define BAUDCADE_UI_SCORES_SCREEN_H

#include "baudcade/ui/ui.h"

/* Starts at this game's. */
void scores_screen_open(struct ui *ui, const struct game *game);

extern const struct screen replays_screen;

#endif
