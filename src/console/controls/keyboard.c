/* Keys, on their way to the game or the menus. */
#include "parts.h"

/* Names and hints are in capitals. Returns 0 for a control character. */
static uint32_t capital(uint32_t character) {
	bool small = (character >= 'a' && character <= 'z') ||
		     (character >= 0xe0 && character <= 0xfe && character != 0xf7);
	bool control = character < ' ' || (character >= 0x7f && character < 0xa0);
	return control ? 0 : character - (small ? 'a' - 'A' : 0);
}

/* Where the layout is unknown, it is taken to be the US one. */
static uint32_t typed_by(const struct input_report *report) {
	return report->character != 0 ? capital(report->character)
				      : (uint32_t)keys_character(report->code);
}

static void press(struct controls *controls, const struct input_report *report) {
	uint16_t code = report->code;
	presses_note(controls, report->device, code);
	bool played = false;
	for (int set = 0; set < KEY_SETS; set++) {
		uint32_t buttons = keymap_buttons(&controls->keymap, set, code);
		played |= presses_game(controls, SOURCE_KEYS + set, buttons);
	}
	if (!played) {
		enum menu_key key = keymap_menu_key(code);
		holds_start(controls, HOLD_REPEAT, key);
		presses_menu(controls, key, typed_by(report));
	}
}

void keyboard_key(struct controls *controls, const struct input_report *report) {
	bool down = report->value != 0;
	if (!device_set(&controls->devices[report->device], report->code, down)) {
		return;
	}
	if (down) {
		press(controls, report);
	} else {
		holds_end_repeat(controls, report->device, keymap_menu_key(report->code));
		presses_settle(controls);
	}
}

bool keyboard_is_latest(const struct controls *controls) {
	return controls->latest_device != NO_DEVICE &&
	       controls->devices[controls->latest_device].kind == INPUT_KEYBOARD;
}

static bool holds_any(const struct device *device, const struct keys *keys) {
	for (int i = 0; i < keys->count; i++) {
		if (device_is_on(device, keys->codes[i])) {
			return true;
		}
	}
	return false;
}

uint32_t keyboard_held(const struct controls *controls, int set) {
	uint32_t held = 0;
	for (int i = 0; i < INPUT_DEVICES_MAX; i++) {
		const struct device *device = &controls->devices[i];
		for (int button = 0; device->kind == INPUT_KEYBOARD && button < GAME_BUTTONS_MAX;
		     button++) {
			held |= holds_any(device, &controls->keymap.sets[set][button]) ? BIT(button)
										       : 0;
		}
	}
	return held;
}
