/* Play on a LAN, as the rest of the console sees it. */
#ifndef BAUDCADE_NETPLAY_LAN_CONSOLE_H
#define BAUDCADE_NETPLAY_LAN_CONSOLE_H

#include "baudcade/netplay/lan.h"

/* console->lan points at this much zeroed memory. */
size_t lan_size(void);

/* Call after play_advance(), whatever the screen. The deadline is one of the wire's. */
void lan_tick(struct console *console);
int64_t lan_deadline(const struct console *console);

/* Opens the list of rooms, to play console->ui.selection, or says that this build cannot. */
void lan_open(struct console *console);

/* All that was sent has been acknowledged, so that no peer loses anything if we exit. */
bool lan_is_settled(const struct console *console);

#endif
