/* Choices made in the menus. Each line of their file is "NAME FILE-MARK VALUE". */
#include <inttypes.h>

#include "../saved.h"
#include "values.h"

#define CHOICES_SIZE_MAX (SETTINGS_MAX * (SETTING_NAME_SIZE + 12 + SETTING_VALUE_SIZE))

static const struct saved_file choices_file = {"choices", 1};

static void store(const struct settings *settings, const struct storage *storage) {
	char buffer[CHOICES_SIZE_MAX + SAVED_OVERHEAD];
	struct text text = saved_begin(&choices_file, buffer, sizeof(buffer));
	for (int id = 0; id < settings->count; id++) {
		const struct settings_entry *entry = &settings->entries[id];
		if (entry->chosen) {
			text_add(&text, "%s %" PRIu32 " %s\n", entry->name, entry->file_mark,
				 entry->choice);
		}
	}
	saved_store(storage, &choices_file, &text);
}

/* Returns false if an edit of the settings file has replaced this choice. */
static bool load_choice(struct settings *settings, char *line) {
	int id = settings_find(settings, text_next_word(&line));
	int64_t mark = 0;
	if (id < 0 || !text_to_number(text_next_word(&line), 0, UINT32_MAX, &mark)) {
		return true;
	}
	struct settings_entry *entry = &settings->entries[id];
	if (mark != entry->file_mark) {
		return false;
	}
	entry->chosen = values_tidy(entry, line, entry->choice);
	if (entry->chosen && entry->layer <= LAYER_MENU) {
		values_put(settings, id, LAYER_MENU, entry->choice);
	}
	return true;
}

void settings_load_choices(struct settings *settings, const struct storage *storage) {
	char buffer[CHOICES_SIZE_MAX + SAVED_OVERHEAD];
	char *rest = saved_load(storage, &choices_file, buffer, sizeof(buffer));
	bool all_hold = true;
	for (char *line = text_next_line(&rest); line != NULL; line = text_next_line(&rest)) {
		all_hold &= load_choice(settings, line);
	}
	/* Otherwise the old choice would come back if the edit were undone. */
	if (!all_hold) {
		store(settings, storage);
	}
}

bool settings_choose(struct settings *settings, const struct storage *storage, int id,
		     const char *value) {
	struct settings_entry *entry = &settings->entries[id];
	char tidy[SETTING_VALUE_SIZE];
	if (!values_tidy(entry, value, tidy)) {
		return false;
	}
	entry->chosen = true;
	TEXT_SET(entry->choice, "%s", tidy);
	values_put(settings, id, LAYER_MENU, tidy);
	store(settings, storage);
	return true;
}
