#include "baudcade/base/name.h"

#include <string.h>

#include "baudcade/base/text.h"
#include "baudcade/base/unicode.h"

uint32_t name_character(uint32_t character) {
	if (unicode_is_latin_letter(character)) {
		return unicode_upper(character);
	}
	uint32_t plain = unicode_fold(character);
	return strchr("0123456789 .-_'", (int)plain) != NULL ? plain : 0;
}

bool name_set(char name[NAME_SIZE], const char *string) {
	char buffer[NAME_SIZE];
	struct text text = TEXT_IN(buffer);
	bool whole = true;
	string += strspn(string, " ");
	for (int length = 0; *string != '\0' && length < NAME_LENGTH; length++) {
		uint32_t character = name_character(utf8_next(&string));
		whole &= character != 0;
		text_add_character(&text, character != 0 ? character : '-');
	}
	whole &= !text.cut && text.length > 0 && string[strspn(string, " ")] == '\0';
	const char *trimmed = text_trim(buffer);
	text_set(name, NAME_SIZE, "%s", trimmed[0] != '\0' ? trimmed : "PLAYER");
	return whole;
}
