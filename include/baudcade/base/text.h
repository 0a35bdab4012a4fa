/* Bounded UTF-8 text: building it in a caller's buffer, and reading it as people type it. */
#ifndef BAUDCADE_BASE_TEXT_H
#define BAUDCADE_BASE_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "baudcade/base/util.h"

/* Always terminated. What does not fit is cut off, and `cut` stays set from then on. */
struct text {
	char *chars;
	size_t size;
	size_t length;
	bool cut;
};

/* Empties the buffer, which the caller keeps owning. */
struct text text_in(char *buffer, size_t size);
#define TEXT_IN(array) text_in(array, sizeof(array))

void text_add(struct text *text, const char *format, ...) PRINTF_LIKE(2);
void text_add_list(struct text *text, const char *format, va_list arguments);

/* Adds m:ss, and 0 to 3 decimals of the second. */
void text_add_time(struct text *text, int64_t ms, int decimals);

/* Adds one item of a list such as "a, b or c". */
void text_add_item(struct text *text, int index, int count, const char *item);

/* Fills a buffer in one call, cutting what does not fit. */
void text_set(char *buffer, size_t size, const char *format, ...) PRINTF_LIKE(3);
#define TEXT_SET(array, ...) text_set(array, sizeof(array), __VA_ARGS__)

/* Adds a Unicode character. */
void text_add_character(struct text *text, uint32_t character);

/* How many characters there are, and how many bytes the first so many of them take. */
int text_width(const char *string);
int text_prefix(const char *string, int width);

/* The field width for printf that pads this string to so many characters. */
int text_padding(const char *string, int width);

/*
 * Replaces control characters and whatever is not UTF-8 by '?', so that outside text can steer no
 * terminal or log.
 */
void text_make_printable(char *string);

/* Latin letters with accents change too. */
void text_make_lower(char *string);
void text_make_upper(char *string);

/* Compares without regard to letter case. */
bool text_equal(const char *a, const char *b);

/* Cuts blanks, line ends and a leading byte-order mark off in place. Returns the new start. */
char *text_trim(char *string);

/* Cuts the next blank-separated word off *rest in place. Returns "" when none is left. */
char *text_next_word(char **rest);

/* Cuts the next line off *rest in place, and trims it. Returns NULL when none is left. */
char *text_next_line(char **rest);

/* How much goes on one line if it is broken at a space, and where the next line then starts. */
int text_fit(const char *string, int columns);
const char *text_after_fit(const char *string, int length);

/* Reads a whole string of decimal digits. Fails on anything else, and outside min to max. */
bool text_to_number(const char *string, int64_t min, int64_t max, int64_t *number);

#endif
