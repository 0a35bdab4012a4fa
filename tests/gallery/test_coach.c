/* The coach as a player meets it: after a game, and as a hint in Zen and Train. */
#include "baudcade/ui/ui.h"
#include "support/gallery.h"
#include "support/test.h"

static struct console_fixture *play(const char *mode) {
	struct console_fixture *fixture = console_fixture_create();
	console_fixture_play(fixture, mode);
	console_fixture_start(fixture);
	console_fixture_wait(fixture, 2000);
	return fixture;
}

static const struct game_advice *advice_shown(struct console_fixture *fixture) {
	return console_ui(fixture->console)->runner->advice;
}

static void review(const char *mode, const char *name) {
	struct console_fixture *fixture = play(mode);
	while (strcmp(console_fixture_value(fixture, "over"), "true") != 0) {
		console_fixture_wait(fixture, 300);
		console_fixture_tap(fixture, KEY_SPACE);
	}
	console_fixture_wait(fixture, 3000);
	if (console_fixture_shows(fixture, "your name")) {
		console_fixture_tap(fixture, KEY_ENTER);
		console_fixture_wait(fixture, 1000);
	}
	gallery_shot(fixture, "coach-%s-results", name);
	console_fixture_choose(fixture, "Ask the coach");
	gallery_shot(fixture, "coach-%s-thinking", name);
	assert_true(console_fixture_shows(fixture, "Coach: thinking"));
	console_fixture_wait(fixture, 5000);
	gallery_shot(fixture, "coach-%s-first", name);
	assert_true(console_fixture_shows(fixture, "Coach 1/5"));
	assert_true(console_deadlines(fixture->console).picture > fixture->now + 1000);

	console_fixture_tap(fixture, KEY_LEFT);
	gallery_shot(fixture, "coach-%s-last", name);
	assert_true(console_fixture_shows(fixture, "Coach 5/5"));
	assert_true(advice_shown(fixture)->has_played);
	char rows[CONSOLE_SUMMARY_SIZE];
	TEXT_SET(rows, "%s", console_fixture_value(fixture, "rows"));
	console_fixture_tap(fixture, KEY_ENTER);
	assert_true(console_fixture_shows(fixture, "Get ready"));
	assert_string_equal(console_fixture_value(fixture, "rows"), rows);
	assert_null(advice_shown(fixture));
	assert_string_equal(fixture->complaint, "");
	console_fixture_destroy(fixture);
}

TEST(after_a_game_it_goes_through_the_mistakes_and_each_can_be_tried_again) {
	review("stack:marathon", "solo");
	review("stack:cpu", "match");
}

TEST(a_hint_comes_on_request_and_lasts_for_one_piece) {
	static const char *const modes[] = {"stack:zen", "stack:train"};
	for (size_t i = 0; i < ARRAY_LENGTH(modes); i++) {
		struct console_fixture *fixture = play(modes[i]);
		console_fixture_tap(fixture, KEY_SPACE);
		console_fixture_wait(fixture, 500);
		assert_null(advice_shown(fixture));
		console_fixture_tap(fixture, KEY_TAB);
		console_fixture_wait(fixture, 200);
		gallery_shot(fixture, "coach-hint-%zu", i);
		assert_non_null(advice_shown(fixture));
		console_fixture_tap(fixture, KEY_C);
		assert_non_null(advice_shown(fixture));
		console_fixture_tap(fixture, KEY_SPACE);
		assert_null(advice_shown(fixture));

		console_fixture_tap(fixture, KEY_ESC);
		gallery_shot(fixture, "coach-pause-%zu", i);
		console_fixture_choose(fixture, "Show a hint");
		console_fixture_wait(fixture, 200);
		assert_non_null(advice_shown(fixture));
		console_fixture_destroy(fixture);
	}
}

TEST(other_modes_get_no_hint) {
	struct console_fixture *fixture = play("stack:sprint");
	console_fixture_tap(fixture, KEY_TAB);
	console_fixture_wait(fixture, 200);
	assert_null(advice_shown(fixture));
	console_fixture_destroy(fixture);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(
			after_a_game_it_goes_through_the_mistakes_and_each_can_be_tried_again),
		cmocka_unit_test(a_hint_comes_on_request_and_lasts_for_one_piece),
		cmocka_unit_test(other_modes_get_no_hint),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
