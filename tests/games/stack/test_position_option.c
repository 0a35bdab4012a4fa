/* Stack's newer modes and mode files, from the command line of the real program. */
#include "support/process.h"
#include "support/test.h"

static struct process process;

static void play(const char *arguments) {
	assert_int_equal(process_run(&process, "%s --summary --exit-after 0", arguments), 0);
}

TEST(each_new_mode_starts_without_a_question) {
	static const char *const modes[] = {"survival", "zen", "puzzle", "train"};
	process_init(&process);
	for (size_t i = 0; i < ARRAY_LENGTH(modes); i++) {
		assert_int_equal(
			process_run(&process, "--play stack:%s --summary --exit-after 0", modes[i]),
			0);
		assert_string_equal(process_value(&process, "mode"), modes[i]);
	}
	process_finish(&process);
}

TEST(a_file_is_played_raced_trained_on_or_refused) {
	process_init(&process);
	process_write(&process, "a",
		      "game stack\nmode puzzle\nrules league\nqueue OT\nrow ##..######\n");
	play("--position @/a");
	assert_contains(process.out, "\"mode\":\"puzzle\"");
	assert_contains(process.out, "\"rules\":\"league\"");
	assert_contains(process.out, "\"next\":\"T\"");
	play("--position @/a --play stack:cpu --rules classic");
	assert_contains(process.out, "\"rules\":\"classic\"");
	assert_contains(process.out, "\"opponent_rows\":[\"##..######\"]");
	play("--position @/a --play stack:train");
	assert_contains(process.out, "\"mode\":\"train\"");
	assert_contains(process.out, "\"rows\":[\"##..######\"]");

	assert_int_not_equal(process_run(&process, "--position @/a --play fit"), 0);
	assert_contains(process.err, "a:1: this file is for Stack, not Fit");
	process_write(&process, "a", "game stack\n\nqueue OX\n");
	assert_int_not_equal(process_run(&process, "--position @/a"), 0);
	assert_contains(process.err, "a:3: a queue takes only");
	process_finish(&process);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_new_mode_starts_without_a_question),
		cmocka_unit_test(a_file_is_played_raced_trained_on_or_refused),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
