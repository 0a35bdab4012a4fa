/*
 * What is printed on the keys, as far as the system has said: what each types, and what hints call
 * it. Where nothing is known, or the alphabet is not Latin, a key is what it is on a US keyboard.
 */
#ifndef INPUT_KEYBOARD_LAYOUT_H
#define INPUT_KEYBOARD_LAYOUT_H

#include "baudcade/base/keys.h"
#include "baudcade/input/input.h"

/* Starts zeroed. */
struct keyboard_layout {
	uint16_t characters[KEYS_CODES][INPUT_LEVELS];
	uint16_t accent; /* of a dead key, waiting for its letter */
};

/* Takes a report of the type INPUT_LAYOUT. */
void keyboard_layout_set(struct keyboard_layout *layout, const struct input_report *report);

/* Takes a key's press. Returns the printable character that it types, in capitals, or 0. */
uint32_t keyboard_layout_type(struct keyboard_layout *layout, const struct input_report *press,
			      enum input_level level);

/* Adds the keys' names with spaces between them, or nothing. */
void keyboard_layout_name(const struct keyboard_layout *layout, const struct keys *keys,
			  struct text *text);

#endif
