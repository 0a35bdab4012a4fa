/* Seats, rebinding and teaching, on a whole console. */
#include "baudcade/ui/ui.h"
#include "support/console_fixture.h"
#include "support/devices.h"
#include "support/test.h"

#define PAD 1
#define OTHER 2

#define assert_shows(words) assert_true(console_fixture_shows(fixture, words))

static struct console_fixture *fixture;

static int set_up(void **cmocka_state) {
	(void)cmocka_state;
	fixture = console_fixture_create();
	console_fixture_start(fixture);
	return 0;
}

static int tear_down(void **cmocka_state) {
	(void)cmocka_state;
	console_fixture_destroy(fixture);
	return 0;
}

static void plug(int device, struct input_device description) {
	console_plug(fixture->console, device, &description);
}

static void send(uint8_t device, uint16_t type, uint16_t code, int32_t value) {
	console_input(fixture->console,
		      &(struct input_report){fixture->now, device, type, code, value});
	console_input(fixture->console, &(struct input_report){fixture->now, device, EV_SYN, 0, 0});
	console_fixture_wait(fixture, 40);
}

static void tap(uint8_t device, uint16_t code) {
	send(device, EV_KEY, code, 1);
	send(device, EV_KEY, code, 0);
}

static void nudge(uint8_t device, uint16_t axis, int32_t value, int32_t rest) {
	send(device, EV_ABS, axis, value);
	send(device, EV_ABS, axis, rest);
}

static void open_controls(void) {
	console_fixture_tap(fixture, KEY_DOWN);
	console_fixture_choose(fixture, "Settings");
	console_fixture_choose(fixture, "Keys");
}

static void open_seats(void) {
	console_fixture_choose(fixture, "Stack");
	console_fixture_choose(fixture, "Two to four players");
	console_fixture_choose(fixture, "Start");
}

static const char *keys_of(int player, const char *button) {
	const struct game *stack = game_find("stack");
	int id = settings_keys(&fixture->settings, stack, player, game_find_button(stack, button));
	return settings_text(&fixture->settings, id);
}

static void point_at(const char *button) {
	const struct game *stack = game_find("stack");
	console_fixture_point(fixture, stack->buttons[game_find_button(stack, button)].label);
}

TEST(the_title_says_when_there_is_nothing_to_play_with) {
	assert_false(console_fixture_shows(fixture, "No keyboard"));
	console_plug(fixture->console, INPUT_DEVICE_HOST, NULL);
	assert_shows("No keyboard or pad");
	plug(PAD, devices_unknown_pad());
	assert_shows("New pad");
	console_fixture_save(fixture, "title-new-pad");
}

TEST(a_rebound_key_plays_and_survives_a_reboot) {
	open_controls();
	point_at("drop");
	console_fixture_save(fixture, "controls");
	console_fixture_tap(fixture, KEY_ENTER);
	console_fixture_save(fixture, "controls-capture");
	console_fixture_tap(fixture, KEY_V);
	console_fixture_tap(fixture, KEY_RIGHT);
	console_fixture_tap(fixture, KEY_KP0);
	assert_string_equal(keys_of(0, "drop"), "V KP0");
	console_fixture_reset_settings(fixture);
	console_fixture_play(fixture, "stack:marathon");
	console_fixture_start(fixture);
	console_fixture_wait(fixture, 2000);
	console_fixture_tap(fixture, KEY_SPACE);
	assert_int_equal(console_fixture_number(fixture, "pieces"), 0);
	console_fixture_tap(fixture, KEY_KP0);
	assert_int_equal(console_fixture_number(fixture, "pieces"), 1);
}

TEST(the_second_player_can_take_a_key_and_all_can_be_restored) {
	open_controls();
	console_fixture_choose(fixture, "Player");
	console_fixture_choose(fixture, "Player");
	point_at("drop");
	console_fixture_tap(fixture, KEY_ENTER);
	console_fixture_tap(fixture, KEY_SPACE);
	assert_shows("Space is player 1's Drop");
	console_fixture_save(fixture, "controls-dispute");
	assert_string_equal(keys_of(KEYS_PLAYER_1, "drop"), "Space");
	console_fixture_tap(fixture, KEY_SPACE);
	assert_string_equal(keys_of(KEYS_PLAYER_2, "drop"), "Space");
	assert_string_equal(keys_of(KEYS_PLAYER_1, "drop"), "Enter");
	assert_string_equal(keys_of(KEYS_SOLO, "drop"), "Space");
	console_fixture_choose(fixture, "Restore");
	assert_string_equal(keys_of(KEYS_PLAYER_1, "drop"), "Space");
}

TEST(esc_and_nameless_keys_change_nothing_and_a_held_key_binds_once) {
	open_controls();
	point_at("drop");
	console_fixture_key(fixture, KEY_RIGHT, true);
	console_fixture_wait(fixture, 1000);
	console_fixture_key(fixture, KEY_RIGHT, false);
	console_fixture_tap(fixture, KEY_VOLUMEUP);
	assert_shows("cannot be used");
	console_fixture_tap(fixture, KEY_ESC);
	assert_string_equal(keys_of(0, "drop"), "Space");
	assert_shows("Soft drop");
}

TEST(enter_alone_seats_two_at_the_keyboard) {
	open_seats();
	console_fixture_save(fixture, "seats-empty");
	console_fixture_tap(fixture, KEY_ENTER);
	console_fixture_tap(fixture, KEY_ENTER);
	assert_shows("Left and Right pick your player");
	console_fixture_save(fixture, "seats-keyboard");
	console_fixture_tap(fixture, KEY_ENTER);
	console_fixture_wait(fixture, 2000);
	console_fixture_tap(fixture, KEY_SPACE);
	assert_int_equal(console_fixture_number(fixture, "pieces"), 1);
}

TEST(an_unplugged_pad_pauses_the_game_and_gets_its_seat_back) {
	plug(PAD, devices_snes_pad(1));
	plug(OTHER, devices_snes_pad(2));
	open_seats();
	tap(OTHER, SNES_B);
	console_fixture_save(fixture, "seats-one-pad");
	tap(PAD, SNES_A);
	tap(PAD, SNES_START);
	console_fixture_wait(fixture, 2000);
	console_plug(fixture->console, OTHER, NULL);
	assert_shows("Resume");
	console_fixture_save(fixture, "seats-unplugged");
	plug(OTHER + 1, devices_snes_pad(2));
	tap(PAD, SNES_A);
	console_fixture_wait(fixture, 2000);
	nudge(PAD, ABS_Y, 0, SNES_REST);
	assert_int_equal(console_fixture_number(fixture, "pieces"), 0);
	nudge(OTHER + 1, ABS_Y, 0, SNES_REST);
	assert_int_equal(console_fixture_number(fixture, "pieces"), 1);
}

static void teach_essentials(void) {
	plug(PAD, devices_unknown_pad());
	tap(PAD, BTN_BASE);
	nudge(PAD, ABS_HAT0Y, -1, 0);
	/* The same switch cannot be two buttons. */
	nudge(PAD, ABS_HAT0Y, -1, 0);
	nudge(PAD, ABS_HAT0Y, 1, 0);
	nudge(PAD, ABS_HAT0X, -1, 0);
	nudge(PAD, ABS_HAT0X, 1, 0);
	tap(PAD, BTN_TRIGGER);
}

TEST(an_unknown_pad_teaches_itself_and_is_remembered) {
	teach_essentials();
	tap(PAD, BTN_BASE);
	console_fixture_save(fixture, "teach");
	nudge(PAD, ABS_Z, 255, 0);
	assert_shows("8 of 12");
	for (int skipped = 0; skipped < 5; skipped++) {
		tap(PAD, BTN_TRIGGER);
	}
	assert_shows("The pad is ready");
	assert_shows("Quit");

	console_fixture_start(fixture);
	plug(OTHER, devices_unknown_pad());
	tap(OTHER, BTN_TRIGGER);
	assert_shows("Marathon");
	nudge(OTHER, ABS_Z, 255, 0);
	assert_shows("Quit");
}

TEST(a_stick_with_one_button_and_start_plays_as_push_buttons_do) {
	teach_essentials();
	tap(PAD, BTN_BASE);
	tap(PAD, BTN_TRIGGER);
	for (int presses = 0; presses < 3; presses++) {
		tap(PAD, BTN_TRIGGER);
	}
	console_fixture_wait(fixture, 2000);
	tap(PAD, BTN_TRIGGER);
	assert_string_not_equal(console_fixture_value(fixture, "hold"), "null");
	tap(PAD, BTN_BASE);
	assert_shows("Resume");
}

TEST(a_mapping_that_is_abandoned_leaves_the_pad_as_it_was) {
	plug(PAD, devices_snes_pad(0));
	open_controls();
	console_fixture_choose(fixture, "Teach");
	console_fixture_save(fixture, "teach-which");
	tap(PAD, SNES_A);
	tap(PAD, SNES_X);
	assert_shows("2 of 12");
	console_fixture_wait(fixture, 15000);
	tap(PAD, SNES_B);
	assert_false(console_fixture_shows(fixture, "Teach a pad"));
	assert_null(files_find(&fixture->files, "pads"));
}

TEST(unplugging_the_pad_ends_its_mapping) {
	teach_essentials();
	console_plug(fixture->console, PAD, NULL);
	console_fixture_wait(fixture, 1);
	assert_shows("Quit");
}

TEST(a_damaged_file_of_pads_is_set_aside) {
	files_write(&fixture->files, "pads", "baudcade-pads 1\n12 3", 20);
	console_fixture_start(fixture);
	assert_non_null(files_find(&fixture->files, "pads.aside"));
}

static void assert_hints(const char *name, const char *pause, const char *turn) {
	assert_shows(pause);
	assert_false(console_fixture_shows(fixture, "Right"));
	console_fixture_save(fixture, name);
	char keys[SCREEN_COLUMNS];
	struct text text = TEXT_IN(keys);
	const struct game *stack = game_find("stack");
	controls_button_name(console_ui(fixture->console)->controls, stack, CONTROLS_ALONE,
			     game_find_button(stack, "cw"), &text);
	assert_string_equal(keys, turn);
}

TEST(the_hints_of_a_game_follow_the_device_that_was_pressed_last) {
	console_fixture_play(fixture, "stack:marathon");
	console_fixture_start(fixture);
	console_fixture_wait(fixture, 2000);
	assert_hints("hints-keyboard", "Esc", "Up X");
	plug(PAD, devices_xbox_pad());
	tap(PAD, BTN_SOUTH);
	assert_hints("hints-xbox", "Start", "B");
	plug(OTHER, devices_playstation_pad());
	tap(OTHER, BTN_SOUTH);
	assert_hints("hints-playstation", "Options", "Circle");
	plug(OTHER + 1, devices_snes_pad(0));
	tap(OTHER + 1, SNES_A);
	assert_hints("hints-snes", "Start", "A");
	plug(OTHER + 2, devices_push_button(KEY_UP));
	tap(OTHER + 2, KEY_UP);
	assert_hints("hints-push-buttons", GLYPH_LEFT "+" GLYPH_RIGHT, "Up");
	assert_shows(GLYPH_LEFT GLYPH_RIGHT GLYPH_DOWN);
	assert_false(console_fixture_shows(fixture, "Move left"));
}

TEST(no_screen_names_a_key_that_the_rules_have_no_use_for) {
	console_fixture_set(fixture, "stack.rules", "classic");
	console_fixture_set(fixture, "stack.keys.hold", "F9");
	console_fixture_choose(fixture, "Stack");
	console_fixture_choose(fixture, "How to play");
	assert_false(console_fixture_shows(fixture, "F9"));
	console_fixture_start(fixture);
	open_seats();
	console_fixture_tap(fixture, KEY_ENTER);
	assert_shows("Space");
	assert_false(console_fixture_shows(fixture, "F9"));
	console_fixture_play(fixture, "stack:marathon");
	console_fixture_start(fixture);
	console_fixture_save(fixture, "hints-classic");
	assert_false(console_fixture_shows(fixture, "F9"));
	console_fixture_tap(fixture, KEY_ESC);
	console_fixture_save(fixture, "pause-classic");
	assert_false(console_fixture_shows(fixture, "F9"));
	console_fixture_set(fixture, "stack.rules", "modern");
	console_fixture_start(fixture);
	assert_shows("F9");
}

#define WITH_RIG(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
	const struct CMUnitTest tests[] = {
		WITH_RIG(the_title_says_when_there_is_nothing_to_play_with),
		WITH_RIG(a_rebound_key_plays_and_survives_a_reboot),
		WITH_RIG(the_second_player_can_take_a_key_and_all_can_be_restored),
		WITH_RIG(esc_and_nameless_keys_change_nothing_and_a_held_key_binds_once),
		WITH_RIG(enter_alone_seats_two_at_the_keyboard),
		WITH_RIG(an_unplugged_pad_pauses_the_game_and_gets_its_seat_back),
		WITH_RIG(an_unknown_pad_teaches_itself_and_is_remembered),
		WITH_RIG(a_stick_with_one_button_and_start_plays_as_push_buttons_do),
		WITH_RIG(a_mapping_that_is_abandoned_leaves_the_pad_as_it_was),
		WITH_RIG(unplugging_the_pad_ends_its_mapping),
		WITH_RIG(a_damaged_file_of_pads_is_set_aside),
		WITH_RIG(the_hints_of_a_game_follow_the_device_that_was_pressed_last),
		WITH_RIG(no_screen_names_a_key_that_the_rules_have_no_use_for),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
