/* The command line, exit statuses, signals and what the program leaves behind. */
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "baudcade/base/text.h"
#include "support/netns.h"
#include "support/process.h"
#include "support/test.h"

static struct process process;

static const char *path_of(const char *name) {
	static char path[2 * PROCESS_PATH_SIZE];
	TEXT_SET(path, "%s/%s", process.folder, name);
	return path;
}

static void assert_usage_refused(const char *const cases[][2], size_t count) {
	process_init(&process);
	for (size_t i = 0; i < count; i++) {
		assert_int_equal(process_run(&process, "%s", cases[i][0]), 2);
		assert_contains(process.err, cases[i][1]);
		assert_string_equal(process.out, "");
	}
	process_finish(&process);
}

TEST(wrong_usage_exits_2_with_the_cause_and_what_is_allowed) {
	static const char *const cases[][2] = {
		{"--colour", "\"--colour\" is not an option; see baudcade --help"},
		{"--bot 2.2", "--bot: \"2.2\" is not a level; use 1 to 6 in steps of 0.5"},
		{"--seed -1", "from 0 to 4294967295"},
		{"--exit-after soon", "is not a number of seconds"},
		{"--play chess", "use stack, fit, "},
		{"--play fit:dig", "Fit has no mode \"dig\"; use solo, "},
		{"--rules odd", "use classic, modern, league, retro or master"},
		{"--display crt", "terminal"},
		{"--baud 7", "115200"},
		{"--set handling.das_ms", "write SECTION.KEY=VALUE"},
		{"--set handling.dash=1", "that section has das_ms"},
		{"dance", "there is no command \"dance\""},
		{"replay", "write: baudcade replay FILE"},
	};
	assert_usage_refused(cases, ARRAY_LENGTH(cases));
}

/* In a namespace, because one of these would go looking for rooms if it were ever accepted. */
TEST(wrong_usage_of_the_lan_exits_2) {
	static const char *const cases[][2] = {
		{"--host 2 --join 127.0.0.1", "drop --host or --join"},
		{"--join 192.168.1.300", "use an IPv4 address"},
		{"--host 2 --play fit:cpu", "use --play fit:lan"},
	};
	if (!netns_create(1)) {
		skip();
	}
	assert_usage_refused(cases, ARRAY_LENGTH(cases));
}

/* Four of them made it 12 MB where the kernel hands them out unasked, as Debian's does. */
TEST(the_console_takes_no_huge_pages) {
	process_init(&process);
	process_start(&process, "--link @/no-port");
	process_await_log(&process, "no-port");
	assert_int_equal(process_status(&process, "THP_enabled:"), 0);
	assert_int_equal(process_stop(&process, SIGTERM), 0);
	process_finish(&process);
}

TEST(help_and_version_go_to_standard_output) {
	process_init(&process);
	assert_int_equal(process_run(&process, "--help"), 0);
	assert_contains(process.out, "--exit-after SECONDS");
	assert_contains(process.out, "marathon sprint");
	assert_int_equal(process_run(&process, "--version"), 0);
	assert_contains(process.out, "baudcade ");
	process_finish(&process);
}

TEST(rules_that_the_game_lacks_are_not_ignored_in_silence) {
	process_init(&process);
	assert_int_equal(process_run(&process, "--play fit --rules league --exit-after 0"), 0);
	assert_contains(process.err, "Fit has no rule set \"league\"");
	assert_int_equal(process_run(&process, "--play fit --rules Classic --exit-after 0"), 0);
	assert_null(strstr(process.err, "no rule set"));
	process_finish(&process);
}

TEST(a_recorded_game_replays_to_the_same_summary) {
	process_init(&process);
	assert_int_equal(process_run(&process, "--play stack:cpu --bot 5 --seed 3 --exit-after 2.5 "
					       "--summary --record @/r --screenshot @/s.png"),
			 0);
	assert_int_equal(process_number(&process, "ms"), 1000);
	assert_true(process_number(&process, "pieces") > 0);
	assert_memory_equal(process_read(&process, "s.png"), "\x89PNG", 4);
	char summary[PROCESS_OUTPUT_SIZE];
	TEXT_SET(summary, "%s", process.out);
	assert_int_equal(process_run(&process, "replay @/r --summary --state-dir @/untouched"), 0);
	assert_string_equal(process.out, summary);
	assert_int_equal(access(path_of("untouched"), F_OK), -1);
	process_finish(&process);
}

TEST(a_bad_replay_exits_1_and_prints_no_summary) {
	process_init(&process);
	assert_int_equal(process_run(&process, "replay @/r --summary"), 1);
	assert_contains(process.err, "/r: No such file");
	process_write(&process, "r", "baudcade-replay 1\ngame stack\n5 +cw\n6 +jump\nend 9\n");
	assert_int_equal(process_run(&process, "replay @/r --summary"), 1);
	assert_contains(process.err, "/r:4: Stack has no button");
	assert_string_equal(process.out, "");
	assert_int_equal(truncate(path_of("r"), 64 * 1024 * 1024 + 1), 0);
	assert_int_equal(process_run(&process, "replay @/r"), 1);
	assert_contains(process.err, "64 MiB at most");
	process_finish(&process);
}

TEST(a_result_that_cannot_be_written_exits_1) {
	process_init(&process);
	assert_int_equal(process_run(&process, "--play fit --exit-after 0 --record @/no/r"), 1);
	assert_contains(process.err, "cannot write the replay");
	assert_int_equal(process_run(&process, "--exit-after 0 --screenshot @/no/s.png"), 1);
	process_finish(&process);
}

TEST(a_damaged_save_is_set_aside_and_said) {
	process_init(&process);
	assert_int_equal(mkdir(path_of("state"), 0700), 0);
	process_write(&process, "state/choices", "baudcade-choices 99\n");
	assert_int_equal(process_run(&process, "--exit-after 0"), 0);
	assert_contains(process.err, "is from a newer baudcade");
	assert_string_equal(process_read(&process, "state/choices.aside-1"),
			    "baudcade-choices 99\n");
	process_finish(&process);
}

static void expect_notification(int fd, const char *expected) {
	char state[32] = {0};
	assert_true(recv(fd, state, sizeof(state) - 1, 0) > 0);
	assert_string_equal(state, expected);
}

TEST(it_reports_to_systemd_and_stops_cleanly_on_a_signal) {
	static const int signals[] = {SIGTERM, SIGINT};
	for (size_t i = 0; i < ARRAY_LENGTH(signals); i++) {
		process_init(&process);
		struct sockaddr_un address = {.sun_family = AF_UNIX};
		TEXT_SET(address.sun_path, "%s", path_of("notify"));
		int fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
		struct timeval patience = {.tv_sec = PROCESS_PATIENCE_MS / 1000};
		setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof(patience));
		assert_int_equal(bind(fd, (struct sockaddr *)&address, sizeof(address)), 0);
		setenv("NOTIFY_SOCKET", address.sun_path, 1);
		setenv("WATCHDOG_USEC", "200000", 1);
		process_start(&process, "--play dodge --summary");
		unsetenv("NOTIFY_SOCKET");
		expect_notification(fd, "READY=1");
		expect_notification(fd, "WATCHDOG=1");
		expect_notification(fd, "WATCHDOG=1");
		assert_int_equal(process_stop(&process, signals[i]), 0);
		assert_string_equal(process_value(&process, "game"), "dodge");
		close(fd);
		process_finish(&process);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(wrong_usage_exits_2_with_the_cause_and_what_is_allowed),
		cmocka_unit_test(the_console_takes_no_huge_pages),
		cmocka_unit_test(help_and_version_go_to_standard_output),
		cmocka_unit_test(rules_that_the_game_lacks_are_not_ignored_in_silence),
		cmocka_unit_test(a_recorded_game_replays_to_the_same_summary),
		cmocka_unit_test(a_bad_replay_exits_1_and_prints_no_summary),
		cmocka_unit_test(a_result_that_cannot_be_written_exits_1),
		cmocka_unit_test(a_damaged_save_is_set_aside_and_said),
		cmocka_unit_test(it_reports_to_systemd_and_stops_cleanly_on_a_signal),
		cmocka_unit_test(wrong_usage_of_the_lan_exits_2),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
