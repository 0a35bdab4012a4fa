#include "pad_mapping.h"

#include <string.h>

#include "baudcade/base/crc.h"
#include "baudcade/input/sdl_mapping.h"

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
		[PAD_LEFT] = MENU_LEFT,  [PAD_RIGHT] = MENU_RIGHT,      [PAD_UP] = MENU_UP,
		[PAD_DOWN] = MENU_DOWN,  [PAD_SOUTH] = MENU_CONFIRM,    [PAD_EAST] = MENU_BACK,
		[PAD_WEST] = MENU_ERASE, [PAD_SELECT] = MENU_TARGETING, [PAD_START] = MENU_CONFIRM,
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

/* The pads that need no mapping file: those that a kernel driver knows, and a few common others. */

#define VENDOR_8BITDO 0x2dc8
#define VENDOR_DRAGONRISE 0x0079
#define VENDOR_HORI 0x0f0d
#define VENDOR_MICROSOFT 0x045e
#define VENDOR_NINTENDO 0x057e
#define VENDOR_PDP 0x0e6f
#define VENDOR_POWERA 0x20d6
#define VENDOR_SONY 0x054c
#define VENDOR_VALVE 0x28de

/* The kernel's Documentation/input/gamepad.rst. */
static const struct pad_mapping standard = {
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

/* Pads whose buttons are simply numbered */

#define NONE (-1)

/* The number of each button, counted as in an SDL mapping. */
struct button_order {
	enum lettering lettering;
	int south, east, west, north, l, r, l2, r2, select, start;
};

static const struct button_order snes = {LETTERING_NINTENDO, 2, 1, 3, 0, 4, 5, NONE, NONE, 8, 9};
static const struct button_order wired_switch = {
	LETTERING_NINTENDO_BY_PLACE, 1, 2, 0, 3, 4, 5, 6, 7, 8, 9};
static const struct button_order d_mode = {LETTERING_NINTENDO, 1, 0, 4, 3, 6, 7, 8, 9, 10, 11};
static const struct button_order x_mode = {LETTERING_XBOX, 0, 1, 2, 3, 4, 5, NONE, NONE, 6, 7};

static const struct model {
	uint16_t vendor, first_product, last_product;
	const struct button_order *order;
	/* For an id that other pads have too, what tells this one apart. 0 is any. */
	uint16_t version;
	int buttons;
} models[] = {
	{VENDOR_DRAGONRISE, 0x0011, 0x0011, &snes, 0x0110, 10},
	{0x081f, 0xe401, 0xe401, &snes},
	{VENDOR_PDP, 0x0180, 0x0181, &wired_switch},
	{VENDOR_PDP, 0x0184, 0x0184, &wired_switch},
	{VENDOR_PDP, 0x0187, 0x0188, &wired_switch},
	{VENDOR_HORI, 0x0092, 0x0092, &wired_switch},
	{VENDOR_HORI, 0x00c1, 0x00c1, &wired_switch},
	{VENDOR_POWERA, 0xa711, 0xa714, &wired_switch},
	{VENDOR_8BITDO, 0x6000, 0x6002, &d_mode},
	{VENDOR_8BITDO, 0x6006, 0x6006, &d_mode},
	{VENDOR_8BITDO, 0x6100, 0x6102, &d_mode},
	/* 8BitDo's X mode over Bluetooth passes for an Xbox One S pad with its first firmware. */
	{VENDOR_MICROSOFT, 0x02e0, 0x02e0, &x_mode},
};

static bool has_button_count(const struct input_device *device, int count) {
	return sdl_button_code(device, count - 1) != SWITCH_NONE &&
	       sdl_button_code(device, count) == SWITCH_NONE;
}

static const struct button_order *find_order(const struct input_device *device) {
	for (const struct model *model = models; model < models + ARRAY_LENGTH(models); model++) {
		if (device->vendor == model->vendor && device->product >= model->first_product &&
		    device->product <= model->last_product &&
		    (model->version == 0 || device->version == model->version) &&
		    (model->buttons == 0 || has_button_count(device, model->buttons))) {
			return model->order;
		}
	}
	return NULL;
}

bool pad_mapping_from_model(struct pad_mapping *mapping, const struct input_device *device) {
	const struct button_order *order = find_order(device);
	if (order == NULL) {
		*mapping = (struct pad_mapping){0};
		return false;
	}
	const int numbers[PAD_BUTTONS][2] = {
		[PAD_SOUTH] = {order->south, NONE},   [PAD_EAST] = {order->east, NONE},
		[PAD_WEST] = {order->west, NONE},     [PAD_NORTH] = {order->north, NONE},
		[PAD_L] = {order->l, order->l2},      [PAD_R] = {order->r, order->r2},
		[PAD_SELECT] = {order->select, NONE}, [PAD_START] = {order->start, NONE},
	};
	*mapping = standard;
	mapping->lettering = order->lettering;
	for (int button = PAD_SOUTH; button < PAD_BUTTONS; button++) {
		for (int i = 0; i < 2; i++) {
			mapping->switches[button][i] = sdl_button_code(device, numbers[button][i]);
		}
	}
	if (order == &x_mode) {
		mapping->switches[PAD_L][1] = SWITCH_HIGH(ABS_Z);
		mapping->switches[PAD_R][1] = SWITCH_HIGH(ABS_RZ);
	}
	return pad_mapping_fit(mapping, device);
}

/* Pads whose driver names their buttons */

enum driver {
	DRIVER_UNSURE,
	DRIVER_BY_PLACE,  /* as gamepad.rst asks */
	DRIVER_BY_LETTER, /* Xbox's letters, where BTN_X is another name for BTN_NORTH */
};

static bool has_axis(const struct input_device *device, int axis) {
	return device->axes[axis].min < device->axes[axis].max;
}

/* xpad serves many makers. It gives a pad axes for its triggers or buttons, but never both. */
static bool is_xpad(const struct input_device *device) {
	if (!device->keys[BTN_TL2]) {
		return has_axis(device, ABS_RX);
	}
	return device->keys[BTN_THUMBL] && !has_axis(device, ABS_Z) &&
	       (!has_axis(device, ABS_RX) || device->axes[ABS_RX].min == INT16_MIN);
}

/*
 * For a pad with no driver of its own, hid-input.c counts buttons upward from BTN_SOUTH, so a code
 * says nothing of a button's place. Most such pads reach BTN_C; the rest show by their scan codes.
 */
static enum driver find_driver(const struct input_device *device) {
	const bool *keys = device->keys;
	if (keys[BTN_C] || keys[BTN_Z]) {
		/* Recent Xbox pads count with gaps over Bluetooth, so that the codes are right. */
		bool bluetooth_xbox = device->vendor == VENDOR_MICROSOFT && keys[BTN_START] &&
				      has_axis(device, ABS_GAS);
		bool first_xbox = !device->scan_codes && keys[BTN_THUMBL] && !keys[BTN_TL];
		return bluetooth_xbox || first_xbox ? DRIVER_BY_LETTER : DRIVER_UNSURE;
	}
	if (device->vendor == VENDOR_SONY || device->vendor == VENDOR_NINTENDO) {
		return DRIVER_BY_PLACE;
	}
	if (device->vendor == VENDOR_MICROSOFT || device->vendor == VENDOR_VALVE) {
		return DRIVER_BY_LETTER;
	}
	if (device->scan_codes) {
		return (device->version & VERSION_REMAPPED) != 0 ? DRIVER_BY_PLACE : DRIVER_UNSURE;
	}
	return is_xpad(device) ? DRIVER_BY_LETTER : DRIVER_BY_PLACE;
}

static void adapt_to_xbox(struct pad_mapping *mapping, const struct input_device *device) {
	const int spare = PAD_MAPPING_SWITCHES - 1;
	mapping->switches[PAD_WEST][0] = BTN_X;
	mapping->switches[PAD_NORTH][0] = BTN_Y;
	mapping->switches[PAD_SELECT][spare] = KEY_BACK;
	/* Before Linux 6.17 these were the d-pad's buttons. Their order is that of pad_button. */
	for (int direction = PAD_LEFT; direction <= PAD_DOWN; direction++) {
		mapping->switches[direction][spare] = (uint16_t)(BTN_TRIGGER_HAPPY1 + direction);
	}
	/* Over Bluetooth, ABS_Z and ABS_RZ are the right stick instead, and there is no ABS_RX. */
	bool wired = has_axis(device, ABS_RX);
	mapping->switches[PAD_L][spare] = wired ? SWITCH_HIGH(ABS_Z) : SWITCH_HIGH(ABS_BRAKE);
	mapping->switches[PAD_R][spare] = wired ? SWITCH_HIGH(ABS_RZ) : SWITCH_HIGH(ABS_GAS);
}

bool pad_mapping_from_driver(struct pad_mapping *mapping, const struct input_device *device) {
	enum driver driver = find_driver(device);
	*mapping = driver != DRIVER_UNSURE ? standard : (struct pad_mapping){0};
	if (driver == DRIVER_BY_LETTER) {
		adapt_to_xbox(mapping, device);
	} else {
		mapping->lettering = pad_lettering(device, false, "");
	}
	return pad_mapping_fit(mapping, device);
}

enum lettering pad_lettering(const struct input_device *device, bool nintendo, const char *name) {
	static const char *const sony_words[] = {"PS2", "PS3", "PS4", "PS5", "PlayStation"};
	const struct button_order *order = find_order(device);
	if (order != NULL) {
		return order->lettering;
	}
	if (nintendo || device->vendor == VENDOR_NINTENDO) {
		return LETTERING_NINTENDO;
	}
	bool sony = device->vendor == VENDOR_SONY;
	for (size_t i = 0; i < ARRAY_LENGTH(sony_words); i++) {
		sony |= strstr(name, sony_words[i]) != NULL;
	}
	if (sony) {
		return LETTERING_PLAYSTATION;
	}
	return strstr(name, "Switch") != NULL ? LETTERING_NINTENDO_BY_PLACE : LETTERING_XBOX;
}
