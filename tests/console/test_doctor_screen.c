/* "Check this board", with the test as the shell, and only the five push buttons' keys. */
#include "baudcade/console/doctor.h"
#include "support/rig.h"
#include "support/test.h"

static struct rig *open_screen(void) {
	struct rig *rig = rig_create();
	rig_start(rig);
	rig_choose(rig, "Settings");
	assert_false(doctor_is_wanted(rig->console));
	rig_choose(rig, "Check this board");
	assert_true(doctor_is_wanted(rig->console));
	return rig;
}

static void add_sound_board(struct report *report) {
	report_add(report, TOPIC_SCREEN, VERDICT_GOOD, "/dev/dri/card1 (DRM, 640x480, 32 bpp)");
	report_add(report, TOPIC_INPUT, VERDICT_GOOD, "USB gamepad: a pad");
	report_add(report, TOPIC_PERMISSIONS, VERDICT_GOOD, "pi may open every device");
	report_add(report, TOPIC_SOUND, VERDICT_NOTE, "Off, as sound.device says");
}

TEST(it_waits_for_the_shell_and_then_points_at_the_first_fault) {
	struct rig *rig = open_screen();
	rig_save(rig, "doctor-waiting");
	assert_true(rig_shows(rig, "CHECKING"));
	struct report report = {0};
	add_sound_board(&report);
	report_add(&report, TOPIC_PORT, VERDICT_FAULT, "/dev/ttyS0 has a login prompt on it");
	report_advise(&report, "Free it, and restart the board:");
	report_advise(&report, "  sudo baudcade-setup enable");
	doctor_set_report(rig->console, &report);
	rig_save(rig, "doctor-fault");
	assert_false(doctor_is_wanted(rig->console));
	assert_true(rig_shows(rig, "1 FAULT"));
	assert_true(rig_shows(rig, "sudo baudcade-setup enable"));
	assert_true(rig->list.lifetime >= 1000);

	rig_tap(rig, KEY_UP);
	assert_false(rig_shows(rig, "sudo"));
	rig_destroy(rig);
}

TEST(enter_checks_again_and_the_cursor_stays) {
	struct rig *rig = open_screen();
	struct report report = {0};
	add_sound_board(&report);
	report_add(&report, TOPIC_CABLE, VERDICT_GOOD, "The loopback test passed");
	report_advise(&report, "Take the jumper off.");
	doctor_set_report(rig->console, &report);
	rig_tap(rig, KEY_UP);
	rig_tap(rig, KEY_ENTER);
	assert_true(doctor_is_wanted(rig->console));
	assert_false(rig_shows(rig, "loopback"));
	doctor_set_report(rig->console, &report);
	rig_save(rig, "doctor-good");
	assert_true(rig_shows(rig, "NO FAULTS"));
	assert_true(rig_shows(rig, "Take the jumper off."));
	rig_destroy(rig);
}

TEST(a_report_that_comes_after_leaving_moves_no_other_cursor) {
	struct rig *rig = open_screen();
	rig_tap(rig, KEY_ESC);
	assert_false(doctor_is_wanted(rig->console));
	struct report report = {0};
	add_sound_board(&report);
	doctor_set_report(rig->console, &report);
	rig_tap(rig, KEY_ENTER);
	assert_true(doctor_is_wanted(rig->console));
	rig_destroy(rig);
}

TEST(every_finding_of_an_overfull_report_can_be_read_and_stays_text) {
	struct rig *rig = open_screen();
	struct report report = {0};
	for (int i = 0; i <= REPORT_FINDINGS_MAX; i++) {
		report_add(&report, TOPIC_INPUT, VERDICT_FAULT, "\x1b[2J\n%200s", "");
		report_advise(&report, "remedy %d.", i);
	}
	assert_int_equal(report.count, REPORT_FINDINGS_MAX);
	assert_memory_equal(report.findings[0].summary, "?[2J? ", 6);
	doctor_set_report(rig->console, &report);
	for (int i = 0; i < REPORT_FINDINGS_MAX; i++) {
		assert_true(rig_shows(rig, report.findings[i].remedy));
		rig_tap(rig, KEY_DOWN);
	}
	rig_destroy(rig);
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
