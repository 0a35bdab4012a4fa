/* The controls by themselves, on a made-up clock, with a transcript of what they deliver. */
#ifndef TESTS_SUPPORT_INPUT_FIXTURE_H
#define TESTS_SUPPORT_INPUT_FIXTURE_H

#include "baudcade/ui/bindings.h"
#include "support/devices.h"
#include "support/test.h"

struct input_fixture {
	struct settings settings;
	struct controls *controls;
	const struct game *stack;
	int64_t now;
	char chars[1024];
	struct text transcript;
};

extern struct input_fixture fixture;

/* A CMocka fixture, which starts in the menus with the host's keyboard alone. */
int input_fixture_set_up(void **cmocka_state);
int input_fixture_tear_down(void **cmocka_state);
#define WITH_CONTROLS(test) \
	cmocka_unit_test_setup_teardown(test, input_fixture_set_up, input_fixture_tear_down)

void input_fixture_plug(int device, struct input_device description);
void input_fixture_unplug(int device);
void input_fixture_wait(int64_t ms);

/* Leaves its report open. The others end theirs. */
void input_fixture_event(int device, uint16_t type, uint16_t code, int32_t value);
void input_fixture_key(int device, uint16_t code, bool down);
void input_fixture_tap(int device, uint16_t code);
void input_fixture_axis(int device, uint16_t axis, int32_t value);

/*
 * What was delivered since the last call, such as "confirm 0+left 0-left": a menu key, '?' for a
 * press with no meaning, or a player with the press or release of one of Stack's buttons.
 */
const char *input_fixture_heard(void);
#define assert_heard(expected) assert_string_equal(input_fixture_heard(), expected)

#endif
