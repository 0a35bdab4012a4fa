/* Keys that are held in a terminal that tells of no releases, on a made-up clock. */
#include "../../../src/platform/display/backend.h"
#include "../../../src/platform/display/terminal/keyboard.h"
#include "support/console_fixture.h"
#include "support/test.h"

static struct console_fixture *fixture;
static struct keyboard keyboard;
static int64_t now;
static int presses;

/* These three stand for the display. */
void display_type(struct display *display, int64_t time, uint16_t code, uint32_t character) {
	(void)display, (void)time, (void)code, (void)character;
	presses++;
}

void display_key(struct display *display, int64_t time, uint16_t code, bool down) {
	(void)display, (void)time, (void)code;
	assert_false(down);
}

enum key_role display_key_role(const struct display *display, uint16_t code) {
	(void)display;
	return console_key_role(fixture->console, code);
}

static void start(const char *game) {
	fixture = console_fixture_create();
	if (game != NULL) {
		console_fixture_play(fixture, game);
	}
	console_fixture_start(fixture);
}

static int tear_down(void **cmocka_state) {
	(void)cmocka_state;
	console_fixture_destroy(fixture);
	return 0;
}

/* Sends a key, and then so many times more. Returns how many presses that made. */
static int hold(uint16_t code, int delay, int period, int repeats) {
	presses = 0;
	now += 5000;
	for (int i = 0; i <= repeats; i++) {
		keyboard_take(&keyboard, &(struct terminal_event){.code = code}, now);
		now += i == 0 ? delay : period;
	}
	return presses;
}

TEST(in_a_game_only_the_keys_that_move_repeat) {
	/* X11, a keen player's X11, Windows, macOS and the Linux console. */
	static const int systems[][2] = {{660, 40}, {200, 20}, {500, 33}, {500, 90}, {250, 92}};
	start("stack");
	for (size_t i = 0; i < ARRAY_LENGTH(systems); i++) {
		for (const uint16_t *code =
			     (const uint16_t[]){KEY_SPACE, KEY_UP, KEY_C, KEY_ESC, 0};
		     *code != 0; code++) {
			assert_int_equal(hold(*code, systems[i][0], systems[i][1], 30), 2);
		}
		assert_int_equal(hold(KEY_LEFT, systems[i][0], systems[i][1], 30), 31);
		assert_int_equal(hold(KEY_DOWN, systems[i][0], systems[i][1], 30), 31);
	}
}

TEST(a_players_own_taps_all_count) {
	start("stack");
	assert_int_equal(hold(KEY_UP, 70, 70, 2), 3);
	assert_int_equal(hold(KEY_SPACE, 0, 0, 5), 6);
	assert_int_equal(hold(KEY_SPACE, 400, 130, 9), 10);
}

TEST(in_a_menu_the_arrows_repeat_and_enter_does_not) {
	start(NULL);
	assert_int_equal(hold(KEY_UP, 660, 40, 30), 31);
	assert_int_equal(hold(KEY_ENTER, 660, 40, 30), 2);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_teardown(in_a_game_only_the_keys_that_move_repeat, tear_down),
		cmocka_unit_test_teardown(a_players_own_taps_all_count, tear_down),
		cmocka_unit_test_teardown(in_a_menu_the_arrows_repeat_and_enter_does_not,
					  tear_down),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
