/* The pictures of a party. Each draws its page, but for the menu and the hints. */
#ifndef BAUDCADE_UI_PARTY_VIEW_H
#define BAUDCADE_UI_PARTY_VIEW_H

#include "baudcade/match/party.h"
#include "baudcade/ui/widgets.h"

#define PARTY_HUE HUE_PINK

/* Where the first two leave room for a menu. */
#define PARTY_MENU_BOX ((struct ui_box){3, 15, 26, 5})

/* In the room of nine letters: the longest names have the small typeface. */
void party_draw_name(struct draw_list *list, struct point corner, uint8_t colour, const char *name);

void party_draw_next_up(const struct ui *ui, struct draw_list *list, const struct party *party);
void party_draw_podium(const struct ui *ui, struct draw_list *list, const struct party *party);
void party_draw_bracket(struct draw_list *list, const struct party *party);
void party_draw_table(const struct ui *ui, struct draw_list *list, const struct party *party);

#endif
