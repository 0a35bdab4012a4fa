/* "Check this board", with the test as the shell, and only the five push buttons' keys. */
#include "baudcade/base/report.h"
#include "support/console_fixture.h"
#include "support/test.h"

static struct console_fixture *open_screen(void) {
	struct console_fixture *fixture = console_fixture_create();
	console_fixture_start(fixture);
	console_fixture_choose(fixture, "Settings");
	assert_false(console_wants_report(fixture->console));
	console_fixture_choose(fixture, "Check this board");
	assert_true(console_wants_report(fixture->console));
	return fixture;
}

static void add_sound_board(struct report *report) {
	report_add(report, TOPIC_SCREEN, VERDICT_GOOD, "/dev/dri/card1 (DRM, 640x480, 32 bpp)");
	report_add(report, TOPIC_INPUT, VERDICT_GOOD, "USB gamepad: a pad");
	report_add(report, TOPIC_PERMISSIONS, VERDICT_GOOD, "pi may open every device");
	report_add(report, TOPIC_SOUND, VERDICT_NOTE, "Off, as sound.device says");
}

TEST(it_waits_for_the_shell_and_then_points_at_the_first_fault) {
	struct console_fixture *fixture = open_screen();
	console_fixture_save(fixture, "doctor-waiting");
	assert_true(console_fixture_shows(fixture, "CHECKING"));
	struct report report = {0};
	add_sound_board(&report);
	report_add(&report, TOPIC_PORT, VERDICT_FAULT, "/dev/ttyS0 has a login prompt on it");
	report_advise(&report, "Free it, and restart the board:");
	report_advise(&report, "  sudo baudcade-setup enable");
	console_set_report(fixture->console, &report);
	console_fixture_save(fixture, "doctor-fault");
	assert_false(console_wants_report(fixture->console));
	assert_true(console_fixture_shows(fixture, "1 FAULT"));
	assert_true(console_fixture_shows(fixture, "sudo baudcade-setup enable"));
	console_fixture_wait(fixture, 1000);
	assert_true(console_fixture_draw(fixture)->lifetime >= 1000);

	console_fixture_tap(fixture, KEY_UP);
	assert_false(console_fixture_shows(fixture, "sudo"));
	console_fixture_destroy(fixture);
}

TEST(enter_checks_again_and_the_cursor_stays) {
	struct console_fixture *fixture = open_screen();
	struct report report = {0};
	add_sound_board(&report);
	report_add(&report, TOPIC_CABLE, VERDICT_GOOD, "The loopback test passed");
	report_advise(&report, "Take the jumper off.");
	console_set_report(fixture->console, &report);
	console_fixture_tap(fixture, KEY_UP);
	console_fixture_tap(fixture, KEY_ENTER);
	assert_true(console_wants_report(fixture->console));
	assert_false(console_fixture_shows(fixture, "loopback"));
	console_set_report(fixture->console, &report);
	console_fixture_save(fixture, "doctor-good");
	assert_true(console_fixture_shows(fixture, "NO FAULTS"));
	assert_true(console_fixture_shows(fixture, "Take the jumper off."));
	console_fixture_destroy(fixture);
}

TEST(a_report_that_comes_after_leaving_moves_no_other_cursor) {
	struct console_fixture *fixture = open_screen();
	console_fixture_tap(fixture, KEY_ESC);
	assert_false(console_wants_report(fixture->console));
	struct report report = {0};
	add_sound_board(&report);
	console_set_report(fixture->console, &report);
	console_fixture_tap(fixture, KEY_ENTER);
	assert_true(console_wants_report(fixture->console));
	console_fixture_destroy(fixture);
}

TEST(every_finding_of_an_overfull_report_can_be_read_and_stays_text) {
	struct console_fixture *fixture = open_screen();
	struct report report = {0};
	for (int i = 0; i <= REPORT_FINDINGS_MAX; i++) {
		report_add(&report, TOPIC_INPUT, VERDICT_FAULT, "\x1b[2J\n%200s", "");
		report_advise(&report, "remedy %d.", i);
	}
	assert_int_equal(report.count, REPORT_FINDINGS_MAX);
	assert_memory_equal(report.findings[0].summary, "?[2J? ", 6);
	console_set_report(fixture->console, &report);
	for (int i = 0; i < REPORT_FINDINGS_MAX; i++) {
		assert_true(console_fixture_shows(fixture, report.findings[i].remedy));
		console_fixture_tap(fixture, KEY_DOWN);
	}
	console_fixture_destroy(fixture);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(it_waits_for_the_shell_and_then_points_at_the_first_fault),
		cmocka_unit_test(enter_checks_again_and_the_cursor_stays),
		cmocka_unit_test(a_report_that_comes_after_leaving_moves_no_other_cursor),
		cmocka_unit_test(every_finding_of_an_overfull_report_can_be_read_and_stays_text),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
