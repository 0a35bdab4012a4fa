/* The entries of the kernel's keymap, in each form that loadkeys gives them. */
#include <linux/keyboard.h>

#include "../../../src/platform/display/board/vt.h"
#include "support/test.h"

TEST(letters_come_as_latin_1_or_as_unicode) {
	assert_int_equal(vt_keymap_character(K(KT_LETTER, 'q')), 'q');
	assert_int_equal(vt_keymap_character(K(KT_LATIN, 0xe9)), U'é');
	assert_int_equal(vt_keymap_character(0xf142), U'ł');
}

TEST(a_dead_key_is_its_combining_accent) {
	assert_int_equal(vt_keymap_character(K_DCIRCM), 0x302);
	assert_int_equal(vt_keymap_character(K_DDIERE), 0x308);
	assert_int_equal(vt_keymap_character(K(KT_DEAD2, '\'')), 0x301);
	assert_int_equal(vt_keymap_character(K(KT_DEAD2, 'x')), 0);
}

TEST(other_keys_have_no_character) {
	static const uint16_t entries[] = {K_HOLE, K_NOSUCHMAP, K_ENTER, K_P7, K_SHIFT, K_LEFT};
	for (size_t i = 0; i < ARRAY_LENGTH(entries); i++) {
		assert_int_equal(vt_keymap_character(entries[i]), 0);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(letters_come_as_latin_1_or_as_unicode),
		cmocka_unit_test(a_dead_key_is_its_combining_accent),
		cmocka_unit_test(other_keys_have_no_character),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
