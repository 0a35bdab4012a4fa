/* One seat of the UI's lineup: its card, and the page of its player, level and handicaps. */
#ifndef UI_SCREENS_SEAT_PAGE_H
#define UI_SCREENS_SEAT_PAGE_H

#include "baudcade/ui/ui.h"

/* With `fixed`, who sits there cannot be changed. */
void seat_page_open(struct ui *ui, int seat, bool fixed);

/* Gives a person's seat to the next player who has none, or after the last to a guest. */
void seat_step_player(struct ui *ui, int seat, int direction);

void seat_remove(struct ui *ui, int seat);

/* A team has the hue of its first seat. */
enum hue seat_hue(const struct lineup *lineup, int seat);

/* At least 140 pixels wide and 190 high. With `arrows`, Left and Right change its player. */
void seat_draw_card(const struct ui *ui, struct draw_list *list, struct area area, int seat,
		    bool arrows);

#endif
