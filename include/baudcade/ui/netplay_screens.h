/* The screens of the cable, the LAN and their lobbies. They follow the state of those parts. */
#ifndef BAUDCADE_UI_NETPLAY_SCREENS_H
#define BAUDCADE_UI_NETPLAY_SCREENS_H

#include "baudcade/netplay/netplay.h"
#include "baudcade/ui/ui.h"

/* Looks for the other board, to play the selected game. */
extern const struct screen cable_screen;

/* Adds the item that opens the cable's counters. */
void cable_list_counters(struct menu *menu);

/* Draws over the last 8 columns of the bottom row, if there is anything to say. */
void cable_draw_indicator(const struct ui *ui, struct draw_list *list);

/* Opens the list of rooms, to play the selected game, or says that this build cannot. */
void rooms_open(struct ui *ui);

/* Opens and closes the lobby's screen, and shows the rest of netplay's events. */
void lobby_screen_follow(struct ui *ui, enum netplay_event event, const char *line);

/* The wires between two consoles, which stand this far in from each side. */
#define CABLE_CONSOLE_INSET 110
#define CABLE_CONSOLE_TOP 84
void cable_draw_wires(const struct ui *ui, struct draw_list *list);

#endif
