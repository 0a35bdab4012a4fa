#include "font.h"

#include "art/font_large.h"
#include "art/font_small.h"
#include "baudcade/base/unicode.h"

#define LATIN_1 256

static const uint16_t glyphs[LATIN_1][FONT_HEIGHT] = {
#include "font_rows.inc"
};

static bool has_glyph(uint32_t character) {
	uint16_t ink = 0;
	for (int row = 0; character < LATIN_1 && row < FONT_HEIGHT; row++) {
		ink |= glyphs[character][row];
	}
	return ink != 0;
}

uint8_t font_nearest(uint32_t character) {
	bool ascii = character >= ' ' && character <= '~';
	return (uint8_t)(ascii || has_glyph(character) ? character : unicode_fold(character));
}

const uint16_t *font_glyph(char glyph) {
	return glyphs[(uint8_t)glyph];
}

static const char *capital_in(const char *const *typeface, char glyph) {
	uint32_t capital = unicode_upper((uint8_t)glyph);
	return typeface[typeface[capital] != NULL ? capital : unicode_upper(unicode_fold(capital))];
}

const char *font_large_glyph(char glyph) {
	return capital_in(large_glyphs, glyph);
}

const char *font_small_glyph(char glyph) {
	return capital_in(small_glyphs, glyph);
}
