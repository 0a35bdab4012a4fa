/* The real libevdev and inotify, on named pipes. An ioctl() of our own stands in for the driver. */
#include <errno.h>
#include <fcntl.h>
#include <linux/input.h>
#include <stdatomic.h>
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
	int32_t fuzz[INPUT_AXES];
} fakes[NODES];

/* While `holding`, the driver answers nobody. `held` says that somebody is waiting for it. */
static atomic_bool holding, held;
static struct pad_mapping latest_mapping;

static char root[EVDEV_PATH_SIZE];
static char folder[EVDEV_PATH_SIZE];
static struct loop loop;
static struct evdev *evdev;
static char heard_chars[4096];
static struct text heard;
static int64_t latest_time;
static int reports;

static void pack(const bool *flags, uint8_t *bits) {
	for (int code = 0; code < KEY_CNT; code++) {
		bits[code / 8] |= (uint8_t)(flags[code] << (code % 8));
	}
}

static void answer(struct fake *fake, unsigned long request, void *argument) {
	unsigned number = _IOC_NR(request);
	const struct input_device *device = &fake->description;
	memset(argument, 0, _IOC_SIZE(request));
	if (number == _IOC_NR(EVIOCGBIT(0, 0))) {
		*(uint8_t *)argument = BIT(EV_SYN) | BIT(EV_KEY) | BIT(EV_ABS);
	} else if (number == _IOC_NR(EVIOCGBIT(EV_ABS, 0))) {
		for (int axis = 0; axis < INPUT_AXES; axis++) {
			*(uint32_t *)argument |= device->axes[axis].declared ? BIT(axis) : 0;
		}
	} else if (number - _IOC_NR(EVIOCGABS(0)) < INPUT_AXES) {
		unsigned axis = number - _IOC_NR(EVIOCGABS(0));
		*(struct input_absinfo *)argument = (struct input_absinfo){
			0, device->axes[axis].min, device->axes[axis].max, fake->fuzz[axis]};
	} else if (request == EVIOCGID) {
		*(struct input_id *)argument = (struct input_id){device->bus, device->vendor,
								 device->product, device->version};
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
	while (holding) {
		held = true;
		usleep(1000);
	}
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
	} else if (_IOC_NR(request) - _IOC_NR(EVIOCSABS(0)) < INPUT_AXES) {
		fake->fuzz[_IOC_NR(request) - _IOC_NR(EVIOCSABS(0))] =
			((struct input_absinfo *)argument)->fuzz;
	}
	return 0;
}

static const char *node_path(int number) {
	static char path[EVDEV_PATH_SIZE];
	TEXT_SET(path, "%s/event%d", folder, number);
	return path;
}

static const char *mappings_path(void) {
	static char path[EVDEV_PATH_SIZE];
	TEXT_SET(path, "%s/gamecontrollerdb.txt", root);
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
	if (description != NULL) {
		latest_mapping = description->mapping;
	}
	if (device != INPUT_DEVICE_HOST) {
		text_add(&heard, "%d=%s ", device,
			 description != NULL ? description->name : "gone");
	}
}

static void on_report(void *context, const struct input_report *report) {
	(void)context;
	latest_time = report->time;
	reports++;
	if (report->type == EV_KEY) {
		text_add(&heard, "%d%c%d ", report->device, report->value ? '+' : '-',
			 report->code);
	}
}

static void on_switch(void *context, int number) {
	(void)context;
	text_add(&heard, "tty%d ", number);
}

/* One turn of the loop, woken by a timer as a frame is. */
static void run_frame(void) {
	struct loop_timer wake = {0};
	loop_set_timer(&loop, &wake, loop_now_us());
	loop_dispatch(&loop);
	loop_set_timer(&loop, &wake, TIME_NEVER);
}

/* Runs the loop until it is idle, and returns what the host was told meanwhile. */
static const char *listen(void) {
	heard = TEXT_IN(heard_chars);
	for (int round = 0; round < 4 || evdev_is_busy(evdev); round++) {
		run_frame();
	}
	return heard_chars;
}

static int set_up(void **cmocka_state) {
	(void)cmocka_state;
	TEXT_SET(root, "/tmp/baudcade-evdev-XXXXXX");
	TEXT_SET(folder, "%s/input", mkdtemp(root));
	assert_true(loop_init(&loop));
	evdev = evdev_create(&loop, folder, root,
			     &(struct evdev_host){NULL, on_plug, on_report, on_switch});
	evdev_use(evdev, EVDEV_ALL);
	listen();
	plug(0, devices_keyboard());
	assert_string_equal(listen(), "1=USB Keyboard ");
	return 0;
}

static int tear_down(void **cmocka_state) {
	(void)cmocka_state;
	holding = false;
	evdev_destroy(evdev);
	unlink(mappings_path());
	unsetenv("SDL_GAMECONTROLLERCONFIG");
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
	while (!fakes[1].grabbed) {
		loop_dispatch(&loop);
	}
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
	evdev_use(evdev, EVDEV_NONE);
	assert_contains(heard_chars, "1-30 ");
	assert_false(fakes[0].grabbed);
	send_key(0, 2, KEY_P, 1);
	plug(1, devices_keyboard());
	assert_string_equal(listen(), "");
	evdev_use(evdev, EVDEV_ALL);
	assert_string_equal(listen(), "2=USB Keyboard ");
	assert_true(fakes[0].grabbed);
}

TEST(the_grab_waits_for_the_keys_that_switched_to_us) {
	evdev_use(evdev, EVDEV_NONE);
	send_key(0, 1, KEY_LEFTCTRL, 1);
	evdev_use(evdev, EVDEV_ALL);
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
	evdev_list(folder, root, note_entry, &heard);
	assert_contains(heard_chars, "a keyboard;join its group");
}

/* Were the driver called on the loop, this would never return. */
static void await_held_driver(void) {
	heard = TEXT_IN(heard_chars);
	for (held = false; !held;) {
		run_frame();
	}
}

TEST(frames_and_keys_go_on_while_a_device_is_being_opened) {
	holding = true;
	plug(1, devices_xbox_pad());
	await_held_driver();
	send_key(0, 10, KEY_A, 1);
	chmod(node_path(1), 0660);
	for (int frame = 0; frame < 300; frame++) {
		run_frame();
	}
	assert_string_equal(heard_chars, "1+30 ");
	holding = false;
	assert_string_equal(listen(), "2=Microsoft X-Box 360 pad ");
}

TEST(frames_and_keys_go_on_while_a_device_is_being_closed) {
	plug(1, devices_snes_pad(0));
	listen();
	holding = true;
	unlink(node_path(1));
	await_held_driver();
	send_key(0, 10, KEY_A, 1);
	run_frame();
	assert_string_equal(heard_chars, "2=gone 1+30 ");
}

TEST(a_device_that_is_replaced_while_it_is_being_opened_is_never_announced) {
	holding = true;
	plug(1, devices_xbox_pad());
	await_held_driver();
	unlink(node_path(1));
	/* The worker is about to answer from the first, so the second is another fake by its name.
	 */
	char first[EVDEV_PATH_SIZE];
	TEXT_SET(first, "%s", node_path(1));
	plug(2, devices_snes_pad(0));
	assert_int_equal(link(node_path(2), first), 0);
	unlink(node_path(2));
	run_frame();
	holding = false;
	assert_string_equal(listen(), "2=USB Gamepad ");
	unlink(first);
}

static void send_axis(int number, int32_t value) {
	send_event(number, 10, EV_ABS, ABS_X, value);
	send_event(number, 10, EV_SYN, SYN_REPORT, 0);
}

TEST(a_trembling_stick_reports_nothing_at_rest_or_at_the_edge_of_its_dead_zone) {
	plug(1, devices_snes_pad(0));
	listen();
	reports = 0;
	for (int i = 0; i < 100; i++) {
		send_axis(1, SNES_REST - 20 + i % 41);
	}
	listen();
	assert_int_equal(reports, 0);
	for (int i = 0; i < 100; i++) {
		send_axis(1, 186 + i % 11);
	}
	listen();
	assert_int_equal(reports, 2);
}

TEST(a_pad_has_fuzz_only_while_it_is_ours) {
	plug(1, devices_playstation_pad());
	fakes[1].fuzz[ABS_Y] = 1;
	listen();
	assert_int_equal(fakes[1].fuzz[ABS_Y], 8);
	assert_int_equal(fakes[1].fuzz[ABS_HAT0X], 0);
	evdev_use(evdev, EVDEV_NONE);
	assert_int_equal(fakes[1].fuzz[ABS_Y], 1);
}

TEST(a_window_shares_pads_while_it_has_the_focus_and_takes_no_keyboard) {
	evdev_use(evdev, EVDEV_NONE);
	unplug(0);
	listen();
	evdev_use(evdev, EVDEV_PADS);
	plug(1, devices_keyboard());
	plug(2, devices_snes_pad(0));
	assert_string_equal(listen(), "1=USB Gamepad ");
	send_key(2, 10, SNES_A, 1);
	assert_string_equal(listen(), "1+289 ");
	assert_false(fakes[1].grabbed || fakes[2].grabbed);
	evdev_use(evdev, EVDEV_NONE);
	assert_contains(heard_chars, "1-289 ");
	send_key(2, 20, SNES_B, 1);
	assert_string_equal(listen(), "");
}

#define SNES_LINE "03000000790000001100000010010000,Mine,leftx:a0,lefty:a1,"

static void write_mappings(const char *lines) {
	FILE *file = fopen(mappings_path(), "we");
	fputs(lines, file);
	fclose(file);
}

static int south_when_plugged(void) {
	unplug(1);
	listen();
	plug(1, devices_snes_pad(0));
	listen();
	return latest_mapping.switches[PAD_SOUTH][0];
}

TEST(the_variable_goes_before_the_owners_file_and_that_before_the_rest) {
	assert_int_equal(south_when_plugged(), SNES_B);
	write_mappings("\xef\xbb\xbf# Mine\r\n\r\nbad\r\n" SNES_LINE "a:b4\r\n");
	assert_int_equal(south_when_plugged(), SNES_L);
	setenv("SDL_GAMECONTROLLERCONFIG", "bad\n" SNES_LINE "a:b5", 1);
	assert_int_equal(south_when_plugged(), SNES_R);
}

static void note_problems(void *context, const struct evdev_entry *entry) {
	for (int i = 0; i < entry->problem_count; i++) {
		text_add(context, "%s;", entry->problems[i] + strlen(root));
	}
}

TEST(a_bad_line_is_named) {
	write_mappings("# Mine\n" SNES_LINE "\x1b:b1\n" SNES_LINE "a:b40\n");
	plug(1, devices_snes_pad(0));
	heard = TEXT_IN(heard_chars);
	evdev_list(folder, root, note_problems, &heard);
	assert_contains(heard_chars,
			"/gamecontrollerdb.txt:2 is skipped: SDL has no button or axis \"?\";");
	assert_contains(heard_chars, "\"Mine\" is skipped: it needs");
}

TEST(a_named_pipe_in_place_of_the_mappings_is_not_waited_for) {
	assert_int_equal(mkfifo(mappings_path(), 0600), 0);
	plug(1, devices_snes_pad(0));
	heard = TEXT_IN(heard_chars);
	evdev_list(folder, root, note_problems, &heard);
	assert_contains(heard_chars, "/gamecontrollerdb.txt is skipped: it is not a regular file;");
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
		WITH_KEYBOARD(frames_and_keys_go_on_while_a_device_is_being_opened),
		WITH_KEYBOARD(frames_and_keys_go_on_while_a_device_is_being_closed),
		WITH_KEYBOARD(
			a_device_that_is_replaced_while_it_is_being_opened_is_never_announced),
		WITH_KEYBOARD(
			a_trembling_stick_reports_nothing_at_rest_or_at_the_edge_of_its_dead_zone),
		WITH_KEYBOARD(a_pad_has_fuzz_only_while_it_is_ours),
		WITH_KEYBOARD(a_window_shares_pads_while_it_has_the_focus_and_takes_no_keyboard),
		WITH_KEYBOARD(the_variable_goes_before_the_owners_file_and_that_before_the_rest),
		WITH_KEYBOARD(a_bad_line_is_named),
		WITH_KEYBOARD(a_named_pipe_in_place_of_the_mappings_is_not_waited_for),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
