#include "baudcade/base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#define BLANKS " \t\r\n"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

struct text text_in(char *buffer, size_t size) {
	buffer[0] = '\0';
	return (struct text){.chars = buffer, .size = size};
}

void text_add_list(struct text *text, const char *format, va_list arguments) {
	size_t room = text->size - text->length;
	size_t wanted = (size_t)vsnprintf(text->chars + text->length, room, format, arguments);
	text->cut |= wanted >= room;
	text->length += MIN(wanted, room - 1);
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

void text_make_printable(char *string) {
	for (; *string != '\0'; string++) {
		if ((unsigned char)*string < ' ' || (unsigned char)*string > '~') {
			*string = '?';
		}
	}
}

static void shift_letters(char *string, char from, char to) {
	for (; *string != '\0'; string++) {
		if (*string >= from && *string <= from + ('z' - 'a')) {
			*string = (char)(*string - from + to);
		}
	}
}

void text_make_lower(char *string) {
	shift_letters(string, 'A', 'a');
}

void text_make_upper(char *string) {
	shift_letters(string, 'a', 'A');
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
	int length = (int)strcspn(string, "\n");
	if (length <= columns) {
		return length;
	}
	length = columns;
	while (length > 0 && string[length] != ' ') {
		length--;
	}
	return length > 0 ? length : columns;
}

const char *text_after_fit(const char *string, int length) {
	return string + length + (string[length] == ' ' || string[length] == '\n');
}
