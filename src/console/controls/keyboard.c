/* Keys, on their way to the game or the menus. */
#include "parts.h"

static void press(struct controls *controls, int device, uint16_t code) {
	presses_note(controls, device, code);
	bool played = false;
	for (int set = 0; set < KEY_SETS; set++) {
		uint32_t buttons = keymap_buttons(&controls->keymap, set, code);
		played |= presses_game(controls, SOURCE_KEYS + set, buttons);
	}
	if (!played) {
		enum menu_key key = keymap_menu_key(code);
		holds_start(controls, HOLD_REPEAT, key);
		presses_menu(controls, key, keys_character(code));
	}
}

void keyboard_key(struct controls *controls, int device, uint16_t code, bool down) {
	if (!device_set(&controls->devices[device], code, down)) {
		return;
	}
	if (down) {
		press(controls, device, code);
	} else {
		holds_end_repeat(controls, device, keymap_menu_key(code));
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
