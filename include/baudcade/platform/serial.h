/*
 * The cable's port: it follows the settings link.port and link.baud, picks the port up whenever it
 * appears, and carries bytes between it and the console without ever blocking.
 */
#ifndef BAUDCADE_PLATFORM_SERIAL_H
#define BAUDCADE_PLATFORM_SERIAL_H

#include "baudcade/console/cable.h"
#include "baudcade/platform/loop.h"

struct serial;

/* Borrows all three, and opens nothing yet. Returns NULL, having logged why. */
struct serial *serial_create(struct loop *loop, struct console *console,
			     const struct settings *settings);

/* NULL is allowed. */
void serial_destroy(struct serial *serial);

/*
 * Call in every turn of the loop, the first and last included: after console_advance(), and before
 * drawing or asking for the console's deadlines. With nothing to do it makes no system call.
 */
bool serial_exchange(struct serial *serial);

/*
 * Leaves the port alone, for the doctor to test, until serial_take_back(). Returns its descriptor,
 * or -1 if it is not open; `port` says which it is, or why not.
 */
int serial_lend(struct serial *serial, struct cable_port *port);
void serial_take_back(struct serial *serial);

#endif
