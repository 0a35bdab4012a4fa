/*
 * The board's serial ports, and what else uses them. All of this comes from /sys and /proc: no port
 * is opened, since that alone can reset an Arduino or disturb a printer.
 *
 * Each function takes the folder that stands for "/", which is "" except in tests.
 */
#ifndef PLATFORM_SERIAL_PORTS_H
#define PLATFORM_SERIAL_PORTS_H

#include "baudcade/netplay/cable.h"
#include "baudcade/saves/settings.h"

enum port_use {
	USE_NONE,
	USE_CONSOLE, /* the kernel writes its messages there */
	USE_LOGIN,   /* a login prompt or a shell has it, or is set up to */
};

struct port_info {
	char name[16];                 /* "ttyUSB0" */
	char path[SETTING_VALUE_SIZE]; /* under /dev/serial/by-id if it has such a name */
	char kind[32];                 /* an adapter's own name, or where the port is */
	bool on_header;
	/* Sums up a USB adapter's maker, model and serial number. 0 for any other port. */
	uint32_t identity;
};

/* Lists up to CABLE_PORTS_MAX ports: the header's, then USB's, then the rest. Returns how many. */
int ports_list(const char *root, struct port_info ports[CABLE_PORTS_MAX]);

/* Whether this is the board's own end of a USB lead, which has no device, rate or modem lines. */
bool ports_is_gadget(const char *name);

/* Whether this is a board whose header UART we can tell, be it switched on or not. */
bool ports_board_is_known(const char *root);

/* Whether this is a DE10-Nano whose FPGA may drive the Arduino header's pins, as MiSTer's does. */
bool ports_header_is_unsafe(const char *root);

/* Whether this is a Raspberry Pi that gives its full UART, ttyAMA0, to Bluetooth. */
bool ports_header_has_mini_uart(const char *root);

enum port_use ports_use(const char *root, const char *name);

/* Says in `port` why a port in this use, which is not USE_NONE, cannot carry the cable. */
void ports_explain_use(enum port_use use, const char *name, struct cable_port *port);

#endif
