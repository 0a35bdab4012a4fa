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

#include "support/clinic.h"
#include "support/test.h"

/* We own every file of the board, so a mode with no bits for the owner shuts us out. */
#define GROUP_ONLY 0060
#define NOBODY_ELSE 0000

static void use_screen(struct clinic *clinic, enum display_kind kind, const char *node) {
	static char path[PATH_MAX];
	TEXT_SET(path, "%s", clinic_path(clinic, "%s", node));
	clinic->patient.display = (struct display_choice){kind, path};
}

static void use_sound(struct clinic *clinic, const char *device) {
	clinic->patient.claim.sound = true;
	TEXT_SET(clinic->patient.sound_device, "%s", device);
}

/* The screen is the game's own, and fine, so that only the devices are left to go wrong. */
static void use_input(struct clinic *clinic) {
	static const struct symptoms playing = {true, "/dev/fb0", .port_fd = -1};
	clinic->patient.symptoms = &playing;
	clinic->patient.display.kind = DISPLAY_FBDEV;
	clinic->patient.claim.devices = true;
}

static void add_node(struct clinic *clinic, const char *path, mode_t mode, const char *group,
		     const char *members) {
	clinic_write(clinic, "/etc/passwd", "pi:x:%d:100::/:/bin/sh\nbaudcade:x:999:999::/:\n",
		     CLINIC_USER);
	clinic_write(clinic, "/etc/group", "users:x:54321:pi\n%s:x:%u:%s\n", group, getegid(),
		     members);
	unlink(clinic_path(clinic, "%s", path));
	clinic_write(clinic, path, "%s", "");
	assert_int_equal(chmod(clinic->path, mode), 0);
}

CLINIC_TEST(what_is_not_used_is_no_fault) {
	add_node(clinic, "/dev/input/event0", NOBODY_ELSE, "input", "");
	clinic_expect(clinic, 0, "ok Permissions");
	assert_string_equal(clinic->printed,
			    "ok     Permissions  The game may open all that it needs\n"
			    "note   Screen       Not used with --display none\n"
			    "note   Input        Not used with --display none\n"
			    "note   Sound        Not used with --display none\n"
			    "note   Port         Off, as link.port says\n"
			    "\nNo faults\n");
}

CLINIC_TEST(a_mistake_in_the_settings) {
	static struct settings settings;
	settings_init(&settings);
	clinic_write(clinic, "/etc/baudcade.conf", "[link]\nbaud = fast\n");
	config_load(&settings, clinic->path, &clinic->problems);
	assert_contains(clinic_expect(clinic, 1, "FAULT Settings: The file has 1 mistake"),
			"baudcade.conf:2:");
}

CLINIC_TEST(a_user_outside_a_group_gets_one_fault_and_the_command) {
	use_input(clinic);
	add_node(clinic, "/dev/input/event0", GROUP_ONLY, "input", "pia");
	add_node(clinic, "/dev/input/event1", GROUP_ONLY, "input", "pia");
	assert_contains(
		clinic_expect(clinic, 1, "FAULT Permissions: pi may not open /dev/input/event0"),
		"\n  sudo usermod -aG input pi");
	clinic_expect(clinic, 1, "note Input: Not checked");
}

CLINIC_TEST(a_user_who_has_just_joined_the_group) {
	use_input(clinic);
	add_node(clinic, "/dev/input/event0", GROUP_ONLY, "input", "ann,pi");
	assert_contains(clinic_expect(clinic, 1, "FAULT Permissions: pi may not"), "Log in again");
}

CLINIC_TEST(a_device_that_no_group_may_open) {
	use_input(clinic);
	const char *rule = "KERNEL==\"event*\", GROUP=\"input\", MODE=\"0660\"";
	add_node(clinic, "/dev/input/event0", NOBODY_ELSE, "input", "pi");
	assert_contains(clinic_expect(clinic, 1, "FAULT Permissions"), rule);
	add_node(clinic, "/dev/input/event0", GROUP_ONLY, "root", "");
	assert_contains(clinic_expect(clinic, 1, "FAULT Permissions"), rule);
}

CLINIC_TEST(a_forbidden_screen_sound_card_or_port) {
	use_screen(clinic, DISPLAY_DRM, "/dev/dri/card1");
	clinic->patient.claim.devices = true;
	add_node(clinic, "/dev/dri/card1", GROUP_ONLY, "video", "");
	assert_contains(
		clinic_expect(clinic, 2, "FAULT Permissions: pi may not open /dev/dri/card1"),
		"-aG video pi");
	clinic_expect(clinic, 2, "note Screen: Not checked");

	clinic->patient.display.kind = DISPLAY_NONE;
	clinic->patient.claim.devices = false;
	use_sound(clinic, "gramophone");
	add_node(clinic, "/dev/snd/pcmC0D0p", GROUP_ONLY, "audio", "");
	assert_contains(clinic_expect(clinic, 1, "FAULT Permissions: pi may not open /dev/snd/pcm"),
			"-aG audio pi");

	use_sound(clinic, "off");
	add_node(clinic, "/dev/ttyUSB0", GROUP_ONLY, "uucp", "");
	TEXT_SET(clinic->patient.port, "%s", clinic->path);
	/* Nobody is told to join the group of what may be a disk. */
	clinic_expect(clinic, 1, "FAULT Port: ttyUSB0 is not a serial port");
	clinic_path(clinic, "/sys/class/tty/ttyUSB0/device/");
	assert_contains(clinic_expect(clinic, 1, "FAULT Permissions: pi may not open /dev/ttyUSB0"),
			"-aG uucp pi");
	clinic_expect(clinic, 1, "note Port: Not checked");
}

CLINIC_TEST(root_asks_on_behalf_of_the_service) {
	clinic->patient.user = 0;
	use_input(clinic);
	const int no_keyboard = 1;
	add_node(clinic, "/dev/fb0", 0660, "video", "");
	clinic_expect(clinic, no_keyboard, "ok Permissions: The service may");
	add_node(clinic, "/dev/fb0", 0660, "graphics", "");
	assert_contains(clinic_expect(clinic, no_keyboard + 1,
				      "FAULT Permissions: The service may not open /dev/fb0"),
			"-aG graphics baudcade");
	add_node(clinic, "/dev/fb0", 0660, "graphics", "baudcade");
	clinic_expect(clinic, no_keyboard, "ok Permissions");
	add_node(clinic, "/dev/fb0", 0640, "video", "");
	assert_contains(clinic_expect(clinic, no_keyboard + 1, "FAULT Permissions"), "MODE=");
	clinic_write(clinic, "/etc/passwd", "root:x:0:0::/:/bin/sh\n");
	clinic_expect(clinic, no_keyboard, "ok Permissions: The game may");
}

CLINIC_TEST(a_state_directory_that_cannot_be_written) {
	add_node(clinic, "/dev/null", 0666, "root", "");
	char folder[PATH_MAX];
	TEXT_SET(folder, "%s", clinic_path(clinic, "/state"));
	clinic->patient.state_dir = folder;
	clinic_expect(clinic, 0, "ok Permissions");
	mkdir(folder, 0555);
	assert_contains(
		clinic_expect(clinic, 1, "FAULT Permissions: Scores cannot be saved in /state"),
		"Let pi write there");
	chmod(folder, 0755);
	mkdir(clinic_path(clinic, "/state/replays"), 0555);
	clinic_expect(clinic, 1, "FAULT Permissions: Scores cannot be saved in /state/replays");
}

CLINIC_TEST(a_screen_that_is_missing_or_is_none) {
	use_screen(clinic, DISPLAY_FBDEV, "/dev/fb0");
	assert_contains(clinic_expect(clinic, 1, "FAULT Screen: /dev/fb0: cannot open it"),
			"driver");
	clinic_write(clinic, "/dev/fb0", "%s", "");
	assert_string_equal(
		clinic_expect(clinic, 1, "FAULT Screen: /dev/fb0: it is not a framebuffer"),
		"Name one such as /dev/fb0.");

	/* A running game does not make up for a screen that is not there. */
	clinic_write(clinic, "/sys/class/tty/tty0/active", "tty1\n");
	clinic_add_process(clinic, 312, "baudcade", makedev(TTY_MAJOR, 1));
	use_screen(clinic, DISPLAY_DRM, "/dev/fb0");
	clinic_expect(clinic, 1, "FAULT Screen: /dev/fb0: it is not a card");
}

CLINIC_TEST(no_keyboard_and_devices_that_do_not_open) {
	use_input(clinic);
	assert_contains(clinic_expect(clinic, 1, "FAULT Input: No keyboard"), "Plug one in");
	clinic_write(clinic, "/dev/input/event0", "%s", "");
	assert_contains(clinic_expect(clinic, 2, "FAULT Input: /dev/input/event0 does not open"),
			"Unplug it");
	for (int i = 1; i < 40; i++) {
		char path[32];
		TEXT_SET(path, "/dev/input/event%d", i);
		clinic_write(clinic, path, "%s", "");
	}
	clinic_expect(clinic, 13, "note Input: 28 more are not listed");
	clinic_expect(clinic, 13, "note Sound");
}

CLINIC_TEST(sound_that_works_is_muted_or_is_missing) {
	use_sound(clinic, "null");
#ifdef HAVE_ALSA
	assert_contains(clinic_expect(clinic, 0, "ok Sound: null opens"), "alsamixer");
	clinic->patient.muted = true;
	assert_contains(clinic_expect(clinic, 0, "note Sound: null opens"), "volumes are at 0");
	use_sound(clinic, "gramophone");
	assert_contains(clinic_expect(clinic, 1, "FAULT Sound: gramophone: no such"), "aplay -L");
#else
	clinic_expect(clinic, 0, "note Sound: This build has no sound");
#endif
	use_sound(clinic, "off");
	clinic_expect(clinic, 0, "note Sound: Off");
}

CLINIC_TEST(a_card_that_the_game_is_playing_on_is_not_opened) {
	use_sound(clinic, "gramophone");
	clinic_write(clinic, "/proc/asound/card0/pcm0p/sub0/status", "closed\n");
	clinic_write(clinic, "/proc/asound/card1/pcm0p/sub0/status",
		     "state: RUNNING\nowner_pid   : 315\n");
	clinic_write(clinic, "/proc/asound/card1/id", "vc4hdmi\n");
	clinic_write(clinic, "/proc/315/status", "Name:\tsound\nTgid:\t312\n");
	clinic_add_process(clinic, 312, "baudcade-armv7", 0);
	clinic_expect(clinic, 0, "ok Sound: The game is playing on card 1, vc4hdmi");
}

CLINIC_TEST(the_game_shows_its_underruns) {
	struct symptoms game = {true, "/dev/fb0", .port_fd = -1, .sound = {0, 16}};
	clinic->patient.symptoms = &game;
	use_sound(clinic, "/gramophone");
	clinic_expect(clinic, 1, "ok Sound: 0 underruns so far, and a buffer of 16 ms");
	game.sound = (struct audio_stats){1, 24};
	assert_contains(clinic_expect(clinic, 1, "note Sound: 1 underrun so far"), "power supply");
}

int main(void) {
	/* Without its capabilities, root is shut out like anyone else. */
	struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {0};
	syscall(SYS_capset, &(struct __user_cap_header_struct){_LINUX_CAPABILITY_VERSION_3, 0},
		none);
	const struct CMUnitTest tests[] = {
		clinic_test(what_is_not_used_is_no_fault),
		clinic_test(a_mistake_in_the_settings),
		clinic_test(a_user_outside_a_group_gets_one_fault_and_the_command),
		clinic_test(a_user_who_has_just_joined_the_group),
		clinic_test(a_device_that_no_group_may_open),
		clinic_test(a_forbidden_screen_sound_card_or_port),
		clinic_test(root_asks_on_behalf_of_the_service),
		clinic_test(a_state_directory_that_cannot_be_written),
		clinic_test(a_screen_that_is_missing_or_is_none),
		clinic_test(no_keyboard_and_devices_that_do_not_open),
		clinic_test(sound_that_works_is_muted_or_is_missing),
		clinic_test(a_card_that_the_game_is_playing_on_is_not_opened),
		clinic_test(the_game_shows_its_underruns),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
