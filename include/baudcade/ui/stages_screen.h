/* Picking a stage, such as a maze: the game's own, then those in its folder. */
#ifndef BAUDCADE_UI_STAGES_SCREEN_H
#define BAUDCADE_UI_STAGES_SCREEN_H

#include "baudcade/ui/ui.h"

/* Lets the player pick a stage of the selected game if it has any, and then calls `then`. */
void stages_open(struct ui *ui, void (*then)(struct ui *ui));

#endif
