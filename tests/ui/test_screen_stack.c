/* The stack of screens, and the state that each keeps on it. */
#include "baudcade/ui/ui.h"
#include "support/console_fixture.h"
#include "support/test.h"

struct counter {
	int value;
};

static const struct screen parent_screen;
static const struct screen child_screen;
static int left_with[2];

static void leave_parent(struct ui *ui) {
	left_with[0] = ((struct counter *)screen_state(ui, &parent_screen))->value;
}

/* As a match does, whose driver closes the screen that started it. */
static void leave_child(struct ui *ui) {
	left_with[1] = ((struct counter *)screen_state(ui, &child_screen))->value;
	screen_close(ui, &parent_screen);
}

static const struct screen parent_screen = {sizeof(struct counter), .leave = leave_parent};
static const struct screen child_screen = {sizeof(struct counter), .leave = leave_child};

TEST(each_screen_has_its_own_state_until_it_has_left) {
	static struct ui ui;
	for (int round = 1; round <= 2; round++) {
		struct counter *parent = screen_open(&ui, &parent_screen);
		struct counter *child = screen_open(&ui, &child_screen);
		assert_int_equal(parent->value, 0);
		assert_int_equal(child->value, 0);
		parent->value = 10 * round;
		child->value = 20 * round;
		assert_ptr_equal(screen_state(&ui, &parent_screen), parent);

		screen_close(&ui, &child_screen);
		assert_int_equal(ui.screens.depth, 0);
		assert_int_equal(left_with[0], 10 * round);
		assert_int_equal(left_with[1], 20 * round);
	}
}

static struct console_fixture *lose_at_practice(void) {
	struct console_fixture *fixture = console_fixture_create();
	console_fixture_start(fixture);
	console_fixture_choose(fixture, "Stack");
	console_fixture_choose(fixture, "Marathon");
	console_fixture_choose(fixture, "Practice");
	console_fixture_choose(fixture, "Start");
	console_fixture_wait(fixture, RUNNER_COUNTDOWN_MS);
	for (int pieces = 0; !console_fixture_shows(fixture, "GAME OVER"); pieces++) {
		assert_true(pieces < 100);
		console_fixture_tap(fixture, KEY_SPACE);
		console_fixture_wait(fixture, 200);
	}
	return fixture;
}

TEST(undo_closes_the_results_and_brings_a_practice_game_back) {
	enum {
		KEY_AT_THE_END,
		KEY_AT_THE_RESULTS,
		MENU_ITEM,
		WAYS
	};
	for (int way = 0; way < WAYS; way++) {
		struct console_fixture *fixture = lose_at_practice();
		console_fixture_wait(fixture, way == KEY_AT_THE_END ? 0 : 3 * RUNNER_ENDING_MS);
		assert_true(console_fixture_shows(fixture, "Undo"));
		if (way == MENU_ITEM) {
			console_fixture_choose(fixture, "Undo");
		} else {
			console_fixture_tap(fixture, KEY_BACKSPACE);
		}
		console_fixture_wait(fixture, RUNNER_COUNTDOWN_MS);
		assert_true(console_can_pause(fixture->console));
		assert_string_equal(console_fixture_value(fixture, "over"), "false");
		console_fixture_check_replay(fixture);
		console_fixture_destroy(fixture);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_screen_has_its_own_state_until_it_has_left),
		cmocka_unit_test(undo_closes_the_results_and_brings_a_practice_game_back),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
