#include <linux/input-event-codes.h>
#include <stdlib.h>

#include "../../../src/platform/display/terminal/key_parser.h"
#include "baudcade/base/keys.h"
#include "support/test.h"

#define KITTY_ANSWERS "\033[?15u"

static struct terminfo terminfo;
static struct key_parser parser;
static struct terminal_event latest;
static char chars[256];
static struct text heard;

static const char *name_of(uint16_t code) {
	return code == KEY_ESC ? "Esc" : code == 0 ? "?" : keys_name(code);
}

/* A tap is its key's name, a press has '+' before that and a release '-'; '^' is Ctrl. */
static void on_event(void *context, const struct terminal_event *event) {
	(void)context;
	static const char *const kinds[] = {"", "+", "-", "focus", "blur", "position"};
	latest = *event;
	text_add(&heard, "%s%s%s%s", heard.length > 0 ? " " : "", kinds[event->kind],
		 event->control ? "^" : "",
		 event->kind <= TERMINAL_RELEASE ? name_of(event->code) : "");
}

static void use(const char *name) {
	heard = TEXT_IN(chars);
	assert_true(terminfo_load(&heard));
	setenv("TERM", name, true);
	terminfo_init(&terminfo);
	parser = (struct key_parser){&terminfo, on_event};
}

static int set_up(void **cmocka_state) {
	(void)cmocka_state;
	use("xterm");
	return 0;
}

static const char *typed(const char *bytes) {
	heard = TEXT_IN(chars);
	for (; *bytes != '\0'; bytes++) {
		key_parser_feed(&parser, (uint8_t)*bytes);
	}
	return chars;
}

TEST(a_plain_key_is_a_tap_in_either_case) {
	assert_string_equal(typed("zX7 \r"), "Z X 7 Space Enter");
}

TEST(each_character_types_itself) {
	for (int character = ' '; character <= '~'; character++) {
		typed((char[]){(char)character, '\0'});
		assert_int_equal(latest.character, character);
		assert_int_not_equal(latest.code, 0);
	}
}

TEST(accents_come_in_utf_8_or_latin_1_or_as_kitty_text) {
	assert_string_equal(typed("é"), "?");
	assert_int_equal(latest.character, 0xe9);
	assert_string_equal(typed("\xe8"
				  "a\xe7"),
			    "? A");
	key_parser_pause(&parser);
	assert_int_equal(latest.character, 0xe7);
	assert_string_equal(typed(KITTY_ANSWERS "\033[101;;234u"), "+E");
	assert_int_equal(latest.character, 0xea);
	assert_string_equal(typed("\033[0;;235u"), "?");
	assert_string_equal(typed("\033[59:58;2u"), "+Semicolon");
	assert_int_equal(latest.character, ':');
}

TEST(arrows_come_in_three_dialects) {
	assert_string_equal(typed("\033[D\033OC\033[1;2A"), "Left Right Up");
}

TEST(each_terminal_has_its_own_function_and_shifted_keys) {
	static const char *const cases[][3] = {
		{"xterm", "\033OP\033[15~\033[24~\033[1;2P\033[3;5~\033[Z",
		 "F1 F5 F12 F1 Delete Tab"},
		{"xterm", "\033[11~\033[14~\033[1~\033[8~", "F1 F4 Home End"},
		{"rxvt-unicode", "\033[d\033Oc\033[a\033[3$\033[7^\033[12~",
		 "Left Right Up Delete Home F2"},
		{"linux", "\033[[A\033[[E\033[17~\033\t", "F1 F5 F6 Tab"},
		{"screen", "\033OR\033[4~\033[1;2D", "F3 End Left"},
		{"vt52", "\033D\033A", "Left Up"},
		{"not-in-the-database", "\033[D\033OQ\033[21~", "Left F2 F10"},
	};
	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		use(cases[i][0]);
		assert_string_equal(typed(cases[i][1]), cases[i][2]);
	}
}

TEST(the_keypad_is_known_in_each_of_its_modes) {
	assert_string_equal(typed("\033OM\033Op\033Oy\033Ok\033On\033OE"),
			    "KPEnter KP0 KP9 KPPlus KPDot KP5");
	typed("0");
	assert_int_equal(latest.twin, KEY_KP0);
	typed("\033[2~");
	assert_int_equal(latest.twin, KEY_KP0);
	assert_string_equal(typed(KITTY_ANSWERS "\033[57413u\033[57417u"), "+KPPlus +KP4");
	assert_int_equal(latest.twin, KEY_LEFT);
	typed("\033[48u");
	assert_int_equal(latest.twin, 0);
}

TEST(kitty_can_press_every_key_of_a_us_keyboard_that_can_be_bound) {
	bool pressed[KEY_CNT] = {0};
	typed(KITTY_ANSWERS);
	for (int number = 1; number < 57500; number = number == 127 ? 57344 : number + 1) {
		for (const char *final = "u~ABCDFHPQS"; *final != '\0'; final++) {
			char sequence[16];
			TEXT_SET(sequence, "\033[%d%c", number, *final);
			typed(sequence);
			pressed[latest.code] = true;
		}
	}
	for (uint16_t code = 0; code < KEY_CNT; code++) {
		bool foreign = code == KEY_102ND || code == KEY_RO || code == KEY_YEN ||
			       code == KEY_HENKAN || code == KEY_MUHENKAN;
		if (keys_name(code) != NULL && !foreign && !pressed[code]) {
			fail_msg("%s is dead", keys_name(code));
		}
	}
}

TEST(a_sequence_may_arrive_in_pieces) {
	assert_string_equal(typed("\033["), "");
	assert_false(key_parser_is_unsure(&parser));
	assert_string_equal(typed("B"), "Down");
}

TEST(an_escape_byte_is_the_key_once_nothing_follows) {
	assert_string_equal(typed("\033"), "");
	assert_true(key_parser_is_unsure(&parser));
	key_parser_pause(&parser);
	assert_string_equal(chars, "Esc");
	assert_string_equal(typed("\033\033[A\033x"), "Esc Up Esc X");
}

TEST(what_is_not_a_key_types_nothing) {
	assert_string_equal(typed("\033[[A\033[34~\033[3$\033[?62;4c\033[<0;3;4M\033["
				  "99999999999999;;;;::::x"),
			    "");
	assert_string_equal(typed("a"), "A");
}

TEST(kitty_tells_of_releases_and_its_repeats_are_dropped) {
	assert_string_equal(typed(KITTY_ANSWERS "\033[D\033[1;1:2D\033[120u"), "+Left +X");
	assert_string_equal(typed("\033[1;1:3D\033[120;1:3u"), "-Left -X");
	assert_string_equal(typed("\033[57441;2u\033[27u\033[3~"), "+LeftShift +Esc +Delete");
}

TEST(no_key_is_left_down_by_a_terminal_that_tells_of_no_releases) {
	assert_string_equal(typed("\033[?1u\033[120u"), "X");
}

TEST(another_alphabet_plays_by_position) {
	assert_string_equal(typed(KITTY_ANSWERS "\033[1103::122u"), "+Z");
}

TEST(reports_are_not_keys) {
	assert_string_equal(typed("\033[O\033[I\033[1;2R\033[2;7R"), "blur focus F3 position");
	assert_int_equal(latest.row, 1);
	assert_int_equal(latest.column, 6);
}

TEST(control_chords_always_get_through) {
	assert_string_equal(typed("\003\032\034"), "^C ^Z ^Backslash");
	assert_string_equal(typed("\033[12;\003"), "^C");
	assert_string_equal(typed(KITTY_ANSWERS "\033[99;5u\033[99;133u"), "+^C +^C");
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_setup(a_plain_key_is_a_tap_in_either_case, set_up),
		cmocka_unit_test_setup(each_character_types_itself, set_up),
		cmocka_unit_test_setup(accents_come_in_utf_8_or_latin_1_or_as_kitty_text, set_up),
		cmocka_unit_test_setup(arrows_come_in_three_dialects, set_up),
		cmocka_unit_test_setup(each_terminal_has_its_own_function_and_shifted_keys, set_up),
		cmocka_unit_test_setup(the_keypad_is_known_in_each_of_its_modes, set_up),
		cmocka_unit_test_setup(kitty_can_press_every_key_of_a_us_keyboard_that_can_be_bound,
				       set_up),
		cmocka_unit_test_setup(a_sequence_may_arrive_in_pieces, set_up),
		cmocka_unit_test_setup(an_escape_byte_is_the_key_once_nothing_follows, set_up),
		cmocka_unit_test_setup(what_is_not_a_key_types_nothing, set_up),
		cmocka_unit_test_setup(kitty_tells_of_releases_and_its_repeats_are_dropped, set_up),
		cmocka_unit_test_setup(no_key_is_left_down_by_a_terminal_that_tells_of_no_releases,
				       set_up),
		cmocka_unit_test_setup(another_alphabet_plays_by_position, set_up),
		cmocka_unit_test_setup(reports_are_not_keys, set_up),
		cmocka_unit_test_setup(control_chords_always_get_through, set_up),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
