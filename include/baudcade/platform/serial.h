/*
 * The cable's port: it follows the settings link.port and link.baud, picks the port up whenever it
 * appears, and carries bytes between it and the console without ever blocking. A worker
 * lists, opens and closes the ports.
 */
#ifndef BAUDCADE_PLATFORM_SERIAL_H
#define BAUDCADE_PLATFORM_SERIAL_H

#include "baudcade/netplay/cable.h"
#include "baudcade/platform/loop.h"
#include "baudcade/saves/settings.h"

struct serial;

/* Borrows all three, and opens nothing yet. Returns NULL, having logged why. */
struct serial *serial_create(struct loop *loop, struct cable *cable,
			     const struct settings *settings);

/* Waits only a moment for the port to close, and leaves alone one that is lent. NULL is allowed. */
void serial_destroy(struct serial *serial);

/*
 * Call in every turn of the loop, the first and last included: after console_advance(), and before
 * drawing or asking for the console's deadlines. With nothing to do it makes no system call.
 */
bool serial_exchange(struct serial *serial);

/*
 * Leaves the port alone, for the doctor to test, until serial_take_back(). `fd` is -1 if it is not
 * open; `port` says which it is, or why not. While the worker is busy with it, this returns false:
 * ask again in each turn of the loop, before serial_exchange().
 */
bool serial_lend(struct serial *serial, struct cable_port *port, int *fd);
void serial_take_back(struct serial *serial);

#endif
