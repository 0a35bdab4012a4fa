/* The real libevdev and inotify, on named pipes. An ioctl() of our own stands in for the driver. */
#include <errno.h>
#include <fcntl.h>
#include <linux/input.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "baudcade/base/text.h"
#include "baudcade/platform/evdev.h"
#include "support/devices.h"
#include "support/test.h"

#define NODES 4

static struct fake {
	ino_t inode;
	int writer;
	struct input_device description;
	bool down[KEY_CNT];
	bool forbidden, grabbed, monotonic;
	bool busy; /* it reports while it is being opened */
} fakes[NODES];

static char root[EVDEV_PATH_SIZE];
static char folder[EVDEV_PATH_SIZE];
static struct loop loop;
static struct evdev *evdev;
static char heard_chars[4096];
static struct text heard;
static int64_t latest_time;

static void pack(const bool *flags, uint8_t *bits) {
	for (int code = 0; code < KEY_CNT; code++) {
		bits[code / 8] |= (uint8_t)(flags[code] << (code % 8));
	}
}

static void answer(struct fake *fake, unsigned long request, void *argument) {
	unsigned number = _IOC_NR(request);
	memset(argument, 0, _IOC_SIZE(request));
	if (number == _IOC_NR(EVIOCGBIT(0, 0))) {
		*(uint8_t *)argument = BIT(EV_SYN) | BIT(EV_KEY);
	} else if (number == _IOC_NR(EVIOCGBIT(EV_KEY, 0))) {
		pack(fake->description.keys, argument);
	} else if (number == _IOC_NR(EVIOCGKEY(0))) {
		pack(fake->down, argument);
	} else if (number == _IOC_NR(EVIOCGNAME(0))) {
		text_set(argument, _IOC_SIZE(request), "%s", fake->description.name);
	}
}

static struct fake *find_fake(int fd) {
	struct stat status;
	for (int i = 0; i < NODES && fstat(fd, &status) == 0; i++) {
		if (fakes[i].inode == status.st_ino) {
			return &fakes[i];
		}
	}
	return NULL;
}

static void set_clock(struct fake *fake, int clock) {
	fake->monotonic = clock == CLOCK_MONOTONIC;
	/* The kernel drops what was stamped by the old clock, and says so. */
	if (fake->busy) {
		struct input_event event = {.type = EV_SYN, .code = SYN_DROPPED};
		assert_int_equal(write(fake->writer, &event, sizeof(event)), sizeof(event));
	}
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int ioctl(int fd, unsigned long request, ...) {
	va_list arguments;
	va_start(arguments, request);
	void *argument = va_arg(arguments, void *);
	va_end(arguments);
	struct fake *fake = find_fake(fd);
	if (fake == NULL || fake->forbidden) {
		errno = EACCES;
		return -1;
	}
	if (request == EVIOCGRAB) {
		fake->grabbed = argument != NULL;
	} else if (request == EVIOCSCLOCKID) {
		set_clock(fake, *(int *)argument);
	} else if (_IOC_DIR(request) == _IOC_READ) {
		answer(fake, request, argument);
	}
	return 0;
}

static const char *node_path(int number) {
	static char path[EVDEV_PATH_SIZE];
	TEXT_SET(path, "%s/event%d", folder, number);
	return path;
}

static void plug(int number, struct input_device description) {
	struct stat status;
	mkdir(folder, 0700);
	assert_int_equal(mkfifo(node_path(number), 0600), 0);
	assert_int_equal(stat(node_path(number), &status), 0);
	fakes[number] = (struct fake){status.st_ino, open(node_path(number), O_RDWR),
				      .description = description};
}

static void unplug(int number) {
	if (fakes[number].inode != 0) {
		unlink(node_path(number));
		close(fakes[number].writer);
		fakes[number].inode = 0;
	}
}

static void send_event(int number, int64_t ms, uint16_t type, uint16_t code, int32_t value) {
	struct input_event event = {.type = type, .code = code, .value = value};
	event.input_event_sec = (time_t)(ms / 1000);
	event.input_event_usec = (suseconds_t)(ms % 1000 * 1000);
	assert_int_equal(write(fakes[number].writer, &event, sizeof(event)), sizeof(event));
}

static void send_key(int number, int64_t ms, uint16_t code, int32_t value) {
	fakes[number].down[code] = value != 0;
	send_event(number, ms, EV_KEY, code, value);
	send_event(number, ms, EV_SYN, SYN_REPORT, 0);
}

static void on_plug(void *context, int device, const struct input_device *description) {
	(void)context;
	if (device != INPUT_DEVICE_HOST) {
		text_add(&heard, "%d=%s ", device,
			 description != NULL ? description->name : "gone");
	}
}

static void on_report(void *context, const struct input_report *report) {
	(void)context;
	latest_time = report->time;
	if (report->type == EV_KEY) {
		text_add(&heard, "%d%c%d ", report->device, report->value ? '+' : '-',
			 report->code);
	}
}

static void on_switch(void *context, int number) {
	(void)context;
	text_add(&heard, "tty%d ", number);
}

/* Runs the loop until it is idle, and returns what the host was told meanwhile. */
static const char *listen(void) {
	heard = TEXT_IN(heard_chars);
	for (int round = 0; round < 4; round++) {
		struct loop_timer wake = {0};
		loop_set_timer(&loop, &wake, loop_now_us());
		loop_dispatch(&loop);
		loop_set_timer(&loop, &wake, TIME_NEVER);
	}
	return heard_chars;
}

static int set_up(void **fixture) {
	(void)fixture;
	TEXT_SET(root, "/tmp/baudcade-evdev-XXXXXX");
	TEXT_SET(folder, "%s/input", mkdtemp(root));
	assert_true(loop_init(&loop));
	evdev = evdev_create(&loop, folder,
			     &(struct evdev_host){NULL, on_plug, on_report, on_switch});
	evdev_use(evdev, true);
	listen();
	plug(0, devices_keyboard());
	assert_string_equal(listen(), "1=USB Keyboard ");
	return 0;
}

static int tear_down(void **fixture) {
	(void)fixture;
	evdev_destroy(evdev);
	loop_finish(&loop);
	for (int number = 0; number < NODES; number++) {
		unplug(number);
	}
	return rmdir(folder) | rmdir(root);
}

TEST(a_keyboard_is_grabbed_and_stamped_by_the_monotonic_clock) {
	assert_true(fakes[0].grabbed);
	assert_true(fakes[0].monotonic);
	send_key(0, 1234, KEY_A, 1);
	send_key(0, 1500, KEY_A, 2);
	send_key(0, 1600, KEY_A, 0);
	assert_string_equal(listen(), "1+30 1-30 ");
	assert_int_equal(latest_time, 1600);
}

TEST(devices_are_merged_by_their_stamps) {
	plug(1, devices_keyboard());
	listen();
	send_key(0, 20, KEY_1, 1);
	send_key(0, 30, KEY_1, 0);
	send_key(1, 10, KEY_2, 1);
	send_key(1, 25, KEY_2, 0);
	assert_string_equal(listen(), "2+3 1+2 2-3 1-2 ");
}

TEST(a_stamp_from_the_future_is_brought_back) {
	send_key(0, loop_now_ms() + 3600000, KEY_A, 1);
	assert_string_equal(listen(), "1+30 ");
	assert_true(latest_time <= loop_now_ms());
}

TEST(an_overflow_leaves_no_key_stuck) {
	send_key(0, 10, KEY_A, 1);
	listen();
	fakes[0].down[KEY_A] = false;
	fakes[0].down[KEY_S] = true;
	send_event(0, 20, EV_SYN, SYN_DROPPED, 0);
	assert_string_equal(listen(), "1-30 1+31 ");
	send_key(0, 30, KEY_S, 0);
	assert_string_equal(listen(), "1-31 ");
}

TEST(the_enter_that_launched_the_game_does_not_cost_the_next_one) {
	plug(1, devices_keyboard());
	fakes[1].down[KEY_ENTER] = true;
	fakes[1].busy = true;
	loop_dispatch(&loop);
	assert_true(fakes[1].grabbed);
	/* All this comes before the first read, as when the other devices are slow to open. */
	send_key(1, 10, KEY_ENTER, 0);
	send_key(1, 20, KEY_ENTER, 1);
	send_key(1, 30, KEY_ENTER, 0);
	assert_string_equal(listen(), "2-28 2+28 2-28 ");
}

TEST(what_was_pressed_before_an_unplugging_comes_first) {
	send_key(0, 10, KEY_A, 1);
	unlink(node_path(0));
	assert_string_equal(listen(), "1+30 1=gone ");
}

TEST(a_device_is_opened_once_its_permissions_are_set) {
	plug(1, devices_keyboard());
	fakes[1].forbidden = true;
	assert_string_equal(listen(), "");
	fakes[1].forbidden = false;
	chmod(node_path(1), 0660);
	assert_string_equal(listen(), "2=USB Keyboard ");
}

TEST(a_power_button_is_never_grabbed) {
	struct input_device both = devices_push_button(KEY_ENTER);
	both.keys[KEY_POWER] = true;
	plug(1, devices_push_button(KEY_POWER));
	plug(2, both);
	assert_string_equal(listen(), "2=button ");
	assert_false(fakes[1].grabbed);
	assert_false(fakes[2].grabbed);
}

TEST(a_name_cannot_steer_the_terminal) {
	struct input_device device = devices_keyboard();
	TEXT_SET(device.name, "\x1b[2J\n");
	plug(1, device);
	assert_string_equal(listen(), "2=?[2J? ");
}

TEST(control_alt_and_a_function_key_ask_for_a_terminal) {
	send_key(0, 1, KEY_F2, 1);
	send_key(0, 2, KEY_LEFTCTRL, 1);
	send_key(0, 3, KEY_RIGHTALT, 1);
	send_key(0, 4, KEY_F12, 1);
	assert_string_equal(listen(), "1+60 1+29 1+100 tty12 ");
}

TEST(nothing_is_grabbed_or_heard_while_another_terminal_shows) {
	send_key(0, 1, KEY_A, 1);
	listen();
	evdev_use(evdev, false);
	assert_contains(heard_chars, "1-30 ");
	assert_false(fakes[0].grabbed);
	send_key(0, 2, KEY_P, 1);
	plug(1, devices_keyboard());
	assert_string_equal(listen(), "");
	evdev_use(evdev, true);
	assert_string_equal(listen(), "2=USB Keyboard ");
	assert_true(fakes[0].grabbed);
}

TEST(the_grab_waits_for_the_keys_that_switched_to_us) {
	evdev_use(evdev, false);
	send_key(0, 1, KEY_LEFTCTRL, 1);
	evdev_use(evdev, true);
	listen();
	assert_false(fakes[0].grabbed);
	send_key(0, 2, KEY_LEFTCTRL, 0);
	listen();
	assert_true(fakes[0].grabbed);
}

static void note_entry(void *context, const struct evdev_entry *entry) {
	text_add(context, "%s;",
		 entry->error != 0 ? evdev_remedy(entry->error) : evdev_kind_name(entry->kind));
}

TEST(the_listing_has_a_remedy_for_a_forbidden_device) {
	plug(1, devices_keyboard());
	fakes[1].forbidden = true;
	heard = TEXT_IN(heard_chars);
	evdev_list(folder, note_entry, &heard);
	assert_contains(heard_chars, "a keyboard;join its group");
}

#define WITH_KEYBOARD(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
	const struct CMUnitTest tests[] = {
		WITH_KEYBOARD(a_keyboard_is_grabbed_and_stamped_by_the_monotonic_clock),
		WITH_KEYBOARD(devices_are_merged_by_their_stamps),
		WITH_KEYBOARD(a_stamp_from_the_future_is_brought_back),
		WITH_KEYBOARD(an_overflow_leaves_no_key_stuck),
		WITH_KEYBOARD(the_enter_that_launched_the_game_does_not_cost_the_next_one),
		WITH_KEYBOARD(what_was_pressed_before_an_unplugging_comes_first),
		WITH_KEYBOARD(a_device_is_opened_once_its_permissions_are_set),
		WITH_KEYBOARD(a_power_button_is_never_grabbed),
		WITH_KEYBOARD(a_name_cannot_steer_the_terminal),
		WITH_KEYBOARD(control_alt_and_a_function_key_ask_for_a_terminal),
		WITH_KEYBOARD(nothing_is_grabbed_or_heard_while_another_terminal_shows),
		WITH_KEYBOARD(the_grab_waits_for_the_keys_that_switched_to_us),
		WITH_KEYBOARD(the_listing_has_a_remedy_for_a_forbidden_device),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
