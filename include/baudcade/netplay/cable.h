/* The console's end of the serial cable, as the shell sees it: a port, bytes in and bytes out. */
#ifndef BAUDCADE_NETPLAY_CABLE_H
#define BAUDCADE_NETPLAY_CABLE_H

#include "baudcade/console/console.h"

#define CABLE_PORTS_MAX 12

enum cable_port_state {
	PORT_OFF,      /* link.port is "off" */
	PORT_UNCHOSEN, /* it is "auto", and no port here is known to be safe */
	PORT_OPENING,
	PORT_FAILED,
	PORT_OPEN,
};

struct cable_port {
	enum cable_port_state state;
	char name[40]; /* as people know it: "ttyUSB0" */
	/* Of a port that has failed, or is opening. */
	char problem[48];
	char remedy[128];
};

/* A port that the player may pick. */
struct cable_choice {
	char path[SETTING_VALUE_SIZE]; /* its stable name, for link.port */
	char name[16];
	char kind[32]; /* the adapter's own name, or what else uses the port */
};

/* Sums up the games' versions. Two consoles can play each other only if theirs are the same. */
uint32_t cable_rules(void);

/* The port is off until this says otherwise. A session outlasts a port that comes and goes. */
void cable_set_port(struct console *console, const struct cable_port *port);

/* While this is true, keep the console's list of ports up to date. */
bool cable_wants_choices(const struct console *console);
void cable_set_choices(struct console *console, const struct cable_choice *choices, int count);

/* Bytes have arrived, at the console's present time. They may be anything. */
void cable_receive(struct console *console, const uint8_t *bytes, size_t size);

/* The rest of a frame is overdue. Read the port now, and pass on what it has, even if nothing. */
bool cable_wants_read(const struct console *console);

/*
 * Points at the bytes to write now, and returns how many there are. Ask after everything that is
 * done to the console, and then say how many the port took.
 */
size_t cable_output(struct console *console, const uint8_t **bytes);
void cable_sent(struct console *console, size_t size);

#endif
