#!/bin/sh
# baudcade-setup on made-up boards. Every run has --root, so this machine is never touched.
set -eu
# shellcheck source=tests/dist/cases.sh
. "$(dirname "$0")/cases.sh"

UNITS=board/etc/systemd/system
CONFIG=board/boot/firmware/config.txt
CMDLINE=board/boot/firmware/cmdline.txt

make_pc() {
	mkdir -p $UNITS board/var/lib board/usr/sbin board/usr/lib/systemd/system \
		board/usr/share/baudcade/overlays
	touch board/usr/lib/systemd/system/baudcade.service board/usr/lib/systemd/system/multi-user.target
	printf '\320\015\376\355\000' >board/usr/share/baudcade/overlays/baudcade-buttons.dtbo
	cp "$checkout/tools/dist/baudcade-setup" board/usr/sbin
}

make_pi() {
	make_pc
	mkdir -p board/boot/firmware
	printf 'dtparam=audio=on\n[cm4]\notg_mode=1\n' >$CONFIG
	printf 'console=serial0,115200 console=tty1 root=PARTUUID=1-02 rootwait' >$CMDLINE
	chmod 700 $CONFIG
	touch -d 2020-02-02 $CONFIG $CMDLINE
}

setup() {
	board/usr/sbin/baudcade-setup --root board "$@"
}

snapshot() {
	find board -type d -printf '%p %m\n' -o -type l -printf '%p %l\n' -o -printf '%p %m %T@\n' | sort
	find board -type f -exec cksum {} + | sort
}

remember() {
	snapshot >before
}

check_unchanged() {
	snapshot | diff before - || fail "the board is not as it was"
}

enable_game() {
	remember
	ends_with 0 setup enable --yes "$@"
}

check_undo_is_exact() {
	ends_with 0 setup undo --yes
	check_unchanged
}

test_a_pi_boots_into_the_game_with_its_uart_free() {
	make_pi
	enable_game
	has $CMDLINE 'console=tty1 root=PARTUUID=1-02 rootwait'
	[ "$(sed -n '5,8p' $CONFIG | xargs)" = '[all] enable_uart=1 [pi5] dtparam=uart0=on' ]
	[ "$(readlink $UNITS/serial-getty@ttyS0.service)" = /dev/null ]
	[ -f "board$(readlink $UNITS/multi-user.target.wants/baudcade.service)" ]
	has $UNITS/baudcade.service.d/appliance.conf Environment=BAUDCADE_APPLIANCE=1
	has $CMDLINE.before-baudcade 'console=serial0,115200 console=tty1 root=PARTUUID=1-02 rootwait'
	check_undo_is_exact
}

test_changes_are_shown_and_wait_for_a_yes() {
	make_pi
	remember
	echo n | ends_with 1 setup enable
	says '-console=serial0,115200 console=tty1'
	says '+enable_uart=1'
	ends_with 1 setup enable </dev/null
	ends_with 0 setup enable --dry-run --yes
	check_unchanged
	echo Y | ends_with 0 setup enable
	has $CONFIG enable_uart=1
}

# check_cmdline BEFORE AFTER, both as printf reads them
check_cmdline() {
	printf '%b' "$1" >$CMDLINE
	enable_game
	printf '%b' "$2" | cmp - $CMDLINE
	check_undo_is_exact
}

test_only_consoles_on_the_header_are_removed() {
	make_pi
	check_cmdline 'console=ttyAMA0 console=ttyS0,9600n8  console=tty1 ro\n' 'console=tty1 ro\n'
	check_cmdline 'console=tty1 ro console=serial0,115200\r\n' 'console=tty1 ro\r\n'
	check_cmdline '\0357\0273\0277console=serial0 console=tty1' '\0357\0273\0277console=tty1'
	check_cmdline 'console=ttyAMA10 netconsole=ttyS0 ro' 'console=ttyAMA10 netconsole=ttyS0 ro'
}

test_the_kernel_is_never_left_to_pick_its_own_console() {
	make_pi
	check_cmdline 'console=serial0,115200 ro\r\n' 'ro console=tty1\r\n'
}

test_a_file_from_notepad_keeps_its_line_endings() {
	make_pi
	printf '[all]\r\ngpu_mem=64' >$CONFIG
	enable_game
	has $CONFIG "$(printf 'gpu_mem=64\r')"
	has $CONFIG "$(printf 'enable_uart=1\r')"
	check_undo_is_exact
}

test_boot_files_are_found_in_their_older_place() {
	make_pi
	mv $CONFIG $CMDLINE board/boot
	enable_game
	has board/boot/config.txt enable_uart=1
	check_undo_is_exact
}

test_buttons_bring_their_overlay() {
	make_pi
	enable_game --buttons
	has $CONFIG dtoverlay=baudcade-buttons
	cmp board/usr/share/baudcade/overlays/*.dtbo board/boot/firmware/overlays/baudcade-buttons.dtbo
	check_undo_is_exact
}

test_debian_keeps_the_uart_free_through_kernel_upgrades() {
	make_pi
	printf 'enable_uart=1\nupstream_kernel=1\n' >$CONFIG
	mkdir board/etc/default
	echo '#CONSOLES="auto"' >board/etc/default/raspi-firmware
	ends_with 1 setup enable --yes --buttons
	enable_game
	has board/etc/default/raspi-firmware 'CONSOLES="tty0"'
	check_undo_is_exact
}

test_a_desktop_and_a_login_prompt_come_back() {
	make_pi
	ln -s /lib/systemd/system/lightdm.service $UNITS/display-manager.service
	ln -s /lib/systemd/system/graphical.target $UNITS/default.target
	echo '[Service]' >$UNITS/serial-getty@ttyS0.service
	enable_game
	[ "$(readlink $UNITS/default.target)" = /usr/lib/systemd/system/multi-user.target ]
	check_undo_is_exact
}

test_other_boards_keep_their_serial_ports() {
	make_pc
	enable_game
	[ -L $UNITS/multi-user.target.wants/baudcade.service ]
	[ ! -L $UNITS/serial-getty@ttyS0.service ]
	check_undo_is_exact
}

test_enabling_twice_keeps_the_first_copy() {
	make_pi
	enable_game
	ends_with 1 setup enable --yes
	says 'set up already'
	check_undo_is_exact
	check_undo_is_exact
	says 'nothing to undo'
}

test_undo_keeps_later_edits() {
	make_pi
	enable_game
	echo gpu_mem=128 >>$CONFIG
	printf ' quiet' >>$CMDLINE
	echo Nice=-5 >>$UNITS/baudcade.service.d/appliance.conf
	ends_with 0 setup undo --yes
	printf 'dtparam=audio=on\n[cm4]\notg_mode=1\ngpu_mem=128\n' | cmp - $CONFIG
	has $CMDLINE 'console=serial0,115200 console=tty1 root=PARTUUID=1-02 rootwait quiet'
	has $UNITS/baudcade.service.d/appliance.conf Nice=-5
	[ ! -L $UNITS/multi-user.target.wants/baudcade.service ]
}

test_undo_finishes_after_enable_was_cut_short() {
	make_pi
	cp -p $CONFIG config.txt
	enable_game
	mv config.txt $CONFIG
	rm -r $UNITS/multi-user.target.wants
	check_undo_is_exact
}

test_mistakes_change_nothing() {
	make_pc
	rm board/usr/lib/systemd/system/baudcade.service
	remember
	ends_with 2 setup
	ends_with 2 setup enable undo
	ends_with 2 setup enable --force
	ends_with 1 setup enable --yes
	says 'baudcade.service is not installed'
	check_unchanged
}

run_cases
