#include "keymap.h"

static const struct {
	uint16_t code;
	enum menu_key key;
} menu_keys[] = {
	{KEY_LEFT, MENU_LEFT}, {KEY_RIGHT, MENU_RIGHT},     {KEY_UP, MENU_UP},
	{KEY_DOWN, MENU_DOWN}, {KEY_ENTER, MENU_CONFIRM},   {KEY_KPENTER, MENU_CONFIRM},
	{KEY_ESC, MENU_BACK},  {KEY_BACKSPACE, MENU_ERASE}, {KEY_R, MENU_RETRY},
	{KEY_TAB, MENU_AIM},
};

void keymap_read(struct keys *keys, const struct settings *settings, const struct game *game,
		 int set, int button) {
	keys_parse(keys, settings_text(settings, settings_keys(settings, game, set, button)));
}

void keymap_load(struct keymap *keymap, const struct settings *settings, const struct game *game) {
	*keymap = (struct keymap){0};
	for (int set = 0; game != NULL && set < KEY_SETS; set++) {
		for (int button = 0; button < game->button_count; button++) {
			keymap_read(&keymap->sets[set][button], settings, game, set, button);
		}
	}
}

uint32_t keymap_buttons(const struct keymap *keymap, int set, uint16_t code) {
	uint32_t buttons = 0;
	for (int button = 0; button < GAME_BUTTONS_MAX; button++) {
		buttons |= keys_contain(&keymap->sets[set][button], code) ? BIT(button) : 0;
	}
	return buttons;
}

/* Takes a key from every button. The first to be left with nothing gets the spare keys. */
static void take_key(struct keymap *keymap, uint16_t code, struct keys spare) {
	for (int set = 0; set < KEY_SETS; set++) {
		for (int button = 0; button < GAME_BUTTONS_MAX; button++) {
			struct keys *keys = &keymap->sets[set][button];
			if (keys->count == 1 && keys->codes[0] == code) {
				*keys = spare;
				spare.count = 0;
			}
			keys_remove(keys, code);
		}
	}
}

void keymap_bind(struct keymap *keymap, int set, int button, uint16_t code, bool replace) {
	struct keys *keys = &keymap->sets[set][button];
	struct keys replaced = {0};
	if (replace) {
		replaced = *keys;
		keys->count = 0;
	}
	take_key(keymap, code, replaced);
	if (keys->count == KEYS_MAX) {
		keys_remove(keys, keys->codes[0]);
	}
	keys_add(keys, code);
}

enum menu_key keymap_menu_key(uint16_t code) {
	for (size_t i = 0; i < ARRAY_LENGTH(menu_keys); i++) {
		if (menu_keys[i].code == code) {
			return menu_keys[i].key;
		}
	}
	return MENU_NONE;
}

uint16_t keymap_menu_code(enum menu_key key) {
	for (size_t i = 0; i < ARRAY_LENGTH(menu_keys); i++) {
		if (menu_keys[i].key == key) {
			return menu_keys[i].code;
		}
	}
	return KEY_RESERVED;
}
