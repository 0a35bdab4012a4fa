/* Reading, checking and printing the values of settings. */
#include "values.h"

#include <string.h>
#include <strings.h>

#include "baudcade/base/crc.h"

bool values_tidy(const struct settings_entry *entry, const char *value, char *tidy) {
	struct text text = text_in(tidy, SETTING_VALUE_SIZE);
	if (entry->text == NULL) {
		int32_t number = 0;
		bool good = setting_parse(&entry->setting, value, &number);
		if (good) {
			setting_format(&entry->setting, number, &text);
		}
		return good;
	}
	for (const char *next = value; *next != '\0'; next++) {
		if (((unsigned char)*next < ' ' && *next != '\t') || *next == '\x7f') {
			return false;
		}
	}
	text_add(&text, "%s", value);
	return !text.cut && entry->text->accept(tidy);
}

void values_put(struct settings *settings, int id, enum settings_layer layer, const char *tidy) {
	struct settings_entry *entry = &settings->entries[id];
	entry->layer = layer;
	TEXT_SET(entry->value, "%s", tidy);
	if (entry->text == NULL) {
		setting_parse(&entry->setting, tidy, &entry->number);
	}
	settings->revision++;
}

static void add_default(const struct settings_entry *entry, struct text *text) {
	if (entry->initial_text != NULL) {
		text_add(text, "%s", entry->initial_text);
	} else {
		setting_format(&entry->setting, entry->setting.initial, text);
	}
}

void values_reset(struct settings *settings, int id) {
	char value[SETTING_VALUE_SIZE];
	struct text text = TEXT_IN(value);
	add_default(&settings->entries[id], &text);
	values_put(settings, id, LAYER_DEFAULT, value);
}

int32_t settings_number(const struct settings *settings, int id) {
	return settings->entries[id].number;
}

const char *settings_text(const struct settings *settings, int id) {
	return settings->entries[id].value;
}

uint32_t settings_baud(const struct settings *settings) {
	int64_t baud = 0;
	text_to_number(settings_text(settings, SETTING_LINK_BAUD), 0, UINT32_MAX, &baud);
	return (uint32_t)baud;
}

static void add_allowed(const struct settings_entry *entry, struct text *text) {
	if (entry->text != NULL) {
		text_add(text, "%s", entry->text->allowed);
	} else {
		setting_format_allowed(&entry->setting, text);
	}
}

/* A name's section is all before its last dot. */
static int section_length(const char *name) {
	const char *dot = strrchr(name, '.');
	return dot != NULL ? (int)(dot - name) : 0;
}

static bool same_section(const char *a, const char *b) {
	int length = section_length(a);
	return length == section_length(b) && strncasecmp(a, b, (size_t)length) == 0;
}

/* The first setting from `id` on in the same section as `name`, or settings->count. */
static int next_in_section(const struct settings *settings, int id, const char *name) {
	while (id < settings->count && !same_section(settings->entries[id].name, name)) {
		id++;
	}
	return id;
}

static bool opens_section(const struct settings *settings, int id) {
	return next_in_section(settings, 0, settings->entries[id].name) == id;
}

static void explain_unknown(const struct settings *settings, const char *name,
			    struct text *problem) {
	bool known_section = next_in_section(settings, 0, name) < settings->count;
	text_add(problem, "there is no setting \"%.40s\"; %s", name,
		 known_section ? "that section has" : "the sections are");
	const char *separator = " ";
	for (int id = 0; id < settings->count; id++) {
		const char *other = settings->entries[id].name;
		if (known_section && same_section(other, name)) {
			text_add(problem, "%s%s", separator, other + section_length(other) + 1);
			separator = ", ";
		} else if (!known_section && opens_section(settings, id)) {
			text_add(problem, "%s[%.*s]", separator, section_length(other), other);
		}
	}
}

bool settings_apply(struct settings *settings, enum settings_layer layer, const char *name,
		    const char *value, struct text *problem) {
	int id = settings_find(settings, name);
	if (id < 0) {
		explain_unknown(settings, name, problem);
		return false;
	}
	struct settings_entry *entry = &settings->entries[id];
	char tidy[SETTING_VALUE_SIZE];
	bool good = values_tidy(entry, value, tidy);
	if (layer == LAYER_FILE) {
		const char *said = good ? tidy : value;
		entry->file_mark = crc_bytes(0, said, strlen(said) + 1);
	}
	if (!good) {
		text_add(problem, "%s cannot be \"%.40s\"; use ", entry->name, value);
		add_allowed(entry, problem);
	}
	if (layer >= entry->layer && good) {
		values_put(settings, id, layer, tidy);
	} else if (layer >= entry->layer) {
		values_reset(settings, id);
	}
	return good;
}

static void format_entry(const struct settings_entry *entry, struct text *text) {
	if (entry->setting.help != NULL) {
		text_add(text, "# %s\n# Allowed: ", entry->setting.help);
		add_allowed(entry, text);
		text_add(text, ". Default: ");
		add_default(entry, text);
		text_add(text, ".\n");
	}
	text_add(text, "%s = %s\n", entry->name + section_length(entry->name) + 1, entry->value);
}

void settings_format(const struct settings *settings, struct text *text) {
	for (int first = 0; first < settings->count; first++) {
		const char *name = settings->entries[first].name;
		if (!opens_section(settings, first)) {
			continue;
		}
		text_add(text, "%s[%.*s]\n", first > 0 ? "\n" : "", section_length(name), name);
		for (int id = first; id < settings->count;
		     id = next_in_section(settings, id + 1, name)) {
			format_entry(&settings->entries[id], text);
		}
	}
}
