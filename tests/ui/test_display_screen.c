/* The display.* settings, and the page on which margin and rotation are tried out. */
#include "baudcade/saves/display_settings.h"
#include "support/console_test.h"

static void expect_placement(bool has_margin, int margin, int quarter_turns) {
	struct display_placement placement = console_display_placement(fixture->console);
	assert_int_equal(placement.has_margin, has_margin);
	assert_int_equal(placement.margin, margin);
	assert_int_equal(placement.quarter_turns, quarter_turns);
}

static void reboot(void) {
	console_fixture_reset_settings(fixture);
	console_fixture_start(fixture);
}

static void try_a_placement(void) {
	console_fixture_start(fixture);
	console_fixture_choose(fixture, "Settings");
	console_fixture_choose(fixture, "Screen");
	expect_placement(false, 0, 0);
	for (int i = 0; i < 4; i++) {
		console_fixture_tap(fixture, KEY_RIGHT);
	}
	console_fixture_point(fixture, "Rotation");
	console_fixture_tap(fixture, KEY_LEFT);
	expect_placement(true, 3, 3);
}

TEST(a_confirmed_placement_is_kept_over_a_reboot) {
	try_a_placement();
	console_fixture_save(fixture, "display-trial");
	console_fixture_tap(fixture, KEY_ENTER);
	console_fixture_wait(fixture, 20000);
	expect_placement(true, 3, 3);
	reboot();
	expect_placement(true, 3, 3);
}

TEST(a_placement_reverts_when_the_countdown_ends) {
	try_a_placement();
	assert_true(console_fixture_shows(fixture, "It reverts in 15 s"));
	assert_in_range(console_deadlines(fixture->console).picture, fixture->now + 1,
			fixture->now + 1000);
	console_fixture_wait(fixture, 14500);
	assert_true(console_fixture_shows(fixture, "It reverts in 1 s"));
	expect_placement(true, 3, 3);
	console_fixture_wait(fixture, 500);
	expect_placement(false, 0, 0);
	assert_false(console_fixture_shows(fixture, "reverts"));
	console_fixture_tap(fixture, KEY_ENTER);
	reboot();
	expect_placement(false, 0, 0);
}

TEST(back_reverts_at_once) {
	try_a_placement();
	console_fixture_tap(fixture, KEY_ESC);
	expect_placement(false, 0, 0);
	console_fixture_choose(fixture, "Screen");
	expect_placement(false, 0, 0);
}

TEST(nothing_is_saved_during_a_trial) {
	try_a_placement();
	reboot();
	expect_placement(false, 0, 0);
}

static const char *tidied(const char *name, const char *value) {
	char chars[SETTING_PROBLEM_SIZE];
	struct text problem = TEXT_IN(chars);
	bool good = settings_apply(&fixture->settings, LAYER_FILE, name, value, &problem);
	return good ? settings_text(&fixture->settings, settings_find(&fixture->settings, name))
		    : "refused";
}

TEST(values_are_read_as_people_type_them) {
	assert_string_equal(tidied("display.device", "DRM:/dev/Card"), "drm:/dev/Card");
	assert_string_equal(tidied("display.mode", "AUTO"), "auto");
	assert_string_equal(tidied("display.mode", "800X480"), "800x480");
	assert_string_equal(tidied("display.mode", "1280 x 720 @ 50 Hz"), "1280x720@50");
	assert_string_equal(tidied("display.margin", "07 %"), "7");
	assert_string_equal(tidied("display.rotate", "270°"), "270");
	struct display_choice choice = settings_display(&fixture->settings);
	assert_int_equal(choice.kind, DISPLAY_DRM);
	assert_string_equal(choice.node, "/dev/Card");
	assert_memory_equal(&choice.mode, (&(struct display_mode){1280, 720, 50}),
			    sizeof(choice.mode));
	assert_true(
		display_placement_equal(choice.placement, (struct display_placement){true, 7, 3}));
}

TEST(wrong_values_are_refused) {
	static const char *const cases[][2] = {
		{"display.device", "window:1"}, {"display.device", "drm:"},
		{"display.mode", "1280"},       {"display.mode", "1280x"},
		{"display.mode", "0x0"},        {"display.mode", "1280x720@"},
		{"display.mode", "1280x720x3"}, {"display.mode", "99999999999x1"},
		{"display.margin", "21"},       {"display.margin", "-1"},
		{"display.margin", "%"},        {"display.rotate", "45"},
	};
	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		assert_string_equal(tidied(cases[i][0], cases[i][1]), "refused");
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		WITH_CONSOLE(a_confirmed_placement_is_kept_over_a_reboot),
		WITH_CONSOLE(a_placement_reverts_when_the_countdown_ends),
		WITH_CONSOLE(back_reverts_at_once),
		WITH_CONSOLE(nothing_is_saved_during_a_trial),
		WITH_CONSOLE(values_are_read_as_people_type_them),
		WITH_CONSOLE(wrong_values_are_refused),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
