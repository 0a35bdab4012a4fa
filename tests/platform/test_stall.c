/* The real program, stopped in the middle of a game and continued. */
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>

#include "baudcade/platform/loop.h"
#include "baudcade/platform/stall.h"
#include "support/emulator.h"
#include "support/test.h"

#define COUNTDOWN_MS 1500
#define STOPPED_MS (STALL_MS + 200)

static struct process process;
static struct emulator emulator;

static int set_up(void **cmocka_state) {
	(void)cmocka_state;
	process_init(&process);
	emulator_init(&emulator, 80, 30);
	process.terminal = &emulator.pty;
	return 0;
}

static int tear_down(void **cmocka_state) {
	(void)cmocka_state;
	process_finish(&process);
	emulator_finish(&emulator);
	return 0;
}

/* Returns when it began. */
static int64_t stall(const char *typed) {
	kill(process.pid, SIGSTOP);
	waitpid(process.pid, NULL, WUNTRACED);
	int64_t began = loop_now_ms();
	emulator_type(&emulator, typed);
	poll(NULL, 0, STOPPED_MS);
	kill(process.pid, SIGCONT);
	return began;
}

static void play_in_the_terminal(const char *arguments) {
	process_start(&process, "--display terminal --set sound.device=off --record @/replay %s",
		      arguments);
	emulator_await(&emulator, "Pause");
}

static int64_t time_played_by_the_pause(void) {
	emulator_await(&emulator, "Resume");
	assert_int_equal(process_stop(&process, SIGTERM), 0);
	const char *end = strstr(process_read(&process, "replay"), "\nend ");
	assert_non_null(end);
	return strtol(end + strlen("\nend "), NULL, 10);
}

TEST(a_game_pauses_and_takes_neither_the_lost_time_nor_its_keys) {
	int64_t started = loop_now_ms();
	play_in_the_terminal("--play stack");
	poll(NULL, 0, COUNTDOWN_MS);
	int64_t stopped = stall(" \r");
	assert_true(time_played_by_the_pause() <= stopped - started - COUNTDOWN_MS);
	assert_null(strstr(process_read(&process, "replay"), "+drop"));
}

TEST(a_still_game_is_no_stall_and_notices_one) {
	play_in_the_terminal("--play tanks:local");
	poll(NULL, 0, COUNTDOWN_MS + STOPPED_MS);
	stall("");
	assert_true(time_played_by_the_pause() > STOPPED_MS / 2);
}

TEST(a_game_that_nobody_could_resume_plays_on) {
	process.terminal = NULL;
	process_start(&process, "--play dodge --rules classic --seed 1 --matches 1 --summary");
	poll(NULL, 0, COUNTDOWN_MS / 2);
	stall("");
	assert_int_equal(process_wait(&process), 0);
	assert_string_equal(process_value(&process, "over"), "true");
}

#define WITH_PROCESS(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
	const struct CMUnitTest tests[] = {
		WITH_PROCESS(a_game_pauses_and_takes_neither_the_lost_time_nor_its_keys),
		WITH_PROCESS(a_still_game_is_no_stall_and_notices_one),
		WITH_PROCESS(a_game_that_nobody_could_resume_plays_on),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
