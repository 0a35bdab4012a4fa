/* A game on the console's clock: countdown, pause, series, practice and idling. */
#include "baudcade/base/rng.h"
#include "baudcade/ui/ui.h"
#include "support/console_fixture.h"
#include "support/test.h"

static struct console_fixture *start(const char *game) {
	struct console_fixture *fixture = console_fixture_create();
	if (game != NULL) {
		console_fixture_play(fixture, game);
	}
	console_fixture_start(fixture);
	return fixture;
}

static void top_out(struct console_fixture *fixture) {
	console_fixture_wait(fixture, RUNNER_COUNTDOWN_MS);
	for (int i = 0; i < 30; i++) {
		console_fixture_tap(fixture, KEY_SPACE);
	}
	console_fixture_wait(fixture, RUNNER_ENDING_MS);
}

/* Random keys at their own times, while the clock is moved on in frames. */
static struct console_fixture *play_at_frame_rate(int frames_a_second) {
	static const int keys[] = {KEY_LEFT, KEY_RIGHT, KEY_DOWN, KEY_UP, KEY_Z, KEY_C, KEY_SPACE};
	struct console_fixture *fixture = start("stack:cpu");
	struct rng rng;
	rng_init(&rng, 11, 0);
	bool held[ARRAY_LENGTH(keys)] = {false};
	int64_t next_key = CONSOLE_FIXTURE_EPOCH + 1000;
	for (int frame = 1; frame <= 12 * frames_a_second; frame++) {
		int64_t time = CONSOLE_FIXTURE_EPOCH + (int64_t)frame * 1000 / frames_a_second;
		for (; next_key <= time; next_key += rng_below(&rng, 150)) {
			uint32_t key = rng_below(&rng, ARRAY_LENGTH(keys));
			held[key] = !held[key];
			fixture->now = next_key;
			console_fixture_key(fixture, keys[key], held[key]);
		}
		console_fixture_wait(fixture, time - fixture->now);
		console_fixture_draw(fixture);
	}
	return fixture;
}

TEST(the_frame_rate_changes_nothing) {
	struct console_fixture *slow = play_at_frame_rate(30);
	assert_true(console_fixture_number(slow, "pieces") > 5);
	for (int rate = 60; rate <= 240; rate *= 4) {
		struct console_fixture *fast = play_at_frame_rate(rate);
		assert_string_equal(console_fixture_summary(fast), console_fixture_summary(slow));
		console_fixture_destroy(fast);
	}
	console_fixture_check_replay(slow);
	console_fixture_destroy(slow);
}

TEST(a_pause_ignores_play_keys_and_changes_no_outcome) {
	struct console_fixture *fixture = start("stack:marathon");
	struct console_fixture *plain = start("stack:marathon");
	console_fixture_wait(plain, RUNNER_COUNTDOWN_MS + 5000);
	console_fixture_wait(fixture, RUNNER_COUNTDOWN_MS + 1234);
	console_fixture_tap(fixture, KEY_ESC);
	assert_true(console_fixture_shows(fixture, "PAUSED"));
	console_fixture_tap(fixture, KEY_SPACE);
	console_fixture_tap(fixture, KEY_LEFT);
	console_fixture_wait(fixture, 60000);
	console_fixture_tap(fixture, KEY_ESC);
	console_fixture_wait(fixture, RUNNER_COUNTDOWN_MS);
	console_fixture_wait(fixture, 5000 - console_fixture_number(fixture, "ms"));
	assert_string_equal(console_fixture_summary(fixture), console_fixture_summary(plain));
	console_fixture_destroy(plain);
	console_fixture_destroy(fixture);
}

TEST(a_key_let_go_during_a_pause_is_not_stuck) {
	struct console_fixture *fixture = start("stack:marathon");
	console_fixture_wait(fixture, RUNNER_COUNTDOWN_MS);
	console_fixture_key(fixture, KEY_LEFT, true);
	console_fixture_tap(fixture, KEY_ESC);
	console_fixture_key(fixture, KEY_LEFT, false);
	console_fixture_tap(fixture, KEY_ESC);
	console_fixture_wait(fixture, RUNNER_COUNTDOWN_MS);
	assert_int_equal(console_ui(fixture->console)->runner->phase, RUNNER_RUNNING);
	assert_int_equal(console_ui(fixture->console)->runner->match.seats[0].held, 0);
	console_fixture_destroy(fixture);
}

TEST(hold_held_through_the_countdown_applies_and_drop_does_not) {
	struct console_fixture *fixture = start("stack:marathon");
	console_fixture_key(fixture, KEY_C, true);
	console_fixture_key(fixture, KEY_SPACE, true);
	console_fixture_wait(fixture, RUNNER_COUNTDOWN_MS - 1);
	assert_string_equal(console_fixture_value(fixture, "hold"), "null");
	console_fixture_wait(fixture, 1);
	assert_string_not_equal(console_fixture_value(fixture, "hold"), "null");
	assert_int_equal(console_fixture_number(fixture, "pieces"), 0);
	console_fixture_check_replay(fixture);
	console_fixture_destroy(fixture);
}

TEST(looking_away_pauses) {
	struct console_fixture *fixture = start("stack:sprint");
	console_fixture_wait(fixture, RUNNER_COUNTDOWN_MS + 100);
	console_look_away(fixture->console);
	console_fixture_wait(fixture, 5000);
	assert_int_equal(console_fixture_number(fixture, "ms"), 100);
	console_fixture_destroy(fixture);
}

TEST(a_series_goes_on_until_someone_has_the_wins) {
	struct console_fixture *fixture = console_fixture_create();
	console_fixture_set(fixture, "match.first_to", "2");
	console_fixture_play(fixture, "stack:cpu");
	console_fixture_start(fixture);
	top_out(fixture);
	assert_string_equal(console_fixture_value(fixture, "result"), "loss");
	console_fixture_choose(fixture, "Next round");
	top_out(fixture);
	assert_int_equal(console_ui(fixture->console)->runner->series.wins[1], 2);
	assert_int_equal(console_fixture_number(fixture, "seed"), 2);
	console_fixture_choose(fixture, "Rematch");
	assert_int_equal(console_ui(fixture->console)->runner->series.wins[1], 0);
	console_fixture_destroy(fixture);
}

TEST(practice_has_undo_and_retry_and_sets_no_record) {
	struct console_fixture *fixture = start(NULL);
	console_fixture_choose(fixture, "Stack");
	console_fixture_choose(fixture, "Marathon");
	console_fixture_choose(fixture, "Practice");
	console_fixture_choose(fixture, "Start");
	console_fixture_wait(fixture, RUNNER_COUNTDOWN_MS);
	console_fixture_tap(fixture, KEY_SPACE);
	console_fixture_tap(fixture, KEY_R);
	assert_int_equal(console_fixture_number(fixture, "pieces"), 0);
	console_fixture_tap(fixture, KEY_SPACE);
	console_fixture_tap(fixture, KEY_SPACE);
	console_fixture_tap(fixture, KEY_BACKSPACE);
	assert_int_equal(console_fixture_number(fixture, "pieces"), 1);
	top_out(fixture);
	assert_true(console_fixture_shows(fixture, "Play again"));
	assert_true(console_fixture_shows(fixture, "sets no record"));
	console_fixture_check_replay(fixture);
	console_fixture_destroy(fixture);
}

TEST(a_real_game_has_no_undo) {
	struct console_fixture *fixture = start("stack:marathon");
	console_fixture_wait(fixture, RUNNER_COUNTDOWN_MS);
	console_fixture_tap(fixture, KEY_SPACE);
	console_fixture_tap(fixture, KEY_BACKSPACE);
	assert_int_equal(console_fixture_number(fixture, "pieces"), 1);
	console_fixture_destroy(fixture);
}

TEST(the_bot_answers_every_prompt_until_the_last_match) {
	struct console_fixture *fixture = console_fixture_create();
	fixture->options.bot_rung = GAME_RUNG(1);
	fixture->options.matches = 2;
	console_fixture_play(fixture, "tanks:cpu");
	console_fixture_start(fixture);
	console_fixture_await_exit(fixture, 3600000);
	assert_int_equal(console_exit(fixture->console), CONSOLE_DONE);
	assert_int_equal(console_fixture_number(fixture, "seed"), 2);
	assert_string_equal(console_fixture_value(fixture, "over"), "true");
	console_fixture_destroy(fixture);
}

TEST(the_demo_leaves_no_trace_and_gives_way_to_a_dark_still_screen) {
	struct console_fixture *fixture = console_fixture_create();
	console_fixture_set(fixture, "console.blank_after_s", "65");
	console_fixture_play(fixture, "stack:sprint");
	console_fixture_start(fixture);
	top_out(fixture);
	console_fixture_tap(fixture, KEY_ESC);
	console_fixture_tap(fixture, KEY_ESC);
	char summary[CONSOLE_SUMMARY_SIZE];
	TEXT_SET(summary, "%s", console_fixture_summary(fixture));
	int files = fixture->files.count;
	int effects = fixture->effects;
	assert_true(console_deadlines(fixture->console).picture > fixture->now + 59000);

	console_fixture_wait(fixture, 63000);
	assert_true(console_fixture_shows(fixture, "Demo"));
	assert_string_equal(console_fixture_summary(fixture), summary);
	console_fixture_wait(fixture, 3000);
	assert_true(console_is_blank(fixture->console));
	assert_true(console_deadlines(fixture->console).picture == TIME_NEVER);
	assert_true(console_fixture_draw(fixture)->lifetime == TIME_NEVER);
	assert_int_equal(fixture->files.count, files);
	assert_int_equal(fixture->effects, effects);

	console_fixture_tap(fixture, KEY_ENTER);
	assert_true(console_fixture_shows(fixture, "Replays"));
	console_fixture_destroy(fixture);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_frame_rate_changes_nothing),
		cmocka_unit_test(a_pause_ignores_play_keys_and_changes_no_outcome),
		cmocka_unit_test(a_key_let_go_during_a_pause_is_not_stuck),
		cmocka_unit_test(hold_held_through_the_countdown_applies_and_drop_does_not),
		cmocka_unit_test(looking_away_pauses),
		cmocka_unit_test(a_series_goes_on_until_someone_has_the_wins),
		cmocka_unit_test(practice_has_undo_and_retry_and_sets_no_record),
		cmocka_unit_test(a_real_game_has_no_undo),
		cmocka_unit_test(the_bot_answers_every_prompt_until_the_last_match),
		cmocka_unit_test(the_demo_leaves_no_trace_and_gives_way_to_a_dark_still_screen),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
