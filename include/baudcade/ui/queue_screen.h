/* Typing the first pieces of a training game, with a keyboard or with the arrows alone. */
#ifndef BAUDCADE_UI_QUEUE_SCREEN_H
#define BAUDCADE_UI_QUEUE_SCREEN_H

#include "baudcade/ui/ui.h"

/* Edits the selection's queue in place. */
extern const struct screen queue_screen;

#endif
