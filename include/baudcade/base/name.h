/* What a player's name may hold, wherever it comes from: a setting, the keys, a file or a peer. */
#ifndef BAUDCADE_BASE_NAME_H
#define BAUDCADE_BASE_NAME_H

#include <stdbool.h>
#include <stdint.h>

#define NAME_LENGTH 10 /* in characters */
#define NAME_SIZE 20   /* in bytes of UTF-8. Eight names must fit in one message */
#define NAME_ALLOWED "1 to 10 Latin letters, digits, spaces or . - _ '"

/* The character as a name holds it, which for a letter is its capital. 0 if no name may. */
uint32_t name_character(uint32_t character);

/*
 * Makes a name of any text, which may be the name's own buffer. Returns false if something had to
 * be cut or replaced, or nothing was left.
 */
bool name_set(char name[NAME_SIZE], const char *string);

#endif
