#include "ports.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sysmacros.h>

#include "baudcade/base/crc.h"
#include "baudcade/platform/file.h"

#define TREE "%s/sys/firmware/devicetree/base"
#define TTY "%s/sys/class/tty/%s"

/* Finds the nearest device above a port with this entry. How far up it is varies with the kernel.
 */
static bool find_above(const char *root, const char *name, const char *entry,
		       char folder[PATH_MAX]) {
	char path[PATH_MAX];
	TEXT_SET(path, TTY, root, name);
	if (realpath(path, folder) == NULL) {
		return false;
	}
	for (char *end = strrchr(folder, '/'); end != NULL; end = strrchr(folder, '/')) {
		*end = '\0';
		if (file_exists(folder, entry)) {
			return true;
		}
	}
	return false;
}

static bool has_bluetooth(const char *root, const char *node) {
	char value[FILE_VALUE_SIZE];
	return file_value(value, TREE "%s/bluetooth/compatible", root, node)[0] != '\0' &&
	       strcmp(file_value(value, TREE "%s/bluetooth/status", root, node), "disabled") != 0;
}

static bool is_de10_nano(const char *root) {
	char model[FILE_VALUE_SIZE];
	return strcasestr(file_value(model, TREE "/model", root), "DE10-Nano") != NULL;
}

/* Only Intel's image has this script, which loads the one bitstream with a UART on the header. */
bool ports_header_is_unsafe(const char *root) {
	return is_de10_nano(root) && !file_exists(root, "usr/bin/de10-nano-fpga-init.sh");
}

/* Finds how the device-tree path of the header's UART ends, if we know the board. */
static bool find_header(const char *root, char node[FILE_VALUE_SIZE]) {
	char model[FILE_VALUE_SIZE];
	file_value(model, TREE "/model", root);
	node[0] = '\0';
	if (is_de10_nano(root) && !ports_header_is_unsafe(root)) {
		text_set(node, FILE_VALUE_SIZE, "ffc03000");
	} else if (strstr(model, "Raspberry Pi 5") != NULL) {
		/* There, serial0 is the debug socket. */
		text_set(node, FILE_VALUE_SIZE, "/serial@30000");
	} else if (strstr(model, "Raspberry Pi") != NULL && strstr(model, "Compute") == NULL) {
		/* Raspberry Pi's kernels call it serial0. Debian's gives that to Bluetooth. */
		if (has_bluetooth(root, file_value(node, TREE "/aliases/serial0", root))) {
			file_value(node, TREE "/aliases/serial1", root);
		}
	}
	return node[0] != '\0';
}

bool ports_board_is_known(const char *root) {
	char node[FILE_VALUE_SIZE];
	return find_header(root, node);
}

bool ports_header_has_mini_uart(const char *root) {
	char node[FILE_VALUE_SIZE];
	return find_header(root, node) && strstr(node, "@7e215040") != NULL;
}

static bool is_on_header(const char *root, const char *name) {
	char header[FILE_VALUE_SIZE];
	char folder[PATH_MAX];
	if (!find_header(root, header) || !find_above(root, name, "of_node", folder)) {
		return false;
	}
	char link[PATH_MAX];
	TEXT_SET(link, "%s/of_node", folder);
	return realpath(link, folder) != NULL && strlen(folder) >= strlen(header) &&
	       strcmp(folder + strlen(folder) - strlen(header), header) == 0;
}

static void describe_adapter(const char *root, struct port_info *port) {
	static const char *const marks[] = {"idVendor", "idProduct", "serial"};
	char folder[PATH_MAX];
	char value[FILE_VALUE_SIZE];
	if (!find_above(root, port->name, "idVendor", folder)) {
		return;
	}
	file_value(value, "%s/product", folder);
	TEXT_SET(port->kind, "%s", value[0] != '\0' ? value : "USB adapter");
	text_make_printable(port->kind);
	for (size_t i = 0; i < ARRAY_LENGTH(marks); i++) {
		file_value(value, "%s/%s", folder, marks[i]);
		port->identity = crc_bytes(port->identity, value, strlen(value) + 1);
	}
	if (find_above(root, port->name, "bInterfaceNumber", folder)) {
		file_value(value, "%s/bInterfaceNumber", folder);
		port->identity = crc_bytes(port->identity, value, strlen(value));
	}
}

static void find_stable_path(const char *root, struct port_info *port) {
	TEXT_SET(port->path, "%s/dev/%s", root, port->name);
	glob_t links = file_find(root, "/dev/serial/by-id/*");
	for (size_t i = 0; i < links.gl_pathc; i++) {
		char target[PATH_MAX];
		if (realpath(links.gl_pathv[i], target) != NULL &&
		    strcmp(file_name(target), port->name) == 0 &&
		    strlen(links.gl_pathv[i]) < sizeof(port->path)) {
			TEXT_SET(port->path, "%s", links.gl_pathv[i]);
		}
	}
	globfree(&links);
}

bool ports_is_gadget(const char *name) {
	return strncmp(name, "ttyGS", strlen("ttyGS")) == 0;
}

/* Virtual terminals have no device, and the 8250 driver's spare ports have type 0. */
static bool describe(const char *root, const char *folder, struct port_info *port) {
	char type[FILE_VALUE_SIZE];
	bool is_gadget = ports_is_gadget(file_name(folder));
	if (!(is_gadget || file_exists(folder, "device")) ||
	    strcmp(file_value(type, "%s/type", folder), "0") == 0) {
		return false;
	}
	*port = (struct port_info){.on_header = is_on_header(root, file_name(folder))};
	TEXT_SET(port->name, "%s", file_name(folder));
	TEXT_SET(port->kind, "%s",
		 port->on_header ? "On the pin header"
		 : is_gadget     ? "USB lead to a host"
				 : "Built in");
	describe_adapter(root, port);
	find_stable_path(root, port);
	return true;
}

static int rank(const struct port_info *port) {
	return port->on_header ? 0 : port->identity != 0 || ports_is_gadget(port->name) ? 1 : 2;
}

int ports_list(const char *root, struct port_info ports[CABLE_PORTS_MAX]) {
	int count = 0;
	glob_t ttys = file_find(root, "/sys/class/tty/*");
	for (size_t i = 0; i < ttys.gl_pathc; i++) {
		struct port_info port;
		if (!describe(root, ttys.gl_pathv[i], &port)) {
			continue;
		}
		int place = count;
		while (place > 0 && rank(&ports[place - 1]) > rank(&port)) {
			place--;
		}
		if (place < CABLE_PORTS_MAX) {
			count = MIN(count + 1, CABLE_PORTS_MAX);
			memmove(&ports[place + 1], &ports[place],
				(size_t)(count - 1 - place) * sizeof(port));
			ports[place] = port;
		}
	}
	globfree(&ttys);
	return count;
}

/* Anyone may read a process's controlling terminal: the fifth number after its name. */
static bool controls_a_process(const char *root, const char *name) {
	char value[FILE_VALUE_SIZE];
	unsigned major_number;
	unsigned minor_number;
	if (sscanf(file_value(value, TTY "/dev", root, name), "%u:%u", &major_number,
		   &minor_number) != 2) {
		return false;
	}
	bool found = false;
	glob_t processes = file_find(root, "/proc/[0-9]*/stat");
	for (size_t i = 0; i < processes.gl_pathc && !found; i++) {
		const char *rest = strrchr(file_value(value, "%s", processes.gl_pathv[i]), ')');
		unsigned terminal;
		found = rest != NULL && sscanf(rest, ") %*c %*d %*d %*d %u", &terminal) == 1 &&
			terminal == makedev(major_number, minor_number);
	}
	globfree(&processes);
	return found;
}

/* At boot we may well be running before the prompt is. */
static bool awaits_login(const char *root, const char *name) {
	char unit[PATH_MAX];
	char target[PATH_MAX];
	TEXT_SET(unit, "%s/etc/systemd/system/serial-getty@%s.service", root, name);
	bool masked = realpath(unit, target) != NULL && strcmp(target, "/dev/null") == 0;
	TEXT_SET(unit, "etc/systemd/system/getty.target.wants/serial-getty@%s.service", name);
	return !masked && file_exists(root, unit);
}

enum port_use ports_use(const char *root, const char *name) {
	if (controls_a_process(root, name) || awaits_login(root, name)) {
		return USE_LOGIN;
	}
	char consoles[FILE_VALUE_SIZE];
	char *rest = file_value(consoles, TTY "/active", root, "console");
	for (const char *word = text_next_word(&rest); *word != '\0';
	     word = text_next_word(&rest)) {
		if (strcmp(word, name) == 0) {
			return USE_CONSOLE;
		}
	}
	return USE_NONE;
}

void ports_explain_use(enum port_use use, const char *name, struct cable_port *port) {
	port->state = PORT_FAILED;
	TEXT_SET(port->name, "%s", name);
	if (use == USE_LOGIN) {
		TEXT_SET(port->problem, "%s has a login prompt on this board", name);
		TEXT_SET(port->remedy,
			 "Settings > Check this board says how to end it. Or pick another port.");
	} else {
		TEXT_SET(port->problem, "%s is this board's kernel console", name);
		TEXT_SET(port->remedy,
			 "Take its console= out of the kernel command line (cmdline.txt "
			 "on a Pi), and restart the board.");
	}
}
