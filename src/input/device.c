#include "device.h"

/* A worn d-pad reports nothing for a moment as the thumb rolls from one arm to the next. */
#define ROLL_GAP_MS 30

void device_init(struct device *device, const struct input_device *description) {
	*device = (struct device){
		.kind = input_device_kind(description),
		.description = *description,
		.identity = {pad_model(description), description->port},
		.leaving = {INT64_MIN, INT64_MIN},
	};
	struct pad_mapping *mapping = &device->description.mapping;
	if (device->kind == INPUT_PAD && pad_mapping_buttons(mapping) == 0 &&
	    !pad_mapping_from_driver(mapping, description)) {
		pad_mapping_from_model(mapping, description);
	}
}

bool device_is_unknown(const struct device *device) {
	return device->kind == INPUT_PAD && pad_mapping_buttons(&device->mapping) == 0;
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

int device_axis_side(const struct device *device, int axis, int32_t value) {
	int before = device_is_on(device, (uint16_t)SWITCH_HIGH(axis)) -
		     device_is_on(device, (uint16_t)SWITCH_LOW(axis));
	return input_axis_side(&device->description.axes[axis], before, value);
}

uint32_t device_read_buttons(const struct device *device) {
	uint32_t buttons = 0;
	for (int button = 0; button < PAD_BUTTONS; button++) {
		for (int i = 0; i < PAD_MAPPING_SWITCHES; i++) {
			if (device_is_on(device, device->mapping.switches[button][i])) {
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
		buttons |=
			(meant & pad_mapping_pressing(&device->mapping, button)) != 0 ? BIT(i) : 0;
	}
	return buttons;
}
