/* Words about input: the names of buttons on the device in a player's hands, and what is amiss. */
#include "sources.h"

static int first_known_pad(const struct sources *sources) {
	for (int i = 0; i < INPUT_DEVICES_MAX; i++) {
		const struct device *device = &sources->devices[i];
		if (device->kind == INPUT_PAD && !device_is_unknown(device)) {
			return i;
		}
	}
	return NO_DEVICE;
}

/* What was pressed last or, before any press, what is there to be pressed. */
static int source_in_use(const struct sources *sources) {
	int number = sources->latest_device;
	if (number != NO_DEVICE && !device_is_unknown(&sources->devices[number])) {
		return sources->devices[number].kind == INPUT_KEYBOARD ? SOURCE_KEYS : number;
	}
	number = first_known_pad(sources);
	if (number != NO_DEVICE) {
		return number;
	}
	bool only_push_buttons = sources_count(sources, INPUT_PUSH_BUTTONS) > 0 &&
				 sources_count(sources, INPUT_KEYBOARD) == 0;
	return only_push_buttons ? SOURCE_PUSH_BUTTONS : SOURCE_KEYS;
}

static const char *name_on_keyboard(const struct sources *sources, enum menu_key key) {
	uint16_t code = keymap_menu_code(key);
	if (sources_any_key_buttons(&sources->keymap, &sources->seating, sources->players, code) !=
	    0) {
		return NULL;
	}
	return code == KEY_ESC ? "Esc" : keys_name(code);
}

static const char *name_on_pad(const struct sources *sources, const struct device *device,
			       enum menu_key key) {
	const struct pad_mapping *mapping = &device->mapping;
	for (int button = 0; button < PAD_BUTTONS; button++) {
		if ((pad_mapping_buttons(mapping) & BIT(button)) != 0 &&
		    pad_mapping_menu_key(mapping, button, sources->game != NULL) == key &&
		    device_game_buttons(device, sources->game, BIT(button)) == 0) {
			return pad_mapping_label(mapping, button);
		}
	}
	return key == MENU_BACK && pad_mapping_needs_chord(mapping) ? GLYPH_LEFT "+" GLYPH_RIGHT
								    : NULL;
}

const char *controls_menu_name(const struct controls *controls, enum menu_key key) {
	const struct sources *sources = controls_sources(controls);
	if (key == MENU_NONE) {
		return NULL;
	}
	int source = source_in_use(sources);
	return source == SOURCE_KEYS ? name_on_keyboard(sources, key)
				     : name_on_pad(sources, &sources->devices[source], key);
}

void controls_shortcut_name(const struct controls *controls, const struct game *game,
			    enum shortcut shortcut, struct text *text) {
	const struct sources *sources = controls_sources(controls);
	int source = source_in_use(sources);
	if (source == SOURCE_KEYS) {
		struct keys keys = sources_keymap(sources, game)->sets[KEYS_SHORTCUTS][shortcut];
		keys.count = MIN(keys.count, 1);
		keyboard_layout_name(&sources->keyboard_layout, &keys, text);
		return;
	}
	const struct device *device = &sources->devices[source];
	uint32_t button = sources_pad_shortcut(sources, device, 1, shortcut);
	if ((button & pad_mapping_buttons(&device->mapping)) != 0) {
		bool held = shortcut == SHORTCUT_RETRY &&
			    button == sources_pad_shortcut(sources, device, 1, SHORTCUT_UNDO);
		text_add(text, "%s%s", held ? "Hold " : "",
			 pad_mapping_label(&device->mapping, __builtin_ctz(button)));
	}
}

static void name_button(const struct sources *sources, const struct game *game, int players,
			int source, int button, struct text *text) {
	if (source >= SOURCE_KEYS) {
		int set = sources_key_set(&sources->seating, players, source);
		struct keys keys = sources_keymap(sources, game)
					   ->sets[set != NO_KEYS ? set : KEYS_SOLO][button];
		keyboard_layout_name(&sources->keyboard_layout, &keys, text);
		return;
	}
	const struct pad_mapping *mapping = &sources->devices[source].mapping;
	uint32_t pressing = pad_mapping_pressing(mapping, &game->buttons[button]);
	pressing &= sources_pad_free(sources, &sources->devices[source], players);
	const char *gap = "";
	for (int i = 0; i < PAD_BUTTONS; i++) {
		if ((pressing & BIT(i)) != 0) {
			text_add(text, "%s%s", gap, pad_mapping_label(mapping, i));
			gap = " ";
		}
	}
}

static int source_at(const struct sources *sources, int seat) {
	return seat < sources->seating.count ? sources->seating.seats[seat].source : SOURCE_NONE;
}

void controls_button_name(const struct controls *controls, const struct game *game, int player,
			  int button, struct text *text) {
	const struct sources *sources = controls_sources(controls);
	int source = player == CONTROLS_ALONE ? source_in_use(sources) : source_at(sources, player);
	if (source == SOURCE_NONE) {
		source = player == 0   ? source_in_use(sources)
			 : player == 1 ? SOURCE_SECOND_KEYS
				       : source;
	}
	if (source != SOURCE_NONE) {
		name_button(sources, game, player == CONTROLS_ALONE ? 1 : SEATS, source, button,
			    text);
	}
}

const char *controls_status(const struct controls *controls) {
	const struct sources *sources = controls_sources(controls);
	for (int i = 0; i < INPUT_DEVICES_MAX; i++) {
		if (device_is_unknown(&sources->devices[i])) {
			return "New pad: press one of its buttons to teach it";
		}
	}
	if (sources_count(sources, INPUT_OTHER) == INPUT_DEVICES_MAX) {
		return "No keyboard or pad: plug one in, or see the log";
	}
	return NULL;
}

enum key_role controls_key_role(const struct controls *controls, uint16_t code) {
	const struct sources *sources = controls_sources(controls);
	const struct game *game = sources->game;
	uint32_t buttons = sources_any_key_buttons(&sources->keymap, &sources->seating,
						   sources->players, code);
	if (buttons != 0) {
		return game->buttons[__builtin_ctz(buttons)].direction ? KEY_ROLE_REPEATING
								       : KEY_ROLE_SINGLE;
	}
	if (game != NULL && keymap_buttons(&sources->keymap, KEYS_SHORTCUTS, code) != 0) {
		return KEY_ROLE_SINGLE;
	}
	switch (keymap_menu_key(code)) {
	case MENU_NONE:
		return KEY_ROLE_NONE;
	case MENU_LEFT:
	case MENU_RIGHT:
	case MENU_UP:
	case MENU_DOWN:
	case MENU_ERASE:
		return game == NULL ? KEY_ROLE_REPEATING : KEY_ROLE_SINGLE;
	default:
		return KEY_ROLE_SINGLE;
	}
}

void controls_key_names(const struct controls *controls, const struct keys *keys,
			struct text *text) {
	keyboard_layout_name(&controls_sources(controls)->keyboard_layout, keys, text);
}

int controls_count(const struct controls *controls, enum input_kind kind) {
	return sources_count(controls_sources(controls), kind);
}

const char *controls_pad_name(const struct controls *controls, int pad) {
	const struct device *device = &controls_sources(controls)->devices[pad];
	return device->kind == INPUT_PAD ? device->description.name : NULL;
}

const char *controls_seat_name(const struct controls *controls, int seat) {
	int source = source_at(controls_sources(controls), seat);
	if (source >= SOURCE_PUSH_BUTTONS) {
		return source == SOURCE_PUSH_BUTTONS ? "Push buttons" : "Keyboard";
	}
	return source != SOURCE_NONE ? controls_pad_name(controls, source) : NULL;
}

int controls_seat_key_set(const struct controls *controls, int seat) {
	const struct sources *sources = controls_sources(controls);
	int source = source_at(sources, seat);
	return source >= SOURCE_KEYS ? sources_key_set(&sources->seating, SEATS, source) : NO_KEYS;
}

void controls_seat_keys(const struct controls *controls, const struct game *game,
			struct text *text) {
	const struct sources *sources = controls_sources(controls);
	for (int half = 0; half < 2; half++) {
		if (seating_find(&sources->seating, SOURCE_KEYS + half) < 0) {
			keyboard_layout_name(
				&sources->keyboard_layout,
				&sources_keymap(sources, game)->sets[KEYS_PLAYER_1 + half][0],
				text);
			return;
		}
	}
}
