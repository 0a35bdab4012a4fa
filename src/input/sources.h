/*
 * What is plugged in, who sits where and what is bound; and from those, what a key or a pad's
 * button means to whom.
 */
#ifndef INPUT_SOURCES_H
#define INPUT_SOURCES_H

#include "device.h"
#include "keyboard_layout.h"
#include "seating.h"

#define NO_KEYS (-1)

struct sources {
	/* The last is all push buttons together, debounced. It is at SOURCE_PUSH_BUTTONS. */
	struct device devices[INPUT_DEVICES_MAX + 1];
	int latest_device; /* of the latest press, which hints go by; or NO_DEVICE */
	struct keyboard_layout keyboard_layout;
	struct bindings bindings;
	struct keymap lent; /* see controls_lend_keys() */
	struct seating seating;

	const struct game *game; /* in use, or NULL in the menus */
	int players;
	struct keymap keymap; /* its keys */
};

const struct sources *controls_sources(const struct controls *controls);

const struct keymap *sources_keymap(const struct sources *sources, const struct game *game);
int sources_count(const struct sources *sources, enum input_kind kind);

/* Whether someone would be left unable to play without this device. */
bool sources_is_in_use(const struct sources *sources, int number);

/* The set of keys that SOURCE_KEYS or SOURCE_SECOND_KEYS plays with, or NO_KEYS. */
int sources_key_set(const struct seating *seating, int players, int source);

/* The source of a press. Keys that only the menus use are the second set's, as the arrows are. */
int sources_of_press(const struct sources *sources, const struct game *game, struct press press);

/* BIT() of each of the game's buttons that a key presses: for one of those sources, or either. */
uint32_t sources_key_buttons(const struct keymap *keymap, const struct seating *seating,
			     int players, int source, uint16_t code);
uint32_t sources_any_key_buttons(const struct keymap *keymap, const struct seating *seating,
				 int players, uint16_t code);

/* BIT() of the button of this pad that gives the shortcut to so many players, or 0. */
uint32_t sources_pad_shortcut(const struct sources *sources, const struct device *device,
			      int players, enum shortcut shortcut);
enum shortcut sources_shortcut_of(const struct sources *sources, const struct device *device,
				  enum pad_button button);

/* BIT() of each button of the pad that gives none, and so is free for the game. */
uint32_t sources_pad_free(const struct sources *sources, const struct device *device, int players);

/* BIT() of each of a game's buttons that these buttons of a pad press, for so many players. */
uint32_t sources_pad_buttons(const struct sources *sources, const struct device *device,
			     const struct game *game, int players, uint32_t pressed);

/* The player for whom a source plays, or -1. Alone, a player has all but the second set of keys. */
int sources_player(const struct sources *sources, int source);

/* The buttons that a player's devices hold at this moment. */
uint32_t sources_held(const struct sources *sources, int player);

#endif
