/* How the selected game is played: the computer shows it, and the keys light as it presses them. */
#ifndef BAUDCADE_UI_HOW_TO_PLAY_SCREEN_H
#define BAUDCADE_UI_HOW_TO_PLAY_SCREEN_H

#include "baudcade/ui/ui.h"

extern const struct screen how_to_play_screen;

#endif
