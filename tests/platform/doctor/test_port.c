/* The cable's port on made-up boards. Each UART is a pseudo-terminal, which shows any use. */
#include <linux/major.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "support/clinic.h"
#include "support/test.h"

#define TREE "/sys/firmware/devicetree/base"
#define MINI_UART "/soc/serial@7e215040"
#define FULL_UART "/soc/serial@7e201000"
#define SERIAL_DEVICE makedev(TTY_MAJOR, 64)

static struct pty pty;

static void add_link(struct clinic *clinic, const char *path, const char *target) {
	assert_int_equal(symlink(target, clinic_path(clinic, "%s", path)), 0);
}

/* `node` is its path in the device tree. */
static void add_uart(struct clinic *clinic, const char *name, const char *node) {
	char path[PATH_MAX], target[PATH_MAX];
	TEXT_SET(target, "%s", clinic_path(clinic, TREE "%s/", node));
	TEXT_SET(path, "/sys/devices/%s/of_node", name);
	add_link(clinic, path, target);
	TEXT_SET(path, "/sys/devices/%s/tty/%s/dev", name, name);
	clinic_write(clinic, path, "%d:64\n", TTY_MAJOR);
	TEXT_SET(path, "/sys/devices/%s/tty/%s/device", name, name);
	add_link(clinic, path, "../..");
	TEXT_SET(path, "/sys/class/tty/%s", name);
	TEXT_SET(target, "../../devices/%s/tty/%s", name, name);
	add_link(clinic, path, target);
	TEXT_SET(path, "/dev/%s", name);
	add_link(clinic, path, pty.path);
}

static void be(struct clinic *clinic, const char *model) {
	TEXT_SET(clinic->patient.port, "auto");
	clinic_write(clinic, TREE "/model", "%s", model);
	clinic_path(clinic, "/run/systemd/system/");
}

/* Raspberry Pi OS as it comes. */
static void be_pi_4(struct clinic *clinic) {
	be(clinic, "Raspberry Pi 4 Model B Rev 1.4");
	clinic_write(clinic, TREE "/aliases/serial0", MINI_UART);
	clinic_write(clinic, TREE "/aliases/serial1", FULL_UART);
	clinic_write(clinic, "/boot/firmware/config.txt", "arm_64bit=1\n");
}

static void be_our_image(struct clinic *clinic) {
	clinic_write(clinic, "/usr/libexec/baudcade/play", "#!/bin/sh\n");
	rmdir(clinic_path(clinic, "/run/systemd/system"));
}

static void name_port(struct clinic *clinic, const char *name) {
	TEXT_SET(clinic->patient.port, "%s", clinic_path(clinic, "/dev/%s", name));
}

/* Here the node is a plain file, so that the link to it resolves to a UART's name. */
static void name_uart(struct clinic *clinic, const char *name) {
	name_port(clinic, name);
	unlink(clinic->path);
	clinic_write(clinic, clinic->patient.port + strlen(clinic->patient.root), "%s", "");
}

static void lock(struct clinic *clinic, int pid) {
	struct stat port;
	assert_int_equal(stat(pty.path, &port), 0);
	const char *line = "%d: FLOCK  ADVISORY  WRITE %d %02x:%02x:%ju 0 EOF\n";
	char other[128], ours[128];
	TEXT_SET(other, line, 1, 77, major(port.st_dev), minor(port.st_dev),
		 (uintmax_t)port.st_ino * 10);
	TEXT_SET(ours, line, 2, pid, major(port.st_dev), minor(port.st_dev),
		 (uintmax_t)port.st_ino);
	clinic_write(clinic, "/proc/locks", "%s%s", other, ours);
}

/* As clinic_expect(), and nothing may have been sent on any port. */
static const char *expect_unopened(struct clinic *clinic, int faults, const char *finding) {
	clinic->patient.listen_ms = 200;
	const char *remedy = clinic_expect(clinic, faults, finding);
	uint8_t byte;
	assert_int_equal(pty_read(&pty, &byte, 1, 0), 0);
	assert_null(strstr(clinic->printed, "is open"));
	return remedy;
}

static const char *expect_opened(struct clinic *clinic) {
	clinic->patient.listen_ms = 200;
	const char *remedy = clinic_expect(clinic, 0, "note Cable: Nothing answers");
	uint8_t bytes[64];
	assert_true(pty_read(&pty, bytes, sizeof(bytes), PROCESS_PATIENCE_MS) > 0);
	return remedy;
}

CLINIC_TEST(a_pi_that_is_ready) {
	be_pi_4(clinic);
	add_uart(clinic, "ttyAMA0", FULL_UART);
	add_uart(clinic, "ttyS0", MINI_UART);
	const char *remedy = expect_opened(clinic);
	assert_contains(remedy, "pin 8 to pin 10");
	assert_contains(remedy, "ttyS0");
}

CLINIC_TEST(a_pi_whose_uart_is_off) {
	be_pi_4(clinic);
	add_uart(clinic, "ttyAMA0", FULL_UART);
	const char *off = "FAULT Port: The UART on pins 8 and 10 is off";
	assert_string_equal(expect_unopened(clinic, 1, off),
			    "Run this and restart. It also boots into the game:\n"
			    "  sudo baudcade-setup enable\n"
			    "Or add to /boot/firmware/config.txt and restart:\n"
			    "  enable_uart=1");
	name_port(clinic, "serial0");
	unlink(clinic_path(clinic, "/boot/firmware/config.txt"));
	assert_contains(expect_unopened(clinic, 1, off), " /boot/config.txt");

	clinic_path(clinic, "/var/lib/baudcade-setup/");
	assert_contains(expect_unopened(clinic, 1, off), "Restart the board. If");
	be_our_image(clinic);
	assert_contains(expect_unopened(clinic, 1, off), "dtoverlay=baudcade-uart");
	assert_null(strstr(clinic->printed, "sudo"));

	name_port(clinic, "ttyUSB0");
	expect_unopened(clinic, 1, "FAULT Port: ttyUSB0 does not exist");
}

CLINIC_TEST(a_pi_5_with_only_its_debug_socket) {
	be(clinic, "Raspberry Pi 5 Model B Rev 1.0");
	add_uart(clinic, "ttyAMA10", "/soc/serial@7d001000");
	assert_contains(expect_unopened(clinic, 1, "FAULT Port: The UART on pins 8 and 10 is off"),
			"\n  dtparam=uart0=on");
	add_uart(clinic, "ttyAMA0", "/axi/pcie@120000/rp1/serial@30000");
	assert_contains(expect_opened(clinic), "ttyAMA0");
}

CLINIC_TEST(a_uart_that_is_given_to_bluetooth) {
	be_pi_4(clinic);
	add_uart(clinic, "ttyS0", MINI_UART);
	/* Where the kernel drives Bluetooth itself, the port has no node at all. */
	name_port(clinic, "ttyAMA0");
	const char *bluetooth = "FAULT Port: ttyAMA0 is given to Bluetooth";
	assert_contains(expect_unopened(clinic, 1, bluetooth), "\n  dtoverlay=disable-bt");
	add_uart(clinic, "ttyAMA0", FULL_UART);
	name_uart(clinic, "ttyAMA0");
	assert_contains(expect_unopened(clinic, 1, bluetooth), "link.port = auto");

	/* Debian's kernel has the aliases the other way round. */
	clinic_write(clinic, TREE "/aliases/serial0", FULL_UART);
	clinic_write(clinic, TREE "/aliases/serial1", MINI_UART);
	clinic_write(clinic, TREE FULL_UART "/bluetooth/compatible", "brcm,bcm43438-bt");
	be_our_image(clinic);
	assert_contains(expect_unopened(clinic, 1, bluetooth), "\n  dtoverlay=baudcade-uart");

	clinic_write(clinic, TREE FULL_UART "/bluetooth/status", "disabled");
	expect_unopened(clinic, 1, "FAULT Port: ttyAMA0 is not a serial port");
}

CLINIC_TEST(a_console_and_a_login_prompt_on_a_pi) {
	be_pi_4(clinic);
	add_uart(clinic, "ttyS0", MINI_UART);
	clinic_write(clinic, "/sys/class/tty/console/active", "ttyS0 tty1\n");
	const char *console = "FAULT Port: ttyS0 is this board's kernel console";
	assert_contains(expect_unopened(clinic, 1, console), "/boot/firmware/cmdline.txt");
	assert_null(strstr(clinic->printed, "getty"));

	clinic_add_process(clinic, 500, "agetty", SERIAL_DEVICE);
	const char *login = "FAULT Port: ttyS0 has a login prompt";
	const char *remedy = expect_unopened(clinic, 1, login);
	assert_contains(remedy, "\n  sudo baudcade-setup enable\n");
	assert_contains(remedy, "\n  sudo systemctl mask --now serial-getty@ttyS0");
	clinic_path(clinic, "/var/lib/baudcade-setup/");
	assert_contains(expect_unopened(clinic, 1, login), "baudcade-setup undo &&");
	be_our_image(clinic);
	assert_contains(expect_unopened(clinic, 1, login), "baudcade_shell=ttyS0");
}

CLINIC_TEST(a_console_and_a_login_prompt_on_another_board) {
	be(clinic, "Some Other Board");
	add_uart(clinic, "ttyS0", "/soc/serial@1000");
	name_uart(clinic, "ttyS0");
	clinic_write(clinic, "/sys/class/tty/console/active", "ttyS0\n");
	assert_contains(expect_unopened(clinic, 1, "FAULT Port: ttyS0 is this board's kernel"),
			"console=ttyS0");
	clinic_add_process(clinic, 500, "getty", SERIAL_DEVICE);
	assert_contains(expect_unopened(clinic, 1, "FAULT Port: ttyS0 has a login"),
			"systemctl mask");
	rmdir(clinic_path(clinic, "/run/systemd/system"));
	assert_contains(expect_unopened(clinic, 1, "FAULT Port: ttyS0 has a login"),
			"/etc/inittab");
	assert_null(strstr(clinic->printed, "baudcade-setup"));
}

CLINIC_TEST(a_mister_owner_is_never_sent_to_the_arduino_header) {
	const char *warning = "Connect nothing to the Arduino header";
	be(clinic, "Terasic DE10-nano");
	assert_contains(expect_unopened(clinic, 0, "note Port: None is chosen"), warning);
	add_uart(clinic, "ttyS1", "/soc/serial1@ffc03000");
	assert_contains(expect_unopened(clinic, 0, "note Port: None is chosen"), "USB serial");
	assert_null(strstr(clinic->printed, "ttyS1"));
	name_uart(clinic, "ttyS1");
	assert_contains(expect_unopened(clinic, 0, "note Port: ttyS1 leads to no pins"), warning);
	assert_null(strstr(clinic->printed, "jumper"));

	TEXT_SET(clinic->patient.port, "auto");
	add_uart(clinic, "ttyUSB0", "/usb");
	clinic_write(clinic, "/sys/devices/ttyUSB0/idVendor", "0403\n");
	assert_contains(expect_unopened(clinic, 0, "note Port: None is chosen"), "/dev/ttyUSB0");
}

CLINIC_TEST(intels_de10_nano_with_and_without_its_second_uart) {
	be(clinic, "Terasic DE10-Nano");
	clinic_write(clinic, "/usr/bin/de10-nano-fpga-init.sh", "#!/bin/sh\n");
	add_uart(clinic, "ttyS0", "/soc/serial0@ffc02000");
	assert_contains(
		expect_unopened(clinic, 1, "FAULT Port: The UART on the Arduino header is off"),
		"bitstream");
	add_uart(clinic, "ttyS1", "/soc/serial1@ffc03000");
	assert_contains(expect_opened(clinic), "IO1 to IO0");
}

CLINIC_TEST(an_unknown_board_has_its_free_ports_listed_and_none_opened) {
	be(clinic, "Some Other Board");
	assert_contains(expect_unopened(clinic, 0, "note Port: None is chosen"), "No port is free");
	add_uart(clinic, "ttyS0", "/soc/serial@1000");
	add_uart(clinic, "ttyS1", "/soc/serial@2000");
	clinic_write(clinic, "/sys/class/tty/console/active", "ttyS0\n");
	assert_contains(expect_unopened(clinic, 0, "note Port: None is chosen"),
			":\n  baudcade doctor --link /dev/ttyS1");
}

CLINIC_TEST(a_port_that_another_program_has) {
	be_pi_4(clinic);
	add_uart(clinic, "ttyS0", MINI_UART);
	clinic_add_process(clinic, 700, "gpsd", 0);
	add_link(clinic, "/proc/700/fd/3", pty.path);
	expect_unopened(clinic, 1, "FAULT Port: gpsd (process 700) has ttyS0");
	clinic_add_process(clinic, 800, "picocom", 0);
	lock(clinic, 800);
	expect_unopened(clinic, 1, "FAULT Port: picocom (process 800) has ttyS0");
}

CLINIC_TEST(the_port_of_the_running_service_is_found_whatever_its_menus_chose) {
	be(clinic, "Some Other Board");
	add_uart(clinic, "ttyS1", "/soc/serial@2000");
	clinic_add_process(clinic, 312, "baudcade", 0);
	lock(clinic, 312);
	expect_unopened(clinic, 0, "ok Port: The game has ttyS1 (process 312)");
	assert_contains(expect_unopened(clinic, 0, "note Cable: Not tested"),
			"systemctl stop baudcade");
}

CLINIC_TEST(in_the_menu_only_the_game_opens_a_port) {
	be_pi_4(clinic);
	add_uart(clinic, "ttyS0", MINI_UART);
	struct symptoms game = {
		true, "/dev/fb0", {PORT_FAILED, "ttyS0", "ttyS0 has gone", "Plug it in."}, -1};
	clinic->patient.symptoms = &game;
	expect_unopened(clinic, 1, "FAULT Port: ttyS0 has gone");

	clinic_add_process(clinic, 312, "baudcade", 0);
	lock(clinic, 312);
	game.port_fd = pty.held_fd;
	assert_contains(expect_opened(clinic), "pin 8 to pin 10");
}

int main(void) {
	const struct CMUnitTest tests[] = {
		clinic_test(a_pi_that_is_ready),
		clinic_test(a_pi_whose_uart_is_off),
		clinic_test(a_pi_5_with_only_its_debug_socket),
		clinic_test(a_uart_that_is_given_to_bluetooth),
		clinic_test(a_console_and_a_login_prompt_on_a_pi),
		clinic_test(a_console_and_a_login_prompt_on_another_board),
		clinic_test(a_mister_owner_is_never_sent_to_the_arduino_header),
		clinic_test(intels_de10_nano_with_and_without_its_second_uart),
		clinic_test(an_unknown_board_has_its_free_ports_listed_and_none_opened),
		clinic_test(a_port_that_another_program_has),
		clinic_test(the_port_of_the_running_service_is_found_whatever_its_menus_chose),
		clinic_test(in_the_menu_only_the_game_opens_a_port),
	};
	pty_init(&pty);
	int failures = cmocka_run_group_tests(tests, NULL, NULL);
	pty_finish(&pty);
	return failures;
}
