#include "baudcade/base/rng.h"
#include "support/input_fixture.h"

/* Each is a device of its own, as the gpio-key overlay makes them. */
enum {
	LEFT = 1,
	RIGHT,
	UP,
	DOWN,
	ACTION
};
static const uint16_t codes[] = {0, KEY_LEFT, KEY_RIGHT, KEY_UP, KEY_DOWN, KEY_ENTER};

static void wire_up(void) {
	input_fixture_unplug(INPUT_DEVICE_HOST);
	for (int button = LEFT; button <= ACTION; button++) {
		input_fixture_plug(button, devices_push_button(codes[button]));
	}
}

static void contact(int button, bool closed, int then_ms) {
	input_fixture_key(button, codes[button], closed);
	input_fixture_wait(then_ms);
}

TEST(the_first_edge_counts_at_once_and_bounce_never) {
	struct rng rng;
	rng_init(&rng, 5, 0);
	wire_up();
	controls_use(fixture.controls, fixture.stack, 1);
	for (int edge = 0; edge < 2000; edge++) {
		bool closed = edge % 2 == 0;
		contact(LEFT, closed, 0);
		assert_heard(closed ? "0+left" : "0-left");
		for (uint32_t bounces = rng_below(&rng, 6); bounces > 0; bounces--) {
			input_fixture_wait(rng_below(&rng, 10));
			contact(LEFT, !closed, (int)rng_below(&rng, 10));
			contact(LEFT, closed, 0);
		}
		input_fixture_wait(20 + rng_below(&rng, 100));
		assert_heard("");
	}
}

TEST(a_tap_shorter_than_a_bounce_is_one_tap) {
	wire_up();
	controls_use(fixture.controls, fixture.stack, 1);
	contact(UP, true, 1);
	contact(UP, false, 20);
	assert_heard("0+cw 0-cw");
	assert_int_equal(controls_deadline(fixture.controls), TIME_NEVER);
}

TEST(a_worn_contact_that_opens_for_a_moment_does_not_press_again) {
	wire_up();
	contact(ACTION, true, 200);
	contact(ACTION, false, 2);
	contact(ACTION, true, 200);
	contact(ACTION, false, 200);
	assert_heard("confirm");
}

TEST(left_with_right_for_half_a_second_goes_back_once) {
	wire_up();
	contact(LEFT, true, 40);
	contact(RIGHT, true, 499);
	assert_heard("? ?");
	input_fixture_wait(5000);
	assert_heard("back");
	assert_string_equal(controls_menu_name(fixture.controls, MENU_BACK),
			    GLYPH_LEFT "+" GLYPH_RIGHT);
}

TEST(left_alone_counts_when_let_go_or_followed_or_held) {
	wire_up();
	contact(LEFT, true, 40);
	contact(LEFT, false, 40);
	assert_heard("? left");
	contact(RIGHT, true, 40);
	contact(ACTION, true, 40);
	contact(RIGHT, false, 40);
	assert_heard("? right confirm");
	contact(LEFT, true, 350);
	contact(LEFT, false, 40);
	assert_heard("? left");
}

TEST(a_brief_overlap_does_not_pause_and_a_long_one_does) {
	wire_up();
	controls_use(fixture.controls, fixture.stack, 1);
	contact(LEFT, true, 40);
	contact(RIGHT, true, 400);
	contact(LEFT, false, 1000);
	assert_heard("0+left 0+right 0-left");
	contact(LEFT, true, 500);
	assert_heard("0+left back");
}

TEST(action_holds_in_stack) {
	wire_up();
	assert_string_equal(controls_menu_name(fixture.controls, MENU_CONFIRM), "Action");
	controls_use(fixture.controls, fixture.stack, 1);
	contact(ACTION, true, 50);
	assert_heard("0+hold");
	input_fixture_unplug(ACTION);
	assert_heard("0-hold unplugged");
}

int main(void) {
	const struct CMUnitTest tests[] = {
		WITH_CONTROLS(the_first_edge_counts_at_once_and_bounce_never),
		WITH_CONTROLS(a_tap_shorter_than_a_bounce_is_one_tap),
		WITH_CONTROLS(a_worn_contact_that_opens_for_a_moment_does_not_press_again),
		WITH_CONTROLS(left_with_right_for_half_a_second_goes_back_once),
		WITH_CONTROLS(left_alone_counts_when_let_go_or_followed_or_held),
		WITH_CONTROLS(a_brief_overlap_does_not_pause_and_a_long_one_does),
		WITH_CONTROLS(action_holds_in_stack),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
