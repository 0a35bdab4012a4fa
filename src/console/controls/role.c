/* What a key means at this moment, for the terminal view: see enum key_role. */
#include "parts.h"

static bool is_direction(const struct game_button *button) {
	uint32_t directions = BIT(PAD_LEFT) | BIT(PAD_RIGHT) | BIT(PAD_UP) | BIT(PAD_DOWN);
	return (button->pad & directions) != 0 && !button->deliberate;
}

enum key_role controls_key_role(const struct controls *controls, uint16_t code) {
	const struct game *game = controls->game;
	for (int set = 0; game != NULL && set < controls->players; set++) {
		uint32_t buttons = keymap_buttons(&controls->keymap, set, code);
		for (int button = 0; button < game->button_count; button++) {
			if ((buttons & BIT(button)) != 0) {
				return is_direction(&game->buttons[button]) ? KEY_ROLE_REPEATING
									    : KEY_ROLE_SINGLE;
			}
		}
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
