/*
 * The names of a keyboard's keys, and the lists of them that settings hold, such as "Up X". A name
 * is evdev's without KEY_, in any letter case, and stands for that place on a US keyboard.
 */
#ifndef BAUDCADE_BASE_KEYS_H
#define BAUDCADE_BASE_KEYS_H

#include "baudcade/base/text.h"

#define KEYS_MAX 4
#define KEYS_TEXT_SIZE 64

/* Every key that has a name has a code below this. */
#define KEYS_CODES 128

/* For messages. */
#define KEYS_ALLOWED "up to 4 keys, such as Up, X, Space, LeftShift or KP4 (not Esc), or none"

struct keys {
	int count;
	uint16_t codes[KEYS_MAX];
};

/* NULL for a key that cannot be bound. Esc is one, so that a game can always be paused. */
const char *keys_name(uint16_t code);

/* Reads names parted by blanks or commas, or "none". On failure the list is empty. */
bool keys_parse(struct keys *keys, const char *value);

/* Adds the list as keys_parse() reads it, in fewer than KEYS_TEXT_SIZE characters. */
void keys_format(const struct keys *keys, struct text *text);

/* Checks the value of a setting, and tidies it in place. It needs KEYS_TEXT_SIZE bytes. */
bool keys_accept(char *value);

bool keys_equal(const struct keys *a, const struct keys *b);
bool keys_contain(const struct keys *keys, uint16_t code);

/* Returns false if the list is full. A key is never listed twice. */
bool keys_add(struct keys *keys, uint16_t code);

void keys_remove(struct keys *keys, uint16_t code);

/* The capital letter, digit, '.', ':', '-' or space that a key types in the US; else 0. */
char keys_character(uint16_t code);

#endif
