/* A whole console that has five push buttons and nothing else. */
#include <string.h>

#include "baudcade/ui/play_screen.h"
#include "baudcade/ui/title_screen.h"
#include "support/console_fixture.h"
#include "support/devices.h"
#include "support/test.h"

static const uint16_t codes[] = {KEY_LEFT, KEY_RIGHT, KEY_UP, KEY_DOWN, KEY_ENTER};

static struct console_fixture *fixture;

static void start(void) {
	console_fixture_start(fixture);
	struct input_device buttons = devices_push_button(codes[0]);
	for (size_t i = 0; i < ARRAY_LENGTH(codes); i++) {
		buttons.keys[codes[i]] = true;
	}
	console_plug(fixture->console, INPUT_DEVICE_HOST, &buttons);
}

static void contact(int code, bool closed, int then_ms) {
	console_fixture_key(fixture, code, closed);
	console_fixture_wait(fixture, then_ms);
}

static void push(int code) {
	contact(code, true, 40);
	contact(code, false, 40);
}

static void chord(void) {
	contact(KEY_LEFT, true, 40);
	contact(KEY_RIGHT, true, 520);
	contact(KEY_LEFT, false, 0);
	contact(KEY_RIGHT, false, 40);
}

static void point_at(int item) {
	bool in_rows = screen_top(console_ui(fixture->console)) == &title_screen;
	for (int turn = 1; screen_cursor(console_ui(fixture->console)) != item; turn++) {
		assert_true(turn <= MENU_ITEMS_MAX);
		push(in_rows && turn % (GAMES_MAX + 1) != 0 ? KEY_RIGHT : KEY_DOWN);
	}
}

static void return_to(int depth) {
	for (int tries = 0; console_ui(fixture->console)->screens.depth > depth; tries++) {
		assert_true(tries < SCREEN_DEPTH_MAX);
		chord();
		if (screen_top(console_ui(fixture->console)) == &play_screen) {
			push(KEY_UP);
			push(KEY_ENTER);
		}
	}
	assert_int_equal(console_ui(fixture->console)->screens.depth, depth);
}

/* Chooses each item of the top screen's menu, and comes back. Returns the screens that it saw. */
/* NOLINTNEXTLINE(misc-no-recursion): the stack of screens bounds it. */
static int explore(void) {
	struct menu menu;
	screen_menu(console_ui(fixture->console), &menu);
	int depth = console_ui(fixture->console)->screens.depth;
	int seen = 1;
	for (int item = 0;
	     item < menu.count && screen_top(console_ui(fixture->console)) != &play_screen;
	     item++) {
		if (menu.items[item].choose == NULL ||
		    strcmp(menu.items[item].label, "Quit") == 0) {
			continue;
		}
		point_at(item);
		push(KEY_ENTER);
		if (console_ui(fixture->console)->screens.depth > depth) {
			seen += explore();
			return_to(depth);
		}
	}
	return seen;
}

TEST(every_menu_can_be_entered_and_left) {
	fixture = console_fixture_create();
	start();
	assert_true(explore() > 40);
	console_fixture_destroy(fixture);
}

TEST(going_back_changes_no_setting_even_at_the_end_of_its_range) {
	fixture = console_fixture_create();
	console_fixture_set(fixture, "sound.music", "0");
	console_fixture_start(fixture);
	console_fixture_choose(fixture, "Settings");
	console_fixture_point(fixture, "Music");
	struct input_device buttons = devices_push_button(KEY_LEFT);
	console_plug(fixture->console, INPUT_DEVICE_HOST, &buttons);
	chord();
	assert_ptr_equal(screen_top(console_ui(fixture->console)), &title_screen);
	assert_int_equal(settings_number(&fixture->settings, SETTING_MUSIC), 0);
	console_fixture_destroy(fixture);
}

/* The first mode of a game, after these two pushes. KEY_RESERVED is none. */
static int64_t checksum_after(const struct game *game, int first, int code) {
	fixture = console_fixture_create();
	console_fixture_play(fixture, game->name);
	start();
	console_fixture_wait(fixture, RUNNER_COUNTDOWN_MS);
	push(first);
	push(code);
	console_fixture_wait(fixture, 100);
	int64_t checksum = match_checksum(&console_ui(fixture->console)->runner->match, 0);
	console_fixture_destroy(fixture);
	return checksum;
}

/* At once or after Action, which picks a shape in Fit. */
static bool answers(const struct game *game, int code) {
	return checksum_after(game, KEY_RESERVED, code) !=
		       checksum_after(game, KEY_RESERVED, KEY_RESERVED) ||
	       checksum_after(game, KEY_ENTER, code) !=
		       checksum_after(game, KEY_ENTER, KEY_RESERVED);
}

TEST(each_game_answers_to_each_push_button_that_it_has_a_job_for) {
	for (const struct game *const *game = games; *game != NULL; game++) {
		uint32_t used = 0;
		for (int button = 0; button < (*game)->button_count; button++) {
			assert_int_equal(used & (*game)->buttons[button].five, 0);
			used |= (*game)->buttons[button].five;
		}
		assert_in_range(used, 1, BIT(ARRAY_LENGTH(codes)) - 1);
		for (size_t i = 0; i < ARRAY_LENGTH(codes); i++) {
			if ((used & BIT(i)) != 0 && !answers(*game, codes[i])) {
				fail_msg("%s ignores button %zu", (*game)->name, i);
			}
		}
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_menu_can_be_entered_and_left),
		cmocka_unit_test(going_back_changes_no_setting_even_at_the_end_of_its_range),
		cmocka_unit_test(each_game_answers_to_each_push_button_that_it_has_a_job_for),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
