#include "support/input_fixture.h"

#define PAD 1
#define OTHER 2
#define THIRD 3

static void play_with(struct input_device pad) {
	input_fixture_plug(PAD, pad);
	controls_use(fixture.controls, fixture.stack, 1);
}

TEST(a_confirms_and_b_goes_back_on_both_kinds_of_pad) {
	input_fixture_plug(PAD, devices_xbox_pad());
	input_fixture_plug(OTHER, devices_snes_pad(0));
	input_fixture_tap(PAD, BTN_A);
	input_fixture_tap(PAD, BTN_B);
	input_fixture_tap(PAD, BTN_X);
	input_fixture_tap(OTHER, SNES_A);
	input_fixture_tap(OTHER, SNES_B);
	input_fixture_tap(OTHER, SNES_Y);
	assert_heard("confirm back erase confirm back erase");
}

TEST(start_confirms_in_the_menus_and_pauses_a_game) {
	input_fixture_plug(PAD, devices_snes_pad(0));
	input_fixture_tap(PAD, SNES_START);
	controls_use(fixture.controls, fixture.stack, 1);
	input_fixture_tap(PAD, SNES_START);
	assert_heard("confirm back");
	assert_string_equal(controls_menu_name(fixture.controls, MENU_BACK), "Start");
}

TEST(hints_follow_the_device_in_use) {
	input_fixture_plug(PAD, devices_playstation_pad());
	input_fixture_plug(OTHER, devices_snes_pad(0));
	input_fixture_tap(PAD, BTN_WEST);
	assert_string_equal(controls_menu_name(fixture.controls, MENU_CONFIRM), "Cross");
	assert_string_equal(controls_menu_name(fixture.controls, MENU_ERASE), "Square");
	input_fixture_tap(OTHER, SNES_X);
	assert_string_equal(controls_menu_name(fixture.controls, MENU_CONFIRM), "A");
	input_fixture_tap(INPUT_DEVICE_HOST, KEY_Q);
	assert_string_equal(controls_menu_name(fixture.controls, MENU_BACK), "Esc");
}

TEST(each_kind_of_xbox_dpad_moves_once_alone_or_together) {
	play_with(devices_xbox_pad());
	input_fixture_axis(PAD, ABS_HAT0X, -1);
	input_fixture_axis(PAD, ABS_HAT0X, 0);
	input_fixture_tap(PAD, BTN_TRIGGER_HAPPY2);
	input_fixture_tap(PAD, BTN_DPAD_DOWN);
	assert_heard("0+left 0-left 0+right 0-right 0+down 0-down");
	input_fixture_key(PAD, BTN_TRIGGER_HAPPY1, true);
	input_fixture_axis(PAD, ABS_HAT0X, -1);
	input_fixture_key(PAD, BTN_TRIGGER_HAPPY1, false);
	assert_heard("0+left");
	input_fixture_axis(PAD, ABS_HAT0X, 0);
	assert_heard("0-left");
}

TEST(a_stick_has_a_dead_zone_and_does_not_flutter_at_its_edge) {
	play_with(devices_xbox_pad());
	input_fixture_axis(PAD, ABS_X, 16000);
	assert_heard("");
	for (int i = 0; i < 10; i++) {
		input_fixture_axis(PAD, ABS_X, i % 2 == 0 ? 17000 : 15000);
	}
	assert_heard("0+right");
	input_fixture_axis(PAD, ABS_X, INT32_MIN);
	assert_heard("0-right 0+left");
}

TEST(a_trigger_at_rest_presses_nothing) {
	input_fixture_plug(PAD, devices_xbox_pad());
	input_fixture_axis(PAD, ABS_Z, 0);
	input_fixture_axis(PAD, ABS_RX, INT16_MAX);
	assert_heard("");
}

TEST(a_tap_within_one_report_is_still_a_tap) {
	play_with(devices_xbox_pad());
	input_fixture_event(PAD, EV_KEY, BTN_DPAD_LEFT, 1);
	input_fixture_key(PAD, BTN_DPAD_LEFT, false);
	assert_heard("0+left 0-left");
}

TEST(rolling_through_up_never_drops) {
	play_with(devices_snes_pad(0));
	/* Up comes before Left goes, in the same report, or just after. */
	for (int gap = -1; gap < 25; gap++) {
		input_fixture_axis(PAD, ABS_X, 0);
		input_fixture_wait(100);
		if (gap > 0) {
			input_fixture_axis(PAD, ABS_X, SNES_REST);
			input_fixture_wait(gap);
		}
		input_fixture_event(PAD, EV_ABS, ABS_Y, 0);
		input_fixture_axis(PAD, ABS_X, gap < 0 ? 0 : SNES_REST);
		input_fixture_axis(PAD, ABS_X, SNES_REST);
		input_fixture_wait(200);
		assert_int_equal(controls_held(fixture.controls, 0), 0);
		input_fixture_axis(PAD, ABS_Y, SNES_REST);
		assert_heard(gap < 0 ? "0+left ? 0-left" : "0+left 0-left ?");
	}
}

TEST(a_clean_press_of_up_drops_and_a_roll_into_down_still_works) {
	play_with(devices_snes_pad(0));
	input_fixture_axis(PAD, ABS_X, 255);
	input_fixture_axis(PAD, ABS_Y, 255);
	input_fixture_axis(PAD, ABS_X, SNES_REST);
	input_fixture_wait(30);
	input_fixture_axis(PAD, ABS_Y, 0);
	assert_heard("0+right 0+down 0-right 0-down 0+drop");
}

TEST(a_pad_unplugged_with_down_held_lets_go_and_is_missed) {
	play_with(devices_snes_pad(0));
	input_fixture_axis(PAD, ABS_Y, 255);
	input_fixture_unplug(PAD);
	assert_heard("0+down 0-down unplugged");
	assert_int_equal(controls_held(fixture.controls, 0), 0);
}

TEST(a_pad_that_was_put_down_earlier_is_not_missed) {
	input_fixture_plug(PAD, devices_xbox_pad());
	input_fixture_tap(PAD, BTN_A);
	input_fixture_tap(INPUT_DEVICE_HOST, KEY_ENTER);
	controls_use(fixture.controls, fixture.stack, 1);
	input_fixture_unplug(PAD);
	assert_heard("confirm confirm");
}

static const char *nudge(int device) {
	input_fixture_heard();
	input_fixture_axis(device, ABS_X, 0);
	input_fixture_axis(device, ABS_X, SNES_REST);
	return input_fixture_heard();
}

static void seat_identical_pads(void) {
	input_fixture_plug(PAD, devices_snes_pad(10));
	input_fixture_plug(OTHER, devices_snes_pad(20));
	controls_use(fixture.controls, fixture.stack, 2);
	assert_string_equal(nudge(PAD), "0+left 0-left");
	assert_string_equal(nudge(OTHER), "1+left 1-left");
}

TEST(identical_pads_get_their_own_seats_back_in_either_order) {
	seat_identical_pads();
	input_fixture_unplug(PAD);
	input_fixture_unplug(OTHER);
	assert_heard("unplugged unplugged");
	input_fixture_plug(PAD, devices_snes_pad(20));
	input_fixture_plug(OTHER, devices_snes_pad(10));
	assert_string_equal(nudge(PAD), "1+left 1-left");
	assert_string_equal(nudge(OTHER), "0+left 0-left");
}

TEST(a_keyboard_stands_in_until_the_pad_is_back_in_any_socket) {
	seat_identical_pads();
	input_fixture_unplug(OTHER);
	input_fixture_key(INPUT_DEVICE_HOST, KEY_DOWN, true);
	input_fixture_plug(THIRD, devices_snes_pad(30));
	assert_heard("unplugged 1+down 1-down");
	assert_string_equal(nudge(THIRD), "1+left 1-left");
}

TEST(a_third_pad_neither_plays_nor_is_missed) {
	seat_identical_pads();
	input_fixture_plug(THIRD, devices_snes_pad(30));
	assert_string_equal(nudge(THIRD), "?");
	input_fixture_unplug(THIRD);
	assert_heard("");
}

TEST(an_unknown_pad_asks_to_be_taught_but_not_during_a_game) {
	input_fixture_plug(PAD, devices_unknown_pad());
	input_fixture_axis(PAD, ABS_Z, 0);
	input_fixture_tap(PAD, BTN_TRIGGER);
	assert_heard("teach");
	controls_use(fixture.controls, fixture.stack, 1);
	input_fixture_tap(PAD, BTN_TRIGGER);
	assert_heard("?");
}

TEST(a_known_pad_asks_to_be_taught_when_a_button_is_held) {
	input_fixture_plug(PAD, devices_snes_pad(0));
	input_fixture_key(PAD, SNES_L, true);
	input_fixture_wait(2999);
	assert_heard("?");
	input_fixture_wait(1);
	assert_heard("teach");
}

int main(void) {
	const struct CMUnitTest tests[] = {
		WITH_CONTROLS(a_confirms_and_b_goes_back_on_both_kinds_of_pad),
		WITH_CONTROLS(start_confirms_in_the_menus_and_pauses_a_game),
		WITH_CONTROLS(hints_follow_the_device_in_use),
		WITH_CONTROLS(each_kind_of_xbox_dpad_moves_once_alone_or_together),
		WITH_CONTROLS(a_stick_has_a_dead_zone_and_does_not_flutter_at_its_edge),
		WITH_CONTROLS(a_trigger_at_rest_presses_nothing),
		WITH_CONTROLS(a_tap_within_one_report_is_still_a_tap),
		WITH_CONTROLS(rolling_through_up_never_drops),
		WITH_CONTROLS(a_clean_press_of_up_drops_and_a_roll_into_down_still_works),
		WITH_CONTROLS(a_pad_unplugged_with_down_held_lets_go_and_is_missed),
		WITH_CONTROLS(a_pad_that_was_put_down_earlier_is_not_missed),
		WITH_CONTROLS(identical_pads_get_their_own_seats_back_in_either_order),
		WITH_CONTROLS(a_keyboard_stands_in_until_the_pad_is_back_in_any_socket),
		WITH_CONTROLS(a_third_pad_neither_plays_nor_is_missed),
		WITH_CONTROLS(an_unknown_pad_asks_to_be_taught_but_not_during_a_game),
		WITH_CONTROLS(a_known_pad_asks_to_be_taught_when_a_button_is_held),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
