#include "baudcade/saves/saved.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

#include "baudcade/base/crc.h"

#define TRAILER_FORMAT "checksum %08" PRIx32
#define TRAILER_SIZE 24
#define EDIT_SIZE 2048

/* No line starts with a blank, so an edit with this key changes none. */
#define NO_KEY " "

static const char is_newer[] = "is from a newer baudcade";
static const char is_too_large[] = "is too large";
static const char is_unreadable[] = "cannot be read";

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
	return version > file->version ? is_newer : NULL;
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

const char *saved_check(const struct saved_file *file, char **content) {
	char *header = text_next_line(content);
	const char *fault = header != NULL ? check_header(file, header) : "is empty";
	const char *trailer_fault = check_trailer(*content);
	return fault != NULL ? fault : trailer_fault;
}

/* An absent file has no content and no fault. */
static const char *read_content(const struct storage *storage, const struct saved_file *file,
				char **content, size_t size) {
	(*content)[0] = '\0';
	enum storage_opened opened = storage->open(storage->context, file->name);
	int32_t length =
		opened == STORAGE_OPEN ? storage->read(storage->context, *content, size) : -1;
	if (length < 0) {
		return opened == STORAGE_ABSENT ? NULL : is_unreadable;
	}
	bool too_large = (size_t)length == size;
	(*content)[too_large ? size - 1 : (size_t)length] = '\0';
	const char *fault = saved_check(file, content);
	return too_large && fault != is_newer ? is_too_large : fault;
}

static char *set_aside(const struct storage *storage, const struct saved_file *file,
		       const char *fault, char *buffer) {
	storage->change(storage->context, STORAGE_SET_ASIDE, file->name, fault, strlen(fault) + 1);
	buffer[0] = '\0';
	return buffer;
}

char *saved_load(const struct storage *storage, const struct saved_file *file, char *buffer,
		 size_t size) {
	char *content = buffer;
	const char *fault = read_content(storage, file, &content, size);
	return fault == NULL ? content : set_aside(storage, file, fault, buffer);
}

char *saved_load_lines(const struct storage *storage, const struct saved_file *file, char *buffer,
		       size_t size) {
	char *content = buffer;
	const char *fault = read_content(storage, file, &content, size);
	if (fault == is_newer || fault == is_too_large || fault == is_unreadable) {
		return set_aside(storage, file, fault, buffer);
	}
	if (fault != NULL) {
		saved_put_line(storage, file, NO_KEY, "");
	}
	return content;
}

static void add_header(const struct saved_file *file, struct text *text) {
	text_add(text, "baudcade-%s %d\n", file->name, file->version);
}

static void add_trailer(struct text *text) {
	const char *content = strchr(text->chars, '\n');
	text_add(text, TRAILER_FORMAT "\n", checksum(content, text->chars + text->length));
}

/* A storage_editor. Its argument is four lines: the version, the key, a new key and a new line. */
static const char *edit_lines(const char *name, char *old, const char *argument,
			      struct text *result) {
	char copy[EDIT_SIZE];
	TEXT_SET(copy, "%s", argument);
	char *line = copy;
	int64_t version = 0;
	text_to_number(strsep(&line, "\n"), 1, INT32_MAX, &version);
	const char *key = strsep(&line, "\n");
	const char *new_key = strsep(&line, "\n");
	const struct saved_file file = {name, (int)version};

	const char *fault = old != NULL ? saved_check(&file, &old) : NULL;
	add_header(&file, result);
	for (char *kept;
	     old != NULL && fault != is_newer && (kept = text_next_line(&old)) != NULL;) {
		bool fits = result->length + strlen(kept) + EDIT_SIZE + TRAILER_SIZE < result->size;
		fault = fits ? fault : is_too_large;
		if (fits && kept[0] != '\0' && strncmp(kept, key, strlen(key)) != 0) {
			text_add(result, "%s\n", kept);
		} else if (fits && kept[0] != '\0' && new_key[0] != '\0') {
			text_add(result, "%s%s\n", new_key, kept + strlen(key));
		}
	}
	text_add(result, "%s%s", line, line[0] != '\0' ? "\n" : "");
	add_trailer(result);
	return fault;
}

static void edit(const struct storage *storage, const struct saved_file *file, const char *key,
		 const char *new_key, const char *line) {
	char argument[EDIT_SIZE];
	struct text text = TEXT_IN(argument);
	text_add(&text, "%d\n%s\n%s\n%s", file->version, key, new_key, line);
	assert(!text.cut);
	storage->edit(storage->context, file->name, edit_lines, argument);
}

void saved_put_line(const struct storage *storage, const struct saved_file *file, const char *key,
		    const char *line) {
	edit(storage, file, key, "", line);
}

void saved_rekey_lines(const struct storage *storage, const struct saved_file *file,
		       const char *key, const char *new_key) {
	edit(storage, file, key, new_key, "");
}

struct text saved_begin(const struct saved_file *file, char *buffer, size_t size) {
	struct text text = text_in(buffer, size);
	add_header(file, &text);
	return text;
}

void saved_store(const struct storage *storage, const struct saved_file *file, struct text *text) {
	add_trailer(text);
	assert(!text->cut);
	storage->change(storage->context, STORAGE_WRITE, file->name, text->chars, text->length);
}
