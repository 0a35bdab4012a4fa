/*
 * What the keys of a keyboard mean: in the menus, and in one game by the settings in force. Two
 * settings may name one key, and this is where it is decided which of them has it.
 */
#ifndef BAUDCADE_INPUT_KEYMAP_H
#define BAUDCADE_INPUT_KEYMAP_H

#include "baudcade/input/controls.h"
#include "baudcade/input/keys.h"

/* Retry and Undo follow a game's own sets as one more, whose buttons are each an enum shortcut. */
#define KEYS_SHORTCUTS GAME_KEY_SETS
#define KEY_SETS (GAME_KEY_SETS + 1)

/* One job that keys can have. A `button` of -1 is none. */
struct binding {
	int set;
	int button;
};

struct keymap {
	const struct game *game; /* or NULL, with only the shortcuts */
	struct keys sets[KEY_SETS][GAME_BUTTONS_MAX];
	/* BIT() of each set that has lost a key to its rival. */
	uint32_t yielded;
};

void keymap_load(struct keymap *keymap, const struct settings *settings, const struct game *game);

int keymap_button_count(const struct keymap *keymap, int set);
int keymap_setting(const struct keymap *keymap, const struct settings *settings,
		   struct binding binding);

/* The set that is in use at the same time as this one: the other player's, or the shortcuts. */
int keymap_rival(int set);

/* BIT() of each of the set's buttons that the key presses. */
uint32_t keymap_buttons(const struct keymap *keymap, int set, uint16_t code);

/* The first of them. */
struct binding keymap_find(const struct keymap *keymap, int set, uint16_t code);

/*
 * Gives a key to one button, as its only key or as one more, and takes it from the others of that
 * set and its rival. One that is left with nothing gets the keys that were replaced, so two keys
 * swap in one step. Shortcuts, which serve every game, never swap with a game's buttons.
 */
void keymap_bind(struct keymap *keymap, struct binding binding, uint16_t code, bool replace);

enum menu_key keymap_menu_key(uint16_t code);

/* The usual key for this, or KEY_RESERVED. */
uint16_t keymap_menu_code(enum menu_key key);

#endif
