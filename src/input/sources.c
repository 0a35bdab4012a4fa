#include "sources.h"
#include "baudcade/games/list.h"

const struct keymap *sources_keymap(const struct sources *sources, const struct game *game) {
	if (game == NULL) {
		return &sources->bindings.menus;
	}
	return game == sources->lent.game ? &sources->lent
					  : &sources->bindings.games[game_index(game)];
}

int sources_count(const struct sources *sources, enum input_kind kind) {
	int count = 0;
	for (int i = 0; i < INPUT_DEVICES_MAX; i++) {
		count += sources->devices[i].kind == kind;
	}
	return count;
}

bool sources_is_in_use(const struct sources *sources, int number) {
	const struct device *device = &sources->devices[number];
	int source = device->kind == INPUT_PUSH_BUTTONS ? SOURCE_PUSH_BUTTONS : number;
	if (sources->players <= 1) {
		return sources->devices[source].used;
	}
	const struct seating *seating = &sources->seating;
	if (device->kind == INPUT_KEYBOARD) {
		return (device->used || sources_count(sources, INPUT_KEYBOARD) == 1) &&
		       (seating_find(seating, SOURCE_KEYS) >= 0 ||
			seating_find(seating, SOURCE_SECOND_KEYS) >= 0);
	}
	return seating_find(seating, source) >= 0;
}

int sources_key_set(const struct seating *seating, int players, int source) {
	if (players <= 1) {
		return source == SOURCE_KEYS ? KEYS_SOLO : NO_KEYS;
	}
	if (seating_splits_keyboard(seating)) {
		return source == SOURCE_KEYS ? KEYS_PLAYER_1 : KEYS_PLAYER_2;
	}
	/* The others have pads, so the whole keyboard is this one's. */
	int other = source == SOURCE_KEYS ? SOURCE_SECOND_KEYS : SOURCE_KEYS;
	bool seated = seating_find(seating, source) >= 0 ||
		      (source == SOURCE_KEYS && seating_find(seating, other) < 0);
	return seated ? KEYS_SOLO : NO_KEYS;
}

int sources_of_press(const struct sources *sources, const struct game *game, struct press press) {
	if (press.device == NO_DEVICE || device_is_unknown(&sources->devices[press.device])) {
		return SOURCE_NONE;
	}
	if (press.kind != INPUT_KEYBOARD) {
		return press.device;
	}
	const struct keymap *keymap = sources_keymap(sources, game);
	if (keymap_buttons(keymap, KEYS_PLAYER_1, press.code) != 0) {
		return SOURCE_KEYS;
	}
	bool second = keymap_buttons(keymap, KEYS_PLAYER_2, press.code) != 0 ||
		      keymap_menu_key(press.code) != MENU_NONE;
	return second ? SOURCE_SECOND_KEYS : SOURCE_NONE;
}

uint32_t sources_key_buttons(const struct keymap *keymap, const struct seating *seating,
			     int players, int source, uint16_t code) {
	int set = sources_key_set(seating, players, source);
	return set != NO_KEYS ? keymap_buttons(keymap, set, code) : 0;
}

uint32_t sources_any_key_buttons(const struct keymap *keymap, const struct seating *seating,
				 int players, uint16_t code) {
	return sources_key_buttons(keymap, seating, players, SOURCE_KEYS, code) |
	       sources_key_buttons(keymap, seating, players, SOURCE_SECOND_KEYS, code);
}

static bool holds_any(const struct device *device, const struct keys *keys) {
	for (int i = 0; i < keys->count; i++) {
		if (device_is_on(device, keys->codes[i])) {
			return true;
		}
	}
	return false;
}

/* BIT() of each of the game's buttons that a set of keys holds, on any keyboard. */
static uint32_t keyboard_held(const struct sources *sources, int source) {
	int set = sources_key_set(&sources->seating, sources->players, source);
	uint32_t held = 0;
	for (int i = 0; i < INPUT_DEVICES_MAX && set != NO_KEYS; i++) {
		const struct device *device = &sources->devices[i];
		for (int button = 0; device->kind == INPUT_KEYBOARD && button < GAME_BUTTONS_MAX;
		     button++) {
			held |= holds_any(device, &sources->keymap.sets[set][button]) ? BIT(button)
										      : 0;
		}
	}
	return held;
}

uint32_t sources_pad_shortcut(const struct sources *sources, const struct device *device,
			      int players, enum shortcut shortcut) {
	int button = sources->bindings.pad_shortcuts[shortcut];
	/* A small pad has no button to spare. */
	bool spare = button == PAD_SELECT || !pad_mapping_is_small(&device->mapping);
	return button >= 0 && players <= 1 && spare ? BIT(button) : 0;
}

uint32_t sources_pad_free(const struct sources *sources, const struct device *device, int players) {
	return ~(sources_pad_shortcut(sources, device, players, SHORTCUT_RETRY) |
		 sources_pad_shortcut(sources, device, players, SHORTCUT_UNDO));
}

enum shortcut sources_shortcut_of(const struct sources *sources, const struct device *device,
				  enum pad_button button) {
	for (enum shortcut shortcut = SHORTCUT_UNDO; shortcut > SHORTCUT_NONE; shortcut--) {
		if (sources_pad_shortcut(sources, device, sources->players, shortcut) ==
		    BIT(button)) {
			return shortcut;
		}
	}
	return SHORTCUT_NONE;
}

uint32_t sources_pad_buttons(const struct sources *sources, const struct device *device,
			     const struct game *game, int players, uint32_t pressed) {
	return pressed == 0
		       ? 0
		       : device_game_buttons(device, game,
					     pressed & sources_pad_free(sources, device, players));
}

int sources_player(const struct sources *sources, int source) {
	if (sources->players > 1) {
		return seating_find(&sources->seating, source);
	}
	return source == SOURCE_SECOND_KEYS ? -1 : 0;
}

uint32_t sources_held(const struct sources *sources, int player) {
	uint32_t held = 0;
	for (int source = 0; source <= SOURCE_PUSH_BUTTONS; source++) {
		const struct device *device = &sources->devices[source];
		if (sources_player(sources, source) == player) {
			held |= sources_pad_buttons(sources, device, sources->game,
						    sources->players, device->held);
		}
	}
	for (int source = SOURCE_KEYS; source <= SOURCE_SECOND_KEYS; source++) {
		if (sources_player(sources, source) == player) {
			held |= keyboard_held(sources, source);
		}
	}
	return held;
}
