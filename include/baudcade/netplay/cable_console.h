/* Play over the serial cable, as the rest of the console sees it. */
#ifndef BAUDCADE_NETPLAY_CABLE_CONSOLE_H
#define BAUDCADE_NETPLAY_CABLE_CONSOLE_H

#include "baudcade/netplay/cable.h"

/* console->cable points at this much zeroed memory. The settings and options are in place. */
size_t cable_size(void);
void cable_init(struct console *console);

/* Call after play_advance(), whatever the screen. The deadline is one of the wire's. */
void cable_tick(struct console *console);
int64_t cable_deadline(const struct console *console);

/* Opens the cable screen, to play console->ui.selection. */
void cable_open(struct console *console);

/* If someone is waiting at the other end, says so in at most 48 characters and returns the game. */
const struct game *cable_invitation(const struct console *console, struct text *line);

/* Draws over the last 8 columns of the bottom row, if there is anything to say. */
void cable_draw_indicator(const struct console *console, struct draw_list *list);

/* Adds the summary's "link" key and its object, after a comma. */
void cable_summarise(const struct console *console, struct text *json);

/* All is acknowledged both ways and written, so that the peer loses nothing if we exit. */
bool cable_is_settled(const struct console *console);

#endif
