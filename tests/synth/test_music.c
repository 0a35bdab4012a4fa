/* The music of a game on a whole console. */
#include "support/console_fixture.h"
#include "support/test.h"

TEST(the_tune_quickens_as_the_stack_rises_and_stands_still_in_a_pause) {
	struct console_fixture *fixture = console_fixture_create();
	console_fixture_play(fixture, "stack:marathon");
	console_fixture_start(fixture);
	console_fixture_wait(fixture, 2000);
	assert_int_equal(fixture->tempo, 100);
	for (int piece = 0; piece < 9; piece++) {
		console_fixture_tap(fixture, KEY_SPACE);
		console_fixture_wait(fixture, 300);
	}
	int tense = fixture->tempo;
	assert_in_range(tense, 110, 150);
	console_fixture_tap(fixture, KEY_ESC);
	assert_int_equal(fixture->tempo, 0);
	console_fixture_tap(fixture, KEY_ESC);
	console_fixture_wait(fixture, 2000);
	assert_int_equal(fixture->tempo, tense);
	console_fixture_destroy(fixture);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_tune_quickens_as_the_stack_rises_and_stands_still_in_a_pause),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
