/* What a key means at this moment, for the terminal view: see enum key_role. */
#include "baudcade/input/input_parts.h"

enum key_role controls_key_role(const struct controls *controls, uint16_t code) {
	const struct game *game = controls->game;
	uint32_t buttons = keyboard_any_buttons(&controls->keymap, &controls->seating,
						controls->players, code);
	if (buttons != 0) {
		return game->buttons[__builtin_ctz(buttons)].direction ? KEY_ROLE_REPEATING
								       : KEY_ROLE_SINGLE;
	}
	if (game != NULL && keymap_buttons(&controls->keymap, KEYS_SHORTCUTS, code) != 0) {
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
