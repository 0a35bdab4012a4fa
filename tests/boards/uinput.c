/*
 * Runs inside an emulated board, and plays devices through uinput. A line of its input is one of:
 *
 *   plug SLOT KIND             see describe()
 *   unplug SLOT
 *   send SLOT CODE VALUE ...   such as "send 0 ABS_X 0 BTN_SOUTH 1"; SYN_REPORT 0 parts reports
 *   sleep MS
 *   await PID                  until that process has nothing more to do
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

#define EVENTS_MAX 64
#define LINE_SIZE 1024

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
	libevdev_set_id_version(model, device->version);
	libevdev_set_id_bustype(model, device->bus);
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

/* In one write, so that a busy emulator cannot stretch a bounce or a burst. */
static void send_reports(int slot, char *rest) {
	/* All zeros is SYN_REPORT, which ends the last report. */
	struct input_event events[EVENTS_MAX + 1] = {0};
	size_t count = 0;
	for (; *rest != '\0'; count++) {
		const char *name = text_next_word(&rest);
		int code = libevdev_event_code_from_code_name(name);
		if (code < 0 || count == EVENTS_MAX) {
			errx(1, "cannot send %s", name);
		}
		events[count].type = (uint16_t)libevdev_event_type_from_code_name(name);
		events[count].code = (uint16_t)code;
		events[count].value = next_number(&rest);
	}
	if (write(libevdev_uinput_get_fd(slots[slot]), events, (count + 1) * sizeof(*events)) < 0) {
		err(1, "cannot send to slot %d", slot);
	}
}

static bool is_asleep(int pid) {
	char text[LINE_SIZE];
	TEXT_SET(text, "/proc/%d/stat", pid);
	FILE *file = fopen(text, "re");
	if (file == NULL || fgets(text, sizeof(text), file) == NULL) {
		err(1, "cannot find process %d", pid);
	}
	fclose(file);
	return strstr(text, ") S ") != NULL;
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
	} else if (text_equal(command, "await")) {
		while (!is_asleep(number)) {
			usleep(2000);
		}
	} else if (text_equal(command, "plug")) {
		plug(number, text_next_word(&rest));
	} else if (text_equal(command, "unplug")) {
		unplug(number);
	} else {
		send_reports(number, rest);
	}
}

int main(void) {
	char line[LINE_SIZE];
	while (fgets(line, sizeof(line), stdin) != NULL) {
		obey(line);
	}
	return 0;
}
