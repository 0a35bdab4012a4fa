/* The music of a game on a whole console. */
#include "support/rig.h"
#include "support/test.h"

TEST(the_tune_quickens_as_the_stack_rises_and_stands_still_in_a_pause) {
	struct rig *rig = rig_create();
	rig_play(rig, "stack:marathon");
	rig_start(rig);
	rig_wait(rig, 2000);
	assert_int_equal(rig->tempo, 100);
	for (int piece = 0; piece < 9; piece++) {
		rig_tap(rig, KEY_SPACE);
		rig_wait(rig, 300);
	}
	int tense = rig->tempo;
	assert_in_range(tense, 110, 150);
	rig_tap(rig, KEY_ESC);
	assert_int_equal(rig->tempo, 0);
	rig_tap(rig, KEY_ESC);
	rig_wait(rig, 2000);
	assert_int_equal(rig->tempo, tense);
	rig_destroy(rig);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_tune_quickens_as_the_stack_rises_and_stands_still_in_a_pause),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
