#include "../../../src/platform/display/terminal/key_parser.h"
#include "baudcade/console/keys.h"
#include "support/test.h"

#define KITTY_ANSWERS "\033[?15u"

static struct key_parser parser;
static char chars[256];
static struct text heard;

static void on_key(void *context, enum key_action action, uint16_t code) {
	(void)context;
	const char *name = keys_name(code) != NULL ? keys_name(code) : "Esc";
	if (action == ACTION_PRESS || action == ACTION_RELEASE) {
		text_add(&heard, "%c%s", action == ACTION_PRESS ? '+' : '-', name);
	} else {
		text_add(&heard, action == ACTION_QUIT ? "quit" : "none");
	}
}

static int set_up(void **fixture) {
	(void)fixture;
	parser = (struct key_parser){.act = on_key};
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
	assert_string_equal(typed("zX7 \r"), "+Z-Z+X-X+7-7+Space-Space+Enter-Enter");
}

TEST(each_character_types_itself) {
	for (const char *next = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.:- "; *next != '\0'; next++) {
		struct keys keys;
		typed((char[]){*next, '\0'});
		assert_true(keys_parse(&keys, strrchr(chars, '-') + 1));
		assert_int_equal(keys_character(keys.codes[0]), *next);
	}
}

TEST(arrows_come_in_three_dialects) {
	assert_string_equal(typed("\033[D\033OC\033[1;2A"), "+Left-Left+Right-Right+Up-Up");
}

TEST(a_sequence_may_arrive_in_pieces) {
	assert_string_equal(typed("\033["), "");
	key_parser_pause(&parser);
	assert_string_equal(typed("B"), "+Down-Down");
}

TEST(an_escape_byte_is_the_key_once_nothing_follows) {
	assert_string_equal(typed("\033"), "");
	assert_true(key_parser_is_unsure(&parser));
	key_parser_pause(&parser);
	assert_string_equal(chars, "+Esc-Esc");
	assert_string_equal(typed("\033\033[A\033x"), "+Esc-Esc+Up-Up+Esc-Esc+X-X");
}

TEST(what_is_not_a_key_types_nothing) {
	assert_string_equal(typed("\033[[A\033[24~\033[?62;4c\033[<0;3;4M\033[I\xc3\xa9\033["
				  "99999999999999;;;;::::u"),
			    "");
	assert_string_equal(typed("a"), "+A-A");
}

TEST(kitty_tells_of_releases_and_its_repeats_are_dropped) {
	assert_string_equal(typed(KITTY_ANSWERS "\033[D\033[1;1:2D\033[120u"), "+Left+X");
	assert_string_equal(typed("\033[1;1:3D\033[120;1:3u"), "-Left-X");
	assert_string_equal(typed("\033[57441;2u\033[27u"), "+LeftShift+Esc");
}

TEST(no_key_is_left_down_by_a_terminal_that_tells_of_no_releases) {
	assert_string_equal(typed("\033[?1u\033[120u"), "+X-X");
}

TEST(another_alphabet_plays_by_position) {
	assert_string_equal(typed(KITTY_ANSWERS "\033[1103::122u"), "+Z");
}

TEST(losing_the_focus_releases_everything) {
	assert_string_equal(typed("\033[O"), "none");
}

TEST(control_c_always_quits) {
	assert_string_equal(typed("\003"), "quit");
	assert_string_equal(typed("\033[12;\003"), "quit");
	assert_string_equal(typed(KITTY_ANSWERS "\033[99;5u"), "quit");
	assert_string_equal(typed("\033[99;133u"), "quit");
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_setup(a_plain_key_is_a_tap_in_either_case, set_up),
		cmocka_unit_test_setup(each_character_types_itself, set_up),
		cmocka_unit_test_setup(arrows_come_in_three_dialects, set_up),
		cmocka_unit_test_setup(a_sequence_may_arrive_in_pieces, set_up),
		cmocka_unit_test_setup(an_escape_byte_is_the_key_once_nothing_follows, set_up),
		cmocka_unit_test_setup(what_is_not_a_key_types_nothing, set_up),
		cmocka_unit_test_setup(kitty_tells_of_releases_and_its_repeats_are_dropped, set_up),
		cmocka_unit_test_setup(no_key_is_left_down_by_a_terminal_that_tells_of_no_releases,
				       set_up),
		cmocka_unit_test_setup(another_alphabet_plays_by_position, set_up),
		cmocka_unit_test_setup(losing_the_focus_releases_everything, set_up),
		cmocka_unit_test_setup(control_c_always_quits, set_up),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
