/*
 * Margin and rotation, tried out on the display itself. A wrong one can hide the menu, so nothing
 * is saved until the player confirms it, and it reverts if they do not.
 */
#ifndef BAUDCADE_UI_DISPLAY_SCREEN_H
#define BAUDCADE_UI_DISPLAY_SCREEN_H

#include "baudcade/saves/display_settings.h"
#include "baudcade/ui/ui.h"

extern const struct screen display_screen;

/* The one that is being tried out, or else that of the settings. */
struct display_placement display_screen_placement(const struct ui *ui);

#endif
