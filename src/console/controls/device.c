#include "device.h"

#include <string.h>

#include "baudcade/base/crc.h"

/* Of the way from an axis's middle to its end. Between them, a trembling stick stays as it is. */
#define AXIS_ON_PERCENT 50
#define AXIS_OFF_PERCENT 35

/* A worn d-pad reports nothing for a moment as the thumb rolls from one arm to the next. */
#define ROLL_GAP_MS 30

void device_init(struct device *device, const struct input_device *description) {
	*device = (struct device){
		.kind = input_device_kind(description),
		.identity.port = description->port,
		.leaving = {INT64_MIN, INT64_MIN},
	};
	TEXT_SET(device->name, "%s", description->name);
	uint32_t model = crc_bytes(0, device->name, strlen(device->name));
	device->identity.model =
		crc_number(crc_number(model, description->vendor), description->product);
	memcpy(device->axes, description->axes, sizeof(device->axes));
	if (device->kind == INPUT_PAD) {
		layout_recognise(&device->recognised, description);
	}
}

bool device_is_unknown(const struct device *device) {
	return device->kind == INPUT_PAD && layout_buttons(&device->layout) == 0;
}

bool device_is_on(const struct device *device, uint16_t code) {
	return (device->switches[code / 8] & BIT(code % 8)) != 0;
}

bool device_set(struct device *device, uint16_t code, bool on) {
	if (code == SWITCH_NONE || device_is_on(device, code) == on) {
		return false;
	}
	device->switches[code / 8] ^= (uint8_t)BIT(code % 8);
	return true;
}

bool device_axis_reaches(const struct device *device, uint16_t end, int32_t value) {
	int number = (end - KEY_CNT) / 2;
	const struct input_axis *axis = &device->axes[number];
	/* Both are doubled, since the middle may lie between two values. */
	int64_t travel = (int64_t)axis->max - axis->min;
	int64_t offset = 2 * (int64_t)value - axis->min - axis->max;
	if (end == SWITCH_LOW(number)) {
		offset = -offset;
	}
	int percent = device_is_on(device, end) ? AXIS_OFF_PERCENT : AXIS_ON_PERCENT;
	return travel > 0 && offset * 100 > travel * percent;
}

uint32_t device_read_buttons(const struct device *device) {
	uint32_t buttons = 0;
	for (int button = 0; button < PAD_BUTTONS; button++) {
		for (int i = 0; i < LAYOUT_SWITCHES; i++) {
			if (device_is_on(device, device->layout.switches[button][i])) {
				buttons |= BIT(button);
			}
		}
	}
	return buttons;
}

static bool is_vertical(enum pad_button direction) {
	return direction == PAD_UP || direction == PAD_DOWN;
}

static bool is_roll(const struct device *device, int64_t now, enum pad_button direction,
		    uint32_t along) {
	uint32_t beside = is_vertical(direction) ? BIT(PAD_LEFT) | BIT(PAD_RIGHT)
						 : BIT(PAD_UP) | BIT(PAD_DOWN);
	return (along & beside) != 0 || now < device->leaving[!is_vertical(direction)];
}

void device_press(struct device *device, int64_t now, enum pad_button button, uint32_t along) {
	device->held |= BIT(button);
	/* Push buttons have a finger each, and no thumb rolls over them. */
	if (device->kind == INPUT_PAD && button < PAD_SOUTH &&
	    is_roll(device, now, button, along)) {
		device->rolled |= BIT(button);
	}
}

void device_release(struct device *device, int64_t now, enum pad_button button) {
	device->held &= ~BIT(button);
	device->rolled &= ~BIT(button);
	if (button < PAD_SOUTH) {
		device->leaving[is_vertical(button)] = now + ROLL_GAP_MS;
	}
}

uint32_t device_game_buttons(const struct device *device, const struct game *game, uint32_t held) {
	uint32_t buttons = 0;
	for (int i = 0; game != NULL && held != 0 && i < game->button_count; i++) {
		const struct game_button *button = &game->buttons[i];
		uint32_t meant = button->deliberate ? held & ~device->rolled : held;
		buttons |= (meant & layout_pressing(&device->layout, button)) != 0 ? BIT(i) : 0;
	}
	return buttons;
}
