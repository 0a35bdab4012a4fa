/* The screen of a match that is played for real: its keys, their hints, and the pause menu. */
#ifndef BAUDCADE_UI_PLAY_SCREEN_H
#define BAUDCADE_UI_PLAY_SCREEN_H

#include "baudcade/ui/ui.h"

/* Closing it stops the match. */
extern const struct screen play_screen;

/* Puts it on top, for a match that is starting. */
void play_screen_show(struct ui *ui);

#endif
