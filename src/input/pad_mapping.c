#include "pad_mapping.h"

#include "baudcade/base/crc.h"

const struct pad_mapping push_button_mapping = {
	LETTERING_PUSH_BUTTONS,
	{
		[PAD_LEFT] = {KEY_LEFT},
		[PAD_RIGHT] = {KEY_RIGHT},
		[PAD_UP] = {KEY_UP},
		[PAD_DOWN] = {KEY_DOWN},
		[PAD_SOUTH] = {KEY_ENTER},
	},
};

static bool has_switch(const struct input_device *device, uint16_t code) {
	if (code < KEY_CNT) {
		return device->keys[code];
	}
	const struct input_axis *axis = &device->axes[SWITCH_AXIS(code)];
	return axis->min < axis->max;
}

bool pad_mapping_fit(struct pad_mapping *mapping, const struct input_device *device) {
	for (int button = 0; button < PAD_BUTTONS; button++) {
		for (int i = 0; i < PAD_MAPPING_SWITCHES; i++) {
			if (!has_switch(device, mapping->switches[button][i])) {
				mapping->switches[button][i] = SWITCH_NONE;
			}
		}
	}
	bool playable = (pad_mapping_buttons(mapping) & PAD_ESSENTIALS) == PAD_ESSENTIALS;
	if (!playable) {
		*mapping = (struct pad_mapping){0};
	}
	return playable;
}

uint32_t pad_model(const struct input_device *device) {
	uint32_t crc = 0;
	for (const char *byte = device->name; *byte != '\0'; byte++) {
		/* Version 1 of the file `pads` has checksums of names that were cut down to ASCII.
		 */
		crc = crc_bytes(crc, (unsigned char)*byte <= '~' ? byte : "?", 1);
	}
	return crc_number(crc_number(crc, device->vendor), device->product);
}

uint32_t pad_mapping_buttons(const struct pad_mapping *mapping) {
	uint32_t buttons = 0;
	for (int button = 0; button < PAD_BUTTONS; button++) {
		for (int i = 0; i < PAD_MAPPING_SWITCHES; i++) {
			buttons |= mapping->switches[button][i] != SWITCH_NONE ? BIT(button) : 0;
		}
	}
	return buttons;
}

int pad_mapping_find(const struct pad_mapping *mapping, uint16_t code) {
	for (int button = 0; code != SWITCH_NONE && button < PAD_BUTTONS; button++) {
		for (int i = 0; i < PAD_MAPPING_SWITCHES; i++) {
			if (mapping->switches[button][i] == code) {
				return button;
			}
		}
	}
	return -1;
}

const char *pad_mapping_label(const struct pad_mapping *mapping, enum pad_button button) {
	static const char *const directions[] = {"Left", "Right", "Up", "Down"};
	static const char *const others[][PAD_BUTTONS - PAD_SOUTH] = {
		[LETTERING_XBOX] = {"A", "B", "X", "Y", "L", "R", "Select", "Start"},
		[LETTERING_NINTENDO] = {"B", "A", "Y", "X", "L", "R", "Select", "Start"},
		[LETTERING_NINTENDO_BY_PLACE] = {"B", "A", "Y", "X", "L", "R", "Select", "Start"},
		[LETTERING_PLAYSTATION] = {"Cross", "Circle", "Square", "Triangle", "L1", "R1",
					   "Share", "Options"},
		[LETTERING_PUSH_BUTTONS] = {"Action"},
	};
	return button < PAD_SOUTH ? directions[button]
				  : others[mapping->lettering][button - PAD_SOUTH];
}

bool pad_mapping_is_small(const struct pad_mapping *mapping) {
	return (pad_mapping_buttons(mapping) & BIT(PAD_EAST)) == 0;
}

bool pad_mapping_needs_chord(const struct pad_mapping *mapping) {
	return (pad_mapping_buttons(mapping) & BIT(PAD_START)) == 0;
}

uint32_t pad_mapping_pressing(const struct pad_mapping *mapping, const struct game_button *button) {
	return pad_mapping_buttons(mapping) &
	       (pad_mapping_is_small(mapping) ? button->five : button->pad);
}

enum menu_key pad_mapping_menu_key(const struct pad_mapping *mapping, enum pad_button button,
				   bool in_game) {
	static const enum menu_key usual[PAD_BUTTONS] = {
		[PAD_LEFT] = MENU_LEFT,  [PAD_RIGHT] = MENU_RIGHT,   [PAD_UP] = MENU_UP,
		[PAD_DOWN] = MENU_DOWN,  [PAD_SOUTH] = MENU_CONFIRM, [PAD_EAST] = MENU_BACK,
		[PAD_WEST] = MENU_ERASE, [PAD_SELECT] = MENU_AIM,    [PAD_START] = MENU_CONFIRM,
	};
	if (button == PAD_START && (in_game || pad_mapping_is_small(mapping))) {
		return MENU_BACK;
	}
	/* A thumb that misses its button must not pause the game, or start it again. */
	if (in_game) {
		return button == PAD_SELECT ? usual[button] : MENU_NONE;
	}
	/* A confirms and B goes back, whichever way round the pad has them. */
	if (mapping->lettering == LETTERING_NINTENDO && !pad_mapping_is_small(mapping) &&
	    (button == PAD_SOUTH || button == PAD_EAST)) {
		return usual[button == PAD_SOUTH ? PAD_EAST : PAD_SOUTH];
	}
	return usual[button];
}
