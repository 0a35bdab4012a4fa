/*
 * An open serial port or pseudo-terminal: raw, 8N1 and with no flow control. Reads and writes never
 * block. Opening and closing do, so the event loop leaves those to a worker.
 */
#ifndef PLATFORM_SERIAL_UART_H
#define PLATFORM_SERIAL_UART_H

#include "baudcade/netplay/cable.h"

/* Long enough for the last frame to go out at 2400 baud. */
#define UART_DRAIN_MS 300

struct uart {
	int fd;
	struct sp_port *port; /* NULL for a pseudo-terminal or a USB gadget */
	int error;            /* why it would not open, as an errno value; 0 for a login prompt */
};

/*
 * Opens a port, or a link to one, unless it has a login prompt or another program has claimed it.
 * Logs nothing: `report` gets the port's name and state, and the cause and remedy of a failure.
 */
bool uart_open(struct uart *uart, const char *path, uint32_t baud, struct cable_port *report);

/*
 * Drops what has not been sent after UART_DRAIN_MS. Leaves the descriptor at -1, and does nothing
 * if it is so already.
 */
void uart_close(struct uart *uart);

#endif
