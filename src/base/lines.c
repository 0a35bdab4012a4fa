#include "baudcade/base/lines.h"

#include <string.h>

#include "baudcade/base/text.h"

#define NO_BYTE (-1)

/* It comes with text pasted from a web page, and looks like any other space. */
#define NO_BREAK_SPACE "\xc2\xa0"

int32_t lines_string_source(void *context, void *bytes, size_t size) {
	const char **string = context;
	size = strnlen(*string, size);
	memcpy(bytes, *string, size);
	*string += size;
	return (int32_t)size;
}

void lines_init(struct lines *lines, lines_source *source, void *context, int64_t size_max) {
	*lines = (struct lines){.source = source, .context = context, .size_max = size_max};
}

static int next_byte(struct lines *lines) {
	if (lines->next == lines->end) {
		int32_t size = lines->source(lines->context, lines->chunk, sizeof(lines->chunk));
		if (size < 0) {
			TEXT_SET(lines->fault, "the file cannot be read");
		}
		if (size <= 0) {
			return NO_BYTE;
		}
		lines->next = 0;
		lines->end = size;
	}
	if (++lines->size > lines->size_max) {
		TEXT_SET(lines->fault, "the file is larger than %d KiB",
			 (int)(lines->size_max / 1024));
		return NO_BYTE;
	}
	return (unsigned char)lines->chunk[lines->next++];
}

/* As next_byte(), with CR and CRLF read as LF. */
static int next_character(struct lines *lines) {
	int byte = next_byte(lines);
	if (byte == '\n' && lines->after_return) {
		byte = next_byte(lines);
	}
	lines->after_return = byte == '\r';
	return lines->after_return ? '\n' : byte;
}

char *lines_next(struct lines *lines) {
	if (lines->fault[0] != '\0') {
		return NULL;
	}
	int character = next_character(lines);
	if (character == NO_BYTE && lines->fault[0] == '\0') {
		return NULL;
	}
	lines->number++;
	size_t length = 0;
	for (; character != NO_BYTE && character != '\n'; character = next_character(lines)) {
		if (character == '\0') {
			TEXT_SET(lines->fault,
				 "this is UTF-16 or not text; save the file as UTF-8");
			return NULL;
		}
		if (length == LINE_LENGTH_MAX) {
			TEXT_SET(lines->fault, "the line is longer than %d bytes", LINE_LENGTH_MAX);
			lines->too_long = true;
			return NULL;
		}
		lines->line[length++] = (char)character;
		if (length >= 2 && memcmp(lines->line + length - 2, NO_BREAK_SPACE, 2) == 0) {
			lines->line[--length - 1] = ' ';
		}
	}
	lines->line[length] = '\0';
	return lines->fault[0] == '\0' ? text_trim(lines->line) : NULL;
}

struct lines_place lines_tell(const struct lines *lines) {
	return (struct lines_place){lines->size, lines->number, lines->after_return};
}

void lines_seek(struct lines *lines, struct lines_place place, lines_seeker *seek) {
	lines_init(lines, lines->source, lines->context, lines->size_max);
	lines->size = place.offset;
	lines->number = place.number;
	lines->after_return = place.after_return;
	seek(lines->context, place.offset);
}

bool lines_skip_long_line(struct lines *lines) {
	if (!lines->too_long) {
		return false;
	}
	lines->too_long = false;
	lines->fault[0] = '\0';
	int character = 0;
	do {
		character = next_character(lines);
	} while (character != NO_BYTE && character != '\n');
	return true;
}
