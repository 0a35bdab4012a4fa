#include "support/devices.h"

#include <linux/input.h>

static void add_keys(struct input_device *device, int first, int last) {
	for (int code = first; code <= last; code++) {
		device->keys[code] = true;
	}
}

static void add_axes(struct input_device *device, int first, int last, int32_t min, int32_t max) {
	for (int axis = first; axis <= last; axis++) {
		device->axes[axis] = (struct input_axis){min, max, .declared = true};
	}
}

struct input_device devices_keyboard(void) {
	struct input_device device = {.name = "USB Keyboard"};
	add_keys(&device, KEY_ESC, KEY_COMPOSE);
	return device;
}

struct input_device devices_xbox_pad(void) {
	struct input_device device = {"Microsoft X-Box 360 pad", 0x045e, 0x028e, .port = 0};
	add_keys(&device, BTN_A, BTN_B);
	add_keys(&device, BTN_X, BTN_Y);
	add_keys(&device, BTN_TL, BTN_TR);
	add_keys(&device, BTN_SELECT, BTN_THUMBR);
	add_keys(&device, BTN_DPAD_UP, BTN_DPAD_RIGHT);
	add_keys(&device, BTN_TRIGGER_HAPPY1, BTN_TRIGGER_HAPPY4);
	add_axes(&device, ABS_X, ABS_RY, INT16_MIN, INT16_MAX);
	add_axes(&device, ABS_Z, ABS_Z, 0, 255);
	add_axes(&device, ABS_RZ, ABS_RZ, 0, 255);
	add_axes(&device, ABS_HAT0X, ABS_HAT0Y, -1, 1);
	return device;
}

struct input_device devices_playstation_pad(void) {
	struct input_device device = {"Wireless Controller", 0x054c, 0x09cc, .port = 0};
	add_keys(&device, BTN_SOUTH, BTN_EAST);
	add_keys(&device, BTN_NORTH, BTN_WEST);
	add_keys(&device, BTN_TL, BTN_THUMBR);
	add_axes(&device, ABS_X, ABS_RZ, 0, 255);
	add_axes(&device, ABS_HAT0X, ABS_HAT0Y, -1, 1);
	return device;
}

struct input_device devices_snes_pad(uint32_t port) {
	struct input_device device = {"USB Gamepad", 0x0079, 0x0011, 0x0110, BUS_USB, .port = port};
	add_keys(&device, SNES_X, SNES_START);
	add_axes(&device, ABS_X, ABS_Y, 0, 255);
	return device;
}

struct input_device devices_unknown_pad(void) {
	struct input_device device = {"Arcade Encoder", 0x1234, 0x5678, .port = 0};
	add_keys(&device, BTN_JOYSTICK, BTN_BASE6);
	add_axes(&device, ABS_Z, ABS_Z, 0, 255);
	add_axes(&device, ABS_HAT0X, ABS_HAT0Y, -1, 1);
	return device;
}

struct input_device devices_push_button(uint16_t code) {
	struct input_device device = {"button", 1, 1, .port = 0};
	device.keys[code] = true;
	return device;
}
