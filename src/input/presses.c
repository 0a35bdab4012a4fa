/* Hands presses and releases to the console, by player. */
#include "baudcade/input/input_parts.h"

/* Longer than the gap between the taps of someone who is still firing or dropping. */
#define GUARD_QUIET_MS 700

void presses_note(struct controls *controls, int device, uint16_t code) {
	controls->latest_device = device;
	controls->latest_switch = code;
	controls->devices[device].used = true;
	controls->holds[HOLD_REPEAT].due = TIME_NEVER;
}

void presses_shortcut(struct controls *controls, enum menu_key key, uint32_t typed,
		      enum shortcut shortcut) {
	bool navigates = controls->game == NULL && key >= MENU_LEFT && key <= MENU_BACK;
	struct control control = {key, typed, navigates ? SHORTCUT_NONE : shortcut, .button = -1,
				  .pressed = true};
	controls->deliver(controls->context, &control);
}

void presses_menu(struct controls *controls, enum menu_key key, uint32_t typed) {
	presses_shortcut(controls, key, typed, SHORTCUT_NONE);
}

void controls_guard(struct controls *controls, int64_t shown) {
	if (controls->game != NULL) {
		controls->guard = (struct guard){controls->keymap, controls->players, shown, shown};
	}
}

bool presses_guard(struct controls *controls, uint32_t buttons) {
	struct guard *guard = &controls->guard;
	if (controls->game != NULL) {
		/* A new game has begun, and its pause menu is not to be guarded. */
		guard->keymap.game = NULL;
	}
	if (guard->keymap.game == NULL || controls->now >= guard->until) {
		return false;
	}
	if (buttons == 0) {
		/* Any other key shows that the player has seen the menu. */
		guard->until = guard->shown;
		return false;
	}
	/* Directions do not keep it up, or a player could move about a menu that never answered. */
	if (!guard->keymap.game->buttons[__builtin_ctz(buttons)].direction) {
		guard->until = MAX(guard->until, controls->now + GUARD_QUIET_MS);
	}
	return true;
}

static void deliver_button(struct controls *controls, int player, int button, bool pressed) {
	controls->held[player] &= ~BIT(button);
	controls->held[player] |= pressed ? BIT(button) : 0;
	struct control control = {
		.shortcut = SHORTCUT_NONE, .button = button, .player = player, .pressed = pressed};
	controls->deliver(controls->context, &control);
}

/* The player for whom a source plays, or -1. Alone, a player has all but the second set of keys. */
static int player_of(const struct controls *controls, int source) {
	if (controls->players == SEATS) {
		return seating_find(&controls->seating, source);
	}
	return source == SOURCE_SECOND_KEYS ? -1 : 0;
}

bool presses_game(struct controls *controls, int source, uint32_t buttons) {
	if (buttons == 0) {
		return false;
	}
	if (controls->players == SEATS) {
		seating_take(&controls->seating, source, source == SOURCE_SECOND_KEYS);
	}
	int player = player_of(controls, source);
	/* Any delivery may end the game. */
	const struct game *game = controls->game;
	for (int button = 0; player >= 0 && button < GAME_BUTTONS_MAX; button++) {
		/* A second key for a button that is down presses it afresh, and is not lost. */
		if ((buttons & controls->held[player] & BIT(button)) != 0) {
			deliver_button(controls, player, button, false);
		}
		if ((buttons & BIT(button)) != 0 && controls->game == game) {
			deliver_button(controls, player, button, true);
		}
	}
	return player >= 0;
}

uint32_t presses_pad_shortcut(const struct controls *controls, const struct device *device,
			      int players, enum shortcut shortcut) {
	int choice =
		settings_number(controls->settings,
				shortcut == SHORTCUT_RETRY ? SETTING_RETRY_PAD : SETTING_UNDO_PAD);
	int button = PAD_SOUTH + choice - 1;
	/* A small pad has no button to spare. */
	bool spare = button == PAD_SELECT || !pad_mapping_is_small(&device->mapping);
	return choice > 0 && players < SEATS && spare ? BIT(button) : 0;
}

uint32_t presses_pad_free(const struct controls *controls, const struct device *device,
			  int players) {
	return ~(presses_pad_shortcut(controls, device, players, SHORTCUT_RETRY) |
		 presses_pad_shortcut(controls, device, players, SHORTCUT_UNDO));
}

static enum shortcut shortcut_of(const struct controls *controls, const struct device *device,
				 enum pad_button button) {
	for (enum shortcut shortcut = SHORTCUT_UNDO; shortcut > SHORTCUT_NONE; shortcut--) {
		if (presses_pad_shortcut(controls, device, controls->players, shortcut) ==
		    BIT(button)) {
			return shortcut;
		}
	}
	return SHORTCUT_NONE;
}

/* BIT() of each of a game's buttons that these buttons of a pad press, for so many players. */
static uint32_t game_buttons(const struct controls *controls, const struct device *device,
			     const struct game *game, int players, uint32_t pressed) {
	return pressed == 0
		       ? 0
		       : device_game_buttons(device, game,
					     pressed & presses_pad_free(controls, device, players));
}

void presses_pad(struct controls *controls, int number, enum pad_button button, enum menu_key key) {
	const struct device *device = &controls->devices[number];
	const struct guard *guard = &controls->guard;
	if (presses_game(controls, number,
			 game_buttons(controls, device, controls->game, controls->players,
				      BIT(button)))) {
		return;
	}
	if (presses_guard(controls, game_buttons(controls, device, guard->keymap.game,
						 guard->players, BIT(button)))) {
		holds_end(controls, HOLD_REPEAT, number);
		return;
	}
	enum shortcut shortcut = shortcut_of(controls, device, button);
	if (shortcut == SHORTCUT_UNDO && presses_pad_shortcut(controls, device, controls->players,
							      SHORTCUT_RETRY) == BIT(button)) {
		holds_start(controls, HOLD_RETRY, MENU_NONE);
	}
	presses_shortcut(controls, key, 0, shortcut);
}

uint32_t presses_held(const struct controls *controls, int player) {
	uint32_t held = 0;
	for (int source = 0; source <= SOURCE_PUSH_BUTTONS; source++) {
		const struct device *device = &controls->devices[source];
		if (player_of(controls, source) == player) {
			held |= game_buttons(controls, device, controls->game, controls->players,
					     device->held);
		}
	}
	for (int source = SOURCE_KEYS; source <= SOURCE_SECOND_KEYS; source++) {
		if (player_of(controls, source) == player) {
			held |= keyboard_held(controls, source);
		}
	}
	return held;
}

void presses_settle(struct controls *controls) {
	for (int player = 0; player < SEATS; player++) {
		uint32_t still = presses_held(controls, player);
		for (int button = 0; button < GAME_BUTTONS_MAX; button++) {
			if ((controls->held[player] & ~still & BIT(button)) != 0) {
				deliver_button(controls, player, button, false);
			}
		}
	}
}
