/* Directions that are held through a countdown, in every game and after a pause. */
#include "../../src/games/dodge/arcade.h"
#include "../../src/games/fit/rules.h"
#include "../../src/games/stack/state.h"
#include "../../src/games/tanks/rules.h"
#include "baudcade/ui/ui.h"
#include "support/console_fixture.h"
#include "support/test.h"

#define STATE(fixture, type) \
	((const struct type *)console_ui((fixture)->console)->runner->match.seats[0].state)
#define PIECE_X(fixture) ((int)STATE(fixture, stack)->piece.x)
#define ARR_MS 33
#define DAS_MS 167

static struct console_fixture *start(const char *game) {
	struct console_fixture *fixture = console_fixture_create();
	console_fixture_play(fixture, game);
	console_fixture_start(fixture);
	return fixture;
}

static void finish(struct console_fixture *fixture) {
	console_fixture_check_replay(fixture);
	console_fixture_destroy(fixture);
}

/* Holds a key from `ms` before the end of a countdown that has just begun, up to that end. */
static void hold_for_the_last(struct console_fixture *fixture, int code, int ms) {
	console_fixture_wait(fixture,
			     console_ui(fixture->console)->runner->phase_time - fixture->now - ms);
	console_fixture_key(fixture, code, true);
	console_fixture_wait(fixture, ms);
}

static void assert_next_shift(struct console_fixture *fixture, int ms, int columns) {
	int x = PIECE_X(fixture);
	console_fixture_wait(fixture, ms - 1);
	assert_int_equal(PIECE_X(fixture), x);
	console_fixture_wait(fixture, 1);
	assert_int_equal(PIECE_X(fixture), x + columns);
}

static void pause_and_resume(struct console_fixture *fixture) {
	console_fixture_tap(fixture, KEY_ESC);
	console_fixture_tap(fixture, KEY_ESC);
}

TEST(the_time_held_counts_towards_das) {
	static const int held_and_wait[][2] = {{1400, ARR_MS}, {DAS_MS, ARR_MS}, {20, DAS_MS - 20}};
	for (size_t i = 0; i < 2 * ARRAY_LENGTH(held_and_wait); i++) {
		struct console_fixture *fixture = start("stack:sprint");
		int x = PIECE_X(fixture);
		if (i % 2 != 0) {
			console_fixture_wait(fixture, RUNNER_COUNTDOWN_MS + 300);
			pause_and_resume(fixture);
		}
		hold_for_the_last(fixture, KEY_LEFT, held_and_wait[i / 2][0]);
		assert_int_equal(PIECE_X(fixture), x - 1);
		assert_next_shift(fixture, held_and_wait[i / 2][1], -1);
		finish(fixture);
	}
}

TEST(the_later_of_two_directions_wins) {
	for (int later = -1; later <= 1; later += 2) {
		struct console_fixture *fixture = start("stack:sprint");
		console_fixture_key(fixture, later < 0 ? KEY_RIGHT : KEY_LEFT, true);
		hold_for_the_last(fixture, later < 0 ? KEY_LEFT : KEY_RIGHT, 500);
		assert_next_shift(fixture, ARR_MS, later);
		finish(fixture);
	}
}

TEST(after_a_pause_only_directions_apply) {
	struct console_fixture *fixture = start("stack:marathon");
	console_fixture_wait(fixture, RUNNER_COUNTDOWN_MS);
	pause_and_resume(fixture);
	console_fixture_key(fixture, KEY_C, true);
	console_fixture_key(fixture, KEY_SPACE, true);
	hold_for_the_last(fixture, KEY_DOWN, 500);
	assert_string_equal(console_fixture_value(fixture, "hold"), "null");
	assert_int_equal(console_fixture_number(fixture, "pieces"), 0);
	assert_int_equal(console_fixture_number(fixture, "score"), 1);
	finish(fixture);
}

TEST(a_car_swerves_and_a_tank_sets_off) {
	struct console_fixture *fixture = start("dodge:solo");
	hold_for_the_last(fixture, KEY_LEFT, 500);
	assert_int_equal(STATE(fixture, arcade)->cars[0].lane, ROAD_LANES_FEW / 2 - 1);
	finish(fixture);

	fixture = start("tanks:cpu");
	hold_for_the_last(fixture, KEY_DOWN, 500);
	assert_int_equal(STATE(fixture, tanks)->tanks[0].facing, DIRECTION_DOWN);
	finish(fixture);
}

TEST(a_shape_in_hand_is_charged_too) {
	struct console_fixture *fixture = start("fit:solo");
	console_fixture_wait(fixture, RUNNER_COUNTDOWN_MS);
	int x = STATE(fixture, fit)->hand.corner.x;
	pause_and_resume(fixture);
	hold_for_the_last(fixture, KEY_LEFT, 500);
	console_fixture_wait(fixture, 60);
	assert_int_equal(STATE(fixture, fit)->hand.corner.x, x - 2);
	finish(fixture);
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
