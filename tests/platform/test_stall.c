/* The real program, stopped in the middle of a game and continued. */
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>

#include "baudcade/platform/loop.h"
#include "baudcade/platform/stall.h"
#include "support/process.h"
#include "support/test.h"

#define COUNTDOWN_MS 1500
#define STOPPED_MS (STALL_MS + 200)

static struct process process;
static struct pty pty;

static int set_up(void **cmocka_state) {
	(void)cmocka_state;
	process_init(&process);
	pty_init(&pty);
	process.terminal = &pty;
	setenv("TERM", "xterm", 1);
	return 0;
}

static int tear_down(void **cmocka_state) {
	(void)cmocka_state;
	process_finish(&process);
	pty_finish(&pty);
	return 0;
}

static void await_output(const char *words) {
	static char seen[1 << 18];
	int64_t deadline = loop_now_ms() + PROCESS_PATIENCE_MS;
	size_t size = 0;
	while (memmem(seen, size, words, strlen(words)) == NULL) {
		assert_true(loop_now_ms() < deadline);
		size += pty_read(&pty, seen + size, sizeof(seen) - size, 20);
	}
}

/* Returns when it began. */
static int64_t stall(const char *typed) {
	kill(process.pid, SIGSTOP);
	waitpid(process.pid, NULL, WUNTRACED);
	int64_t began = loop_now_ms();
	pty_write(&pty, typed, strlen(typed));
	poll(NULL, 0, STOPPED_MS);
	kill(process.pid, SIGCONT);
	return began;
}

static void play_in_the_terminal(const char *arguments) {
	process_start(&process, "--display terminal --set sound.device=off --record @/replay %s",
		      arguments);
	await_output("Pause");
}

static int64_t time_played_by_the_pause(void) {
	await_output("Resume");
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
