/* Directions that are held through a countdown, in every game and after a pause. */
#include "../../src/console/state.h"
#include "../../src/games/dodge/rules.h"
#include "../../src/games/fit/rules.h"
#include "../../src/games/stack/state.h"
#include "../../src/games/tanks/rules.h"
#include "support/rig.h"
#include "support/test.h"

#define STATE(rig, type) ((const struct type *)(rig)->console->play.match.seats[0].state)
#define PIECE_X(rig) ((int)STATE(rig, stack)->piece.x)
#define ARR_MS 33
#define DAS_MS 167

static struct rig *start(const char *game) {
	struct rig *rig = rig_create();
	rig_play(rig, game);
	rig_start(rig);
	return rig;
}

static void finish(struct rig *rig) {
	rig_check_replay(rig);
	rig_destroy(rig);
}

/* Holds a key from `ms` before the end of a countdown that has just begun, up to that end. */
static void hold_for_the_last(struct rig *rig, int code, int ms) {
	rig_wait(rig, rig->console->play.phase_time - rig->now - ms);
	rig_key(rig, code, true);
	rig_wait(rig, ms);
}

static void assert_next_shift(struct rig *rig, int ms, int columns) {
	int x = PIECE_X(rig);
	rig_wait(rig, ms - 1);
	assert_int_equal(PIECE_X(rig), x);
	rig_wait(rig, 1);
	assert_int_equal(PIECE_X(rig), x + columns);
}

static void pause_and_resume(struct rig *rig) {
	rig_tap(rig, KEY_ESC);
	rig_tap(rig, KEY_ESC);
}

TEST(the_time_held_counts_towards_das) {
	static const int held_and_wait[][2] = {{1400, ARR_MS}, {DAS_MS, ARR_MS}, {20, DAS_MS - 20}};
	for (size_t i = 0; i < 2 * ARRAY_LENGTH(held_and_wait); i++) {
		struct rig *rig = start("stack:sprint");
		int x = PIECE_X(rig);
		if (i % 2 != 0) {
			rig_wait(rig, PLAY_COUNTDOWN_MS + 300);
			pause_and_resume(rig);
		}
		hold_for_the_last(rig, KEY_LEFT, held_and_wait[i / 2][0]);
		assert_int_equal(PIECE_X(rig), x - 1);
		assert_next_shift(rig, held_and_wait[i / 2][1], -1);
		finish(rig);
	}
}

TEST(the_later_of_two_directions_wins) {
	for (int later = -1; later <= 1; later += 2) {
		struct rig *rig = start("stack:sprint");
		rig_key(rig, later < 0 ? KEY_RIGHT : KEY_LEFT, true);
		hold_for_the_last(rig, later < 0 ? KEY_LEFT : KEY_RIGHT, 500);
		assert_next_shift(rig, ARR_MS, later);
		finish(rig);
	}
}

TEST(after_a_pause_only_directions_apply) {
	struct rig *rig = start("stack:marathon");
	rig_wait(rig, PLAY_COUNTDOWN_MS);
	pause_and_resume(rig);
	rig_key(rig, KEY_C, true);
	rig_key(rig, KEY_SPACE, true);
	hold_for_the_last(rig, KEY_DOWN, 500);
	assert_string_equal(rig_value(rig, "hold"), "null");
	assert_int_equal(rig_number(rig, "pieces"), 0);
	assert_int_equal(rig_number(rig, "score"), 1);
	finish(rig);
}

TEST(a_car_swerves_and_a_tank_sets_off) {
	struct rig *rig = start("dodge:solo");
	hold_for_the_last(rig, KEY_LEFT, 500);
	assert_int_equal(STATE(rig, dodge)->lane, DODGE_LANES / 2 - 1);
	finish(rig);

	rig = start("tanks:cpu");
	hold_for_the_last(rig, KEY_DOWN, 500);
	assert_int_equal(STATE(rig, tanks)->tanks[0].facing, DIRECTION_DOWN);
	finish(rig);
}

TEST(a_shape_in_hand_is_charged_too) {
	struct rig *rig = start("fit:solo");
	rig_wait(rig, PLAY_COUNTDOWN_MS);
	rig_tap(rig, KEY_SPACE);
	int x = STATE(rig, fit)->corner.x;
	pause_and_resume(rig);
	hold_for_the_last(rig, KEY_LEFT, 500);
	rig_wait(rig, 60);
	assert_int_equal(STATE(rig, fit)->corner.x, x - 2);
	finish(rig);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_time_held_counts_towards_das),
		cmocka_unit_test(the_later_of_two_directions_wins),
		cmocka_unit_test(after_a_pause_only_directions_apply),
		cmocka_unit_test(a_car_swerves_and_a_tank_sets_off),
		cmocka_unit_test(a_shape_in_hand_is_charged_too),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
