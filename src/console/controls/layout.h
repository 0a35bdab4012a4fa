/* Which of a pad's switches is which button, and what is printed on it. */
#ifndef CONSOLE_CONTROLS_LAYOUT_H
#define CONSOLE_CONTROLS_LAYOUT_H

#include "baudcade/console/controls.h"

/* A switch is anything that is either on or off: a key by its code, or one end of an axis. */
#define SWITCH_NONE KEY_RESERVED
#define SWITCH_LOW(axis) (KEY_CNT + 2 * (axis))
#define SWITCH_HIGH(axis) (SWITCH_LOW(axis) + 1)
#define SWITCHES SWITCH_LOW(INPUT_AXES)

/* A direction may come from a hat, a stick and two kinds of button. */
#define LAYOUT_SWITCHES 4

#define PAD_DIRECTIONS (BIT(PAD_LEFT) | BIT(PAD_RIGHT) | BIT(PAD_UP) | BIT(PAD_DOWN))

/* The least with which a person can reach every menu and play every game. */
#define PAD_ESSENTIALS (PAD_DIRECTIONS | BIT(PAD_SOUTH))

enum lettering {
	LETTERING_XBOX,
	LETTERING_NINTENDO,
	LETTERING_PLAYSTATION,
	LETTERING_PUSH_BUTTONS,
};

/* All zeros is the layout of an unknown pad, which has no buttons. */
struct layout {
	enum lettering lettering;
	uint16_t switches[PAD_BUTTONS][LAYOUT_SWITCHES];
};

extern const struct layout layout_of_push_buttons;

/* The layout that a pad has without being taught. */
void layout_recognise(struct layout *layout, const struct input_device *device);

/* BIT() of each pad_button that it has. */
uint32_t layout_buttons(const struct layout *layout);

/* The pad_button that a switch works, or -1. */
int layout_find(const struct layout *layout, uint16_t code);

const char *layout_label(const struct layout *layout, enum pad_button button);

/* It is too small for a game's pad buttons, and plays as five push buttons do. */
bool layout_is_small(const struct layout *layout);

/* It has no Start button, so Left with Right stands in for that. */
bool layout_needs_chord(const struct layout *layout);

/* BIT() of each pad_button that presses this button of a game. */
uint32_t layout_pressing(const struct layout *layout, const struct game_button *button);

/* What a button does in the menus, or in a game that has no use for it. */
enum menu_key layout_menu_key(const struct layout *layout, enum pad_button button, bool in_game);

#endif
