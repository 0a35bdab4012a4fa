/* The high scores, a table at a time, and the list of recent games. Both lead to replays. */
#ifndef BAUDCADE_UI_SCORES_SCREEN_H
#define BAUDCADE_UI_SCORES_SCREEN_H

#include "baudcade/ui/ui.h"

/* Starts at this game's. */
void scores_screen_open(struct ui *ui, const struct game *game);

/* Adds a table's name in words. Games that count by nothing, in a solo mode, are races. */
void scores_screen_describe(const char *name, enum game_best best, struct text *text);

extern const struct screen replays_screen;

#endif
