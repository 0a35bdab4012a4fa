/* Retry, Undo and practice, and the end of a game whose keys are still being tapped. */
#include "baudcade/ui/ui.h"
#include "support/console_test.h"
#include "support/devices.h"

#define PAD 1
#define TAP_EVERY_MS 400

static void start(const char *game) {
	console_fixture_play(fixture, game);
	console_fixture_start(fixture);
	console_fixture_wait(fixture, RUNNER_COUNTDOWN_MS);
}

static void start_practice(const char *game, const char *mode) {
	console_fixture_start(fixture);
	console_fixture_choose(fixture, game);
	console_fixture_choose(fixture, mode);
	console_fixture_choose(fixture, "Practice");
	console_fixture_choose(fixture, "Start");
	console_fixture_wait(fixture, RUNNER_COUNTDOWN_MS);
}

static void plug_pad(void) {
	struct input_device pad = devices_xbox_pad();
	console_plug(fixture->console, PAD, &pad);
}

static void hold_on_pad(uint16_t code, int ms) {
	for (int down = 1; down >= 0; down--) {
		console_input(fixture->console,
			      &(struct input_report){fixture->now, PAD, EV_KEY, code, down});
		console_input(fixture->console, &(struct input_report){fixture->now, PAD, EV_SYN});
		console_fixture_wait(fixture, down != 0 ? ms : 10);
	}
}

static void play_to_the_end(int code) {
	while (console_ui(fixture->console)->runner->phase != RUNNER_OVER) {
		console_fixture_tap(fixture, code);
		console_fixture_wait(fixture, 100);
	}
}

static void assert_retries(int code) {
	int64_t seed = console_fixture_number(fixture, "seed");
	console_fixture_tap(fixture, code);
	assert_int_equal(console_fixture_number(fixture, "seed"), seed + 1);
	assert_int_equal(console_ui(fixture->console)->runner->phase, RUNNER_COUNTDOWN);
	assert_false(console_ui(fixture->console)->runner->match.config.practice);
}

TEST(retry_works_in_every_solo_game_at_any_moment) {
	for (int i = 0; games[i] != NULL; i++) {
		for (int mode = 0; mode < game_mode_count(games[i]); mode++) {
			struct game_mode row = game_mode(games[i], mode);
			if (row.opponent > OPPONENT_CPU ||
			    games[i]->goals[row.goal].kind != GOAL_PLAIN) {
				continue;
			}
			fixture->options.game = games[i];
			fixture->options.mode = mode;
			console_fixture_start(fixture);
			assert_retries(KEY_R);
			console_fixture_wait(fixture, RUNNER_COUNTDOWN_MS);
			assert_retries(KEY_R);
			console_fixture_tap(fixture, KEY_ESC);
			assert_retries(KEY_R);
		}
	}
	start("stack:sprint");
	for (int wait = 0; wait <= RUNNER_ENDING_MS; wait += RUNNER_ENDING_MS) {
		play_to_the_end(KEY_SPACE);
		console_fixture_wait(fixture, wait);
		assert_retries(KEY_R);
	}
}

TEST(the_new_attempt_sets_a_record_under_a_name_of_its_own) {
	start("stack:marathon");
	assert_retries(KEY_R);
	play_to_the_end(KEY_SPACE);
	console_fixture_wait(fixture, RUNNER_ENDING_MS);
	console_fixture_tap(fixture, KEY_R);
	console_fixture_tap(fixture, KEY_ENTER);
	assert_shows("A new record");
	console_fixture_save(fixture, "results-retry");
	assert_string_equal(settings_text(&fixture->settings, SETTING_NAME), "PLAYER");
}

TEST(two_players_have_no_retry_key) {
	start("stack:local");
	console_fixture_tap(fixture, KEY_R);
	assert_int_equal(console_ui(fixture->console)->runner->phase, RUNNER_RUNNING);
}

TEST(both_can_be_given_other_keys) {
	console_fixture_set(fixture, "keys.retry", "Backspace");
	console_fixture_set(fixture, "keys.undo", "Z");
	start_practice("Stack", "Sprint");
	for (int i = 0; i < 3; i++) {
		console_fixture_tap(fixture, KEY_SPACE);
	}
	console_fixture_tap(fixture, KEY_R);
	console_fixture_tap(fixture, KEY_Z);
	assert_int_equal(console_fixture_number(fixture, "pieces"), 2);
	assert_false(console_fixture_shows(fixture, "Turn back"));
	console_fixture_tap(fixture, KEY_ESC);
	console_fixture_tap(fixture, KEY_BACKSPACE);
	assert_int_equal(console_fixture_number(fixture, "pieces"), 0);
}

TEST(a_tap_of_select_undoes_and_holding_it_retries) {
	start_practice("Stack", "Sprint");
	plug_pad();
	for (int i = 0; i < 4; i++) {
		console_fixture_tap(fixture, KEY_SPACE);
	}
	hold_on_pad(BTN_SELECT, 400);
	console_fixture_wait(fixture, 1000);
	assert_int_equal(console_fixture_number(fixture, "pieces"), 3);
	console_fixture_save(fixture, "practice-pad");
	hold_on_pad(BTN_SELECT, 500);
	assert_int_equal(console_fixture_number(fixture, "pieces"), 0);
}

TEST(a_pad_button_that_retries_loses_its_old_job) {
	console_fixture_set(fixture, "pad.retry", "l");
	start("stack:sprint");
	plug_pad();
	hold_on_pad(BTN_TL, RUNNER_COUNTDOWN_MS + 100);
	assert_int_equal(console_fixture_number(fixture, "seed"), 2);
	assert_int_equal(console_ui(fixture->console)->runner->phase, RUNNER_RUNNING);
	assert_string_equal(console_fixture_value(fixture, "hold"), "null");
}

TEST(practice_is_shown_and_does_not_carry_over) {
	static const char *const modes[][2] = {
		{"Fit", "One player"}, {"Dodge", "One player"}, {"Stack", "Marathon"}};
	for (size_t i = 0; i < ARRAY_LENGTH(modes); i++) {
		start_practice(modes[i][0], modes[i][1]);
		assert_shows("PRACTICE");
		console_fixture_save(fixture, modes[i][0]);
	}
	play_to_the_end(KEY_SPACE);
	console_fixture_wait(fixture, RUNNER_ENDING_MS);
	assert_shows("Practice");
	console_fixture_save(fixture, "results-practice");
	console_fixture_tap(fixture, KEY_ESC);
	console_fixture_tap(fixture, KEY_ESC);
	console_fixture_choose(fixture, "Sprint");
	console_fixture_choose(fixture, "Start");
	assert_false(console_ui(fixture->console)->runner->match.config.practice);
	assert_false(console_fixture_shows(fixture, "PRACTICE"));
}

TEST(tapping_fire_does_not_skip_the_results) {
	console_fixture_set(fixture, "match.cpu_level", "5");
	start("tanks:cpu");
	play_to_the_end(KEY_ENTER);
	for (int ms = 0; ms < 3 * RUNNER_ENDING_MS; ms += TAP_EVERY_MS) {
		console_fixture_tap(fixture, KEY_ENTER);
		console_fixture_wait(fixture, TAP_EVERY_MS);
	}
	assert_shows("Rematch");
	console_fixture_wait(fixture, 1000);
	console_fixture_tap(fixture, KEY_ENTER);
	assert_false(console_fixture_shows(fixture, "Rematch"));
}

TEST(tapping_on_neither_types_a_name_nor_skips_it) {
	start("stack:marathon");
	plug_pad();
	play_to_the_end(KEY_SPACE);
	for (int ms = 0; ms < 3 * RUNNER_ENDING_MS; ms += TAP_EVERY_MS) {
		console_fixture_tap(fixture, KEY_Z);
		console_fixture_tap(fixture, KEY_UP);
		hold_on_pad(BTN_SOUTH, 10);
		hold_on_pad(BTN_EAST, 10);
		console_fixture_wait(fixture, TAP_EVERY_MS);
	}
	assert_shows("Type your name");
	/* A key that the game has no use for is meant, and so is all that follows it. */
	console_fixture_tap(fixture, KEY_M);
	console_fixture_tap(fixture, KEY_A);
	console_fixture_tap(fixture, KEY_ENTER);
	/* Only a name that nothing has touched is cleared by the first letter. */
	assert_string_equal(scores_latest(console_ui(fixture->console)->scores)->name, "MA");
}

TEST(the_pause_menu_of_the_next_game_answers_at_once) {
	start("stack:sprint");
	play_to_the_end(KEY_SPACE);
	assert_retries(KEY_R);
	console_fixture_tap(fixture, KEY_ESC);
	console_fixture_tap(fixture, KEY_DOWN);
	assert_int_equal(screen_cursor(console_ui(fixture->console)), 1);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		WITH_CONSOLE(retry_works_in_every_solo_game_at_any_moment),
		WITH_CONSOLE(the_new_attempt_sets_a_record_under_a_name_of_its_own),
		WITH_CONSOLE(two_players_have_no_retry_key),
		WITH_CONSOLE(both_can_be_given_other_keys),
		WITH_CONSOLE(a_tap_of_select_undoes_and_holding_it_retries),
		WITH_CONSOLE(a_pad_button_that_retries_loses_its_old_job),
		WITH_CONSOLE(practice_is_shown_and_does_not_carry_over),
		WITH_CONSOLE(tapping_fire_does_not_skip_the_results),
		WITH_CONSOLE(tapping_on_neither_types_a_name_nor_skips_it),
		WITH_CONSOLE(the_pause_menu_of_the_next_game_answers_at_once),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
