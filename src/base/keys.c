#include "baudcade/base/keys.h"

#include <linux/input-event-codes.h>
#include <string.h>
#include <strings.h>

#define SEPARATORS " \t,"
#define NO_KEYS "none"
#define NAME_SIZE 12

/* clang-format off */
static const char names[KEYS_CODES][NAME_SIZE] = {
	[KEY_A] = "A", [KEY_B] = "B", [KEY_C] = "C", [KEY_D] = "D", [KEY_E] = "E", [KEY_F] = "F",
	[KEY_G] = "G", [KEY_H] = "H", [KEY_I] = "I", [KEY_J] = "J", [KEY_K] = "K", [KEY_L] = "L",
	[KEY_M] = "M", [KEY_N] = "N", [KEY_O] = "O", [KEY_P] = "P", [KEY_Q] = "Q", [KEY_R] = "R",
	[KEY_S] = "S", [KEY_T] = "T", [KEY_U] = "U", [KEY_V] = "V", [KEY_W] = "W", [KEY_X] = "X",
	[KEY_Y] = "Y", [KEY_Z] = "Z", [KEY_0] = "0", [KEY_1] = "1", [KEY_2] = "2", [KEY_3] = "3",
	[KEY_4] = "4", [KEY_5] = "5", [KEY_6] = "6", [KEY_7] = "7", [KEY_8] = "8", [KEY_9] = "9",
	[KEY_LEFT] = "Left", [KEY_RIGHT] = "Right", [KEY_UP] = "Up", [KEY_DOWN] = "Down",
	[KEY_SPACE] = "Space", [KEY_ENTER] = "Enter", [KEY_TAB] = "Tab",
	[KEY_BACKSPACE] = "Backspace", [KEY_CAPSLOCK] = "CapsLock", [KEY_LEFTSHIFT] = "LeftShift",
	[KEY_RIGHTSHIFT] = "RightShift", [KEY_LEFTCTRL] = "LeftCtrl", [KEY_RIGHTCTRL] = "RightCtrl",
	[KEY_LEFTALT] = "LeftAlt", [KEY_RIGHTALT] = "RightAlt", [KEY_LEFTMETA] = "LeftMeta",
	[KEY_RIGHTMETA] = "RightMeta", [KEY_COMPOSE] = "Compose", [KEY_GRAVE] = "Grave",
	[KEY_MINUS] = "Minus", [KEY_EQUAL] = "Equal", [KEY_LEFTBRACE] = "LeftBrace",
	[KEY_RIGHTBRACE] = "RightBrace", [KEY_BACKSLASH] = "Backslash",
	[KEY_SEMICOLON] = "Semicolon", [KEY_APOSTROPHE] = "Apostrophe", [KEY_COMMA] = "Comma",
	[KEY_DOT] = "Dot", [KEY_SLASH] = "Slash", [KEY_102ND] = "102nd", [KEY_RO] = "Ro",
	[KEY_YEN] = "Yen", [KEY_HENKAN] = "Henkan", [KEY_MUHENKAN] = "Muhenkan",
	[KEY_INSERT] = "Insert", [KEY_DELETE] = "Delete", [KEY_HOME] = "Home", [KEY_END] = "End",
	[KEY_PAGEUP] = "PageUp", [KEY_PAGEDOWN] = "PageDown", [KEY_SYSRQ] = "SysRq",
	[KEY_SCROLLLOCK] = "ScrollLock", [KEY_PAUSE] = "Pause", [KEY_NUMLOCK] = "NumLock",
	[KEY_KP0] = "KP0", [KEY_KP1] = "KP1", [KEY_KP2] = "KP2", [KEY_KP3] = "KP3",
	[KEY_KP4] = "KP4", [KEY_KP5] = "KP5", [KEY_KP6] = "KP6", [KEY_KP7] = "KP7",
	[KEY_KP8] = "KP8", [KEY_KP9] = "KP9", [KEY_KPDOT] = "KPDot", [KEY_KPENTER] = "KPEnter",
	[KEY_KPPLUS] = "KPPlus", [KEY_KPMINUS] = "KPMinus", [KEY_KPASTERISK] = "KPAsterisk",
	[KEY_KPSLASH] = "KPSlash", [KEY_F1] = "F1", [KEY_F2] = "F2", [KEY_F3] = "F3",
	[KEY_F4] = "F4", [KEY_F5] = "F5", [KEY_F6] = "F6", [KEY_F7] = "F7", [KEY_F8] = "F8",
	[KEY_F9] = "F9", [KEY_F10] = "F10", [KEY_F11] = "F11", [KEY_F12] = "F12",
};

/* What else players call keys. A modifier with no side is both of them. */
static const struct alias {
	char name[NAME_SIZE];
	uint16_t code, other;
} aliases[] = {
	{"Shift", KEY_LEFTSHIFT, KEY_RIGHTSHIFT}, {"Ctrl", KEY_LEFTCTRL, KEY_RIGHTCTRL},
	{"Control", KEY_LEFTCTRL, KEY_RIGHTCTRL}, {"Alt", KEY_LEFTALT, KEY_RIGHTALT},
	{"LShift", KEY_LEFTSHIFT}, {"RShift", KEY_RIGHTSHIFT}, {"LCtrl", KEY_LEFTCTRL},
	{"RCtrl", KEY_RIGHTCTRL}, {"LAlt", KEY_LEFTALT}, {"RAlt", KEY_RIGHTALT},
	{"AltGr", KEY_RIGHTALT}, {"Return", KEY_ENTER}, {"Spacebar", KEY_SPACE},
	{"ArrowLeft", KEY_LEFT}, {"ArrowRight", KEY_RIGHT}, {"ArrowUp", KEY_UP},
	{"ArrowDown", KEY_DOWN}, {"Del", KEY_DELETE}, {"Ins", KEY_INSERT}, {"PgUp", KEY_PAGEUP},
	{"PgDn", KEY_PAGEDOWN}, {"Period", KEY_DOT}, {".", KEY_DOT}, {"/", KEY_SLASH},
	{"-", KEY_MINUS}, {"=", KEY_EQUAL}, {"[", KEY_LEFTBRACE}, {"]", KEY_RIGHTBRACE},
	{"\\", KEY_BACKSLASH}, {"`", KEY_GRAVE},
};
/* clang-format on */

const char *keys_name(uint16_t code) {
	return code < ARRAY_LENGTH(names) && names[code][0] != '\0' ? names[code] : NULL;
}

static bool is_named(const char name[NAME_SIZE], const char *word, size_t length) {
	return length < NAME_SIZE && name[length] == '\0' && strncasecmp(name, word, length) == 0;
}

static bool add_named(struct keys *keys, const char *word, size_t length) {
	for (size_t code = 0; code < ARRAY_LENGTH(names); code++) {
		if (is_named(names[code], word, length)) {
			return keys_add(keys, (uint16_t)code);
		}
	}
	for (const struct alias *alias = aliases; alias < aliases + ARRAY_LENGTH(aliases);
	     alias++) {
		if (is_named(alias->name, word, length)) {
			return keys_add(keys, alias->code) &&
			       (alias->other == 0 || keys_add(keys, alias->other));
		}
	}
	return false;
}

/* "Left Shift" and "Page Up" are one key each, but "F 1" is two. Returns the length taken, or 0. */
static size_t add_next(struct keys *keys, const char *words) {
	size_t first = strcspn(words, SEPARATORS);
	const char *next = words + first + strspn(words + first, " ");
	size_t second = strcspn(next, SEPARATORS);
	char joined[2 * NAME_SIZE];
	TEXT_SET(joined, "%.*s%.*s", (int)first, words, (int)second, next);
	if (first > 1 && second > 1 && add_named(keys, joined, strlen(joined))) {
		return (size_t)(next - words) + second;
	}
	return add_named(keys, words, first) ? first : 0;
}

bool keys_parse(struct keys *keys, const char *value) {
	*keys = (struct keys){0};
	if (text_equal(value, NO_KEYS)) {
		return true;
	}
	value += strspn(value, SEPARATORS);
	while (*value != '\0') {
		size_t length = add_next(keys, value);
		if (length == 0) {
			keys->count = 0;
			return false;
		}
		value += length + strspn(value + length, SEPARATORS);
	}
	return keys->count > 0;
}

void keys_format(const struct keys *keys, struct text *text) {
	if (keys->count == 0) {
		text_add(text, NO_KEYS);
	}
	for (int i = 0; i < keys->count; i++) {
		text_add(text, "%s%s", i > 0 ? " " : "", keys_name(keys->codes[i]));
	}
}

bool keys_accept(char *value) {
	struct keys keys;
	if (!keys_parse(&keys, value)) {
		return false;
	}
	struct text text = text_in(value, KEYS_TEXT_SIZE);
	keys_format(&keys, &text);
	return true;
}

bool keys_equal(const struct keys *a, const struct keys *b) {
	return a->count == b->count &&
	       memcmp(a->codes, b->codes, (size_t)a->count * sizeof(a->codes[0])) == 0;
}

bool keys_contain(const struct keys *keys, uint16_t code) {
	for (int i = 0; i < keys->count; i++) {
		if (keys->codes[i] == code) {
			return true;
		}
	}
	return false;
}

bool keys_add(struct keys *keys, uint16_t code) {
	if (keys_contain(keys, code)) {
		return true;
	}
	if (keys->count == KEYS_MAX) {
		return false;
	}
	keys->codes[keys->count++] = code;
	return true;
}

void keys_remove(struct keys *keys, uint16_t code) {
	int kept = 0;
	for (int i = 0; i < keys->count; i++) {
		if (keys->codes[i] != code) {
			keys->codes[kept++] = keys->codes[i];
		}
	}
	keys->count = kept;
}

char keys_character(uint16_t code) {
	switch (code) {
	case KEY_SPACE:
		return ' ';
	case KEY_DOT:
	case KEY_KPDOT:
		return '.';
	case KEY_SEMICOLON:
		return ':';
	case KEY_MINUS:
	case KEY_KPMINUS:
		return '-';
	default:
		break;
	}
	/* Letters and digits are their own names, on the keypad after "KP". */
	const char *name = keys_name(code);
	if (name != NULL && strncmp(name, "KP", 2) == 0) {
		name += 2;
	}
	if (name == NULL || name[1] != '\0') {
		return '\0';
	}
	return name[0];
}
