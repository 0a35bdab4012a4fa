#include "baudcade/input/input.h"

#include "baudcade/base/text.h"

/* Remote controls and the media halves of keyboards have arrows too, among dozens of other keys. */
#define PUSH_BUTTON_KEYS_MAX 12

/* Of the way from an axis's middle to its end. Between them, a trembling stick stays as it is. */
#define AXIS_ON_PERCENT 50
#define AXIS_OFF_PERCENT 35

int input_axis_side(const struct input_axis *axis, int before, int32_t value) {
	/* Both are doubled, since the middle may lie between two values. */
	int64_t travel = (int64_t)axis->max - axis->min;
	int64_t offset = 2 * (int64_t)value - axis->min - axis->max;
	int side = offset < 0 ? -1 : 1;
	int percent = side == before ? AXIS_OFF_PERCENT : AXIS_ON_PERCENT;
	return travel > 0 && side * offset * 100 > travel * percent ? side : 0;
}

static int count_keys(const struct input_device *device, int first, int last) {
	int count = 0;
	for (int code = first; code <= last; code++) {
		count += device->keys[code];
	}
	return count;
}

static bool has_typing_key(const struct input_device *device) {
	return device->keys[KEY_SPACE] || count_keys(device, KEY_Q, KEY_P) > 0 ||
	       count_keys(device, KEY_A, KEY_L) > 0 || count_keys(device, KEY_Z, KEY_M) > 0;
}

static bool has_pad_button(const struct input_device *device) {
	/* Drawing tablets number their buttons from BTN_0, as some arcade encoders do. */
	bool numbered = count_keys(device, BTN_0, BTN_9) > 0 && !has_typing_key(device) &&
			count_keys(device, BTN_DIGI, BTN_TOOL_QUADTAP) == 0 &&
			!device->keys[BTN_LEFT] && !device->keys[KEY_VOLUMEUP];
	return numbered || count_keys(device, BTN_JOYSTICK, BTN_THUMBR) > 0;
}

static bool has_stick_or_hat(const struct input_device *device) {
	return device->axes[ABS_X].min < device->axes[ABS_X].max ||
	       device->axes[ABS_HAT0X].min < device->axes[ABS_HAT0X].max;
}

static bool has_push_button(const struct input_device *device) {
	return device->keys[KEY_LEFT] || device->keys[KEY_RIGHT] || device->keys[KEY_UP] ||
	       device->keys[KEY_DOWN] || device->keys[KEY_ENTER];
}

enum input_kind input_device_kind(const struct input_device *device) {
	/* MiSTer repeats its pads' buttons as keys on this, which is no keyboard to play on. */
	if (text_equal(device->name, "MiSTer virtual input")) {
		return INPUT_OTHER;
	}
	/* Some pads claim every key, and some keyboards every button. Only the pads have axes. */
	if (has_pad_button(device) && (has_stick_or_hat(device) || !has_typing_key(device))) {
		return INPUT_PAD;
	}
	if (has_typing_key(device)) {
		return INPUT_KEYBOARD;
	}
	if (has_push_button(device) && count_keys(device, 0, KEY_MAX) <= PUSH_BUTTON_KEYS_MAX) {
		return INPUT_PUSH_BUTTONS;
	}
	return INPUT_OTHER;
}
