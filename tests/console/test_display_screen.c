/* The display.* settings, and the page on which margin and rotation are tried out. */
#include "baudcade/console/display_settings.h"
#include "support/rig.h"
#include "support/test.h"

static struct rig *rig;

static int set_up(void **fixture) {
	(void)fixture;
	rig = rig_create();
	return 0;
}

static int tear_down(void **fixture) {
	(void)fixture;
	rig_destroy(rig);
	return 0;
}

static void expect_layout(bool has_margin, int margin, int quarter_turns) {
	struct display_layout layout = console_display_layout(rig->console);
	assert_int_equal(layout.has_margin, has_margin);
	assert_int_equal(layout.margin, margin);
	assert_int_equal(layout.quarter_turns, quarter_turns);
}

static void reboot(void) {
	rig_reset_settings(rig);
	rig_start(rig);
}

static void try_a_layout(void) {
	rig_start(rig);
	rig_choose(rig, "Settings");
	rig_choose(rig, "Screen");
	expect_layout(false, 0, 0);
	for (int i = 0; i < 4; i++) {
		rig_tap(rig, KEY_RIGHT);
	}
	rig_point(rig, "Rotation");
	rig_tap(rig, KEY_LEFT);
	expect_layout(true, 3, 3);
}

TEST(a_confirmed_layout_is_kept_over_a_reboot) {
	try_a_layout();
	rig_save(rig, "display-trial");
	rig_tap(rig, KEY_ENTER);
	rig_wait(rig, 20000);
	expect_layout(true, 3, 3);
	reboot();
	expect_layout(true, 3, 3);
}

TEST(a_layout_reverts_when_the_countdown_ends) {
	try_a_layout();
	assert_true(rig_shows(rig, "It reverts in 15 s"));
	assert_in_range(console_deadlines(rig->console).picture, rig->now + 1, rig->now + 1000);
	rig_wait(rig, 14500);
	assert_true(rig_shows(rig, "It reverts in 1 s"));
	expect_layout(true, 3, 3);
	rig_wait(rig, 500);
	expect_layout(false, 0, 0);
	assert_false(rig_shows(rig, "reverts"));
	rig_tap(rig, KEY_ENTER);
	reboot();
	expect_layout(false, 0, 0);
}

TEST(back_reverts_at_once) {
	try_a_layout();
	rig_tap(rig, KEY_ESC);
	expect_layout(false, 0, 0);
	rig_choose(rig, "Screen");
	expect_layout(false, 0, 0);
}

TEST(nothing_is_saved_during_a_trial) {
	try_a_layout();
	reboot();
	expect_layout(false, 0, 0);
}

static const char *tidied(const char *name, const char *value) {
	char chars[SETTING_PROBLEM_SIZE];
	struct text problem = TEXT_IN(chars);
	bool good = settings_apply(&rig->settings, LAYER_FILE, name, value, &problem);
	return good ? settings_text(&rig->settings, settings_find(&rig->settings, name))
		    : "refused";
}

TEST(values_are_read_as_people_type_them) {
	assert_string_equal(tidied("display.device", "DRM:/dev/Card"), "drm:/dev/Card");
	assert_string_equal(tidied("display.mode", "AUTO"), "auto");
	assert_string_equal(tidied("display.mode", "800X480"), "800x480");
	assert_string_equal(tidied("display.mode", "1280 x 720 @ 50 Hz"), "1280x720@50");
	assert_string_equal(tidied("display.margin", "07 %"), "7");
	assert_string_equal(tidied("display.rotate", "270°"), "270");
	struct display_choice choice = settings_display(&rig->settings);
	assert_int_equal(choice.kind, DISPLAY_DRM);
	assert_string_equal(choice.node, "/dev/Card");
	assert_memory_equal(&choice.mode, (&(struct display_mode){1280, 720, 50}),
			    sizeof(choice.mode));
	assert_true(display_layout_equal(choice.layout, (struct display_layout){true, 7, 3}));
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
#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
	const struct CMUnitTest tests[] = {
		CASE(a_confirmed_layout_is_kept_over_a_reboot),
		CASE(a_layout_reverts_when_the_countdown_ends),
		CASE(back_reverts_at_once),
		CASE(nothing_is_saved_during_a_trial),
		CASE(values_are_read_as_people_type_them),
		CASE(wrong_values_are_refused),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
