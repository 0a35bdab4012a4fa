/* Watching and studying a replay. The file is loaded first, off the loop. */
#ifndef BAUDCADE_UI_WATCH_SCREEN_H
#define BAUDCADE_UI_WATCH_SCREEN_H

#include "baudcade/ui/ui.h"

/* Plays a replay from the storage, or says why it cannot. */
void watch_open(struct ui *ui, const char *name);

/* The same, but it waits for the coach, and goes to the first mistake. */
void watch_open_review(struct ui *ui, const char *name);

/* Marks one of the leaderboard's games as a favourite, or unmarks it, or says why it cannot. */
void watch_toggle_favourite(struct ui *ui, const struct score *score);

#endif
