/* Watching a replay, with pause and speed. The file is loaded first, off the loop. */
#ifndef BAUDCADE_UI_WATCH_SCREEN_H
#define BAUDCADE_UI_WATCH_SCREEN_H

#include "baudcade/ui/ui.h"

/* Plays a replay from the storage, or says why it cannot. */
void watch_open(struct ui *ui, const char *name);

#endif
