/* The selected game's personal options, beside a field in which to try them. */
#ifndef BAUDCADE_UI_HANDLING_SCREEN_H
#define BAUDCADE_UI_HANDLING_SCREEN_H

#include "baudcade/ui/ui.h"

extern const struct screen handling_screen;

/* Opens it for a game, by its place in the list; and adds an item for each that has handling. */
void handling_open(struct ui *ui, int game);
void handling_add_items(struct menu *menu, void (*open)(struct ui *ui, int game));

/* Adds the way to change it in the middle of the running game, if its rules let it matter. */
void handling_add_to_pause(struct menu *menu, const struct ui *ui);

#endif
