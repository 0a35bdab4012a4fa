#include "baudcade/base/keys.h"
#include "baudcade/base/rng.h"
#include "support/input_fixture.h"

#define HOST INPUT_DEVICE_HOST

TEST(keys_work_the_menus_and_type) {
	const uint16_t codes[] = {KEY_LEFT,      KEY_DOWN, KEY_ENTER, KEY_KPENTER, KEY_ESC,
				  KEY_BACKSPACE, KEY_R,    KEY_TAB,   KEY_Q,       KEY_F5};
	for (size_t i = 0; i < ARRAY_LENGTH(codes); i++) {
		input_fixture_tap(HOST, codes[i]);
	}
	assert_heard("left down confirm confirm back erase retry aim 'Q' ?");
	assert_int_equal(controls_deadline(fixture.controls), TIME_NEVER);
}

TEST(only_a_held_direction_repeats) {
	input_fixture_key(HOST, KEY_DOWN, true);
	input_fixture_wait(349);
	assert_heard("down");
	input_fixture_wait(161);
	assert_heard("down down down");
	input_fixture_key(HOST, KEY_ENTER, true);
	input_fixture_wait(5000);
	assert_heard("confirm");
}

TEST(a_button_of_the_game_is_no_menu_key) {
	controls_use(fixture.controls, fixture.stack, 1);
	input_fixture_key(HOST, KEY_LEFT, true);
	input_fixture_wait(1000);
	input_fixture_key(HOST, KEY_LEFT, false);
	input_fixture_tap(HOST, KEY_ESC);
	assert_heard("0+left 0-left back");
}

TEST(a_second_key_for_a_held_button_is_not_lost) {
	controls_use(fixture.controls, fixture.stack, 1);
	input_fixture_key(HOST, KEY_UP, true);
	input_fixture_tap(HOST, KEY_X);
	assert_heard("0+cw 0-cw 0+cw");
	input_fixture_key(HOST, KEY_UP, false);
	assert_heard("0-cw");
}

TEST(a_key_held_since_the_menus_counts_as_held) {
	input_fixture_key(HOST, KEY_LEFT, true);
	input_fixture_heard();
	controls_use(fixture.controls, fixture.stack, 1);
	input_fixture_wait(1000);
	assert_heard("");
	assert_int_equal(controls_held(fixture.controls, 0),
			 BIT(game_find_button(fixture.stack, "left")));
	input_fixture_key(HOST, KEY_LEFT, false);
	assert_heard("0-left");
}

TEST(two_players_share_a_keyboard) {
	controls_use(fixture.controls, fixture.stack, 2);
	input_fixture_key(HOST, KEY_LEFT, true);
	input_fixture_tap(HOST, KEY_A);
	input_fixture_key(HOST, KEY_LEFT, false);
	assert_heard("1+left 0+left 0-left 1-left");
}

TEST(a_changed_setting_applies_at_once_and_shows_in_the_hints) {
	int drop = game_find_button(fixture.stack, "drop");
	int id = settings_keys(&fixture.settings, fixture.stack, 0, drop);
	char chars[KEYS_TEXT_SIZE];
	struct text text = TEXT_IN(chars);
	controls_use(fixture.controls, fixture.stack, 1);
	assert_true(settings_apply(&fixture.settings, LAYER_MENU, fixture.settings.entries[id].name,
				   "r", &text));
	input_fixture_tap(HOST, KEY_R);
	input_fixture_tap(HOST, KEY_SPACE);
	assert_heard("0+drop 0-drop ' '");
	controls_button_name(fixture.controls, fixture.stack, CONTROLS_ALONE, drop, &text);
	assert_string_equal(chars, "R");
	text = TEXT_IN(chars);
	controls_shortcut_name(fixture.controls, fixture.stack, SHORTCUT_RETRY, &text);
	assert_string_equal(chars, "");
}

TEST(an_unplugged_keyboard_lets_go_and_an_idle_one_is_not_missed) {
	input_fixture_plug(1, devices_keyboard());
	input_fixture_plug(2, devices_keyboard());
	controls_use(fixture.controls, fixture.stack, 1);
	input_fixture_key(1, KEY_DOWN, true);
	input_fixture_unplug(2);
	assert_heard("0+down");
	input_fixture_unplug(1);
	assert_heard("0-down unplugged");
}

TEST(ten_thousand_short_taps_all_arrive_in_order) {
	static const struct {
		uint16_t code;
		const char *heard;
	} taps[] = {{KEY_LEFT, "0+left 0-left"}, {KEY_Z, "0+ccw 0-ccw"}, {KEY_C, "0+hold 0-hold"}};
	struct rng rng;
	rng_init(&rng, 1, 0);
	controls_use(fixture.controls, fixture.stack, 1);
	for (int i = 0; i < 10000; i++) {
		uint32_t tap = rng_below(&rng, ARRAY_LENGTH(taps));
		input_fixture_key(HOST, taps[tap].code, true);
		input_fixture_wait(rng_below(&rng, 2));
		input_fixture_key(HOST, taps[tap].code, false);
		assert_heard(taps[tap].heard);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		WITH_CONTROLS(keys_work_the_menus_and_type),
		WITH_CONTROLS(only_a_held_direction_repeats),
		WITH_CONTROLS(a_button_of_the_game_is_no_menu_key),
		WITH_CONTROLS(a_second_key_for_a_held_button_is_not_lost),
		WITH_CONTROLS(a_key_held_since_the_menus_counts_as_held),
		WITH_CONTROLS(two_players_share_a_keyboard),
		WITH_CONTROLS(a_changed_setting_applies_at_once_and_shows_in_the_hints),
		WITH_CONTROLS(an_unplugged_keyboard_lets_go_and_an_idle_one_is_not_missed),
		WITH_CONTROLS(ten_thousand_short_taps_all_arrive_in_order),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
