#include "baudcade/base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "baudcade/base/unicode.h"

#define BLANKS " \t\r\n"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

struct text text_in(char *buffer, size_t size) {
	buffer[0] = '\0';
	return (struct text){.chars = buffer, .size = size};
}

/* A cut must not leave the first bytes of a character behind. */
static void drop_broken_character(struct text *text) {
	size_t start = text->length;
	while (start > 0 && UTF8_IS_CONTINUATION(text->chars[start - 1])) {
		start--;
	}
	if (start > 0 && utf8_size(text->chars[start - 1]) > text->length - start + 1) {
		text->length = start - 1;
		text->chars[text->length] = '\0';
	}
}

void text_add_list(struct text *text, const char *format, va_list arguments) {
	size_t room = text->size - text->length;
	size_t wanted = (size_t)vsnprintf(text->chars + text->length, room, format, arguments);
	text->cut |= wanted >= room;
	text->length += MIN(wanted, room - 1);
	if (wanted >= room) {
		drop_broken_character(text);
	}
}

void text_add(struct text *text, const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	text_add_list(text, format, arguments);
	va_end(arguments);
}

void text_set(char *buffer, size_t size, const char *format, ...) {
	struct text text = text_in(buffer, size);
	va_list arguments;
	va_start(arguments, format);
	text_add_list(&text, format, arguments);
	va_end(arguments);
}

void text_add_time(struct text *text, int64_t ms, int decimals) {
	static const int last_digit_ms[] = {1000, 100, 10, 1};
	text_add(text, "%" PRId64 ":%02d", ms / 60000, (int)(ms / 1000 % 60));
	if (decimals > 0) {
		text_add(text, ".%0*d", decimals, (int)(ms % 1000) / last_digit_ms[decimals]);
	}
}

void text_add_item(struct text *text, int index, int count, const char *item) {
	const char *separator = index == count - 1 ? " or " : ", ";
	text_add(text, "%s%s", index == 0 ? "" : separator, item);
}

void text_add_character(struct text *text, uint32_t character) {
	char bytes[UTF8_SIZE_MAX];
	text_add(text, "%.*s", (int)utf8_write(character, bytes), bytes);
}

int text_width(const char *string) {
	int width = 0;
	for (; *string != '\0'; width++) {
		utf8_next(&string);
	}
	return width;
}

int text_prefix(const char *string, int width) {
	const char *end = string;
	for (; *end != '\0' && width > 0; width--) {
		utf8_next(&end);
	}
	return (int)(end - string);
}

int text_padding(const char *string, int width) {
	return width + (int)strlen(string) - text_width(string);
}

/* No change may give a character that takes more bytes. */
static void change_each(char *string, uint32_t (*change)(uint32_t character)) {
	for (const char *next = string; *next != '\0';) {
		string += utf8_write(change(utf8_next(&next)), string);
	}
	*string = '\0';
}

static uint32_t printable(uint32_t character) {
	return unicode_is_control(character) ? '?' : character;
}

void text_make_printable(char *string) {
	change_each(string, printable);
}

void text_make_lower(char *string) {
	change_each(string, unicode_lower);
}

void text_make_upper(char *string) {
	change_each(string, unicode_upper);
}

bool text_equal(const char *a, const char *b) {
	return strcasecmp(a, b) == 0;
}

char *text_trim(char *string) {
	if (strncmp(string, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0) {
		string += strlen(BYTE_ORDER_MARK);
	}
	string += strspn(string, BLANKS);
	size_t length = strlen(string);
	while (length > 0 && strchr(BLANKS, string[length - 1]) != NULL) {
		string[--length] = '\0';
	}
	return string;
}

char *text_next_word(char **rest) {
	char *word = *rest + strspn(*rest, BLANKS);
	char *end = word + strcspn(word, BLANKS);
	*rest = end + strspn(end, BLANKS);
	*end = '\0';
	return word;
}

char *text_next_line(char **rest) {
	char *line = *rest;
	if (*line == '\0') {
		return NULL;
	}
	char *end = line + strcspn(line, "\n");
	*rest = *end == '\0' ? end : end + 1;
	*end = '\0';
	return text_trim(line);
}

bool text_to_number(const char *string, int64_t min, int64_t max, int64_t *number) {
	int64_t value = 0;
	if (*string == '\0') {
		return false;
	}
	for (; *string != '\0'; string++) {
		if (*string < '0' || *string > '9' || value > (INT64_MAX - 9) / 10) {
			return false;
		}
		value = value * 10 + (*string - '0');
	}
	if (value < min || value > max) {
		return false;
	}
	*number = value;
	return true;
}

int text_fit(const char *string, int columns) {
	int line = (int)strcspn(string, "\n");
	int most = text_prefix(string, columns);
	if (line <= most) {
		return line;
	}
	int length = most;
	while (length > 0 && string[length] != ' ') {
		length--;
	}
	return length > 0 ? length : most;
}

const char *text_after_fit(const char *string, int length) {
	return string + length + (string[length] == ' ' || string[length] == '\n');
}
