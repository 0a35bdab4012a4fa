/* Made-up /sys, /proc and /dev trees of the boards that we know, and of some that we do not. */
#include <stdio.h>
#include <stdlib.h>

#include "../../../src/platform/serial/ports.h"
#include "support/process.h"
#include "support/test.h"

#define PL011 "/soc/serial@7e201000"
#define MINI "/soc/serial@7e215040"

/* put FILE TEXT; tree FILE TEXT; tty NAME DEVICE-FOLDER [NODE]; usb NAME SOCKET SERIAL PRODUCT */
#define PRELUDE                                                                                \
	"put() { mkdir -p \"$(dirname \"$1\")\"; printf '%%s\\n' \"$2\" >\"$1\"; };"           \
	"T=$PWD/sys/firmware/devicetree/base;"                                                 \
	"tree() { put $T/$1 \"$2\"; };"                                                        \
	"tty() { d=$PWD/sys/devices/$2; mkdir -p $d/tty/$1 sys/class/tty; put dev/$1;"         \
	"  ln -s $d $d/tty/$1/device; ln -s $d/tty/$1 sys/class/tty;"                          \
	"  [ -z \"$3\" ] || { mkdir -p $T$3; ln -s $T$3 sys/devices/${2%%%%/*}/of_node; }; };" \
	"usb() { tty $1 $2/1.0/$1; d=sys/devices/$2; put $d/idVendor 0403;"                    \
	"  put $d/serial $3; put $d/product \"$4\"; };"

static struct process scratch;
static struct port_info ports[CABLE_PORTS_MAX];

static int list(const char *script) {
	if (scratch.folder[0] != '\0') {
		process_finish(&scratch);
	}
	process_init(&scratch);
	char command[4096];
	TEXT_SET(command, "set -e; cd '%s'; " PRELUDE "%s", scratch.folder, script);
	assert_int_equal(system(command), 0);
	return ports_list(scratch.folder, ports);
}

static const char *header_of(const char *script) {
	return list(script) > 0 && ports[0].on_header ? ports[0].name : "";
}

#define PI_3 "tree model 'Raspberry Pi 3 Model B Rev 1.2';"
#define DE10_NANO                                                            \
	"tree model 'Terasic DE10-Nano'; tty ttyS0 a /soc/serial0@ffc02000;" \
	"tty ttyS1 b /soc/serial1@ffc03000;"
#define PI_OS PI_3 "tree aliases/serial0 " MINI "; tree aliases/serial1 " PL011 ";"
#define DEBIAN                                                                \
	PI_3 "tree aliases/serial0 " PL011 "; tree aliases/serial1 " MINI ";" \
	     "tree " PL011 "/bluetooth/compatible brcm,bcm43438-bt;"

TEST(the_header_is_found_on_each_board_that_we_know) {
	assert_string_equal(header_of(PI_OS "tty ttyAMA0 a " PL011 "; tty ttyS0 b " MINI), "ttyS0");
	assert_string_equal(header_of(DEBIAN "tty ttyAMA0 a " PL011 "; tty ttyS1 b " MINI),
			    "ttyS1");
	assert_string_equal(header_of(DEBIAN "tree " PL011 "/bluetooth/status disabled;"
					     "tty ttyAMA0 a " PL011),
			    "ttyAMA0");
	/* Since Linux 6.5 there are two more devices between a UART and its tty. */
	assert_string_equal(header_of("tree model 'Raspberry Pi 5 Model B Rev 1.0';"
				      "tree aliases/serial0 /soc/serial@7d001000;"
				      "tty ttyAMA10 a/0/0.0 /soc/serial@7d001000;"
				      "tty ttyAMA0 b/0/0.0 /axi/pcie@120000/rp1/serial@30000"),
			    "ttyAMA0");
	assert_string_equal(header_of(DE10_NANO "put usr/bin/de10-nano-fpga-init.sh"), "ttyS1");
	/* As on a MiSTer, whose cores use that UART. */
	assert_string_equal(header_of(DE10_NANO), "");
}

TEST(bluetooth_and_a_strangers_ports_are_never_the_header) {
	assert_string_equal(header_of(PI_OS "tty ttyAMA0 a " PL011), "");
	assert_true(ports_board_is_known(scratch.folder));
	assert_string_equal(header_of("tree model 'Pine64'; tree aliases/serial0 /soc/serial@1;"
				      "tty ttyS0 a /soc/serial@1"),
			    "");
	assert_false(ports_board_is_known(scratch.folder));
	assert_string_equal(header_of("tty ttyS0 a; usb ttyUSB0 1-1 A1 FT232R"), "");
}

TEST(adapters_come_first_by_their_stable_names_and_spare_ports_not_at_all) {
	assert_int_equal(
		list("tty ttyS0 a; tty ttyS1 b; put sys/class/tty/ttyS1/type 0;"
		     "put sys/class/tty/tty1/dev 4:1;"
		     "usb ttyUSB0 1-1 A1 'FT\033[2J'; usb ttyUSB1 1-2 A2 '';"
		     "mkdir -p dev/serial/by-id; ln -s ../../ttyUSB1 dev/serial/by-id/usb-A2"),
		3);
	assert_string_equal(ports[0].kind, "FT?[2J");
	assert_contains(ports[0].path, "/dev/ttyUSB0");
	assert_contains(ports[1].path, "/dev/serial/by-id/usb-A2");
	assert_string_equal(ports[2].name, "ttyS0");
	assert_int_not_equal(ports[0].identity, ports[1].identity);

	uint32_t identity = ports[0].identity;
	list("usb ttyUSB7 2-4 A1 FT");
	assert_int_equal(ports[0].identity, identity);
}

TEST(an_adapter_is_listed_however_many_other_ports_there_are) {
	assert_int_equal(list("for n in 0 1 2 3 4 5 6 7 8 9 10 11 12; do tty ttyS$n p$n; done;"
			      "usb ttyUSB0 1-1 A1 FT"),
			 CABLE_PORTS_MAX);
	assert_string_equal(ports[0].name, "ttyUSB0");
}

TEST(consoles_and_login_prompts_are_noticed) {
	list("for n in 0 1 2 3 4; do tty ttyS$n p$n; put sys/class/tty/ttyS$n/dev 4:6$((n + 4)); "
	     "done;"
	     "put sys/class/tty/console/active 'tty1 ttyS0 ttyS40';"
	     "put proc/7/stat '7 (a) S 1 7 7 1092) S 1 7 7 1089 7 0';"
	     "u=etc/systemd/system; put $u/getty.target.wants/serial-getty@ttyS2.service;"
	     "put $u/getty.target.wants/serial-getty@ttyS3.service;"
	     "ln -s /dev/null $u/serial-getty@ttyS3.service");
	static const enum port_use uses[] = {USE_CONSOLE, USE_LOGIN, USE_LOGIN, USE_NONE, USE_NONE};
	for (size_t i = 0; i < ARRAY_LENGTH(uses); i++) {
		assert_int_equal(ports_use(scratch.folder, ports[i].name), uses[i]);
	}
	process_finish(&scratch);
}

TEST(a_usb_gadget_is_listed_although_it_has_no_device) {
	assert_int_equal(list("tty ttyS0 a; put sys/class/tty/ttyGS0/dev 240:0"), 2);
	assert_contains(ports[0].path, "/dev/ttyGS0");
	assert_contains(ports[0].kind, "USB lead");
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_header_is_found_on_each_board_that_we_know),
		cmocka_unit_test(bluetooth_and_a_strangers_ports_are_never_the_header),
		cmocka_unit_test(
			adapters_come_first_by_their_stable_names_and_spare_ports_not_at_all),
		cmocka_unit_test(an_adapter_is_listed_however_many_other_ports_there_are),
		cmocka_unit_test(consoles_and_login_prompts_are_noticed),
		cmocka_unit_test(a_usb_gadget_is_listed_although_it_has_no_device),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
