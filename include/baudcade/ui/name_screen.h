/* Entering a name, by typing or a letter at a time with the arrows. */
#ifndef BAUDCADE_UI_NAME_SCREEN_H
#define BAUDCADE_UI_NAME_SCREEN_H

#include "baudcade/ui/ui.h"

/* For the latest game's high score. Calls `then` with the name, unless the player backs out. */
void name_ask_for_score(struct ui *ui, const char *start,
			void (*then)(struct ui *ui, const char *name));

/* The same under any title, which is a constant. */
void name_ask(struct ui *ui, const char *title, const char *start,
	      void (*then)(struct ui *ui, const char *name));

#endif
