/* The cable's port: which it is, whether it is there, and whether anything else has it. */
#include <stdlib.h>
#include <string.h>

#include "../serial/uart.h"
#include "baudcade/platform/file.h"
#include "holder.h"
#include "remedies.h"

#define CHOICES_LISTED 3

static bool is_automatic(const struct check_context *check) {
	return strcmp(check->port, "auto") == 0;
}

/* The service keeps its menus' choices to itself, so `auto` may lead it to a port of any kind. */
static bool is_the_one(const struct check_context *check, const struct port_info *port,
		       const char *name) {
	if (check->devices != NULL && check->devices->port_fd >= 0) {
		return strcmp(port->name, check->devices->port.name) == 0;
	}
	if (is_automatic(check)) {
		return port->on_header ||
		       (check->devices == NULL && holder_of_lock(check->root, port->path).is_game);
	}
	return strcmp(port->name, name) == 0;
}

static void resolve(const char *path, struct port_target *target) {
	if (realpath(path, target->path) == NULL) {
		TEXT_SET(target->path, "%s", path);
	}
	TEXT_SET(target->name, "%s", file_name(target->path));
}

void port_locate(const struct check_context *check, struct port_target *target) {
	*target = (struct port_target){0};
	if (strcmp(check->port, "off") == 0) {
		return;
	}
	if (!is_automatic(check)) {
		resolve(check->port, target);
	}
	struct port_info ports[CABLE_PORTS_MAX];
	int count = ports_list(check->root, ports);
	for (int i = 0; i < count; i++) {
		if (is_the_one(check, &ports[i], target->name)) {
			resolve(ports[i].path, target);
			TEXT_SET(target->name, "%s", ports[i].name);
			target->is_uart = true;
			target->on_header = ports[i].on_header;
			target->is_adapter = ports[i].identity != 0;
			target->use = ports_use(check->root, ports[i].name);
		}
	}
}

static void warn_of_header(struct report *report) {
	report_advise(report,
		      "Connect nothing to the Arduino header: the FPGA may drive its pins.");
}

static void report_unchosen(const struct check_context *check, struct report *report) {
	report_add(report, TOPIC_PORT, VERDICT_NOTE, "None is chosen for the cable");
	bool adapters_only = ports_header_is_unsafe(check->root);
	if (adapters_only) {
		warn_of_header(report);
	}
	struct port_info ports[CABLE_PORTS_MAX];
	int count = ports_list(check->root, ports);
	int listed = 0;
	for (int i = 0; i < count && listed < CHOICES_LISTED; i++) {
		if (ports_use(check->root, ports[i].name) != USE_NONE ||
		    (adapters_only && ports[i].identity == 0)) {
			continue;
		}
		remedy_other_port(check->root, ports[i].name, listed++ == 0, report);
	}
	if (listed == 0) {
		report_advise(report, "No port is free. Plug in a USB serial adapter.");
	}
}

static bool has_name(const struct port_target *target, const char *first, const char *second) {
	return strcmp(target->name, first) == 0 || strcmp(target->name, second) == 0;
}

static bool is_header_off(const char *root) {
	struct port_info ports[CABLE_PORTS_MAX];
	return ports_board_is_known(root) && (ports_list(root, ports) == 0 || !ports[0].on_header);
}

/* Each of these returns true if it has found why the port cannot be tested. */

static bool check_board(const struct check_context *check, const struct port_target *target,
			struct report *report) {
	const char *root = check->root;
	bool is_pi = board_is_raspberry_pi(root);
	bool means_header =
		target->path[0] == '\0' || (is_pi && (has_name(target, "serial0", "ttyAMA0") ||
						      has_name(target, "ttyS0", "ttyS1")));
	if (has_name(target, "serial1", "ttyAMA0") && ports_header_has_mini_uart(root)) {
		report_add(report, TOPIC_PORT, VERDICT_FAULT, "%s is given to Bluetooth",
			   target->name);
		remedy_bluetooth(root, report);
	} else if (means_header && is_header_off(root)) {
		report_add(report, TOPIC_PORT, VERDICT_FAULT, "The UART on %s is off",
			   is_pi ? "pins 8 and 10" : "the Arduino header");
		remedy_header_off(root, report);
	} else if (target->path[0] == '\0') {
		report_unchosen(check, report);
	} else if (target->use != USE_NONE) {
		struct cable_port words;
		ports_explain_use(target->use, target->name, &words);
		report_add(report, TOPIC_PORT, VERDICT_FAULT, "%s", words.problem);
		remedy_port_in_use(root, target, report);
	} else if (target->is_uart && !target->is_adapter && ports_header_is_unsafe(root)) {
		report_add(report, TOPIC_PORT, VERDICT_NOTE,
			   "%s leads to no pins that are known to be safe", target->name);
		warn_of_header(report);
		report_advise(report, "Use a USB serial adapter for the cable.");
	} else {
		return false;
	}
	return true;
}

/* Merely opening a port would change its modes under whoever has it. */
static bool check_holder(const struct check_context *check, const struct port_target *target,
			 struct report *report) {
	struct holder holder = holder_of_lock(check->root, target->path);
	/* Whatever made a pseudo-terminal often keeps it open, and reads nothing from it. */
	if (holder.pid == 0 && target->is_uart) {
		holder = holder_of_file(check->root, target->path);
	}
	if (holder.is_game && check->devices == NULL) {
		report_add(report, TOPIC_PORT, VERDICT_GOOD, "The game has %s (process %d)",
			   target->name, holder.pid);
		report_add(report, TOPIC_CABLE, VERDICT_NOTE,
			   "Not tested while the game has the port");
		remedy_game_running(check->root, report);
	} else if (holder.pid != 0) {
		report_add(report, TOPIC_PORT, VERDICT_FAULT, "%s (process %d) has %s", holder.name,
			   holder.pid, target->name);
		report_advise(report, "End that program, or pick another port.");
	}
	return holder.pid != 0;
}

static void test_port(const struct check_context *check, const struct port_target *target,
		      const struct cable_port *port, int fd, struct report *report) {
	if (fd < 0) {
		report_add(report, TOPIC_PORT, VERDICT_FAULT, "%s", port->problem);
		report_advise(report, "%s", port->remedy);
		return;
	}
	report_add(report, TOPIC_PORT, VERDICT_GOOD, "%s is open, at %u baud", port->name,
		   (unsigned)check->baud);
	check_cable(check, target, fd, report);
}

void check_port(const struct check_context *check, const struct port_target *target, bool forbidden,
		struct report *report) {
	if (strcmp(check->port, "off") == 0) {
		report_add(report, TOPIC_PORT, VERDICT_NOTE, "Off, as link.port says");
		return;
	}
	const struct device_state *game = check->devices;
	bool is_ours = game != NULL && game->port_fd >= 0;
	if (check_board(check, target, report) ||
	    (!is_ours && check_holder(check, target, report))) {
		return;
	}
	if (forbidden && !is_ours) {
		report_forbidden(report, TOPIC_PORT);
	} else if (game != NULL) {
		test_port(check, target, &game->port, game->port_fd, report);
	} else {
		struct uart uart;
		struct cable_port port;
		uart_open(&uart, target->path, check->baud, &port);
		test_port(check, target, &port, uart.fd, report);
		uart_close(&uart);
	}
}
