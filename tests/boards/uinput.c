/*
 * Runs inside an emulated board, and plays devices through uinput. A line of its input is one of:
 *
 *   plug SLOT KIND             see describe()
 *   unplug SLOT
 *   send SLOT CODE VALUE ...   one report, such as "send 0 ABS_X 0 BTN_SOUTH 1"
 *   sleep MS
 *   touch FILE                 shows that all before it is done
 */
#include <err.h>
#include <fcntl.h>
#include <libevdev/libevdev-uinput.h>
#include <linux/uinput.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "baudcade/base/text.h"
#include "support/devices.h"

static struct libevdev_uinput *slots[INPUT_DEVICES_MAX];

static int next_number(char **rest) {
	return (int)strtol(text_next_word(rest), NULL, 10);
}

static void drop_keys(struct input_device *device, int first, int last) {
	memset(&device->keys[first], false, (size_t)(last - first) + 1);
}

/* A push button is named by its key, such as KEY_UP. */
static struct input_device describe(const char *kind) {
	struct input_device device = devices_xbox_pad();
	if (text_equal(kind, "xbox-hat")) {
		drop_keys(&device, BTN_DPAD_UP, BTN_TRIGGER_HAPPY4);
	} else if (text_equal(kind, "xbox-buttons")) {
		drop_keys(&device, BTN_DPAD_UP, BTN_DPAD_RIGHT);
		device.axes[ABS_HAT0X] = device.axes[ABS_HAT0Y] = (struct input_axis){0};
	} else if (text_equal(kind, "snes")) {
		device = devices_snes_pad(0);
	} else if (text_equal(kind, "unknown")) {
		device = devices_unknown_pad();
	} else if (text_equal(kind, "keyboard")) {
		device = devices_keyboard();
	} else if (!text_equal(kind, "xbox-both")) {
		device = devices_push_button((uint16_t)libevdev_event_code_from_name(EV_KEY, kind));
	}
	return device;
}

static struct libevdev *make_model(const struct input_device *device) {
	struct libevdev *model = libevdev_new();
	libevdev_set_name(model, device->name);
	libevdev_set_id_vendor(model, device->vendor);
	libevdev_set_id_product(model, device->product);
	for (unsigned code = 0; code < KEY_CNT; code++) {
		if (device->keys[code]) {
			libevdev_enable_event_code(model, EV_KEY, code, NULL);
		}
	}
	for (unsigned axis = 0; axis < INPUT_AXES; axis++) {
		struct input_axis range = device->axes[axis];
		struct input_absinfo info = {(range.min + range.max) / 2, range.min, range.max,
					     .fuzz = 0};
		if (range.min < range.max) {
			libevdev_enable_event_code(model, EV_ABS, axis, &info);
		}
	}
	return model;
}

/* Each slot is a socket of its own. */
static void plug(int slot, const char *kind) {
	struct input_device device = describe(kind);
	struct libevdev *model = make_model(&device);
	char socket[INPUT_NAME_SIZE];
	TEXT_SET(socket, "usb-test-%d/input0", slot);
	int fd = open("/dev/uinput", O_RDWR | O_CLOEXEC);
	if (ioctl(fd, UI_SET_PHYS, socket) < 0 ||
	    libevdev_uinput_create_from_device(model, fd, &slots[slot]) != 0) {
		err(1, "cannot make %s", kind);
	}
	libevdev_free(model);
}

static void unplug(int slot) {
	if (slots[slot] != NULL) {
		int fd = libevdev_uinput_get_fd(slots[slot]);
		libevdev_uinput_destroy(slots[slot]);
		slots[slot] = NULL;
		close(fd);
	}
}

static void send_report(int slot, char *rest) {
	while (*rest != '\0') {
		const char *name = text_next_word(&rest);
		if (libevdev_uinput_write_event(slots[slot],
						(unsigned)libevdev_event_type_from_code_name(name),
						(unsigned)libevdev_event_code_from_code_name(name),
						next_number(&rest)) != 0) {
			errx(1, "cannot send %s", name);
		}
	}
	libevdev_uinput_write_event(slots[slot], EV_SYN, SYN_REPORT, 0);
}

static void obey(char *rest) {
	const char *command = text_next_word(&rest);
	if (text_equal(command, "touch")) {
		close(creat(text_next_word(&rest), 0600));
		return;
	}
	int number = next_number(&rest);
	if (text_equal(command, "sleep")) {
		usleep((useconds_t)number * 1000);
	} else if (text_equal(command, "plug")) {
		plug(number, text_next_word(&rest));
	} else if (text_equal(command, "unplug")) {
		unplug(number);
	} else {
		send_report(number, rest);
	}
}

int main(void) {
	char line[256];
	while (fgets(line, sizeof(line), stdin) != NULL) {
		obey(line);
	}
	return 0;
}
