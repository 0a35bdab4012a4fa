/* The selected game's personal options, beside a field in which to try them. */
#ifndef BAUDCADE_UI_HANDLING_SCREEN_H
#define BAUDCADE_UI_HANDLING_SCREEN_H

#include "baudcade/ui/ui.h"

extern const struct screen handling_screen;

/* Adds the way to change it in the middle of the running game, if its rules let it matter. */
void handling_add_to_pause(struct menu *menu, const struct ui *ui);

#endif
