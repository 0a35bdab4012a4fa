/* --player, with the real program. */
#include "baudcade/base/text.h"
#include "support/process.h"
#include "support/test.h"

#define CONSOLES 4

TEST(consoles_that_start_together_keep_each_others_players) {
	static struct process consoles[CONSOLES];
	for (int i = 0; i < CONSOLES; i++) {
		process_init(&consoles[i]);
		process_start(&consoles[i],
			      "--state-dir %s/state --player a%d --player b%d --player all "
			      "--exit-after 0",
			      consoles[0].folder, i, i);
	}
	for (int i = 0; i < CONSOLES; i++) {
		assert_int_equal(process_wait(&consoles[i]), 0);
	}
	const char *players = process_read(&consoles[0], "state/players");
	for (int i = 0; i < 2 * CONSOLES; i++) {
		char line[32];
		TEXT_SET(line, "\n%c%d: listed yes\n", 'A' + i / CONSOLES, i % CONSOLES);
		assert_contains(players, line);
	}
	assert_null(strstr(strstr(players, "ALL:") + 1, "ALL:"));
	for (int i = 0; i < CONSOLES; i++) {
		process_finish(&consoles[i]);
	}
}

TEST(a_wrong_name_or_a_fifth_seat_is_refused) {
	static struct process process;
	process_init(&process);
	assert_int_equal(process_run(&process, "--player =1+1"), 2);
	assert_contains(process.err, "--player: a name has 1 to 10 Latin letters");
	assert_int_equal(
		process_run(&process, "--player a --player b --player c --player d --player e"), 2);
	assert_contains(process.err, "--player: a board has 4 seats");
	assert_int_equal(process_run(&process, "--player a --exit-after 0"), 0);
	assert_int_equal(process_run(&process, "--screenshot @/state/players --exit-after 0"), 1);
	assert_contains(process_read(&process, "state/players"), "A: listed yes");
	process_finish(&process);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(consoles_that_start_together_keep_each_others_players),
		cmocka_unit_test(a_wrong_name_or_a_fifth_seat_is_refused),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
