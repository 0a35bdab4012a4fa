/* The selected game's personal options, beside a field in which to try them. */
#ifndef BAUDCADE_UI_HANDLING_SCREEN_H
#define BAUDCADE_UI_HANDLING_SCREEN_H

#include "baudcade/ui/ui.h"

extern const struct screen handling_screen;

#endif
