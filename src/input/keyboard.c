/* Keys, on their way to the game or the menus. */
#include "baudcade/input/input_parts.h"

static bool is_keyboard_or_free(int source) {
	return source == SOURCE_NONE || source >= SOURCE_KEYS;
}

int keyboard_set(const struct seating *seating, int players, int source) {
	if (players < SEATS) {
		return source == SOURCE_KEYS ? KEYS_SOLO : NO_KEYS;
	}
	if (is_keyboard_or_free(seating->seats[0].source) &&
	    is_keyboard_or_free(seating->seats[1].source)) {
		return source == SOURCE_KEYS ? KEYS_PLAYER_1 : KEYS_PLAYER_2;
	}
	/* The other player has a pad, so the whole keyboard is this one's. */
	int other = source == SOURCE_KEYS ? SOURCE_SECOND_KEYS : SOURCE_KEYS;
	bool seated = seating_find(seating, source) >= 0 ||
		      (source == SOURCE_KEYS && seating_find(seating, other) < 0);
	return seated ? KEYS_SOLO : NO_KEYS;
}

uint32_t keyboard_buttons(const struct keymap *keymap, const struct seating *seating, int players,
			  int source, uint16_t code) {
	int set = keyboard_set(seating, players, source);
	return set != NO_KEYS ? keymap_buttons(keymap, set, code) : 0;
}

uint32_t keyboard_any_buttons(const struct keymap *keymap, const struct seating *seating,
			      int players, uint16_t code) {
	return keyboard_buttons(keymap, seating, players, SOURCE_KEYS, code) |
	       keyboard_buttons(keymap, seating, players, SOURCE_SECOND_KEYS, code);
}

static enum input_level level_of(const struct device *device) {
	if (device_is_on(device, KEY_RIGHTALT)) {
		return INPUT_ALTGR;
	}
	bool shift = device_is_on(device, KEY_LEFTSHIFT) || device_is_on(device, KEY_RIGHTSHIFT);
	return shift ? INPUT_SHIFT : INPUT_PLAIN;
}

static void press(struct controls *controls, const struct input_report *report) {
	uint16_t code = report->code;
	presses_note(controls, report->device, code);
	uint32_t typed = keyboard_layout_type(&controls->keyboard_layout, report,
					      level_of(&controls->devices[report->device]));
	bool played = false;
	for (int source = SOURCE_KEYS; source <= SOURCE_SECOND_KEYS; source++) {
		played |= presses_game(controls, source,
				       keyboard_buttons(&controls->keymap, &controls->seating,
							controls->players, source, code));
	}
	const struct guard *guard = &controls->guard;
	if (played ||
	    presses_guard(controls, keyboard_any_buttons(&guard->keymap, &controls->seating,
							 guard->players, code))) {
		return;
	}
	enum menu_key key = keymap_menu_key(code);
	holds_start(controls, HOLD_REPEAT, key);
	presses_shortcut(
		controls, key, typed,
		(enum shortcut)keymap_find(&controls->keymap, KEYS_SHORTCUTS, code).button);
}

void keyboard_key(struct controls *controls, const struct input_report *report) {
	bool down = report->value != 0;
	/* A character that no key accounts for is never held. */
	if (report->code != KEY_RESERVED &&
	    !device_set(&controls->devices[report->device], report->code, down)) {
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

uint32_t keyboard_held(const struct controls *controls, int source) {
	int set = keyboard_set(&controls->seating, controls->players, source);
	uint32_t held = 0;
	for (int i = 0; i < INPUT_DEVICES_MAX && set != NO_KEYS; i++) {
		const struct device *device = &controls->devices[i];
		for (int button = 0; device->kind == INPUT_KEYBOARD && button < GAME_BUTTONS_MAX;
		     button++) {
			held |= holds_any(device, &controls->keymap.sets[set][button]) ? BIT(button)
										       : 0;
		}
	}
	return held;
}
