/* Words about input: the names of buttons on the device in a player's hands, and what is amiss. */
#include "baudcade/input/input_parts.h"

static int first_known_pad(const struct controls *controls) {
	for (int i = 0; i < INPUT_DEVICES_MAX; i++) {
		const struct device *device = &controls->devices[i];
		if (device->kind == INPUT_PAD && !device_is_unknown(device)) {
			return i;
		}
	}
	return NO_DEVICE;
}

/* What was pressed last or, before any press, what is there to be pressed. */
static int source_in_use(const struct controls *controls) {
	int number = controls->latest_device;
	if (number != NO_DEVICE && !device_is_unknown(&controls->devices[number])) {
		return controls->devices[number].kind == INPUT_KEYBOARD ? SOURCE_KEYS : number;
	}
	number = first_known_pad(controls);
	if (number != NO_DEVICE) {
		return number;
	}
	bool only_push_buttons = controls_count(controls, INPUT_PUSH_BUTTONS) > 0 &&
				 controls_count(controls, INPUT_KEYBOARD) == 0;
	return only_push_buttons ? SOURCE_PUSH_BUTTONS : SOURCE_KEYS;
}

static const char *name_on_keyboard(const struct controls *controls, enum menu_key key) {
	uint16_t code = keymap_menu_code(key);
	if (keyboard_any_buttons(&controls->keymap, &controls->seating, controls->players, code) !=
	    0) {
		return NULL;
	}
	return code == KEY_ESC ? "Esc" : keys_name(code);
}

static const char *name_on_pad(const struct controls *controls, const struct device *device,
			       enum menu_key key) {
	const struct pad_mapping *mapping = &device->mapping;
	for (int button = 0; button < PAD_BUTTONS; button++) {
		if ((pad_mapping_buttons(mapping) & BIT(button)) != 0 &&
		    pad_mapping_menu_key(mapping, button, controls->game != NULL) == key &&
		    device_game_buttons(device, controls->game, BIT(button)) == 0) {
			return pad_mapping_label(mapping, button);
		}
	}
	return key == MENU_BACK && pad_mapping_needs_chord(mapping) ? GLYPH_LEFT "+" GLYPH_RIGHT
								    : NULL;
}

const char *controls_menu_name(const struct controls *controls, enum menu_key key) {
	if (key == MENU_NONE) {
		return NULL;
	}
	int source = source_in_use(controls);
	return source == SOURCE_KEYS ? name_on_keyboard(controls, key)
				     : name_on_pad(controls, &controls->devices[source], key);
}

/* A running game asks in every frame, and has its keymap loaded. */
static struct keys keys_of(const struct controls *controls, const struct game *game,
			   struct binding binding) {
	if (game == controls->keymap.game &&
	    controls->keymap_revision == controls->settings->revision) {
		return controls->keymap.sets[binding.set][binding.button];
	}
	struct keymap keymap;
	keymap_load(&keymap, controls->settings, game);
	return keymap.sets[binding.set][binding.button];
}

void controls_shortcut_name(const struct controls *controls, const struct game *game,
			    enum shortcut shortcut, struct text *text) {
	int source = source_in_use(controls);
	if (source == SOURCE_KEYS) {
		struct keys keys =
			keys_of(controls, game, (struct binding){KEYS_SHORTCUTS, shortcut});
		keys.count = MIN(keys.count, 1);
		keyboard_layout_name(&controls->keyboard_layout, &keys, text);
		return;
	}
	const struct device *device = &controls->devices[source];
	uint32_t button = presses_pad_shortcut(controls, device, 1, shortcut);
	if ((button & pad_mapping_buttons(&device->mapping)) != 0) {
		bool held = shortcut == SHORTCUT_RETRY &&
			    button == presses_pad_shortcut(controls, device, 1, SHORTCUT_UNDO);
		text_add(text, "%s%s", held ? "Hold " : "",
			 pad_mapping_label(&device->mapping, __builtin_ctz(button)));
	}
}

void hints_name_button(const struct controls *controls, const struct game *game, int players,
		       int source, int button, struct text *text) {
	if (source >= SOURCE_KEYS) {
		int set = keyboard_set(&controls->seating, players, source);
		struct keys keys = keys_of(
			controls, game, (struct binding){set != NO_KEYS ? set : KEYS_SOLO, button});
		keyboard_layout_name(&controls->keyboard_layout, &keys, text);
		return;
	}
	const struct pad_mapping *mapping = &controls->devices[source].mapping;
	uint32_t pressing = pad_mapping_pressing(mapping, &game->buttons[button]);
	pressing &= presses_pad_free(controls, &controls->devices[source], players);
	const char *gap = "";
	for (int i = 0; i < PAD_BUTTONS; i++) {
		if ((pressing & BIT(i)) != 0) {
			text_add(text, "%s%s", gap, pad_mapping_label(mapping, i));
			gap = " ";
		}
	}
}

void controls_button_name(const struct controls *controls, const struct game *game, int player,
			  int button, struct text *text) {
	int source = player == CONTROLS_ALONE ? source_in_use(controls)
					      : controls->seating.seats[player].source;
	if (source == SOURCE_NONE) {
		source = player == 0 ? source_in_use(controls) : SOURCE_SECOND_KEYS;
	}
	hints_name_button(controls, game, player == CONTROLS_ALONE ? 1 : SEATS, source, button,
			  text);
}

const char *controls_status(const struct controls *controls) {
	for (int i = 0; i < INPUT_DEVICES_MAX; i++) {
		if (device_is_unknown(&controls->devices[i])) {
			return "New pad: press one of its buttons to teach it";
		}
	}
	if (controls_count(controls, INPUT_OTHER) == INPUT_DEVICES_MAX) {
		return "No keyboard or pad: plug one in, or see the log";
	}
	return NULL;
}
