/* Typing and hints on keyboards that are not American. */
#include "baudcade/base/keys.h"
#include "support/input_fixture.h"

#define HOST INPUT_DEVICE_HOST
#define DEAD_ACUTE 0x301
#define DEAD_CIRCUMFLEX 0x302
#define CYRILLIC_YA 0x44f

static void print_on(uint16_t code, enum input_level level, uint32_t character) {
	controls_report(fixture.controls, &(struct input_report){0, HOST, INPUT_LAYOUT, code,
								 (int32_t)level, character});
}

static void type(uint16_t code, uint32_t character) {
	controls_report(fixture.controls,
			&(struct input_report){0, HOST, EV_KEY, code, 1, character});
	input_fixture_key(HOST, code, false);
}

static void type_with(uint16_t modifier, uint16_t code) {
	input_fixture_key(HOST, modifier, true);
	input_fixture_tap(HOST, code);
	input_fixture_key(HOST, modifier, false);
}

static void go_to_france(void) {
	print_on(KEY_Q, INPUT_PLAIN, 'a');
	print_on(KEY_Q, INPUT_SHIFT, 'A');
	print_on(KEY_A, INPUT_PLAIN, 'q');
	print_on(KEY_M, INPUT_PLAIN, ',');
	print_on(KEY_APOSTROPHE, INPUT_PLAIN, U'ù');
	print_on(KEY_2, INPUT_PLAIN, U'é');
	print_on(KEY_2, INPUT_SHIFT, '2');
	print_on(KEY_8, INPUT_ALTGR, '\\');
	print_on(KEY_LEFTBRACE, INPUT_PLAIN, DEAD_CIRCUMFLEX);
}

static const char *hint_for(const char *keys) {
	static char chars[KEYS_TEXT_SIZE];
	struct text text = TEXT_IN(chars);
	assert_true(settings_apply(&fixture.settings, LAYER_FILE, "stack.keys.left", keys, &text));
	bindings_follow(fixture.controls, &fixture.settings);
	controls_button_name(fixture.controls, fixture.stack, CONTROLS_ALONE, 0, &text);
	return chars;
}

TEST(keys_type_by_the_layout_at_each_level) {
	go_to_france();
	input_fixture_tap(HOST, KEY_A);
	input_fixture_tap(HOST, KEY_2);
	type_with(KEY_RIGHTSHIFT, KEY_2);
	type_with(KEY_RIGHTALT, KEY_8);
	input_fixture_tap(HOST, KEY_KP7);
	assert_heard("'Q' 'É' ? '2' ? '\\' '7'");
}

TEST(a_dead_key_waits_for_its_letter) {
	go_to_france();
	print_on(KEY_EQUAL, INPUT_PLAIN, DEAD_ACUTE);
	input_fixture_tap(HOST, KEY_LEFTBRACE);
	type_with(KEY_LEFTSHIFT, KEY_Q);
	input_fixture_tap(HOST, KEY_E);
	input_fixture_tap(HOST, KEY_EQUAL);
	input_fixture_tap(HOST, KEY_SPACE);
	input_fixture_tap(HOST, KEY_EQUAL);
	input_fixture_tap(HOST, KEY_T);
	assert_heard("? ? 'Â' 'E' ? ''' ? 'T'");
}

TEST(hints_name_what_is_printed_on_the_key) {
	go_to_france();
	assert_string_equal(hint_for("A M Apostrophe 2"), "Q Comma Ù 2");
	assert_string_equal(hint_for("Space Left Z"), "Space Left Z");
}

TEST(a_press_that_brings_its_character_types_it_and_teaches_the_hints) {
	type(KEY_Z, 'y');
	type(KEY_RESERVED, U'ñ');
	type(KEY_ENTER, '\r');
	assert_heard("'Y' 'Ñ' confirm");
	assert_string_equal(hint_for("Z"), "Y");
}

TEST(another_alphabet_falls_back_on_the_us_places) {
	print_on(KEY_Z, INPUT_PLAIN, CYRILLIC_YA);
	type(KEY_Z, CYRILLIC_YA);
	assert_heard("'Z'");
	assert_string_equal(hint_for("Z"), "Z");
}

int main(void) {
	const struct CMUnitTest tests[] = {
		WITH_CONTROLS(keys_type_by_the_layout_at_each_level),
		WITH_CONTROLS(a_dead_key_waits_for_its_letter),
		WITH_CONTROLS(hints_name_what_is_printed_on_the_key),
		WITH_CONTROLS(a_press_that_brings_its_character_types_it_and_teaches_the_hints),
		WITH_CONTROLS(another_alphabet_falls_back_on_the_us_places),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
