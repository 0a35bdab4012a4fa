#include "support/files.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "baudcade/platform/history_games.h"
#include "baudcade/saves/history.h"
#include "baudcade/saves/progress.h"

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

static void remove_file(struct files *files, const char *name) {
	struct files_entry *entry = files_find(files, name);
	if (entry != NULL) {
		free(entry->bytes);
		*entry = files->entries[--files->count];
	}
}

static void change_file(void *context, enum storage_change change, const char *name,
			const void *bytes, size_t size) {
	struct files *files = context;
	struct files_entry *entry = files_find(files, name);
	if (change == STORAGE_WRITE || (change == STORAGE_HISTORY_ADD && entry == NULL)) {
		files_write(files, name, bytes, size);
	} else if (change == STORAGE_HISTORY_ADD) {
		append(entry, bytes, size);
	} else if (change == STORAGE_REMOVE) {
		remove_file(files, name);
	} else if (change == STORAGE_SET_ASIDE && entry != NULL) {
		TEXT_SET(entry->name, "%s.aside", name);
	} else if (change == STORAGE_RECORD_BEGIN) {
		files->recording.size = files->flushed = 0;
	} else if (change == STORAGE_RECORD_ADD) {
		append(&files->recording, bytes, size);
	} else if (change == STORAGE_RECORD_FLUSH) {
		files->flushed = files->recording.size;
	} else if (change == STORAGE_RECORD_SUSPEND) {
		files->flushed = files->recording.size;
		files_cut_power(files);
	} else if (change == STORAGE_RECORD_END) {
		files->flushed = 0;
		if (name[0] != '\0') {
			files_write(files, name, files->recording.bytes, files->recording.size);
		}
	}
}

void files_cut_power(struct files *files) {
	if (files->flushed > 0) {
		files_write(files, STORAGE_UNFINISHED, files->recording.bytes, files->flushed);
	}
	files->flushed = 0;
}

/* For free(), or NULL if there is no such file. */
static char *copy_of(const struct files_entry *entry) {
	struct files_entry copy = {0};
	if (entry != NULL) {
		append(&copy, entry->bytes, entry->size);
	}
	return copy.bytes;
}

static void edit_file(void *context, const char *name, storage_editor *editor,
		      const char *argument) {
	static char buffer[STORAGE_SMALL_FILE_MAX];
	struct text result = TEXT_IN(buffer);
	char *old = copy_of(files_find(context, name));
	if (editor(name, old, argument, &result) != NULL) {
		change_file(context, STORAGE_SET_ASIDE, name, NULL, 0);
	}
	free(old);
	files_write(context, name, buffer, result.length);
}

static bool is_loading(void *context) {
	const struct files *files = context;
	return files->loading && files->slow;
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

static void seek_file(void *context, int64_t offset) {
	struct files *files = context;
	files->position = (size_t)offset;
}

static int count_unfinished(void *context) {
	return files_find(context, STORAGE_UNFINISHED) != NULL;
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

static void take(void *board, const char *entry) {
	leaderboard_take(board, entry, NULL, NULL);
}

static int list_history(void *context, history_taker *give, void *taker) {
	const struct files_entry *old = files_find(context, HISTORY_OLD_FILE);
	if (old != NULL) {
		char *copy = copy_of(old);
		history_import(copy, old->size, give, taker);
		free(copy);
	}
	struct history_reader reader;
	open_file(context, HISTORY_FILE);
	history_open(&reader, read_file, context);
	for (const char *entry; (entry = history_next(&reader)) != NULL;) {
		give(taker, entry);
	}
	return 0;
}

static void follow_history(void *context, struct leaderboard *board) {
	list_history(context, take, board);
}

static void write_progress(struct files *files, const char *name) {
	struct progress *progress = calloc(1, sizeof(*progress));
	assert(progress != NULL);
	TEXT_SET(progress->summary.name, "%s", name + strlen(STORAGE_PROGRESS));
	history_games(list_history, files, progress_take, progress);
	files_write(files, name, progress, sizeof(*progress));
	free(progress);
}

static void load_file(void *context, const char *name) {
	struct files *files = context;
	if (strncmp(name, STORAGE_PROGRESS, strlen(STORAGE_PROGRESS)) == 0) {
		write_progress(files, name);
	}
	files->open[0] = '\0';
	files->loading = files->slow && name[0] != '\0';
}

static void give_date(void *context, char date[STORAGE_DATE_SIZE]) {
	const struct files *files = context;
	text_set(date, STORAGE_DATE_SIZE, "%s", files->date);
}

struct storage files_storage(struct files *files) {
	return (struct storage){files,       change_file,    edit_file,        load_file,
				is_loading,  open_file,      read_file,        seek_file,
				list_folder, follow_history, count_unfinished, give_date};
}

void files_finish(struct files *files) {
	while (files->count > 0) {
		free(files->entries[--files->count].bytes);
	}
	free(files->recording.bytes);
	files->recording = (struct files_entry){0};
}
