/*
 * Settings, permissions, screen, input and sound, on a made-up board. The faults that take a
 * kernel's driver are in tests/boards/test_doctor.py.
 */
#include <linux/capability.h>
#include <linux/major.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "support/fake_sysroot.h"
#include "support/test.h"

/* We own every file of the board, so a mode with no bits for the owner shuts us out. */
#define GROUP_ONLY 0060
#define NOBODY_ELSE 0000

static void use_screen(struct fake_sysroot *sysroot, enum display_kind kind, const char *node) {
	static char path[PATH_MAX];
	TEXT_SET(path, "%s", fake_sysroot_path(sysroot, "%s", node));
	sysroot->check.display = (struct display_choice){kind, path};
}

static void use_sound(struct fake_sysroot *sysroot, const char *device) {
	sysroot->check.claim.sound = true;
	TEXT_SET(sysroot->check.sound_device, "%s", device);
}

/* The screen is the game's own, and fine, so that only the devices are left to go wrong. */
static void use_input(struct fake_sysroot *sysroot) {
	static const struct device_state playing = {true, "/dev/fb0", .port_fd = -1};
	sysroot->check.devices = &playing;
	sysroot->check.display.kind = DISPLAY_FBDEV;
	sysroot->check.claim.devices = true;
}

static void add_node(struct fake_sysroot *sysroot, const char *path, mode_t mode, const char *group,
		     const char *members) {
	fake_sysroot_write(sysroot, "/etc/passwd",
			   "pi:x:%d:100::/:/bin/sh\nbaudcade:x:999:999::/:\n", FAKE_SYSROOT_USER);
	fake_sysroot_write(sysroot, "/etc/group", "users:x:54321:pi\n%s:x:%u:%s\n", group,
			   getegid(), members);
	unlink(fake_sysroot_path(sysroot, "%s", path));
	fake_sysroot_write(sysroot, path, "%s", "");
	assert_int_equal(chmod(sysroot->path, mode), 0);
}

FAKE_SYSROOT_TEST(what_is_not_used_is_no_fault) {
	add_node(sysroot, "/dev/input/event0", NOBODY_ELSE, "input", "");
	fake_sysroot_expect(sysroot, 0, "ok Permissions");
	assert_string_equal(sysroot->printed,
			    "ok     Permissions  The game may open all that it needs\n"
			    "note   Screen       Not used with --display none\n"
			    "note   Input        Not used with --display none\n"
			    "note   Sound        Not used with --display none\n"
			    "note   Port         Off, as link.port says\n"
			    "\nNo faults\n");
}

FAKE_SYSROOT_TEST(a_mistake_in_the_settings) {
	static struct settings settings;
	settings_init(&settings);
	fake_sysroot_write(sysroot, "/etc/baudcade.conf", "[link]\nbaud = fast\n");
	config_load(&settings, sysroot->path, &sysroot->problems);
	assert_contains(fake_sysroot_expect(sysroot, 1, "FAULT Settings: The file has 1 mistake"),
			"baudcade.conf:2:");
}

FAKE_SYSROOT_TEST(a_user_outside_a_group_gets_one_fault_and_the_command) {
	use_input(sysroot);
	add_node(sysroot, "/dev/input/event0", GROUP_ONLY, "input", "pia");
	add_node(sysroot, "/dev/input/event1", GROUP_ONLY, "input", "pia");
	assert_contains(fake_sysroot_expect(sysroot, 1,
					    "FAULT Permissions: pi may not open /dev/input/event0"),
			"\n  sudo usermod -aG input pi");
	fake_sysroot_expect(sysroot, 1, "note Input: Not checked");
}

FAKE_SYSROOT_TEST(a_user_who_has_just_joined_the_group) {
	use_input(sysroot);
	add_node(sysroot, "/dev/input/event0", GROUP_ONLY, "input", "ann,pi");
	assert_contains(fake_sysroot_expect(sysroot, 1, "FAULT Permissions: pi may not"),
			"Log in again");
}

FAKE_SYSROOT_TEST(a_device_that_no_group_may_open) {
	use_input(sysroot);
	const char *rule = "KERNEL==\"event*\", GROUP=\"input\", MODE=\"0660\"";
	add_node(sysroot, "/dev/input/event0", NOBODY_ELSE, "input", "pi");
	assert_contains(fake_sysroot_expect(sysroot, 1, "FAULT Permissions"), rule);
	add_node(sysroot, "/dev/input/event0", GROUP_ONLY, "root", "");
	assert_contains(fake_sysroot_expect(sysroot, 1, "FAULT Permissions"), rule);
}

FAKE_SYSROOT_TEST(a_forbidden_screen_sound_card_or_port) {
	use_screen(sysroot, DISPLAY_DRM, "/dev/dri/card1");
	sysroot->check.claim.devices = true;
	add_node(sysroot, "/dev/dri/card1", GROUP_ONLY, "video", "");
	assert_contains(fake_sysroot_expect(sysroot, 2,
					    "FAULT Permissions: pi may not open /dev/dri/card1"),
			"-aG video pi");
	fake_sysroot_expect(sysroot, 2, "note Screen: Not checked");

	sysroot->check.display.kind = DISPLAY_NONE;
	sysroot->check.claim.devices = false;
	use_sound(sysroot, "gramophone");
	add_node(sysroot, "/dev/snd/pcmC0D0p", GROUP_ONLY, "audio", "");
	assert_contains(
		fake_sysroot_expect(sysroot, 1, "FAULT Permissions: pi may not open /dev/snd/pcm"),
		"-aG audio pi");

	use_sound(sysroot, "off");
	add_node(sysroot, "/dev/ttyUSB0", GROUP_ONLY, "uucp", "");
	TEXT_SET(sysroot->check.port, "%s", sysroot->path);
	/* Nobody is told to join the group of what may be a disk. */
	fake_sysroot_expect(sysroot, 1, "FAULT Port: ttyUSB0 is not a serial port");
	fake_sysroot_path(sysroot, "/sys/class/tty/ttyUSB0/device/");
	assert_contains(
		fake_sysroot_expect(sysroot, 1, "FAULT Permissions: pi may not open /dev/ttyUSB0"),
		"-aG uucp pi");
	fake_sysroot_expect(sysroot, 1, "note Port: Not checked");
}

FAKE_SYSROOT_TEST(root_asks_on_behalf_of_the_service) {
	sysroot->check.user = 0;
	use_input(sysroot);
	const int no_keyboard = 1;
	add_node(sysroot, "/dev/fb0", 0660, "video", "");
	fake_sysroot_expect(sysroot, no_keyboard, "ok Permissions: The service may");
	add_node(sysroot, "/dev/fb0", 0660, "graphics", "");
	assert_contains(fake_sysroot_expect(sysroot, no_keyboard + 1,
					    "FAULT Permissions: The service may not open /dev/fb0"),
			"-aG graphics baudcade");
	add_node(sysroot, "/dev/fb0", 0660, "graphics", "baudcade");
	fake_sysroot_expect(sysroot, no_keyboard, "ok Permissions");
	add_node(sysroot, "/dev/fb0", 0640, "video", "");
	assert_contains(fake_sysroot_expect(sysroot, no_keyboard + 1, "FAULT Permissions"),
			"MODE=");
	fake_sysroot_write(sysroot, "/etc/passwd", "root:x:0:0::/:/bin/sh\n");
	fake_sysroot_expect(sysroot, no_keyboard, "ok Permissions: The game may");
}

FAKE_SYSROOT_TEST(a_state_directory_that_cannot_be_written) {
	add_node(sysroot, "/dev/null", 0666, "root", "");
	char folder[PATH_MAX];
	TEXT_SET(folder, "%s", fake_sysroot_path(sysroot, "/state"));
	sysroot->check.state_dir = folder;
	fake_sysroot_expect(sysroot, 0, "ok Permissions");
	mkdir(folder, 0555);
	assert_contains(fake_sysroot_expect(sysroot, 1,
					    "FAULT Permissions: Scores cannot be saved in /state"),
			"Let pi write there");
	chmod(folder, 0755);
	mkdir(fake_sysroot_path(sysroot, "/state/replays"), 0555);
	fake_sysroot_expect(sysroot, 1,
			    "FAULT Permissions: Scores cannot be saved in /state/replays");
}

FAKE_SYSROOT_TEST(a_screen_that_is_missing_or_is_none) {
	use_screen(sysroot, DISPLAY_FBDEV, "/dev/fb0");
	assert_contains(fake_sysroot_expect(sysroot, 1, "FAULT Screen: /dev/fb0: cannot open it"),
			"driver");
	fake_sysroot_write(sysroot, "/dev/fb0", "%s", "");
	assert_string_equal(
		fake_sysroot_expect(sysroot, 1, "FAULT Screen: /dev/fb0: it is not a framebuffer"),
		"Name one such as /dev/fb0.");

	/* A running game does not make up for a screen that is not there. */
	fake_sysroot_write(sysroot, "/sys/class/tty/tty0/active", "tty1\n");
	fake_sysroot_add_process(sysroot, 312, "baudcade", makedev(TTY_MAJOR, 1));
	use_screen(sysroot, DISPLAY_DRM, "/dev/fb0");
	fake_sysroot_expect(sysroot, 1, "FAULT Screen: /dev/fb0: it is not a card");
}

FAKE_SYSROOT_TEST(no_keyboard_and_devices_that_do_not_open) {
	use_input(sysroot);
	assert_contains(fake_sysroot_expect(sysroot, 1, "FAULT Input: No keyboard"), "Plug one in");
	fake_sysroot_write(sysroot, "/dev/input/event0", "%s", "");
	assert_contains(
		fake_sysroot_expect(sysroot, 2, "FAULT Input: /dev/input/event0 does not open"),
		"Unplug it");
	for (int i = 1; i < 40; i++) {
		char path[32];
		TEXT_SET(path, "/dev/input/event%d", i);
		fake_sysroot_write(sysroot, path, "%s", "");
	}
	fake_sysroot_expect(sysroot, 13, "note Input: 28 more are not listed");
	fake_sysroot_expect(sysroot, 13, "note Sound");
}

FAKE_SYSROOT_TEST(sound_that_works_is_muted_or_is_missing) {
	use_sound(sysroot, "null");
#ifdef HAVE_ALSA
	assert_contains(fake_sysroot_expect(sysroot, 0, "ok Sound: null opens"), "alsamixer");
	sysroot->check.muted = true;
	assert_contains(fake_sysroot_expect(sysroot, 0, "note Sound: null opens"),
			"volumes are at 0");
	use_sound(sysroot, "gramophone");
	assert_contains(fake_sysroot_expect(sysroot, 1, "FAULT Sound: gramophone: no such"),
			"to auto");
#else
	fake_sysroot_expect(sysroot, 0, "note Sound: This build has no sound");
#endif
	use_sound(sysroot, "off");
	fake_sysroot_expect(sysroot, 0, "note Sound: Off");
}

FAKE_SYSROOT_TEST(a_card_that_the_game_is_playing_on_is_not_opened) {
	use_sound(sysroot, "gramophone");
	fake_sysroot_write(sysroot, "/proc/asound/card0/pcm0p/sub0/status", "closed\n");
	fake_sysroot_write(sysroot, "/proc/asound/card1/pcm0p/sub0/status",
			   "state: RUNNING\nowner_pid   : 315\n");
	fake_sysroot_write(sysroot, "/proc/asound/card1/id", "vc4hdmi\n");
	fake_sysroot_write(sysroot, "/proc/315/status", "Name:\tsound\nTgid:\t312\n");
	fake_sysroot_add_process(sysroot, 312, "baudcade-armv7", 0);
	fake_sysroot_expect(sysroot, 0, "ok Sound: The game is playing on card 1, vc4hdmi");
}

FAKE_SYSROOT_TEST(the_game_shows_its_underruns) {
	struct device_state game = {true, "/dev/fb0", .port_fd = -1, .sound = {0, 16}};
	sysroot->check.devices = &game;
	use_sound(sysroot, "/gramophone");
	fake_sysroot_expect(sysroot, 1, "ok Sound: 0 underruns so far; buffer 16 ms");
	game.sound = (struct audio_stats){1, 24};
	assert_contains(fake_sysroot_expect(sysroot, 1, "note Sound: 1 underrun so far"),
			"power supply");
}

int main(void) {
	/* Without its capabilities, root is shut out like anyone else. */
	struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {0};
	syscall(SYS_capset, &(struct __user_cap_header_struct){_LINUX_CAPABILITY_VERSION_3, 0},
		none);
	const struct CMUnitTest tests[] = {
		fake_sysroot_test(what_is_not_used_is_no_fault),
		fake_sysroot_test(a_mistake_in_the_settings),
		fake_sysroot_test(a_user_outside_a_group_gets_one_fault_and_the_command),
		fake_sysroot_test(a_user_who_has_just_joined_the_group),
		fake_sysroot_test(a_device_that_no_group_may_open),
		fake_sysroot_test(a_forbidden_screen_sound_card_or_port),
		fake_sysroot_test(root_asks_on_behalf_of_the_service),
		fake_sysroot_test(a_state_directory_that_cannot_be_written),
		fake_sysroot_test(a_screen_that_is_missing_or_is_none),
		fake_sysroot_test(no_keyboard_and_devices_that_do_not_open),
		fake_sysroot_test(sound_that_works_is_muted_or_is_missing),
		fake_sysroot_test(a_card_that_the_game_is_playing_on_is_not_opened),
		fake_sysroot_test(the_game_shows_its_underruns),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
