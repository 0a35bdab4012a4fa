#include "vt_keymap.h"

#include <linux/kd.h>
#include <linux/keyboard.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "baudcade/base/keys.h"

/* An entry is a type and a value, or a Unicode character with these bits inverted. */
#define UNICODE_BITS 0xf000

/* The accents of KT_DEAD, in its order. KT_DEAD2 names one by its own character. */
static const char dead_characters[] = "`'^~\",";
static const uint16_t combining_accents[] = {0x300, 0x301, 0x302, 0x303, 0x308, 0x327};

uint32_t vt_keymap_character(uint16_t entry) {
	if ((entry & UNICODE_BITS) != 0) {
		return entry ^ UNICODE_BITS;
	}
	size_t value = KVAL(entry);
	if (KTYP(entry) == KT_LATIN || KTYP(entry) == KT_LETTER) {
		return (uint32_t)value;
	}
	if (KTYP(entry) == KT_DEAD2) {
		value = (size_t)(strchrnul(dead_characters, (int)value) - dead_characters);
	}
	bool dead = KTYP(entry) == KT_DEAD || KTYP(entry) == KT_DEAD2;
	return dead && value < ARRAY_LENGTH(combining_accents) ? combining_accents[value] : 0;
}

void vt_keymap_report(struct display *display) {
	static const uint8_t tables[INPUT_LEVELS] = {
		[INPUT_PLAIN] = 0, [INPUT_SHIFT] = 1 << KG_SHIFT, [INPUT_ALTGR] = 1 << KG_ALTGR};
	for (uint8_t code = 1; code < KEYS_CODES; code++) {
		for (enum input_level level = 0; level < INPUT_LEVELS; level++) {
			struct kbentry entry = {.kb_table = tables[level], .kb_index = code};
			if (ioctl(STDIN_FILENO, KDGKBENT, &entry) != 0) {
				return;
			}
			display_key_legend(display, code, level,
					   vt_keymap_character(entry.kb_value));
		}
	}
}
