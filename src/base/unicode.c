#include "baudcade/base/unicode.h"

#define LETTERS_FIRST 0xc0
#define LATIN_1_END 0x100
#define LETTERS_END 0x180
#define TIMES 0xd7
#define DIVIDED_BY 0xf7
#define CASE_DISTANCE 0x20

#define COMBINING_FIRST 0x300
#define COMBINING_END 0x370

/* From LETTERS_FIRST on: each letter's base, and for Latin-1 its accent. */
static const char bases[] = "AAAAAAACEEEEIIIIDNOOOOOxOUUUUYTsaaaaaaaceeeeiiiidnooooo/ouuuuyty"
			    "AaAaAaCcCcCcCcDdDdEeEeEeEeEeGgGgGgGgHhHhIiIiIiIiIiIiJjKkkLlLlLlL"
			    "lLlNnNnNnnNnOoOoOoOoRrRrRrSsSsSsSsTtTtTtUuUuUuUuUuUuWwYyYZzZzZzs";
static const char accents[] = "`'^~:o ,`'^:`'^: ~`'^~:  `'^:'  `'^~:o ,`'^:`'^: ~`'^~:  `'^:' :";

size_t utf8_size(char first) {
	uint8_t byte = (uint8_t)first;
	return byte < 0xc0 ? 1 : byte < 0xe0 ? 2 : byte < 0xf0 ? 3 : UTF8_SIZE_MAX;
}

static uint32_t decode(const char **string) {
	static const uint32_t least[UTF8_SIZE_MAX + 1] = {0, 0x80, 0x80, 0x800, 0x10000};
	const char *bytes = (*string)++;
	if ((uint8_t)bytes[0] < 0x80) {
		return (uint8_t)bytes[0];
	}
	size_t size = utf8_size(bytes[0]);
	uint32_t character = (uint8_t)bytes[0] & (0xffU >> size);
	for (size_t i = 1; i < size; i++) {
		if (!UTF8_IS_CONTINUATION(bytes[i])) {
			return '?';
		}
		character = character << 6 | ((uint8_t)bytes[i] & 0x3fU);
	}
	bool surrogate = character >= 0xd800 && character <= 0xdfff;
	if (character < least[size] || character > 0x10ffff || surrogate) {
		return '?';
	}
	*string = bytes + size;
	return character;
}

static uint32_t compose(uint32_t base, uint32_t combining) {
	static const char marks[COMBINING_END - COMBINING_FIRST] = {
		'`', '\'', '^', '~', [0x08] = ':', [0x0a] = 'o', [0x27] = ','};
	for (uint32_t i = 0; i < LATIN_1_END - LETTERS_FIRST; i++) {
		if ((uint32_t)bases[i] == base &&
		    accents[i] == marks[combining - COMBINING_FIRST]) {
			return LETTERS_FIRST + i;
		}
	}
	return base;
}

uint32_t utf8_next(const char **string) {
	uint32_t character = decode(string);
	for (const char *after = *string; (uint8_t)*after >= 0x80; *string = after) {
		uint32_t next = decode(&after);
		if (next < COMBINING_FIRST || next >= COMBINING_END) {
			break;
		}
		character = compose(character, next);
	}
	return character;
}

size_t utf8_write(uint32_t character, char *bytes) {
	size_t size = 1U + (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
	for (size_t i = size - 1; i > 0; i--, character >>= 6) {
		bytes[i] = (char)(0x80 | (character & 0x3f));
	}
	bytes[0] = (char)(size == 1 ? character : 0xff00U >> size | character);
	return size;
}

static bool is_between(uint32_t character, uint32_t first, uint32_t last) {
	return character >= first && character <= last;
}

bool unicode_is_latin_letter(uint32_t character) {
	return is_between(character | CASE_DISTANCE, 'a', 'z') ||
	       (is_between(character, LETTERS_FIRST, LETTERS_END - 1) && character != TIMES &&
		character != DIVIDED_BY);
}

bool unicode_is_control(uint32_t character) {
	return character < ' ' || is_between(character, 0x7f, 0x9f) || character == 0x61c ||
	       is_between(character, 0x200b, 0x200f) || is_between(character, 0x2028, 0x202e) ||
	       is_between(character, 0x2060, 0x206f) || character == 0xfeff;
}

/* The small letter of a capital, or the character itself. Latin Extended-A has them in pairs. */
uint32_t unicode_lower(uint32_t character) {
	if (is_between(character, 'A', 'Z') ||
	    (is_between(character, LETTERS_FIRST, 0xde) && character != TIMES)) {
		return character + CASE_DISTANCE;
	}
	bool even_capitals = is_between(character, 0x100, 0x12f) ||
			     is_between(character, 0x132, 0x137) ||
			     is_between(character, 0x14a, 0x177);
	bool odd_capitals =
		is_between(character, 0x139, 0x148) || is_between(character, 0x179, 0x17e);
	return character + (character % 2 == 0 ? even_capitals : odd_capitals);
}

uint32_t unicode_upper(uint32_t character) {
	uint32_t capital = character - (character < LATIN_1_END ? CASE_DISTANCE : 1);
	return unicode_lower(capital) == character ? capital : character;
}

uint32_t unicode_fold(uint32_t character) {
	if (is_between(character, LETTERS_FIRST, LETTERS_END - 1)) {
		return (uint32_t)bases[character - LETTERS_FIRST];
	}
	if (is_between(character, 0x2018, 0x201b) || character == 0xb4 || character == 0x2bc) {
		return '\'';
	}
	if (is_between(character, 0x201c, 0x201f)) {
		return '"';
	}
	if (is_between(character, 0x2010, 0x2015)) {
		return '-';
	}
	return is_between(character, ' ', '~') ? character : character == 0xa0 ? ' ' : '?';
}
