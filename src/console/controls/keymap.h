/* What the keys of a keyboard mean: in the menus, and in one game by the settings in force. */
#ifndef CONSOLE_CONTROLS_KEYMAP_H
#define CONSOLE_CONTROLS_KEYMAP_H

#include "baudcade/console/controls.h"
#include "baudcade/console/keys.h"

/* Two players can share a keyboard, each with a set of keys. */
#define KEY_SETS 2

struct keymap {
	struct keys sets[KEY_SETS][GAME_BUTTONS_MAX];
};

/* The keys of one button. */
void keymap_read(struct keys *keys, const struct settings *settings, const struct game *game,
		 int set, int button);

/* Without a game, no key presses anything. */
void keymap_load(struct keymap *keymap, const struct settings *settings, const struct game *game);

/* BIT() of each of the game's buttons that the key presses. */
uint32_t keymap_buttons(const struct keymap *keymap, int set, uint16_t code);

/*
 * Gives a key to one button, as its only key or as one more, and takes it from all others. One that
 * is left with nothing gets the keys that were replaced, so two keys swap in one step.
 */
void keymap_bind(struct keymap *keymap, int set, int button, uint16_t code, bool replace);

enum menu_key keymap_menu_key(uint16_t code);

/* The usual key for this, or KEY_RESERVED. */
uint16_t keymap_menu_code(enum menu_key key);

#endif
