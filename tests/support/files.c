#include "support/files.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "baudcade/base/text.h"

struct files_entry *files_find(struct files *files, const char *name) {
	for (int i = 0; i < files->count; i++) {
		if (strcmp(files->entries[i].name, name) == 0) {
			return &files->entries[i];
		}
	}
	return NULL;
}

static void append(struct files_entry *entry, const void *bytes, size_t size) {
	char *grown = realloc(entry->bytes, entry->size + size + 1);
	assert(grown != NULL);
	memcpy(grown + entry->size, bytes, size);
	entry->bytes = grown;
	entry->size += size;
	entry->bytes[entry->size] = '\0';
}

void files_write(struct files *files, const char *name, const void *bytes, size_t size) {
	struct files_entry *entry = files_find(files, name);
	if (entry == NULL) {
		assert(files->count < FILES_MAX);
		entry = &files->entries[files->count++];
		*entry = (struct files_entry){0};
		TEXT_SET(entry->name, "%s", name);
	}
	entry->size = 0;
	append(entry, bytes, size);
}

static void change_file(void *context, enum storage_change change, const char *name,
			const void *bytes, size_t size) {
	struct files *files = context;
	struct files_entry *entry = files_find(files, name);
	if (change == STORAGE_WRITE) {
		files_write(files, name, bytes, size);
	} else if (change == STORAGE_REMOVE && entry != NULL) {
		free(entry->bytes);
		*entry = files->entries[--files->count];
	} else if (change == STORAGE_SET_ASIDE && entry != NULL) {
		TEXT_SET(entry->name, "%s.aside", name);
	} else if (change == STORAGE_RECORD_BEGIN) {
		files->recording.size = 0;
	} else if (change == STORAGE_RECORD_ADD) {
		append(&files->recording, bytes, size);
	} else if (change == STORAGE_RECORD_END && name[0] != '\0') {
		files_write(files, name, files->recording.bytes, files->recording.size);
	}
}

static enum storage_opened open_file(void *context, const char *name) {
	struct files *files = context;
	TEXT_SET(files->open, "%s", name);
	files->position = 0;
	return files_find(files, name) != NULL ? STORAGE_OPEN : STORAGE_ABSENT;
}

static int32_t read_file(void *context, void *bytes, size_t size) {
	struct files *files = context;
	const struct files_entry *entry = files_find(files, files->open);
	if (entry == NULL) {
		return -1;
	}
	size = MIN(size, entry->size - files->position);
	memcpy(bytes, entry->bytes + files->position, size);
	files->position += size;
	return (int32_t)size;
}

static int list_folder(void *context, const char *folder, char (*names)[STORAGE_NAME_SIZE],
		       int most) {
	const struct files *files = context;
	size_t length = strlen(folder);
	int count = 0;
	for (int i = 0; i < files->count && count < most; i++) {
		const char *name = files->entries[i].name;
		if (strncmp(name, folder, length) == 0 && name[length] == '/') {
			TEXT_SET(names[count], "%s", name);
			count++;
		}
	}
	return count;
}

struct storage files_storage(struct files *files) {
	return (struct storage){files, change_file, open_file, read_file, list_folder};
}

void files_finish(struct files *files) {
	while (files->count > 0) {
		free(files->entries[--files->count].bytes);
	}
	free(files->recording.bytes);
	files->recording = (struct files_entry){0};
}
