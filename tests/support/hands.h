/* The controls by themselves, on a made-up clock, with a transcript of what they deliver. */
#ifndef TESTS_SUPPORT_HANDS_H
#define TESTS_SUPPORT_HANDS_H

#include "baudcade/console/controls.h"
#include "support/devices.h"
#include "support/test.h"

struct hands {
	struct settings settings;
	struct controls *controls;
	const struct game *stack;
	int64_t now;
	char chars[1024];
	struct text transcript;
};

extern struct hands hands;

/* A CMocka fixture, which starts in the menus with the host's keyboard alone. */
int hands_set_up(void **fixture);
int hands_tear_down(void **fixture);
#define WITH_HANDS(test) cmocka_unit_test_setup_teardown(test, hands_set_up, hands_tear_down)

void hands_plug(int device, struct input_device description);
void hands_unplug(int device);
void hands_wait(int64_t ms);

/* Leaves its report open. The others end theirs. */
void hands_event(int device, uint16_t type, uint16_t code, int32_t value);
void hands_key(int device, uint16_t code, bool down);
void hands_tap(int device, uint16_t code);
void hands_axis(int device, uint16_t axis, int32_t value);

/*
 * What was delivered since the last call, such as "confirm 0+left 0-left": a menu key, '?' for a
 * press with no meaning, or a player with the press or release of one of Stack's buttons.
 */
const char *hands_heard(void);
#define assert_heard(expected) assert_string_equal(hands_heard(), expected)

#endif
