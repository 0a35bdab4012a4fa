/* A pad mapping: which evdev key or axis is which of a pad's buttons, and how they are lettered. */
#ifndef BAUDCADE_INPUT_PADS_H
#define BAUDCADE_INPUT_PADS_H

#include <linux/input-event-codes.h>

#include "baudcade/games/game.h"

/* A switch is anything that is either on or off: a key by its code, or one end of an axis. */
#define SWITCH_NONE KEY_RESERVED
#define SWITCH_LOW(axis) (KEY_CNT + 2 * (axis))
#define SWITCH_HIGH(axis) (SWITCH_LOW(axis) + 1)
#define SWITCH_AXIS(code) (((code)-KEY_CNT) / 2)

#define PAD_DIRECTIONS (BIT(PAD_LEFT) | BIT(PAD_RIGHT) | BIT(PAD_UP) | BIT(PAD_DOWN))

/* The least with which a person can reach every menu and play every game. */
#define PAD_ESSENTIALS (PAD_DIRECTIONS | BIT(PAD_SOUTH))

/* A direction may come from a hat, a stick and two kinds of button. */
#define PAD_MAPPING_SWITCHES 4

enum lettering {
	LETTERING_XBOX,
	LETTERING_NINTENDO,          /* A is on the right, and confirms */
	LETTERING_NINTENDO_BY_PLACE, /* the same letters, but the bottom button confirms */
	LETTERING_PLAYSTATION,
	LETTERING_PUSH_BUTTONS,
};

/* All zeros is the mapping of an unknown pad, which has no buttons. */
struct pad_mapping {
	enum lettering lettering;
	uint16_t switches[PAD_BUTTONS][PAD_MAPPING_SWITCHES];
};

struct input_device;

/*
 * These return false, and leave the mapping empty, unless they are certain. The first knows the
 * pads whose kernel driver names their buttons, and the second a few others by their ids.
 */
bool pad_mapping_from_driver(struct pad_mapping *mapping, const struct input_device *device);
bool pad_mapping_from_model(struct pad_mapping *mapping, const struct input_device *device);

#endif
