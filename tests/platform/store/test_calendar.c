#include "../../../src/platform/store/calendar.h"
#include "support/fake_sysroot.h"
#include "support/test.h"

#define RTC "/sys/class/rtc/rtc0/since_epoch"

static void make_systemd_board(struct fake_sysroot *sysroot) {
	fake_sysroot_write(sysroot, "/sys/firmware/devicetree/base/model", "Pi");
	fake_sysroot_write(sysroot, "/run/systemd/system/unit", "-");
}

FAKE_SYSROOT_TEST(a_pc_and_a_board_that_starts_in_1970_are_believed) {
	assert_false(calendar_is_guess(sysroot->process.folder));
	fake_sysroot_write(sysroot, "/sys/firmware/devicetree/base/model", "DE10");
	assert_false(calendar_is_guess(sysroot->process.folder));
	fake_sysroot_write(sysroot, "/etc/fake-hwclock.data", "2030-01-02");
	assert_true(calendar_is_guess(sysroot->process.folder));

	char date[STORAGE_DATE_SIZE];
	calendar_format(3600, date);
	assert_string_equal(date, "");
	calendar_format(1893553445, date);
	assert_string_equal(date, "2030-01-02T03:04:05Z");
}

FAKE_SYSROOT_TEST(a_restored_clock_is_a_guess_until_the_network_has_set_it) {
	make_systemd_board(sysroot);
	assert_true(calendar_is_guess(sysroot->process.folder));
	fake_sysroot_write(sysroot, "/run/systemd/timesync/synchronized", "-");
	assert_false(calendar_is_guess(sysroot->process.folder));
}

FAKE_SYSROOT_TEST(a_real_time_clock_counts_only_with_its_battery) {
	make_systemd_board(sysroot);
	fake_sysroot_write(sysroot, RTC, "25\n");
	assert_true(calendar_is_guess(sysroot->process.folder));
	fake_sysroot_write(sysroot, RTC, "1893553445\n");
	assert_false(calendar_is_guess(sysroot->process.folder));
}

int main(void) {
	const struct CMUnitTest tests[] = {
		fake_sysroot_test(a_pc_and_a_board_that_starts_in_1970_are_believed),
		fake_sysroot_test(a_restored_clock_is_a_guess_until_the_network_has_set_it),
		fake_sysroot_test(a_real_time_clock_counts_only_with_its_battery),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
