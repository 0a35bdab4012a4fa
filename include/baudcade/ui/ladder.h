/* The ladder of rivals, beside the options of a match against the computer. */
#ifndef BAUDCADE_UI_LADDER_H
#define BAUDCADE_UI_LADDER_H

#include "baudcade/ui/widgets.h"

#define LADDER_ROWS 6

/* The selected mode is against the computer, and no outside bot has taken its seat. */
bool ladder_applies(const struct ui *ui);

/* All eleven in the box, with a star for each that the player has beaten; the chosen on the card.
 */
void ladder_draw(const struct ui *ui, struct draw_list *list, struct ui_box box, struct area card);

#endif
