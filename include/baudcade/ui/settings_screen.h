/* The menu of settings. Those of a game or of the cable are on their own screens. */
#ifndef BAUDCADE_UI_SETTINGS_SCREEN_H
#define BAUDCADE_UI_SETTINGS_SCREEN_H

#include "baudcade/ui/ui.h"

extern const struct screen settings_screen;

#endif
