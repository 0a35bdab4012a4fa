/* Handling from the pause menu, and the starting level's menu, which follows the rules. */
#include <linux/input-event-codes.h>

#include "support/console_fixture.h"
#include "support/test.h"

static struct console_fixture *pause_game(const char *rules) {
	struct console_fixture *fixture = console_fixture_create();
	console_fixture_set(fixture, "stack.rules", rules);
	console_fixture_play(fixture, "stack:sprint");
	console_fixture_start(fixture);
	console_fixture_wait(fixture, 2000);
	console_fixture_tap(fixture, KEY_ESC);
	assert_true(console_fixture_shows(fixture, "Resume"));
	return fixture;
}

static void change(struct console_fixture *fixture, const char *item, int key, const char *shown) {
	console_fixture_point(fixture, item);
	console_fixture_tap(fixture, key);
	assert_true(console_fixture_shows(fixture, shown));
}

TEST(values_go_by_frames_or_by_milliseconds_and_stop_at_their_ends) {
	struct console_fixture *fixture = pause_game("modern");
	console_fixture_choose(fixture, "Handling");
	assert_true(console_fixture_shows(fixture, "default"));
	change(fixture, "DAS", KEY_LEFT, "150 ms  9.0 F");
	change(fixture, "Soft drop", KEY_LEFT, "17 ms  1.0 F");
	change(fixture, "DCD", KEY_LEFT, " 0 ms  0.0 F");
	change(fixture, "Change by", KEY_RIGHT, "1 ms");
	change(fixture, "DAS", KEY_RIGHT, "151 ms  9.1 F");
	assert_true(console_fixture_shows(fixture, "your own"));
	console_fixture_save(fixture, "handling-in-play");
	change(fixture, "Change by", KEY_RIGHT, "1 frame");
	change(fixture, "DAS", KEY_RIGHT, "167 ms 10.0 F");
	console_fixture_destroy(fixture);
}

TEST(a_preset_takes_effect_in_the_running_game_and_in_its_replay) {
	struct console_fixture *fixture = pause_game("league");
	console_fixture_choose(fixture, "Handling");
	change(fixture, "Preset", KEY_RIGHT, "fast");
	change(fixture, "Preset", KEY_RIGHT, "instant");
	console_fixture_tap(fixture, KEY_ESC);
	console_fixture_choose(fixture, "Resume");
	console_fixture_wait(fixture, 2000);
	console_fixture_key(fixture, KEY_LEFT, true);
	console_fixture_wait(fixture, 110);
	console_fixture_key(fixture, KEY_LEFT, false);
	assert_contains(console_fixture_summary(fixture), "\"cells\":[[0,");
	console_fixture_check_replay(fixture);
	assert_contains(fixture->files.recording.bytes, " set handling.arr_ms 0\n");
	console_fixture_destroy(fixture);
}

TEST(rules_with_their_own_handling_do_not_offer_it) {
	struct console_fixture *fixture = pause_game("retro");
	assert_false(console_fixture_shows(fixture, "Handling"));
	console_fixture_destroy(fixture);
}

TEST(the_starting_level_follows_the_rules) {
	struct console_fixture *fixture = console_fixture_create();
	console_fixture_set(fixture, "stack.rules", "master");
	console_fixture_start(fixture);
	console_fixture_tap(fixture, KEY_ENTER);
	console_fixture_choose(fixture, "Marathon");
	change(fixture, "Starting level", KEY_RIGHT, "100");
	change(fixture, "Starting level", KEY_RIGHT, "200");
	change(fixture, "Rules", KEY_LEFT, "29");
	change(fixture, "Starting level", KEY_LEFT, "28");
	console_fixture_point(fixture, "Rules");
	console_fixture_tap(fixture, KEY_UP);
	console_fixture_choose(fixture, "Start");
	console_fixture_wait(fixture, 2000);
	assert_int_equal(console_fixture_number(fixture, "level"), 28);
	console_fixture_destroy(fixture);
}

TEST(a_level_that_its_own_rules_do_not_have_is_named) {
	struct console_fixture *fixture = console_fixture_create();
	struct settings *settings = &fixture->settings;
	char cause[SETTING_PROBLEM_SIZE];
	struct text problem = TEXT_IN(cause);
	assert_true(settings_apply(settings, LAYER_FILE, "stack.level", "9", &problem));
	assert_int_equal(settings_find_misfit(settings, LAYER_FILE, &problem), -1);
	assert_true(settings_apply(settings, LAYER_FILE, "stack.rules", "master", &problem));
	assert_int_equal(settings_find_misfit(settings, LAYER_FILE, &problem),
			 settings_find(settings, "stack.level"));
	assert_string_equal(
		cause,
		"stack.level cannot be \"9\" under master rules; use 0 to 900 in steps of 100");
	console_fixture_set(fixture, "stack.rules", "master");
	assert_int_equal(settings_find_misfit(settings, LAYER_FILE, &problem), -1);
	console_fixture_destroy(fixture);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(values_go_by_frames_or_by_milliseconds_and_stop_at_their_ends),
		cmocka_unit_test(a_preset_takes_effect_in_the_running_game_and_in_its_replay),
		cmocka_unit_test(rules_with_their_own_handling_do_not_offer_it),
		cmocka_unit_test(the_starting_level_follows_the_rules),
		cmocka_unit_test(a_level_that_its_own_rules_do_not_have_is_named),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
