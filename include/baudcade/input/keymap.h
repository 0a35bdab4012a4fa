/*
 * What the keys of a keyboard mean: in the menus, and in one game by its bindings. Two
 * settings may name one key, and this is where it is decided which of them has it.
 */
#ifndef BAUDCADE_INPUT_KEYMAP_H
#define BAUDCADE_INPUT_KEYMAP_H

#include "baudcade/base/keys.h"
#include "baudcade/games/list.h"

enum menu_key {
	MENU_NONE,
	MENU_LEFT,
	MENU_RIGHT,
	MENU_UP,
	MENU_DOWN,
	MENU_CONFIRM,
	MENU_BACK, /* in a game: pause */
	MENU_ERASE,
	MENU_TARGETING,
	MENU_UNPLUGGED, /* a device that was in use has gone */
	MENU_TEACH,     /* a pad asks for the teaching screen; never in a game */
};

/* What a player on their own can ask of any game, with keys and pad buttons of their choice. */
enum shortcut {
	SHORTCUT_NONE = -1,
	SHORTCUT_RETRY,
	SHORTCUT_UNDO,
	SHORTCUTS,
};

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

/* All that a player can bind. */
struct bindings {
	uint32_t revision; /* for their maker, to tell when they are out of date */
	struct keymap menus;
	struct keymap games[GAMES_MAX]; /* in the order of the list of games */
	int pad_shortcuts[SHORTCUTS];   /* each a pad_button, or -1 */
};

/*
 * How strong a claim a setting has on a key. The menus take a key from all its old jobs, so where
 * the file disputes one with them, the file has been edited since.
 */
enum claim {
	CLAIM_DEFAULT,
	CLAIM_MENU,
	CLAIM_FILE,
	CLAIM_COMMAND_LINE,
};

/* What is asked for one binding. The lists are as keys_parse() reads them. */
struct key_request {
	const char *keys;
	const char *defaults;
	enum claim claim;
};

struct keymap_request {
	const struct game *game;
	struct key_request sets[KEY_SETS][GAME_BUTTONS_MAX];
};

void keymap_resolve(struct keymap *keymap, const struct keymap_request *request);

int keymap_button_count(const struct game *game, int set);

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
