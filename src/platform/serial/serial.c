#include "baudcade/platform/serial.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "baudcade/platform/log.h"
#include "ports.h"
#include "uart.h"

/* Busy ports and login prompts go away with no event, so we look: less than once a second. */
#define LOOK_AGAIN_US 1250000

#define READ_SIZE 1024

struct serial {
	struct loop *loop;
	struct console *console;
	const struct settings *settings;

	char wanted[SETTING_VALUE_SIZE]; /* link.port and link.baud, as last seen */
	uint32_t baud;
	uint32_t identity; /* of the adapter that `wanted` led to, or 0 */

	struct uart uart;
	struct cable_port port;
	struct loop_watch watch;
	uint32_t ready; /* the events that have come since the last exchange */
	bool blocked;   /* waiting for room to write */
	bool lent;

	struct loop_timer timer;
	bool look_due;
	bool retrying; /* the port is closed, and may yet open */
	bool listing;
};

static void on_ready(void *context, uint32_t events) {
	struct serial *serial = context;
	serial->ready |= events;
}

static void on_timer(void *context) {
	struct serial *serial = context;
	serial->look_due = true;
}

struct serial *serial_create(struct loop *loop, struct console *console,
			     const struct settings *settings) {
	struct serial *serial = malloc(sizeof(*serial));
	if (serial == NULL) {
		log_error("there is not enough memory for the cable");
		return NULL;
	}
	*serial = (struct serial){
		.loop = loop,
		.console = console,
		.settings = settings,
		.uart.fd = -1,
		.timer = {on_timer, serial},
	};
	return serial;
}

static void close_port(struct serial *serial) {
	if (serial->uart.fd >= 0) {
		loop_unwatch(serial->loop, &serial->watch);
		uart_close(&serial->uart);
	}
	serial->ready = 0;
	serial->blocked = false;
}

void serial_destroy(struct serial *serial) {
	if (serial != NULL) {
		close_port(serial);
		loop_set_timer(serial->loop, &serial->timer, TIME_NEVER);
		free(serial);
	}
}

/* Tells the console and the log, but of a failure only once. Returns true if it is news. */
static bool report(struct serial *serial, const struct cable_port *port) {
	if (port->state == PORT_FAILED && serial->port.state == PORT_FAILED &&
	    strcmp(port->problem, serial->port.problem) == 0) {
		return false;
	}
	serial->port = *port;
	cable_set_port(serial->console, port);
	if (port->state == PORT_FAILED) {
		log_error("link %s: %s. %s", serial->wanted, port->problem, port->remedy);
	} else if (port->state == PORT_OPEN) {
		log_info("the cable is on %s, at %u baud", port->name, (unsigned)serial->baud);
	}
	return true;
}

static void open_header(struct serial *serial, struct cable_port *port) {
	struct port_info ports[CABLE_PORTS_MAX];
	if (!ports_board_is_known("")) {
		*port = (struct cable_port){.state = PORT_UNCHOSEN};
	} else if (ports_list("", ports) == 0 || !ports[0].on_header) {
		*port = (struct cable_port){
			PORT_FAILED,
			.problem = "The pin header's UART is switched off",
			.remedy =
				"On a Pi, run \"sudo baudcade-setup enable\" and restart. Or pick "
				"another port.",
		};
	} else {
		enum port_use use = ports_use("", ports[0].name);
		if (use != USE_NONE) {
			ports_explain_use(use, ports[0].name, port);
		} else {
			uart_open(&serial->uart, ports[0].path, serial->baud, port);
		}
	}
}

/* The one port with this identity. Twins cannot be told apart, so neither is found. */
static const struct port_info *find_adapter(const struct port_info *ports, int count,
					    uint32_t identity) {
	const struct port_info *found = NULL;
	int matches = 0;
	for (int i = 0; i < count && identity != 0; i++) {
		if (ports[i].identity == identity) {
			found = &ports[i];
			matches++;
		}
	}
	return matches == 1 ? found : NULL;
}

/* Lists the ports afresh: a list from before the opening may be older than the adapter. */
static void learn_identity(struct serial *serial, const char *name) {
	struct port_info ports[CABLE_PORTS_MAX];
	int count = ports_list("", ports);
	for (int i = 0; i < count; i++) {
		if (strcmp(ports[i].name, name) == 0) {
			bool unique = find_adapter(ports, count, ports[i].identity) != NULL;
			serial->identity = unique ? ports[i].identity : 0;
		}
	}
}

/* An adapter that was pulled may come back under another number, and is followed there. */
static void open_named(struct serial *serial, struct cable_port *port) {
	struct port_info ports[CABLE_PORTS_MAX];
	const struct port_info *known =
		find_adapter(ports, ports_list("", ports), serial->identity);
	const char *path = known != NULL ? known->path : serial->wanted;
	if (uart_open(&serial->uart, path, serial->baud, port)) {
		learn_identity(serial, port->name);
	}
}

static bool open_port(struct serial *serial) {
	struct cable_port port = {.state = PORT_OFF};
	if (strcmp(serial->wanted, "auto") == 0) {
		open_header(serial, &port);
	} else if (strcmp(serial->wanted, "off") != 0) {
		open_named(serial, &port);
	}
	serial->watch = (struct loop_watch){serial->uart.fd, on_ready, serial};
	if (port.state == PORT_OPEN && !loop_watch(serial->loop, &serial->watch, EPOLLIN)) {
		port.state = PORT_FAILED;
		TEXT_SET(port.remedy, "%s", strerror(errno));
		TEXT_SET(port.problem, "%s cannot be watched", port.name);
		close_port(serial);
	}
	serial->retrying = port.state == PORT_FAILED;
	return report(serial, &port);
}

static void look_later(struct serial *serial) {
	bool needed = serial->retrying || serial->listing;
	loop_set_timer(serial->loop, &serial->timer,
		       needed ? loop_now_us() + LOOK_AGAIN_US : TIME_NEVER);
}

static void lose_port(struct serial *serial) {
	/* The number of a pseudo-terminal that has closed goes to the next: anyone's shell. */
	serial->retrying = strncmp(serial->wanted, "/dev/pts/", strlen("/dev/pts/")) != 0;
	close_port(serial);
	struct cable_port port = serial->port;
	port.state = PORT_FAILED;
	TEXT_SET(port.problem, "%s has gone", port.name);
	TEXT_SET(port.remedy, "%s",
		 serial->retrying ? "Plug the adapter back in, and the link returns by itself."
				  : "Its other end was closed. Start again with a new one.");
	report(serial, &port);
	look_later(serial);
}

static void list_choices(struct serial *serial) {
	static const char *const uses[] = {
		[USE_CONSOLE] = "Kernel console", [USE_LOGIN] = "Has a login prompt"};
	struct port_info ports[CABLE_PORTS_MAX];
	struct cable_choice choices[CABLE_PORTS_MAX];
	int count = ports_list("", ports);
	for (int i = 0; i < count; i++) {
		enum port_use use = ports_use("", ports[i].name);
		TEXT_SET(choices[i].path, "%s", ports[i].path);
		TEXT_SET(choices[i].name, "%s", ports[i].name);
		TEXT_SET(choices[i].kind, "%s", use != USE_NONE ? uses[use] : ports[i].kind);
	}
	cable_set_choices(serial->console, choices, count);
}

static void follow_settings(struct serial *serial) {
	const char *wanted = settings_text(serial->settings, SETTING_LINK_PORT);
	uint32_t baud = settings_baud(serial->settings);
	bool moved = strcmp(wanted, serial->wanted) != 0;
	if (moved || (baud != serial->baud && serial->uart.fd >= 0)) {
		close_port(serial);
		TEXT_SET(serial->wanted, "%s", wanted);
		serial->identity = moved ? 0 : serial->identity;
		serial->retrying = true;
		serial->look_due = true;
	}
	serial->baud = baud;
	if (serial->listing != cable_wants_choices(serial->console)) {
		serial->listing = !serial->listing;
		serial->look_due = true;
	}
}

static bool look(struct serial *serial) {
	serial->look_due = false;
	bool news = serial->retrying && open_port(serial);
	if (serial->listing) {
		list_choices(serial);
	}
	look_later(serial);
	return news || serial->listing;
}

/* After an unplug, reads give 0 for ever, as they may on an idle port. The hang-up tells. */
static void receive(struct serial *serial) {
	uint8_t bytes[READ_SIZE];
	ssize_t size = read(serial->uart.fd, bytes, sizeof(bytes));
	bool gone = (size < 0 && errno != EAGAIN) || (serial->ready & (EPOLLHUP | EPOLLERR)) != 0;
	serial->ready = 0;
	if (size <= 0 && gone) {
		lose_port(serial);
	} else {
		cable_receive(serial->console, bytes, (size_t)MAX(size, 0));
	}
}

/* A port that has gone fails here too, and is noticed by its hang-up. */
static void transmit(struct serial *serial) {
	const uint8_t *bytes;
	size_t size = cable_output(serial->console, &bytes);
	ssize_t taken = size > 0 ? write(serial->uart.fd, bytes, size) : 0;
	if (taken > 0) {
		cable_sent(serial->console, (size_t)taken);
	}
	if (serial->blocked != (taken < (ssize_t)size)) {
		serial->blocked = !serial->blocked;
		loop_watch(serial->loop, &serial->watch,
			   EPOLLIN | (serial->blocked ? EPOLLOUT : 0));
	}
}

int serial_lend(struct serial *serial, struct cable_port *port) {
	if (serial->uart.fd >= 0) {
		loop_unwatch(serial->loop, &serial->watch);
	}
	serial->lent = true;
	*port = serial->port;
	return serial->uart.fd;
}

void serial_take_back(struct serial *serial) {
	serial->lent = false;
	serial->blocked = false;
	if (serial->uart.fd >= 0) {
		loop_watch(serial->loop, &serial->watch, EPOLLIN);
	}
}

bool serial_exchange(struct serial *serial) {
	if (serial->lent) {
		return false;
	}
	follow_settings(serial);
	bool news = serial->look_due && look(serial);
	if (serial->uart.fd >= 0 && (serial->ready != 0 || cable_wants_read(serial->console))) {
		receive(serial);
		news = true;
	}
	if (serial->uart.fd >= 0) {
		transmit(serial);
	}
	return news;
}
