/* Hands presses and releases to the console, by player. */
#include "parts.h"

void presses_note(struct controls *controls, int device, uint16_t code) {
	controls->latest_device = device;
	controls->latest_switch = code;
	controls->devices[device].used = true;
	controls->holds[HOLD_REPEAT].due = TIME_NEVER;
}

void presses_menu(struct controls *controls, enum menu_key key, uint32_t typed) {
	struct control control = {.key = key, .typed = typed, .button = -1, .pressed = true};
	controls->deliver(controls->context, &control);
}

static void deliver_button(struct controls *controls, int player, int button, bool pressed) {
	controls->held[player] &= ~BIT(button);
	controls->held[player] |= pressed ? BIT(button) : 0;
	struct control control = {.button = button, .player = player, .pressed = pressed};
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

uint32_t presses_held(const struct controls *controls, int player) {
	uint32_t held = 0;
	for (int source = 0; source <= SOURCE_PUSH_BUTTONS; source++) {
		const struct device *device = &controls->devices[source];
		if (player_of(controls, source) == player) {
			held |= device_game_buttons(device, controls->game, device->held);
		}
	}
	for (int set = 0; set < KEY_SETS; set++) {
		if (player_of(controls, SOURCE_KEYS + set) == player) {
			held |= keyboard_held(controls, set);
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
