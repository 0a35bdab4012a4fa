/* A game's own menu: its modes, the options of each, and how to play. */
#ifndef BAUDCADE_UI_MODES_SCREEN_H
#define BAUDCADE_UI_MODES_SCREEN_H

#include "baudcade/ui/ui.h"

/* For the selected game, in place of all but the title screen. */
void modes_open(struct ui *ui);

#endif
