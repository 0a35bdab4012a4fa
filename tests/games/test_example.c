/* The program with the manual's example game added, which the build leaves beside the real one. */
#include <signal.h>
#include <stdlib.h>

#include "baudcade/base/text.h"
#include "baudcade/platform/loop.h"
#include "support/fpga_model.h"
#include "support/process.h"
#include "support/test.h"

#define LOCKS 3

static char programs[2][PROCESS_PATH_SIZE];

enum {
	WITHOUT,
	WITH,
};

static void use(int build, struct process *process) {
	assert_int_equal(setenv("BAUDCADE", programs[build], 1), 0);
	process_init(process);
}

TEST(only_that_build_has_the_game) {
	static struct process process;
	use(WITHOUT, &process);
	assert_int_equal(process_run(&process, "--play reflex"), 2);
	process_finish(&process);
	use(WITH, &process);
	process_write(&process, "taps", "baudcade-replay 1\ngame reflex\n2500 +press\nend 2500\n");
	assert_int_equal(process_run(&process, "replay @/taps --summary"), 0);
	assert_string_equal(process_value(&process, "game"), "reflex");
	assert_int_equal(process_number(&process, "ms"), 2500);
	process_finish(&process);
}

TEST(it_still_takes_the_rules_of_stack) {
	static struct process process;
	use(WITH, &process);
	assert_int_equal(
		process_run(&process, "--play stack --rules classic --exit-after 0.1 --summary"),
		0);
	assert_string_equal(process_value(&process, "rules"), "classic");
	process_finish(&process);
}

TEST(it_plays_stack_against_a_build_without_the_game) {
	static struct process daemons[2];
	struct pty ends[2];
	struct fpga_model taps[2] = {0}; /* they count each side's locks */
	for (int i = WITHOUT; i <= WITH; i++) {
		use(i, &daemons[i]);
		pty_init(&ends[i]);
		process_start(&daemons[i],
			      "--link %s --play stack:cable --bot 5 --seed %d --summary",
			      ends[i].path, i);
	}
	int64_t deadline = loop_now_ms() + PROCESS_PATIENCE_MS;
	for (int i = 0; taps[0].frames < LOCKS || taps[1].frames < LOCKS; i = 1 - i) {
		assert_true(process_running(&daemons[i]) && loop_now_ms() < deadline);
		uint8_t bytes[256];
		size_t size = pty_read(&ends[i], bytes, sizeof(bytes), 2);
		pty_write(&ends[1 - i], bytes, size);
		for (size_t j = 0; j < size; j++) {
			fpga_model_receive(&taps[i], bytes[j]);
		}
	}
	for (int i = 0; i < 2; i++) {
		assert_int_equal(process_stop(&daemons[i], SIGTERM), 0);
		assert_string_equal(process_value(&daemons[i], "peer"), "extended");
		assert_string_equal(process_value(&daemons[i], "rules"), "modern");
		assert_string_not_equal(process_value(&daemons[i], "opponent_rows"), "[]");
	}
	assert_int_equal(process_number(&daemons[0], "seed"), process_number(&daemons[1], "seed"));
	for (int i = 0; i < 2; i++) {
		process_finish(&daemons[i]);
		pty_finish(&ends[i]);
	}
}

int main(void) {
	TEXT_SET(programs[WITHOUT], "%s", getenv("BAUDCADE"));
	TEXT_SET(programs[WITH], "%s-example", getenv("BAUDCADE"));
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(only_that_build_has_the_game),
		cmocka_unit_test(it_still_takes_the_rules_of_stack),
		cmocka_unit_test(it_plays_stack_against_a_build_without_the_game),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
