/* The drop guard and the DAS cut delay, as replays set them. */
#include "support/console_fixture.h"
#include "support/test.h"

#define GUARD "set handling.drop_guard_ms 100\n"
/* The O locks by itself at 510 ms under Modern rules, and at 1000 ms under Classic. */
#define LANDED "10 +down\n15 -down\n"

static struct console_fixture *play(const char *lines) {
	char text[512];
	TEXT_SET(text, "baudcade-replay 1\ngame stack\nset handling.soft_drop_ms 0\nqueue OTI\n%s",
		 lines);
	struct console_fixture *fixture = console_fixture_replay(text);
	assert_string_equal(fixture->complaint, "");
	return fixture;
}

static int64_t pieces_after(const char *lines) {
	struct console_fixture *fixture = play(lines);
	int64_t pieces = console_fixture_number(fixture, "pieces");
	console_fixture_destroy(fixture);
	return pieces;
}

TEST(a_hard_drop_just_after_an_automatic_lock_is_ignored) {
	assert_int_equal(pieces_after(GUARD LANDED "609 +drop\nend 700"), 1);
	assert_int_equal(pieces_after(GUARD LANDED "610 +drop\nend 700"), 2);
	assert_int_equal(pieces_after(GUARD "rules classic\n" LANDED "1099 +drop\nend 1200"), 1);
	assert_int_equal(pieces_after(GUARD "rules classic\n" LANDED "1100 +drop\nend 1200"), 2);
}

TEST(one_hard_drop_does_not_guard_against_the_next) {
	assert_int_equal(pieces_after(GUARD "0 +drop\n1 -drop\n2 +drop\nend 10"), 2);
}

TEST(a_replay_that_does_not_set_the_guard_has_none) {
	assert_int_equal(pieces_after(LANDED "511 +drop\nend 700"), 2);
}

/* Whether the piece is at the left wall by then, with Left charged and an ARR of 0. */
static bool at_the_wall(const char *events, int time) {
	char lines[256];
	TEXT_SET(lines, "set handling.arr_ms 0\nset handling.dcd_ms 50\n0 +left\n%send %d", events,
		 time);
	struct console_fixture *fixture = play(lines);
	bool there = strstr(strstr(console_fixture_summary(fixture), "\"cells\""), "[0,") != NULL;
	console_fixture_destroy(fixture);
	return there;
}

TEST(auto_repeat_waits_after_a_new_piece_and_a_rotation) {
	assert_false(at_the_wall("300 +drop\n", 349));
	assert_true(at_the_wall("300 +drop\n", 350));
	assert_false(at_the_wall("300 +drop\n400 +cw\n", 449));
	assert_true(at_the_wall("300 +drop\n400 +cw\n", 450));
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_hard_drop_just_after_an_automatic_lock_is_ignored),
		cmocka_unit_test(one_hard_drop_does_not_guard_against_the_next),
		cmocka_unit_test(a_replay_that_does_not_set_the_guard_has_none),
		cmocka_unit_test(auto_repeat_waits_after_a_new_piece_and_a_rotation),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
