/* The first screen: a row of games over a row of everything else, and a demo if nobody comes. */
#ifndef BAUDCADE_UI_TITLE_SCREEN_H
#define BAUDCADE_UI_TITLE_SCREEN_H

#include "baudcade/ui/ui.h"

/* It is always at the bottom of the stack. */
extern const struct screen title_screen;

void title_end_demo(struct ui *ui);

#endif
