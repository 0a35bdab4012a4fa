#include "baudcade/console/keys.h"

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
/* clang-format on */

const char *keys_name(uint16_t code) {
	return code < ARRAY_LENGTH(names) && names[code][0] != '\0' ? names[code] : NULL;
}

/* Returns KEY_RESERVED if no key has this name. */
static uint16_t find_code(const char *word, size_t length) {
	for (size_t code = 0; code < ARRAY_LENGTH(names); code++) {
		if (length < NAME_SIZE && names[code][length] == '\0' &&
		    strncasecmp(names[code], word, length) == 0) {
			return (uint16_t)code;
		}
	}
	return KEY_RESERVED;
}

bool keys_parse(struct keys *keys, const char *value) {
	*keys = (struct keys){0};
	if (text_equal(value, NO_KEYS)) {
		return true;
	}
	value += strspn(value, SEPARATORS);
	while (*value != '\0') {
		size_t length = strcspn(value, SEPARATORS);
		uint16_t code = find_code(value, length);
		if (code == KEY_RESERVED || !keys_add(keys, code)) {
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
	struct text text = text_in(value, strlen(value) + 1);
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
