/* The screens on which two to four take their seats at one board. They edit the UI's lineup. */
#ifndef BAUDCADE_UI_SEATS_SCREEN_H
#define BAUDCADE_UI_SEATS_SCREEN_H

#include "baudcade/ui/ui.h"

/*
 * Lets any device take a seat for the selected game. If they start, it closes, makes them the
 * selection's lineup and calls `then`. They are still there when it next opens, unless they back
 * out.
 */
void seats_open(struct ui *ui, void (*then)(struct ui *ui));

/* The same for the selection's lineup as it is: its people only pick up their devices. */
void seats_open_fixed(struct ui *ui, void (*then)(struct ui *ui));

/* Lists the automatic handicap, if the selected game has handicaps. */
void seats_add_auto_handicap(struct menu *menu, const struct ui *ui);

#endif
