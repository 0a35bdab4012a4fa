/* The cable's port on made-up boards. Each UART is a pseudo-terminal, which shows any use. */
#include <linux/major.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "support/fake_sysroot.h"
#include "support/test.h"

#define TREE "/sys/firmware/devicetree/base"
#define MINI_UART "/soc/serial@7e215040"
#define FULL_UART "/soc/serial@7e201000"
#define SERIAL_DEVICE makedev(TTY_MAJOR, 64)

static struct pty pty;

static void add_link(struct fake_sysroot *sysroot, const char *path, const char *target) {
	assert_int_equal(symlink(target, fake_sysroot_path(sysroot, "%s", path)), 0);
}

/* `node` is its path in the device tree. */
static void add_uart(struct fake_sysroot *sysroot, const char *name, const char *node) {
	char path[PATH_MAX], target[PATH_MAX];
	TEXT_SET(target, "%s", fake_sysroot_path(sysroot, TREE "%s/", node));
	TEXT_SET(path, "/sys/devices/%s/of_node", name);
	add_link(sysroot, path, target);
	TEXT_SET(path, "/sys/devices/%s/tty/%s/dev", name, name);
	fake_sysroot_write(sysroot, path, "%d:64\n", TTY_MAJOR);
	TEXT_SET(path, "/sys/devices/%s/tty/%s/device", name, name);
	add_link(sysroot, path, "../..");
	TEXT_SET(path, "/sys/class/tty/%s", name);
	TEXT_SET(target, "../../devices/%s/tty/%s", name, name);
	add_link(sysroot, path, target);
	TEXT_SET(path, "/dev/%s", name);
	add_link(sysroot, path, pty.path);
}

static void be(struct fake_sysroot *sysroot, const char *model) {
	TEXT_SET(sysroot->check.port, "auto");
	fake_sysroot_write(sysroot, TREE "/model", "%s", model);
	fake_sysroot_path(sysroot, "/run/systemd/system/");
}

/* Raspberry Pi OS as it comes. */
static void be_pi_4(struct fake_sysroot *sysroot) {
	be(sysroot, "Raspberry Pi 4 Model B Rev 1.4");
	fake_sysroot_write(sysroot, TREE "/aliases/serial0", MINI_UART);
	fake_sysroot_write(sysroot, TREE "/aliases/serial1", FULL_UART);
	fake_sysroot_write(sysroot, "/boot/firmware/config.txt", "arm_64bit=1\n");
}

static void be_our_image(struct fake_sysroot *sysroot) {
	fake_sysroot_write(sysroot, "/usr/libexec/baudcade/play", "#!/bin/sh\n");
	rmdir(fake_sysroot_path(sysroot, "/run/systemd/system"));
}

static void name_port(struct fake_sysroot *sysroot, const char *name) {
	TEXT_SET(sysroot->check.port, "%s", fake_sysroot_path(sysroot, "/dev/%s", name));
}

/* Here the node is a plain file, so that the link to it resolves to a UART's name. */
static void name_uart(struct fake_sysroot *sysroot, const char *name) {
	name_port(sysroot, name);
	unlink(sysroot->path);
	fake_sysroot_write(sysroot, sysroot->check.port + strlen(sysroot->check.root), "%s", "");
}

static void lock(struct fake_sysroot *sysroot, int pid) {
	struct stat port;
	assert_int_equal(stat(pty.path, &port), 0);
	const char *line = "%d: FLOCK  ADVISORY  WRITE %d %02x:%02x:%ju 0 EOF\n";
	char other[128], ours[128];
	TEXT_SET(other, line, 1, 77, major(port.st_dev), minor(port.st_dev),
		 (uintmax_t)port.st_ino * 10);
	TEXT_SET(ours, line, 2, pid, major(port.st_dev), minor(port.st_dev),
		 (uintmax_t)port.st_ino);
	fake_sysroot_write(sysroot, "/proc/locks", "%s%s", other, ours);
}

/* As fake_sysroot_expect(), and nothing may have been sent on any port. */
static const char *expect_unopened(struct fake_sysroot *sysroot, int faults, const char *finding) {
	sysroot->check.listen_ms = 200;
	const char *remedy = fake_sysroot_expect(sysroot, faults, finding);
	uint8_t byte;
	assert_int_equal(pty_read(&pty, &byte, 1, 0), 0);
	assert_null(strstr(sysroot->printed, "is open"));
	return remedy;
}

static const char *expect_opened(struct fake_sysroot *sysroot) {
	sysroot->check.listen_ms = 200;
	const char *remedy = fake_sysroot_expect(sysroot, 0, "note Cable: Nothing answers");
	uint8_t bytes[64];
	assert_true(pty_read(&pty, bytes, sizeof(bytes), PROCESS_PATIENCE_MS) > 0);
	return remedy;
}

FAKE_SYSROOT_TEST(a_pi_that_is_ready) {
	be_pi_4(sysroot);
	add_uart(sysroot, "ttyAMA0", FULL_UART);
	add_uart(sysroot, "ttyS0", MINI_UART);
	const char *remedy = expect_opened(sysroot);
	assert_contains(remedy, "pin 8 to pin 10");
	assert_contains(remedy, "ttyS0");
}

FAKE_SYSROOT_TEST(a_pi_whose_uart_is_off) {
	be_pi_4(sysroot);
	add_uart(sysroot, "ttyAMA0", FULL_UART);
	const char *off = "FAULT Port: The UART on pins 8 and 10 is off";
	assert_string_equal(expect_unopened(sysroot, 1, off),
			    "Run this and restart. It also boots into the game:\n"
			    "  sudo baudcade-setup enable\n"
			    "Or add to /boot/firmware/config.txt and restart:\n"
			    "  enable_uart=1");
	name_port(sysroot, "serial0");
	unlink(fake_sysroot_path(sysroot, "/boot/firmware/config.txt"));
	assert_contains(expect_unopened(sysroot, 1, off), " /boot/config.txt");

	fake_sysroot_path(sysroot, "/var/lib/baudcade-setup/");
	assert_contains(expect_unopened(sysroot, 1, off), "Restart the board. If");
	be_our_image(sysroot);
	assert_contains(expect_unopened(sysroot, 1, off), "dtoverlay=baudcade-uart");
	assert_null(strstr(sysroot->printed, "sudo"));

	name_port(sysroot, "ttyUSB0");
	expect_unopened(sysroot, 1, "FAULT Port: ttyUSB0 does not exist");
}

FAKE_SYSROOT_TEST(a_pi_5_with_only_its_debug_socket) {
	be(sysroot, "Raspberry Pi 5 Model B Rev 1.0");
	add_uart(sysroot, "ttyAMA10", "/soc/serial@7d001000");
	assert_contains(expect_unopened(sysroot, 1, "FAULT Port: The UART on pins 8 and 10 is off"),
			"\n  dtparam=uart0=on");
	add_uart(sysroot, "ttyAMA0", "/axi/pcie@120000/rp1/serial@30000");
	assert_contains(expect_opened(sysroot), "ttyAMA0");
}

FAKE_SYSROOT_TEST(a_uart_that_is_given_to_bluetooth) {
	be_pi_4(sysroot);
	add_uart(sysroot, "ttyS0", MINI_UART);
	/* Where the kernel drives Bluetooth itself, the port has no node at all. */
	name_port(sysroot, "ttyAMA0");
	const char *bluetooth = "FAULT Port: ttyAMA0 is given to Bluetooth";
	assert_contains(expect_unopened(sysroot, 1, bluetooth), "\n  dtoverlay=disable-bt");
	add_uart(sysroot, "ttyAMA0", FULL_UART);
	name_uart(sysroot, "ttyAMA0");
	assert_contains(expect_unopened(sysroot, 1, bluetooth), "link.port = auto");

	/* Debian's kernel has the aliases the other way round. */
	fake_sysroot_write(sysroot, TREE "/aliases/serial0", FULL_UART);
	fake_sysroot_write(sysroot, TREE "/aliases/serial1", MINI_UART);
	fake_sysroot_write(sysroot, TREE FULL_UART "/bluetooth/compatible", "brcm,bcm43438-bt");
	be_our_image(sysroot);
	assert_contains(expect_unopened(sysroot, 1, bluetooth), "\n  dtoverlay=baudcade-uart");

	fake_sysroot_write(sysroot, TREE FULL_UART "/bluetooth/status", "disabled");
	expect_unopened(sysroot, 1, "FAULT Port: ttyAMA0 is not a serial port");
}

FAKE_SYSROOT_TEST(a_console_and_a_login_prompt_on_a_pi) {
	be_pi_4(sysroot);
	add_uart(sysroot, "ttyS0", MINI_UART);
	fake_sysroot_write(sysroot, "/sys/class/tty/console/active", "ttyS0 tty1\n");
	const char *console = "FAULT Port: ttyS0 is this board's kernel console";
	assert_contains(expect_unopened(sysroot, 1, console), "/boot/firmware/cmdline.txt");
	assert_null(strstr(sysroot->printed, "getty"));

	fake_sysroot_add_process(sysroot, 500, "agetty", SERIAL_DEVICE);
	const char *login = "FAULT Port: ttyS0 has a login prompt";
	const char *remedy = expect_unopened(sysroot, 1, login);
	assert_contains(remedy, "\n  sudo baudcade-setup enable\n");
	assert_contains(remedy, "\n  sudo systemctl mask --now serial-getty@ttyS0");
	fake_sysroot_path(sysroot, "/var/lib/baudcade-setup/");
	assert_contains(expect_unopened(sysroot, 1, login), "baudcade-setup undo &&");
	be_our_image(sysroot);
	assert_contains(expect_unopened(sysroot, 1, login), "baudcade_shell=ttyS0");
}

FAKE_SYSROOT_TEST(a_console_and_a_login_prompt_on_another_board) {
	be(sysroot, "Some Other Board");
	add_uart(sysroot, "ttyS0", "/soc/serial@1000");
	name_uart(sysroot, "ttyS0");
	fake_sysroot_write(sysroot, "/sys/class/tty/console/active", "ttyS0\n");
	assert_contains(expect_unopened(sysroot, 1, "FAULT Port: ttyS0 is this board's kernel"),
			"console=ttyS0");
	fake_sysroot_add_process(sysroot, 500, "getty", SERIAL_DEVICE);
	assert_contains(expect_unopened(sysroot, 1, "FAULT Port: ttyS0 has a login"),
			"systemctl mask");
	rmdir(fake_sysroot_path(sysroot, "/run/systemd/system"));
	assert_contains(expect_unopened(sysroot, 1, "FAULT Port: ttyS0 has a login"),
			"/etc/inittab");
	assert_null(strstr(sysroot->printed, "baudcade-setup"));
}

FAKE_SYSROOT_TEST(a_mister_owner_is_never_sent_to_the_arduino_header) {
	const char *warning = "Connect nothing to the Arduino header";
	be(sysroot, "Terasic DE10-nano");
	assert_contains(expect_unopened(sysroot, 0, "note Port: None is chosen"), warning);
	add_uart(sysroot, "ttyS1", "/soc/serial1@ffc03000");
	assert_contains(expect_unopened(sysroot, 0, "note Port: None is chosen"), "USB serial");
	assert_null(strstr(sysroot->printed, "ttyS1"));
	name_uart(sysroot, "ttyS1");
	assert_contains(expect_unopened(sysroot, 0, "note Port: ttyS1 leads to no pins"), warning);
	assert_null(strstr(sysroot->printed, "jumper"));

	TEXT_SET(sysroot->check.port, "auto");
	add_uart(sysroot, "ttyUSB0", "/usb");
	fake_sysroot_write(sysroot, "/sys/devices/ttyUSB0/idVendor", "0403\n");
	assert_contains(expect_unopened(sysroot, 0, "note Port: None is chosen"), "/dev/ttyUSB0");
}

FAKE_SYSROOT_TEST(intels_de10_nano_with_and_without_its_second_uart) {
	be(sysroot, "Terasic DE10-Nano");
	fake_sysroot_write(sysroot, "/usr/bin/de10-nano-fpga-init.sh", "#!/bin/sh\n");
	add_uart(sysroot, "ttyS0", "/soc/serial0@ffc02000");
	assert_contains(
		expect_unopened(sysroot, 1, "FAULT Port: The UART on the Arduino header is off"),
		"bitstream");
	add_uart(sysroot, "ttyS1", "/soc/serial1@ffc03000");
	assert_contains(expect_opened(sysroot), "IO1 to IO0");
}

FAKE_SYSROOT_TEST(an_unknown_board_has_its_free_ports_listed_and_none_opened) {
	be(sysroot, "Some Other Board");
	assert_contains(expect_unopened(sysroot, 0, "note Port: None is chosen"),
			"No port is free");
	add_uart(sysroot, "ttyS0", "/soc/serial@1000");
	add_uart(sysroot, "ttyS1", "/soc/serial@2000");
	fake_sysroot_write(sysroot, "/sys/class/tty/console/active", "ttyS0\n");
	assert_contains(expect_unopened(sysroot, 0, "note Port: None is chosen"),
			":\n  baudcade doctor --link /dev/ttyS1");
	be_our_image(sysroot);
	assert_contains(expect_unopened(sysroot, 0, "note Port: None is chosen"),
			"settings.txt on the card:\n  port = /dev/ttyS1");
}

FAKE_SYSROOT_TEST(a_port_that_another_program_has) {
	be_pi_4(sysroot);
	add_uart(sysroot, "ttyS0", MINI_UART);
	fake_sysroot_add_process(sysroot, 700, "gpsd", 0);
	add_link(sysroot, "/proc/700/fd/3", pty.path);
	expect_unopened(sysroot, 1, "FAULT Port: gpsd (process 700) has ttyS0");
	fake_sysroot_add_process(sysroot, 800, "picocom", 0);
	lock(sysroot, 800);
	expect_unopened(sysroot, 1, "FAULT Port: picocom (process 800) has ttyS0");
}

FAKE_SYSROOT_TEST(the_port_of_the_running_service_is_found_whatever_its_menus_chose) {
	be(sysroot, "Some Other Board");
	add_uart(sysroot, "ttyS1", "/soc/serial@2000");
	fake_sysroot_add_process(sysroot, 312, "baudcade", 0);
	lock(sysroot, 312);
	expect_unopened(sysroot, 0, "ok Port: The game has ttyS1 (process 312)");
	assert_contains(expect_unopened(sysroot, 0, "note Cable: Not tested"),
			"systemctl stop baudcade");
}

FAKE_SYSROOT_TEST(in_the_menu_only_the_game_opens_a_port) {
	be_pi_4(sysroot);
	add_uart(sysroot, "ttyS0", MINI_UART);
	struct device_state game = {
		true, "/dev/fb0", {PORT_FAILED, "ttyS0", "ttyS0 has gone", "Plug it in."}, -1};
	sysroot->check.devices = &game;
	expect_unopened(sysroot, 1, "FAULT Port: ttyS0 has gone");

	fake_sysroot_add_process(sysroot, 312, "baudcade", 0);
	lock(sysroot, 312);
	game.port_fd = pty.held_fd;
	assert_contains(expect_opened(sysroot), "pin 8 to pin 10");
}

int main(void) {
	const struct CMUnitTest tests[] = {
		fake_sysroot_test(a_pi_that_is_ready),
		fake_sysroot_test(a_pi_whose_uart_is_off),
		fake_sysroot_test(a_pi_5_with_only_its_debug_socket),
		fake_sysroot_test(a_uart_that_is_given_to_bluetooth),
		fake_sysroot_test(a_console_and_a_login_prompt_on_a_pi),
		fake_sysroot_test(a_console_and_a_login_prompt_on_another_board),
		fake_sysroot_test(a_mister_owner_is_never_sent_to_the_arduino_header),
		fake_sysroot_test(intels_de10_nano_with_and_without_its_second_uart),
		fake_sysroot_test(an_unknown_board_has_its_free_ports_listed_and_none_opened),
		fake_sysroot_test(a_port_that_another_program_has),
		fake_sysroot_test(
			the_port_of_the_running_service_is_found_whatever_its_menus_chose),
		fake_sysroot_test(in_the_menu_only_the_game_opens_a_port),
	};
	pty_init(&pty);
	int failures = cmocka_run_group_tests(tests, NULL, NULL);
	pty_finish(&pty);
	return failures;
}
