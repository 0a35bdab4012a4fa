/* What a pad mapping means to the menus and the games. */
#ifndef INPUT_PAD_MAPPING_H
#define INPUT_PAD_MAPPING_H

#include "baudcade/input/controls.h"

#define SWITCHES SWITCH_LOW(INPUT_AXES)

/* hid-sony, hid-playstation and hid-nintendo set this in the version of a pad that they map. */
#define VERSION_REMAPPED 0x8000

extern const struct pad_mapping push_button_mapping;

/* Drops the switches that the device lacks. Without the essentials, it empties the mapping too. */
bool pad_mapping_fit(struct pad_mapping *mapping, const struct input_device *device);

/* A checksum of the name and the ids, which is the same for identical pads. */
uint32_t pad_model(const struct input_device *device);

/* What is printed on a pad, given the name in its SDL mapping and whether that has SDL's hint. */
enum lettering pad_lettering(const struct input_device *device, bool nintendo, const char *name);

/* BIT() of each pad_button that it has. */
uint32_t pad_mapping_buttons(const struct pad_mapping *mapping);

/* The pad_button that a switch works, or -1. */
int pad_mapping_find(const struct pad_mapping *mapping, uint16_t code);

const char *pad_mapping_label(const struct pad_mapping *mapping, enum pad_button button);

/* It is too small for a game's pad buttons, and plays as five push buttons do. */
bool pad_mapping_is_small(const struct pad_mapping *mapping);

/* It has no Start button, so Left with Right stands in for that. */
bool pad_mapping_needs_chord(const struct pad_mapping *mapping);

/* BIT() of each pad_button that presses this button of a game. */
uint32_t pad_mapping_pressing(const struct pad_mapping *mapping, const struct game_button *button);

/* What a button does in the menus, or in a game that has no use for it. */
enum menu_key pad_mapping_menu_key(const struct pad_mapping *mapping, enum pad_button button,
				   bool in_game);

#endif
