/* UTF-8 and the Latin alphabets, without the locale that the C library's functions would need. */
#ifndef BAUDCADE_BASE_UNICODE_H
#define BAUDCADE_BASE_UNICODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define UTF8_SIZE_MAX 4
#define UTF8_IS_CONTINUATION(byte) (((byte)&0xc0) == 0x80)

/* How many bytes a character that starts with this one takes. */
size_t utf8_size(char first);

/*
 * Takes the next character off a string that is not empty. A byte that is not UTF-8 gives '?'. A
 * letter and a combining accent, as macOS writes them, give one letter of Latin-1, or the bare one.
 */
uint32_t utf8_next(const char **string);

/* Writes no terminator. Returns the size. */
size_t utf8_write(uint32_t character, char *bytes);

/* A letter of ASCII, Latin-1 or Latin Extended-A. */
bool unicode_is_latin_letter(uint32_t character);

/* It could steer a terminal, break a line or reverse the text around it. */
bool unicode_is_control(uint32_t character);

/* These change only Latin letters, and only to letters that take as many bytes. */
uint32_t unicode_upper(uint32_t character);
uint32_t unicode_lower(uint32_t character);

/* The nearest printable ASCII: a letter without its accent, a plain quote or dash, or else '?'. */
uint32_t unicode_fold(uint32_t character);

#endif
