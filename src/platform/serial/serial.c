#include "baudcade/platform/serial.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "baudcade/platform/log.h"
#include "baudcade/platform/worker.h"
#include "ports.h"
#include "uart.h"

/* Busy ports and login prompts go away with no event, so we look: less than once a second. */
#define LOOK_AGAIN_MS 1250
#define EXIT_PATIENCE_MS (2 * UART_DRAIN_MS)

#define READ_SIZE 1024

/*
 * One trip to the worker, for all that may block: closing, opening and listing ports, in that
 * order. The worker does the waiting between tries as well, so the loop sleeps until there is news.
 */
struct visit {
	struct uart closing;
	bool waits; /* before it looks */
	bool opens;
	bool lists;
	int recall_fd; /* an eventfd, by which the loop ends a wait */
	char wanted[SETTING_VALUE_SIZE];
	uint32_t baud;
	uint32_t identity;

	bool looked; /* the rest are results only if it did */
	struct uart opened;
	struct cable_port port; /* at first, as it was last reported */
	struct cable_choice choices[CABLE_PORTS_MAX];
	int choice_count;
};

struct serial {
	struct loop *loop;
	struct cable *cable;
	const struct settings *settings;

	char wanted[SETTING_VALUE_SIZE]; /* link.port and link.baud, as last seen */
	uint32_t baud;
	uint32_t identity; /* of the adapter that `wanted` led to, or 0 */

	struct uart uart;
	struct uart closing; /* for the next visit. None opens a port before it has taken this */
	struct cable_port port;
	struct loop_watch watch;
	uint32_t ready; /* the events that have come since the last exchange */
	bool blocked;   /* waiting for room to write */
	bool lent;

	bool retrying; /* the port is closed, and may yet open */
	bool listing;
	bool look_due; /* without a wait */

	struct worker worker;
	struct worker_job visit_job, last_job;
	struct visit visit;
	enum {
		VISIT_NONE,
		VISIT_AWAY,
		VISIT_BACK
	} visit_state;
	bool outdated; /* the settings have changed since the visit left */
};

/* On the worker */

static void open_header(struct visit *visit) {
	struct cable_port *port = &visit->port;
	struct port_info ports[CABLE_PORTS_MAX];
	if (!ports_board_is_known("")) {
		*port = (struct cable_port){.state = PORT_UNCHOSEN};
	} else if (ports_list("", ports) == 0 || !ports[0].on_header) {
		*port = (struct cable_port){
			PORT_FAILED,
			.problem = "The pin header's UART is switched off",
			.remedy = "Settings > Check this board says how to switch it on. Or pick "
				  "another port.",
		};
	} else {
		enum port_use use = ports_use("", ports[0].name);
		if (use != USE_NONE) {
			ports_explain_use(use, ports[0].name, port);
		} else {
			uart_open(&visit->opened, ports[0].path, visit->baud, port);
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
static void learn_identity(struct visit *visit, const char *name) {
	struct port_info ports[CABLE_PORTS_MAX];
	int count = ports_list("", ports);
	for (int i = 0; i < count; i++) {
		if (strcmp(ports[i].name, name) == 0) {
			bool unique = find_adapter(ports, count, ports[i].identity) != NULL;
			visit->identity = unique ? ports[i].identity : 0;
		}
	}
}

/* An adapter that was pulled may come back under another number, and is followed there. */
static void open_named(struct visit *visit) {
	struct port_info ports[CABLE_PORTS_MAX];
	const struct port_info *known = find_adapter(ports, ports_list("", ports), visit->identity);
	const char *path = known != NULL ? known->path : visit->wanted;
	if (uart_open(&visit->opened, path, visit->baud, &visit->port)) {
		learn_identity(visit, visit->port.name);
	}
}

static void open_wanted(struct visit *visit) {
	(strcmp(visit->wanted, "auto") == 0 ? open_header : open_named)(visit);
}

static void list_choices(struct visit *visit) {
	static const char *const uses[] = {
		[USE_CONSOLE] = "Kernel console", [USE_LOGIN] = "Has a login prompt"};
	struct port_info ports[CABLE_PORTS_MAX];
	visit->choice_count = ports_list("", ports);
	for (int i = 0; i < visit->choice_count; i++) {
		struct cable_choice *choice = &visit->choices[i];
		enum port_use use = ports_use("", ports[i].name);
		TEXT_SET(choice->path, "%s", ports[i].path);
		TEXT_SET(choice->name, "%s", ports[i].name);
		TEXT_SET(choice->kind, "%s", use != USE_NONE ? uses[use] : ports[i].kind);
	}
}

static bool is_same_failure(const struct cable_port *a, const struct cable_port *b) {
	return a->state == PORT_FAILED && b->state == PORT_FAILED &&
	       strcmp(a->problem, b->problem) == 0;
}

/* Returns false if the loop has recalled the visit. */
static bool wait_to_look(const struct visit *visit) {
	return poll(&(struct pollfd){visit->recall_fd, .events = POLLIN}, 1, LOOK_AGAIN_MS) == 0;
}

static void run_visit(void *context) {
	struct visit *visit = &((struct serial *)context)->visit;
	uart_close(&visit->closing);
	const struct cable_port before = visit->port;
	do {
		if (visit->waits && !wait_to_look(visit)) {
			return;
		}
		if (visit->opens) {
			open_wanted(visit);
		}
		visit->waits = true;
	} while (visit->opens && !visit->lists && is_same_failure(&visit->port, &before));
	if (visit->lists) {
		list_choices(visit);
	}
	visit->looked = true;
}

static void close_all(void *context) {
	struct serial *serial = context;
	uart_close(&serial->closing);
	uart_close(&serial->visit.opened);
}

/* On the loop */

static void on_ready(void *context, uint32_t events) {
	struct serial *serial = context;
	serial->ready |= events;
}

/* The console hears of it in the next exchange, when its clock is up to date. */
static void on_back(void *context) {
	struct serial *serial = context;
	serial->visit_state = VISIT_BACK;
}

struct serial *serial_create(struct loop *loop, struct cable *cable,
			     const struct settings *settings) {
	struct serial *serial = malloc(sizeof(*serial));
	int recall_fd = serial != NULL ? eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK) : -1;
	if (recall_fd < 0) {
		log_error("cannot set up the cable: %s", strerror(errno));
		free(serial);
		return NULL;
	}
	*serial = (struct serial){
		.loop = loop,
		.cable = cable,
		.settings = settings,
		.uart.fd = -1,
		.closing.fd = -1,
		.visit_job = {run_visit, on_back, serial},
		.last_job = {close_all, on_back, serial},
		.visit = {.recall_fd = recall_fd, .opened.fd = -1},
	};
	worker_init(&serial->worker, loop, "serial");
	return serial;
}

static void recall(struct serial *serial) {
	if (serial->visit_state == VISIT_AWAY) {
		eventfd_write(serial->visit.recall_fd, 1);
	}
}

static void close_port(struct serial *serial) {
	if (serial->uart.fd >= 0) {
		loop_unwatch(serial->loop, &serial->watch);
		serial->closing = serial->uart;
		serial->uart = (struct uart){.fd = -1};
	}
	serial->ready = 0;
	serial->blocked = false;
	recall(serial);
}

/* Tells the console and the log, but of a failure only once. */
static void report(struct serial *serial, const struct cable_port *port) {
	if (is_same_failure(port, &serial->port)) {
		return;
	}
	serial->port = *port;
	cable_set_port(serial->cable, port);
	if (port->state == PORT_FAILED) {
		log_error("link %s: %s. %s", serial->wanted, port->problem, port->remedy);
	} else if (port->state == PORT_OPEN) {
		log_info("the cable is on %s, at %u baud", port->name, (unsigned)serial->baud);
	}
}

/*
 * The exit would close the port too, but then wait for it as long as close() does. A thread that is
 * already waiting there is simply killed.
 */
void serial_destroy(struct serial *serial) {
	if (serial == NULL || serial->lent) {
		return;
	}
	close_port(serial);
	if (serial->closing.fd >= 0 || serial->visit_state != VISIT_NONE) {
		worker_submit(&serial->worker, &serial->last_job);
	}
	if (!worker_finish_within(&serial->worker, EXIT_PATIENCE_MS)) {
		return;
	}
	/* However short the run, the log says why it had no cable. */
	if (!serial->outdated && serial->visit.opens && serial->visit.port.state == PORT_FAILED) {
		report(serial, &serial->visit.port);
	}
	close(serial->visit.recall_fd);
	free(serial);
}

static void take_port(struct serial *serial, struct visit *visit) {
	serial->uart = visit->opened;
	visit->opened = (struct uart){.fd = -1};
	if (serial->outdated) {
		close_port(serial);
		return;
	}
	struct cable_port port = visit->port;
	serial->identity = visit->identity;
	serial->watch = (struct loop_watch){serial->uart.fd, on_ready, serial};
	if (port.state == PORT_OPEN && !loop_watch(serial->loop, &serial->watch, EPOLLIN)) {
		port.state = PORT_FAILED;
		TEXT_SET(port.remedy, "%s", strerror(errno));
		TEXT_SET(port.problem, "%s cannot be watched", port.name);
		close_port(serial);
	}
	serial->retrying = port.state == PORT_FAILED;
	report(serial, &port);
}

/* Returns true if the visit has brought anything. */
static bool end_visit(struct serial *serial) {
	struct visit *visit = &serial->visit;
	eventfd_t unused;
	eventfd_read(visit->recall_fd, &unused);
	serial->visit_state = VISIT_NONE;
	if (visit->looked && visit->opens) {
		take_port(serial, visit);
	}
	if (visit->looked && visit->lists) {
		cable_set_choices(serial->cable, visit->choices, visit->choice_count);
	}
	return visit->looked;
}

static void begin_visit(struct serial *serial) {
	serial->visit = (struct visit){
		.closing = serial->closing,
		.waits = !serial->look_due && (serial->retrying || serial->listing),
		.opens = serial->retrying,
		.lists = serial->listing,
		.recall_fd = serial->visit.recall_fd,
		.baud = serial->baud,
		.identity = serial->identity,
		.opened.fd = -1,
		.port = serial->port,
	};
	TEXT_SET(serial->visit.wanted, "%s", serial->wanted);
	serial->closing = (struct uart){.fd = -1};
	serial->look_due = false;
	serial->outdated = false;
	if (worker_submit(&serial->worker, &serial->visit_job)) {
		serial->visit_state = VISIT_AWAY;
		return;
	}
	/* Only the first can fail, so no port is left open. */
	serial->retrying = serial->listing = false;
	report(serial, &(struct cable_port){PORT_FAILED, .problem = "No port can be opened",
					    .remedy = "Raise the limit on tasks or memory."});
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
}

/* Returns true if the port's state has changed. */
static bool follow_settings(struct serial *serial) {
	if (serial->listing != serial->cable->wants_choices) {
		serial->listing = !serial->listing;
		serial->look_due = true;
		recall(serial);
	}
	const char *wanted = settings_text(serial->settings, SETTING_LINK_PORT);
	uint32_t baud = settings_baud(serial->settings);
	bool moved = strcmp(wanted, serial->wanted) != 0;
	bool changed =
		moved || (baud != serial->baud && (serial->uart.fd >= 0 || serial->retrying));
	serial->baud = baud;
	if (changed) {
		close_port(serial);
		TEXT_SET(serial->wanted, "%s", wanted);
		serial->identity = moved ? 0 : serial->identity;
		serial->retrying = strcmp(wanted, "off") != 0;
		serial->look_due = true;
		serial->outdated = true;
		report(serial,
		       &(struct cable_port){
			       serial->retrying ? PORT_OPENING : PORT_OFF,
			       .problem = "Waiting for the port to open",
			       .remedy =
				       "If this lasts, pull the adapter out and plug it back in."});
	}
	return changed;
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
		cable_receive(serial->cable, bytes, (size_t)MAX(size, 0));
	}
}

/* A port that has gone fails here too, and is noticed by its hang-up. */
static void transmit(struct serial *serial) {
	const uint8_t *bytes;
	size_t size = cable_output(serial->cable, &bytes);
	ssize_t taken = size > 0 ? write(serial->uart.fd, bytes, size) : 0;
	if (taken > 0) {
		cable_sent(serial->cable, (size_t)taken);
	}
	if (serial->blocked != (taken < (ssize_t)size)) {
		serial->blocked = !serial->blocked;
		loop_watch(serial->loop, &serial->watch,
			   EPOLLIN | (serial->blocked ? EPOLLOUT : 0));
	}
}

bool serial_lend(struct serial *serial, struct cable_port *port, int *fd) {
	if (serial->visit_state == VISIT_BACK) {
		end_visit(serial);
	}
	if (serial->visit_state == VISIT_AWAY || serial->port.state == PORT_OPENING) {
		recall(serial);
		return false;
	}
	if (serial->uart.fd >= 0) {
		loop_unwatch(serial->loop, &serial->watch);
	}
	serial->lent = true;
	*port = serial->port;
	*fd = serial->uart.fd;
	return true;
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
	bool news = follow_settings(serial);
	news |= serial->visit_state == VISIT_BACK && end_visit(serial);
	if (serial->uart.fd >= 0 && (serial->ready != 0 || cable_wants_read(serial->cable))) {
		receive(serial);
		news = true;
	}
	if (serial->uart.fd >= 0) {
		transmit(serial);
	}
	if (serial->visit_state == VISIT_NONE &&
	    (serial->retrying || serial->listing || serial->closing.fd >= 0)) {
		begin_visit(serial);
	}
	return news;
}
