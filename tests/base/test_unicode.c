/* Our UTF-8, against the C library's. */
#include <locale.h>
#include <wchar.h>
#include <wctype.h>

#include "baudcade/base/rng.h"
#include "baudcade/base/text.h"
#include "baudcade/base/unicode.h"
#include "support/test.h"

TEST(every_character_is_coded_as_the_c_library_codes_it) {
	for (uint32_t character = 1; character <= 0x10ffff;
	     character += character < 0x3000 ? 1 : 61) {
		char ours[UTF8_SIZE_MAX + 1] = "";
		char theirs[UTF8_SIZE_MAX + 1] = "";
		bool exists = wcrtomb(theirs, (wchar_t)character, NULL) != (size_t)-1;
		utf8_write(character, ours);
		const char *next = ours;
		assert_int_equal(utf8_next(&next), exists ? character : '?');
		if (exists) {
			assert_string_equal(ours, theirs);
			assert_string_equal(next, "");
		}
	}
}

TEST(latin_letters_change_case_as_the_c_library_has_it) {
	for (uint32_t character = 1; character < 0x180; character++) {
		/* Their partners are in another block. */
		if (wcschr(L"µÿŸİıſ", (wchar_t)character) == NULL) {
			assert_int_equal(unicode_upper(character), towupper(character));
			assert_int_equal(unicode_lower(character), towlower(character));
		}
	}
}

TEST(any_bytes_are_made_valid_and_harmless) {
	struct rng rng;
	rng_init(&rng, 1, 0);
	for (int round = 0; round < 20000; round++) {
		char bytes[9] = "";
		for (size_t i = 0; i < sizeof(bytes) - 1; i++) {
			bytes[i] = (char)(1 + rng_below(&rng, 255));
		}
		text_make_printable(bytes);
		wchar_t wide[sizeof(bytes)];
		const char *next = bytes;
		assert_int_equal(mbsrtowcs(wide, &next, sizeof(bytes), NULL), text_width(bytes));
		for (const wchar_t *character = wide; *character != 0; character++) {
			assert_false(iswcntrl((wint_t)*character));
		}
	}
}

TEST(accents_are_kept_however_they_are_written) {
	char name[] = "Zoe\xcc\x88 \xe2\x80\xae\xc5\x81";
	text_make_printable(name);
	assert_string_equal(name, "Zoë ?Ł");
	assert_int_equal(text_width(name), 6);
	assert_int_equal(text_prefix(name, 3), 4);
	assert_int_equal(unicode_fold(L'Ł'), 'L');
	assert_int_equal(unicode_fold(L'’'), '\'');
	assert_int_equal(text_fit("ééé ééé", 5), 6);
}

TEST(a_cut_leaves_no_half_of_a_character) {
	char small[4];
	TEXT_SET(small, "%s", "Zoë");
	assert_string_equal(small, "Zo");
	TEXT_SET(small, "%s", "Zëo");
	assert_string_equal(small, "Zë");
}

int main(void) {
	setlocale(LC_CTYPE, "C.UTF-8");
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_character_is_coded_as_the_c_library_codes_it),
		cmocka_unit_test(latin_letters_change_case_as_the_c_library_has_it),
		cmocka_unit_test(any_bytes_are_made_valid_and_harmless),
		cmocka_unit_test(accents_are_kept_however_they_are_written),
		cmocka_unit_test(a_cut_leaves_no_half_of_a_character),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
