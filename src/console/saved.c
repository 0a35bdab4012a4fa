#include "saved.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

#include "baudcade/base/crc.h"

#define TRAILER_FORMAT "checksum %08" PRIx32
#define TRAILER_SIZE 24

/* Blanks and line ends do not count, so a copy made on another system still opens. */
static uint32_t checksum(const char *start, const char *end) {
	uint32_t crc = 0;
	for (; start < end; start++) {
		if ((unsigned char)*start > ' ') {
			crc = crc_bytes(crc, start, 1);
		}
	}
	return crc;
}

/* Each returns why the file cannot be used, or NULL. */
static const char *check_header(const struct saved_file *file, char *line) {
	char expected[STORAGE_NAME_SIZE];
	TEXT_SET(expected, "baudcade-%s", file->name);
	int64_t version = 0;
	if (strcmp(text_next_word(&line), expected) != 0 ||
	    !text_to_number(line, 1, INT32_MAX, &version)) {
		return "is damaged";
	}
	return version > file->version ? "is from a newer baudcade" : NULL;
}

static const char *check_trailer(char *content) {
	char *last = strrchr(text_trim(content), '\n');
	last = last != NULL ? last + 1 : content;
	char expected[TRAILER_SIZE];
	TEXT_SET(expected, TRAILER_FORMAT, checksum(content, last));
	bool whole = strcmp(text_trim(last), expected) == 0;
	*last = '\0';
	return whole ? NULL : "is damaged or cut short";
}

static const char *read_content(const struct storage *storage, const struct saved_file *file,
				char **content, size_t size) {
	int32_t length = storage->read(storage->context, *content, size);
	if (length < 0) {
		return "cannot be read";
	}
	bool too_large = (size_t)length == size;
	(*content)[too_large ? size - 1 : (size_t)length] = '\0';
	char *header = text_next_line(content);
	const char *fault = header != NULL ? check_header(file, header) : "is empty";
	if (fault != NULL) {
		return fault;
	}
	return too_large ? "is too large" : check_trailer(*content);
}

char *saved_load(const struct storage *storage, const struct saved_file *file, char *buffer,
		 size_t size) {
	enum storage_opened opened = storage->open(storage->context, file->name);
	if (opened != STORAGE_ABSENT) {
		char *content = buffer;
		const char *fault = opened == STORAGE_OPEN
					    ? read_content(storage, file, &content, size)
					    : "cannot be read";
		if (fault == NULL) {
			return content;
		}
		storage->change(storage->context, STORAGE_SET_ASIDE, file->name, fault,
				strlen(fault) + 1);
	}
	buffer[0] = '\0';
	return buffer;
}

struct text saved_begin(const struct saved_file *file, char *buffer, size_t size) {
	struct text text = text_in(buffer, size);
	text_add(&text, "baudcade-%s %d\n", file->name, file->version);
	return text;
}

void saved_store(const struct storage *storage, const struct saved_file *file, struct text *text) {
	const char *content = strchr(text->chars, '\n');
	text_add(text, TRAILER_FORMAT "\n", checksum(content, text->chars + text->length));
	assert(!text->cut);
	storage->change(storage->context, STORAGE_WRITE, file->name, text->chars, text->length);
}
