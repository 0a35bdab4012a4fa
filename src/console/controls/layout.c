#include "layout.h"

#define VENDOR_MICROSOFT 0x045e
#define VENDOR_SONY 0x054c
#define VENDOR_NINTENDO 0x057e

const struct layout layout_of_push_buttons = {
	LETTERING_PUSH_BUTTONS,
	{
		[PAD_LEFT] = {KEY_LEFT},
		[PAD_RIGHT] = {KEY_RIGHT},
		[PAD_UP] = {KEY_UP},
		[PAD_DOWN] = {KEY_DOWN},
		[PAD_SOUTH] = {KEY_ENTER},
	},
};

/* The kernel's Documentation/input/gamepad.rst. */
static const struct layout standard = {
	LETTERING_XBOX,
	{
		[PAD_LEFT] = {SWITCH_LOW(ABS_HAT0X), SWITCH_LOW(ABS_X), BTN_DPAD_LEFT},
		[PAD_RIGHT] = {SWITCH_HIGH(ABS_HAT0X), SWITCH_HIGH(ABS_X), BTN_DPAD_RIGHT},
		[PAD_UP] = {SWITCH_LOW(ABS_HAT0Y), SWITCH_LOW(ABS_Y), BTN_DPAD_UP},
		[PAD_DOWN] = {SWITCH_HIGH(ABS_HAT0Y), SWITCH_HIGH(ABS_Y), BTN_DPAD_DOWN},
		[PAD_SOUTH] = {BTN_SOUTH},
		[PAD_EAST] = {BTN_EAST},
		[PAD_WEST] = {BTN_WEST},
		[PAD_NORTH] = {BTN_NORTH},
		[PAD_L] = {BTN_TL, BTN_TL2},
		[PAD_R] = {BTN_TR, BTN_TR2},
		[PAD_SELECT] = {BTN_SELECT},
		[PAD_START] = {BTN_START},
	},
};

/* These report as joysticks, whose buttons are simply numbered. */
static const struct layout snes_style = {
	LETTERING_NINTENDO,
	{
		[PAD_LEFT] = {SWITCH_LOW(ABS_X)},
		[PAD_RIGHT] = {SWITCH_HIGH(ABS_X)},
		[PAD_UP] = {SWITCH_LOW(ABS_Y)},
		[PAD_DOWN] = {SWITCH_HIGH(ABS_Y)},
		[PAD_NORTH] = {BTN_JOYSTICK + 0},
		[PAD_EAST] = {BTN_JOYSTICK + 1},
		[PAD_SOUTH] = {BTN_JOYSTICK + 2},
		[PAD_WEST] = {BTN_JOYSTICK + 3},
		[PAD_L] = {BTN_JOYSTICK + 4},
		[PAD_R] = {BTN_JOYSTICK + 5},
		[PAD_SELECT] = {BTN_JOYSTICK + 8},
		[PAD_START] = {BTN_JOYSTICK + 9},
	},
};

static bool has_switch(const struct input_device *device, uint16_t code) {
	if (code < KEY_CNT) {
		return device->keys[code];
	}
	const struct input_axis *axis = &device->axes[(code - KEY_CNT) / 2];
	return axis->min < axis->max;
}

static bool is_snes_style(const struct input_device *device) {
	return (device->vendor == 0x0079 && device->product == 0x0011) ||
	       (device->vendor == 0x081f && device->product == 0xe401);
}

/* The xpad driver also serves other makers. Its mark is two sticks and no buttons for triggers. */
static bool is_xbox(const struct input_device *device) {
	return device->vendor == VENDOR_MICROSOFT ||
	       (has_switch(device, SWITCH_LOW(ABS_RX)) && !device->keys[BTN_TL2]);
}

static void adapt_to_xbox(struct layout *layout, const struct input_device *device) {
	/* Its drivers go by the letter, and BTN_X is another name for BTN_NORTH. */
	layout->switches[PAD_WEST][0] = BTN_X;
	layout->switches[PAD_NORTH][0] = BTN_Y;
	/* Before Linux 6.17 these were the d-pad's buttons. Their order is that of pad_button. */
	for (int direction = PAD_LEFT; direction <= PAD_DOWN; direction++) {
		layout->switches[direction][LAYOUT_SWITCHES - 1] =
			(uint16_t)(BTN_TRIGGER_HAPPY1 + direction);
	}
	/* Over Bluetooth, ABS_Z and ABS_RZ are the right stick instead, and there is no ABS_RX. */
	if (has_switch(device, SWITCH_LOW(ABS_RX))) {
		layout->switches[PAD_L][LAYOUT_SWITCHES - 1] = SWITCH_HIGH(ABS_Z);
		layout->switches[PAD_R][LAYOUT_SWITCHES - 1] = SWITCH_HIGH(ABS_RZ);
	}
}

static void drop_missing_switches(struct layout *layout, const struct input_device *device) {
	for (int button = 0; button < PAD_BUTTONS; button++) {
		for (int i = 0; i < LAYOUT_SWITCHES; i++) {
			if (!has_switch(device, layout->switches[button][i])) {
				layout->switches[button][i] = SWITCH_NONE;
			}
		}
	}
}

void layout_recognise(struct layout *layout, const struct input_device *device) {
	*layout = standard;
	if (is_snes_style(device) && !device->keys[BTN_SOUTH]) {
		*layout = snes_style;
	} else if (device->vendor == VENDOR_SONY) {
		layout->lettering = LETTERING_PLAYSTATION;
	} else if (device->vendor == VENDOR_NINTENDO) {
		layout->lettering = LETTERING_NINTENDO;
	} else if (is_xbox(device)) {
		adapt_to_xbox(layout, device);
	}
	drop_missing_switches(layout, device);
	if ((layout_buttons(layout) & PAD_ESSENTIALS) != PAD_ESSENTIALS) {
		*layout = (struct layout){0};
	}
}

uint32_t layout_buttons(const struct layout *layout) {
	uint32_t buttons = 0;
	for (int button = 0; button < PAD_BUTTONS; button++) {
		for (int i = 0; i < LAYOUT_SWITCHES; i++) {
			buttons |= layout->switches[button][i] != SWITCH_NONE ? BIT(button) : 0;
		}
	}
	return buttons;
}

int layout_find(const struct layout *layout, uint16_t code) {
	for (int button = 0; code != SWITCH_NONE && button < PAD_BUTTONS; button++) {
		for (int i = 0; i < LAYOUT_SWITCHES; i++) {
			if (layout->switches[button][i] == code) {
				return button;
			}
		}
	}
	return -1;
}

const char *layout_label(const struct layout *layout, enum pad_button button) {
	static const char *const directions[] = {"Left", "Right", "Up", "Down"};
	static const char *const others[][PAD_BUTTONS - PAD_SOUTH] = {
		[LETTERING_XBOX] = {"A", "B", "X", "Y", "L", "R", "Select", "Start"},
		[LETTERING_NINTENDO] = {"B", "A", "Y", "X", "L", "R", "Select", "Start"},
		[LETTERING_PLAYSTATION] = {"Cross", "Circle", "Square", "Triangle", "L1", "R1",
					   "Share", "Options"},
		[LETTERING_PUSH_BUTTONS] = {"Action"},
	};
	return button < PAD_SOUTH ? directions[button]
				  : others[layout->lettering][button - PAD_SOUTH];
}

bool layout_is_small(const struct layout *layout) {
	return (layout_buttons(layout) & BIT(PAD_EAST)) == 0;
}

bool layout_needs_chord(const struct layout *layout) {
	return (layout_buttons(layout) & BIT(PAD_START)) == 0;
}

uint32_t layout_pressing(const struct layout *layout, const struct game_button *button) {
	return layout_buttons(layout) & (layout_is_small(layout) ? button->five : button->pad);
}

enum menu_key layout_menu_key(const struct layout *layout, enum pad_button button, bool in_game) {
	static const enum menu_key usual[PAD_BUTTONS] = {
		[PAD_LEFT] = MENU_LEFT,     [PAD_RIGHT] = MENU_RIGHT,   [PAD_UP] = MENU_UP,
		[PAD_DOWN] = MENU_DOWN,     [PAD_SOUTH] = MENU_CONFIRM, [PAD_EAST] = MENU_BACK,
		[PAD_WEST] = MENU_ERASE,    [PAD_NORTH] = MENU_RETRY,   [PAD_SELECT] = MENU_AIM,
		[PAD_START] = MENU_CONFIRM,
	};
	if (button == PAD_START && (in_game || layout_is_small(layout))) {
		return MENU_BACK;
	}
	/* A thumb that misses its button must not pause the game, or start it again. */
	if (in_game) {
		return button == PAD_SELECT ? usual[button] : MENU_NONE;
	}
	/* A confirms and B goes back, whichever way round the pad has them. */
	if (layout->lettering == LETTERING_NINTENDO && !layout_is_small(layout) &&
	    (button == PAD_SOUTH || button == PAD_EAST)) {
		return usual[button == PAD_SOUTH ? PAD_EAST : PAD_SOUTH];
	}
	return usual[button];
}
