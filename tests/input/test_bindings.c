/* Which job a key has: by default, when settings dispute it, and when it is changed in the menu. */
#include "baudcade/ui/bindings.h"
#include "support/console_test.h"
#include "support/devices.h"

#define PAD 1

static void put(enum settings_layer layer, const char *name, const char *value) {
	struct text problem = TEXT_IN(fixture->complaint);
	assert_true(settings_apply(&fixture->settings, layer, name, value, &problem));
}

/* The keys in force for a setting of this game, or for a shortcut while it is played. */
static const char *keys_in(const char *game, const char *name) {
	static char chars[KEYS_TEXT_SIZE];
	struct text text = TEXT_IN(chars);
	struct keymap keymap;
	bindings_load_keymap(&keymap, &fixture->settings, game_find(game));
	for (int set = 0; set < KEY_SETS; set++) {
		for (int button = 0; button < keymap_button_count(keymap.game, set); button++) {
			if (bindings_setting(&fixture->settings, keymap.game,
					     (struct binding){set, button}) ==
			    settings_find(&fixture->settings, name)) {
				keys_format(&keymap.sets[set][button], &text);
			}
		}
	}
	return chars;
}

#define assert_keys(name, expected) assert_string_equal(keys_in("stack", name), expected)

static bool is_on_the_left(uint16_t code) {
	return (code >= KEY_Q && code <= KEY_T) || (code >= KEY_A && code <= KEY_G) ||
	       (code >= KEY_Z && code <= KEY_B) || code == KEY_LEFTSHIFT || code == KEY_SPACE;
}

TEST(each_default_key_has_one_job_and_each_player_a_side) {
	for (int i = 0; games[i] != NULL; i++) {
		struct keymap keymap;
		bindings_load_keymap(&keymap, &fixture->settings, games[i]);
		for (uint16_t code = 0; code < KEYS_CODES; code++) {
			for (int set = 0; set < KEY_SETS; set++) {
				int jobs = __builtin_popcount(keymap_buttons(&keymap, set, code)) +
					   (keymap_buttons(&keymap, keymap_rival(set), code) != 0);
				assert_in_range(jobs, 0, 1);
			}
			int far_side = is_on_the_left(code) ? KEYS_PLAYER_2 : KEYS_PLAYER_1;
			assert_int_equal(keymap_buttons(&keymap, far_side, code), 0);
		}
	}
}

TEST(a_key_that_is_bound_anywhere_loses_its_default_job) {
	for (enum settings_layer layer = LAYER_FILE; layer <= LAYER_COMMAND_LINE; layer++) {
		console_fixture_reset_settings(fixture);
		put(layer, "stack.keys.left", "A");
		put(layer, "stack.keys.drop", "Up R");
		assert_keys("stack.keys.left", "A");
		assert_keys("stack.keys.half", "none");
		assert_keys("stack.keys.cw", "X");
		assert_keys("keys.retry", "none");
		assert_string_equal(keys_in("fit", "keys.retry"), "R");
		assert_keys("stack.keys2.cw", "Up Dot");
	}
}

TEST(a_default_that_is_written_out_in_the_file_gives_way_too) {
	put(LAYER_FILE, "stack.keys.half", "A");
	put(LAYER_FILE, "stack.keys.left", "A");
	assert_keys("stack.keys.half", "none");
}

TEST(the_printed_settings_have_the_keys_in_force) {
	put(LAYER_FILE, "stack.keys.left", "A");
	bindings_settle(&fixture->settings);
	int half = settings_find(&fixture->settings, "stack.keys.half");
	assert_string_equal(settings_text(&fixture->settings, half), "none");
}

TEST(an_edit_of_the_file_takes_a_key_from_an_older_choice) {
	put(LAYER_MENU, "stack.keys.hold", "V B");
	put(LAYER_FILE, "stack.keys.drop", "V");
	assert_keys("stack.keys.hold", "B");
	assert_keys("stack.keys.drop", "V");
}

TEST(a_file_can_give_one_key_two_jobs) {
	put(LAYER_FILE, "stack.keys.cw", "V");
	put(LAYER_FILE, "stack.keys.drop", "V");
	assert_keys("stack.keys.cw", "V");
	assert_keys("stack.keys.drop", "V");
}

static void open_seats(void) {
	console_fixture_start(fixture);
	console_fixture_choose(fixture, "Stack");
	console_fixture_choose(fixture, "Two to four players");
	console_fixture_choose(fixture, "Start");
}

TEST(a_player_whose_key_the_file_takes_is_told_and_gets_another) {
	put(LAYER_FILE, "stack.keys2.left", "A");
	assert_keys("stack.keys1.left", "Left");
	assert_keys("stack.keys.half", "A");
	open_seats();
	assert_true(console_fixture_shows(fixture, "give player 2 a key of player 1's"));
	console_fixture_save(fixture, "seats-changed");
}

TEST(against_a_pad_the_keyboard_has_the_solo_keys) {
	open_seats();
	struct input_device pad = devices_xbox_pad();
	console_plug(fixture->console, PAD, &pad);
	console_fixture_tap(fixture, KEY_A);
	console_input(fixture->console,
		      &(struct input_report){fixture->now, PAD, EV_KEY, BTN_SOUTH, 1});
	console_input(fixture->console, &(struct input_report){fixture->now, PAD, EV_SYN});
	console_fixture_tap(fixture, KEY_SPACE);
	assert_true(console_fixture_shows(fixture, "Up X"));
	console_fixture_tap(fixture, KEY_ENTER);
	console_fixture_wait(fixture, 2000);
	console_fixture_tap(fixture, KEY_Q);
	assert_string_equal(console_fixture_value(fixture, "hold"), "null");
	console_fixture_tap(fixture, KEY_C);
	assert_string_not_equal(console_fixture_value(fixture, "hold"), "null");
}

static void rebind(const char *label) {
	console_fixture_start(fixture);
	console_fixture_tap(fixture, KEY_DOWN);
	console_fixture_choose(fixture, "Settings");
	console_fixture_choose(fixture, "Keys");
	console_fixture_choose(fixture, label);
}

TEST(retry_asks_before_it_takes_a_key_and_never_takes_the_last) {
	rebind("Retry");
	console_fixture_tap(fixture, KEY_Z);
	console_fixture_tap(fixture, KEY_Z);
	assert_true(console_fixture_shows(fixture, "Z is Turn back in Stack"));
	console_fixture_tap(fixture, KEY_C);
	assert_keys("keys.retry", "R");
	console_fixture_tap(fixture, KEY_C);
	assert_keys("keys.retry", "C");
	assert_keys("stack.keys.hold", "LeftShift RightShift");
	assert_string_equal(keys_in("fit", "fit.keys.swap"), "RightShift");
	console_fixture_save(fixture, "controls-retry");
}

TEST(a_button_that_takes_the_retry_key_gives_it_none_of_its_own) {
	rebind("Move left");
	console_fixture_tap(fixture, KEY_R);
	assert_keys("stack.keys.left", "Left");
	console_fixture_tap(fixture, KEY_R);
	assert_keys("stack.keys.left", "R");
	assert_keys("keys.retry", "none");
}

int main(void) {
	const struct CMUnitTest tests[] = {
		WITH_CONSOLE(each_default_key_has_one_job_and_each_player_a_side),
		WITH_CONSOLE(a_key_that_is_bound_anywhere_loses_its_default_job),
		WITH_CONSOLE(a_default_that_is_written_out_in_the_file_gives_way_too),
		WITH_CONSOLE(the_printed_settings_have_the_keys_in_force),
		WITH_CONSOLE(an_edit_of_the_file_takes_a_key_from_an_older_choice),
		WITH_CONSOLE(a_file_can_give_one_key_two_jobs),
		WITH_CONSOLE(a_player_whose_key_the_file_takes_is_told_and_gets_another),
		WITH_CONSOLE(against_a_pad_the_keyboard_has_the_solo_keys),
		WITH_CONSOLE(retry_asks_before_it_takes_a_key_and_never_takes_the_last),
		WITH_CONSOLE(a_button_that_takes_the_retry_key_gives_it_none_of_its_own),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
