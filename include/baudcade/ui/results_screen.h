/* After a match: who won, how it went, and what next. */
#ifndef BAUDCADE_UI_RESULTS_SCREEN_H
#define BAUDCADE_UI_RESULTS_SCREEN_H

#include "baudcade/ui/ui.h"

extern const struct screen results_screen;

#endif
