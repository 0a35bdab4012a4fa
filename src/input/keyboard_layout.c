#include "keyboard_layout.h"

#include <string.h>

#include "baudcade/base/unicode.h"

/* The Latin alphabets end here. */
#define LATIN_END 0x180

#define COMBINING_GRAVE 0x300
#define COMBINING_ACUTE 0x301
#define COMBINING_END 0x370

/* A US keyboard's punctuation, whose keys have names that are easier to read than it is. */
static const char punctuation[] = "`-=[]\\;',./";
static const uint16_t punctuation_keys[] = {
	KEY_GRAVE,     KEY_MINUS,      KEY_EQUAL, KEY_LEFTBRACE, KEY_RIGHTBRACE, KEY_BACKSLASH,
	KEY_SEMICOLON, KEY_APOSTROPHE, KEY_COMMA, KEY_DOT,       KEY_SLASH,
};

static bool is_accent(uint32_t character) {
	return character >= COMBINING_GRAVE && character < COMBINING_END;
}

static bool is_usable(uint32_t character) {
	return character != 0 &&
	       (character < LATIN_END || is_accent(character) || unicode_fold(character) != '?');
}

void keyboard_layout_set(struct keyboard_layout *layout, const struct input_report *report) {
	if (report->code < KEYS_CODES && report->value >= 0 && report->value < INPUT_LEVELS) {
		layout->characters[report->code][report->value] =
			is_usable(report->character) ? (uint16_t)report->character : 0;
	}
}

static uint32_t character_of(const struct keyboard_layout *layout, const struct input_report *press,
			     enum input_level level) {
	if (is_usable(press->character)) {
		return press->character;
	}
	uint32_t known = press->code < KEYS_CODES ? layout->characters[press->code][level] : 0;
	return known != 0 ? known : (uint32_t)keys_character(press->code);
}

static uint32_t add_accent(uint32_t letter, uint32_t accent) {
	/* This is how US International types an apostrophe. */
	if (letter == ' ' && accent == COMBINING_ACUTE) {
		return '\'';
	}
	char both[2 * UTF8_SIZE_MAX + 1];
	struct text text = TEXT_IN(both);
	text_add_character(&text, letter);
	text_add_character(&text, accent);
	return utf8_next(&(const char *){both});
}

uint32_t keyboard_layout_type(struct keyboard_layout *layout, const struct input_report *press,
			      enum input_level level) {
	/* A terminal says what is on a key only when it is pressed. */
	bool news = level == INPUT_PLAIN && unicode_is_latin_letter(press->character);
	if (news && press->code < KEYS_CODES && layout->characters[press->code][level] == 0) {
		layout->characters[press->code][level] = (uint16_t)press->character;
	}
	uint32_t character = character_of(layout, press, level);
	/* Shift may come between an accent and its letter. */
	if (character == 0) {
		return 0;
	}
	uint32_t accent = layout->accent;
	layout->accent = is_accent(character) ? (uint16_t)character : 0;
	if (is_accent(character) || unicode_is_control(character)) {
		return 0;
	}
	return unicode_upper(accent != 0 ? add_accent(character, accent) : character);
}

static void name_key(const struct keyboard_layout *layout, uint16_t code, struct text *text) {
	uint32_t character = layout->characters[code][INPUT_PLAIN];
	/* The digits are printed on their keys even where they need Shift, as in France. */
	bool digit = code >= KEY_1 && code <= KEY_0;
	if (digit || character == ' ' || unicode_is_control(character) || is_accent(character)) {
		text_add(text, "%s", keys_name(code));
		return;
	}
	const char *mark = character < 0x80 ? strchr(punctuation, (int)character) : NULL;
	if (mark != NULL) {
		text_add(text, "%s", keys_name(punctuation_keys[mark - punctuation]));
	} else {
		text_add_character(text, unicode_upper(character));
	}
}

void keyboard_layout_name(const struct keyboard_layout *layout, const struct keys *keys,
			  struct text *text) {
	for (int i = 0; i < keys->count; i++) {
		text_add(text, "%s", i > 0 ? " " : "");
		name_key(layout, keys->codes[i], text);
	}
}
