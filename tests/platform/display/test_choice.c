/* What `auto` picks, and what the real program says of a display that it cannot have. */
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <linux/capability.h>

#include "baudcade/base/text.h"
#include "support/desktop.h"
#include "support/emulator.h"
#include "support/test.h"

#define QUIET " --set sound.device=off"

static struct process process;
static struct emulator emulator;

static const char *path_of(const char *name) {
	static char path[2 * PROCESS_PATH_SIZE];
	TEXT_SET(path, "%s/%s", process.folder, name);
	return path;
}

static int set_up(void **cmocka_state) {
	(void)cmocka_state;
	process_init(&process);
	emulator_init(&emulator, 80, 30);
	desktop_leave();
	return 0;
}

static int tear_down(void **cmocka_state) {
	(void)cmocka_state;
	process_finish(&process);
	emulator_finish(&emulator);
	return 0;
}

static void expect_to_survive(const char *display, const char *cause, const char *remedy) {
	process_start(&process, "--display %s --play fit --summary" QUIET, display);
	process_await_log(&process, cause);
	assert_contains(process.err, remedy);
	assert_true(process_running(&process));
	assert_int_equal(process_stop(&process, SIGTERM), 0);
	assert_string_equal(process_value(&process, "game"), "fit");
}

TEST(a_missing_screen_is_named_and_does_not_end_the_game) {
	expect_to_survive("drm:@/card", "/card: cannot open it: No such file", "driver is loaded");
	expect_to_survive("fbdev:@/fb", "/fb: cannot open it: No such file", "driver is loaded");
	expect_to_survive("terminal", "is not a terminal", "ssh -t");
	expect_to_survive("window", "window", "--display terminal");
	expect_to_survive("auto", "nothing is shown", "--display drm or fbdev");
}

TEST(a_file_that_is_no_screen_is_named_and_left_alone) {
	process_write(&process, "notes", "precious");
	expect_to_survive("drm:@/notes", "/notes: it is not a card", "without a name");
	expect_to_survive("fbdev:@/notes", "/notes: it is not a framebuffer", "/dev/fb0");
	assert_string_equal(process_read(&process, "notes"), "precious");
}

TEST(a_forbidden_screen_names_the_group_and_is_tried_again) {
	/* Otherwise root's child would open it all the same. */
	if (geteuid() == 0 && prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE) != 0) {
		skip();
	}
	process_write(&process, "fb", "");
	assert_int_equal(chmod(path_of("fb"), 0), 0);
	process_start(&process, "--display fbdev:@/fb" QUIET);
	process_await_log(&process, "Permission denied. Add this user to the group 'video'");
	assert_int_equal(chmod(path_of("fb"), 0600), 0);
	process_await_log(&process, "it is not a framebuffer");
}

TEST(the_option_beats_the_setting_in_any_order) {
	process_start(&process, "--display fbdev:@/option --set display.device=drm:@/set" QUIET);
	process_await_log(&process, "/option: cannot open it");
}

TEST(auto_at_a_terminal_draws_in_it) {
	process.terminal = &emulator.pty;
	process_start(&process, "--display auto" QUIET);
	emulator_await(&emulator, "Enter Choose");
}

TEST(auto_falls_back_on_the_terminal_if_the_desktop_gives_no_window) {
	setenv("WAYLAND_DISPLAY", path_of("no-socket"), 1);
	process.terminal = &emulator.pty;
	process_start(&process, "--display auto" QUIET);
	emulator_await(&emulator, "Enter Choose");
	process_await_log(&process, "window");
}

int main(void) {
#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
	const struct CMUnitTest tests[] = {
		CASE(a_missing_screen_is_named_and_does_not_end_the_game),
		CASE(a_file_that_is_no_screen_is_named_and_left_alone),
		CASE(the_option_beats_the_setting_in_any_order),
		CASE(auto_at_a_terminal_draws_in_it),
		CASE(auto_falls_back_on_the_terminal_if_the_desktop_gives_no_window),
		/* Last, since root cannot get its capability back. */
		CASE(a_forbidden_screen_names_the_group_and_is_tried_again),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
