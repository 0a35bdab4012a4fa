#include "baudcade/saves/history.h"

#include <inttypes.h>
#include <string.h>

#include "baudcade/base/crc.h"
#include "baudcade/match/config.h"

#define ENTRY_START '@'
#define CHECKSUM_NAME " crc="
#define CHECKSUM_DIGITS 8
#define CHECKSUM_LENGTH (sizeof(CHECKSUM_NAME) - 1 + CHECKSUM_DIGITS)
#define ID_DIGITS 16

void history_begin(struct text *text, const char *kind) {
	text_add(text, "%c%s", ENTRY_START, kind);
}

static bool needs_escape(unsigned char byte) {
	return byte <= ' ' || byte == 0x7f || byte == '%' || byte == ENTRY_START;
}

void history_add(struct text *text, const char *name, const char *format, ...) {
	char buffer[HISTORY_VALUE_SIZE];
	struct text value = TEXT_IN(buffer);
	va_list arguments;
	va_start(arguments, format);
	text_add_list(&value, format, arguments);
	va_end(arguments);
	if (value.length > 0) {
		text_add(text, " %s=", name);
	}
	for (const char *rest = buffer; *rest != '\0';) {
		int plain = 0;
		while (!needs_escape((unsigned char)rest[plain])) {
			plain++;
		}
		text_add(text, "%.*s", plain, rest);
		rest += plain;
		if (*rest != '\0') {
			text_add(text, "%%%02X", (unsigned char)*rest++);
		}
	}
}

void history_end(struct text *text) {
	const char *start = strrchr(text->chars, ENTRY_START);
	text_add(text, CHECKSUM_NAME "%08" PRIx32 "\n", crc_bytes(0, start, strlen(start)));
}

/* Returns the space before the field, or NULL. */
static const char *find_field(const char *entry, const char *name) {
	size_t length = strlen(name);
	for (const char *at = strchr(entry, ' '); at != NULL; at = strchr(at + 1, ' ')) {
		if (at[1] == name[0] && strncmp(at + 1, name, length) == 0 &&
		    at[length + 1] == '=') {
			return at;
		}
	}
	return NULL;
}

void history_amend(struct text *text, const char *entry, const char *name, const char *value) {
	const char *end = strstr(entry, CHECKSUM_NAME);
	const char *field = find_field(entry, name);
	const char *after = field != NULL ? strchr(field + 1, ' ') : end;
	text_add(text, "%.*s", (int)((field != NULL ? field : end) - entry), entry);
	history_add(text, name, "%s", value);
	text_add(text, "%.*s", (int)(end - after), after);
	history_end(text);
}

const char *history_seat_field(char field[HISTORY_VALUE_SIZE], const char *name, int seat) {
	if (seat == 0) {
		return name;
	}
	text_set(field, HISTORY_VALUE_SIZE, "%s.%d", name, seat + 1);
	return field;
}

bool history_is(const char *entry, const char *kind) {
	size_t length = strlen(kind);
	return strncmp(entry + 1, kind, length) == 0 && entry[length + 1] == ' ';
}

static bool read_hex(const char *digits, int count, uint64_t *number) {
	*number = 0;
	for (int i = 0; i < count; i++) {
		int letter = (digits[i] | ('a' - 'A')) - 'a';
		bool decimal = digits[i] >= '0' && digits[i] <= '9';
		if (!decimal && (letter < 0 || letter > 'f' - 'a')) {
			return false;
		}
		*number = *number << 4 | (uint64_t)(decimal ? digits[i] - '0' : letter + 10);
	}
	return true;
}

char *history_field(const char *entry, const char *name, char *value, size_t size) {
	const char *at = find_field(entry, name);
	at = at != NULL ? at + strlen(name) + 2 : "";
	size_t length = 0;
	while ((unsigned char)*at > ' ' && length + 1 < size) {
		uint64_t byte = 0;
		bool escaped = *at == '%' && read_hex(at + 1, 2, &byte);
		value[length++] = (char)(escaped ? byte : (unsigned char)*at);
		at += escaped ? 3 : 1;
	}
	value[length] = '\0';
	return value;
}

int64_t history_number(const char *entry, const char *name) {
	char value[HISTORY_VALUE_SIZE];
	int64_t number = 0;
	text_to_number(HISTORY_FIELD(entry, name, value), 0, INT64_MAX, &number);
	return number;
}

int history_word(const char *entry, const char *name, const char *const *words) {
	char value[HISTORY_VALUE_SIZE];
	HISTORY_FIELD(entry, name, value);
	for (int i = 0; words[i] != NULL; i++) {
		if (strcmp(words[i], value) == 0) {
			return i;
		}
	}
	return 0;
}

bool history_is_person(const char *entry, int seat) {
	char field[HISTORY_VALUE_SIZE];
	return history_word(entry, history_seat_field(field, "seat", seat), seat_kind_words) ==
	       SEAT_PERSON;
}

uint64_t history_id(const char *entry) {
	char value[HISTORY_VALUE_SIZE];
	uint64_t id = 0;
	if (read_hex(HISTORY_FIELD(entry, "id", value), ID_DIGITS, &id)) {
		return id;
	}
	return crc_bytes(0, entry, strlen(entry));
}

void history_open(struct history_reader *reader, lines_source *source, void *context) {
	*reader = (struct history_reader){.source = source, .context = context};
}

static bool fill(struct history_reader *reader) {
	reader->chunk_offset += reader->end;
	int32_t size = reader->source(reader->context, reader->chunk, sizeof(reader->chunk));
	reader->failed |= size < 0;
	reader->next = 0;
	reader->end = MAX(size, 0);
	return size > 0;
}

static bool is_whole(const char *entry, size_t length) {
	if (length <= CHECKSUM_LENGTH || entry[length - CHECKSUM_DIGITS - 1] != '=') {
		return false;
	}
	size_t covered = length - CHECKSUM_LENGTH;
	uint64_t checksum = 0;
	return entry[0] == ENTRY_START &&
	       memcmp(entry + covered, CHECKSUM_NAME, strlen(CHECKSUM_NAME)) == 0 &&
	       read_hex(entry + length - CHECKSUM_DIGITS, CHECKSUM_DIGITS, &checksum) &&
	       checksum == crc_bytes(0, entry, covered) && memchr(entry, '\0', length) == NULL;
}

/* Line ends, and the byte-order mark that an editor may have added. */
static bool is_padding(char byte) {
	return byte != '\0' && strchr(" \t\r\n\xef\xbb\xbf", byte) != NULL;
}

const char *history_next(struct history_reader *reader) {
	size_t length = 0;
	while (reader->next < reader->end || fill(reader)) {
		char byte = reader->chunk[reader->next++];
		if (byte == ENTRY_START) {
			reader->damaged += length > 0;
			reader->offset = reader->chunk_offset + reader->next - 1;
			length = 0;
		}
		if ((length == 0 && is_padding(byte)) || length + 1 == sizeof(reader->entry)) {
			continue;
		}
		reader->entry[length++] = byte;
		if (is_whole(reader->entry, length)) {
			reader->entry[length] = '\0';
			return reader->entry;
		}
	}
	reader->damaged += length > 0;
	return NULL;
}
