/* Choices made in the menus. Each line of their file is "NAME FILE-MARK VALUE". */
#include <inttypes.h>

#include "baudcade/saves/saved.h"
#include "values.h"

#define CHOICE_SIZE (SETTING_NAME_SIZE + 12 + SETTING_VALUE_SIZE)

static const struct saved_file choices_file = {"choices", 1};

static void store(const struct settings_entry *entry, const struct storage *storage) {
	char key[SETTING_NAME_SIZE + 1];
	char line[CHOICE_SIZE] = "";
	TEXT_SET(key, "%s ", entry->name);
	if (entry->chosen) {
		TEXT_SET(line, "%s%" PRIu32 " %s", key, entry->file_mark, entry->choice);
	}
	saved_put_line(storage, &choices_file, key, line);
}

static void load_choice(struct settings *settings, const struct storage *storage, char *line) {
	int id = settings_find(settings, text_next_word(&line));
	int64_t mark = 0;
	if (id < 0 || !text_to_number(text_next_word(&line), 0, UINT32_MAX, &mark)) {
		return;
	}
	struct settings_entry *entry = &settings->entries[id];
	if (mark != entry->file_mark) {
		/* An edit of the settings file has replaced it. Undoing that must not bring it
		 * back. */
		store(entry, storage);
		return;
	}
	entry->chosen = values_tidy(entry, line, entry->choice);
	if (entry->chosen && entry->layer <= LAYER_MENU) {
		values_put(settings, id, LAYER_MENU, entry->choice);
	}
}

void settings_load_choices(struct settings *settings, const struct storage *storage) {
	char buffer[SETTINGS_MAX * CHOICE_SIZE + SAVED_OVERHEAD];
	char *rest = saved_load_lines(storage, &choices_file, buffer, sizeof(buffer));
	for (char *line = text_next_line(&rest); line != NULL; line = text_next_line(&rest)) {
		load_choice(settings, storage, line);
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
	store(entry, storage);
	return true;
}
