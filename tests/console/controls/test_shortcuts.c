/* Retry, Undo and practice, and the end of a game whose keys are still being tapped. */
#include "../../../src/console/state.h"
#include "support/devices.h"
#include "support/rig.h"
#include "support/test.h"

#define PAD 1
#define TAP_EVERY_MS 400

#define assert_shows(words) assert_true(rig_shows(rig, words))

static struct rig *rig;

static int set_up(void **fixture) {
	(void)fixture;
	rig = rig_create();
	return 0;
}

static int tear_down(void **fixture) {
	(void)fixture;
	rig_destroy(rig);
	return 0;
}

static void start(const char *game) {
	rig_play(rig, game);
	rig_start(rig);
	rig_wait(rig, PLAY_COUNTDOWN_MS);
}

static void start_practice(const char *game, const char *mode) {
	rig_start(rig);
	rig_choose(rig, game);
	rig_choose(rig, mode);
	rig_choose(rig, "Practice");
	rig_choose(rig, "Start");
	rig_wait(rig, PLAY_COUNTDOWN_MS);
}

static void plug_pad(void) {
	struct input_device pad = devices_xbox_pad();
	console_plug(rig->console, PAD, &pad);
}

static void hold_on_pad(uint16_t code, int ms) {
	for (int down = 1; down >= 0; down--) {
		console_input(rig->console,
			      &(struct input_report){rig->now, PAD, EV_KEY, code, down});
		console_input(rig->console, &(struct input_report){rig->now, PAD, EV_SYN});
		rig_wait(rig, down != 0 ? ms : 10);
	}
}

static void play_to_the_end(int code) {
	while (rig->console->play.phase != PLAY_OVER) {
		rig_tap(rig, code);
		rig_wait(rig, 100);
	}
}

static void assert_retries(int code) {
	int64_t seed = rig_number(rig, "seed");
	rig_tap(rig, code);
	assert_int_equal(rig_number(rig, "seed"), seed + 1);
	assert_int_equal(rig->console->play.phase, PLAY_COUNTDOWN);
	assert_false(rig->console->play.match.plan.practice);
}

TEST(retry_works_in_every_solo_game_at_any_moment) {
	for (int i = 0; games[i] != NULL; i++) {
		for (int mode = 0; mode < games[i]->mode_count; mode++) {
			if (games[i]->modes[mode].opponent > OPPONENT_CPU) {
				continue;
			}
			rig->options.game = games[i];
			rig->options.mode = mode;
			rig_start(rig);
			assert_retries(KEY_R);
			rig_wait(rig, PLAY_COUNTDOWN_MS);
			assert_retries(KEY_R);
			rig_tap(rig, KEY_ESC);
			assert_retries(KEY_R);
		}
	}
	start("stack:sprint");
	for (int wait = 0; wait <= PLAY_ENDING_MS; wait += PLAY_ENDING_MS) {
		play_to_the_end(KEY_SPACE);
		rig_wait(rig, wait);
		assert_retries(KEY_R);
	}
}

TEST(the_new_attempt_sets_a_record_under_a_name_of_its_own) {
	start("stack:marathon");
	assert_retries(KEY_R);
	play_to_the_end(KEY_SPACE);
	rig_wait(rig, PLAY_ENDING_MS);
	rig_tap(rig, KEY_R);
	rig_tap(rig, KEY_ENTER);
	assert_shows("A new record");
	rig_save(rig, "results-retry");
	assert_string_equal(settings_text(&rig->settings, SETTING_NAME), "PLAYER");
}

TEST(two_players_have_no_retry_key) {
	start("stack:local");
	rig_tap(rig, KEY_R);
	assert_int_equal(rig->console->play.phase, PLAY_RUNNING);
}

TEST(both_can_be_given_other_keys) {
	rig_set(rig, "keys.retry", "Backspace");
	rig_set(rig, "keys.undo", "Z");
	start_practice("Stack", "Sprint");
	for (int i = 0; i < 3; i++) {
		rig_tap(rig, KEY_SPACE);
	}
	rig_tap(rig, KEY_R);
	rig_tap(rig, KEY_Z);
	assert_int_equal(rig_number(rig, "pieces"), 2);
	assert_false(rig_shows(rig, "Turn back"));
	rig_tap(rig, KEY_ESC);
	rig_tap(rig, KEY_BACKSPACE);
	assert_int_equal(rig_number(rig, "pieces"), 0);
}

TEST(a_tap_of_select_undoes_and_holding_it_retries) {
	start_practice("Stack", "Sprint");
	plug_pad();
	for (int i = 0; i < 4; i++) {
		rig_tap(rig, KEY_SPACE);
	}
	hold_on_pad(BTN_SELECT, 400);
	rig_wait(rig, 1000);
	assert_int_equal(rig_number(rig, "pieces"), 3);
	rig_save(rig, "practice-pad");
	hold_on_pad(BTN_SELECT, 500);
	assert_int_equal(rig_number(rig, "pieces"), 0);
}

TEST(a_pad_button_that_retries_loses_its_old_job) {
	rig_set(rig, "pad.retry", "l");
	start("stack:sprint");
	plug_pad();
	hold_on_pad(BTN_TL, PLAY_COUNTDOWN_MS + 100);
	assert_int_equal(rig_number(rig, "seed"), 2);
	assert_int_equal(rig->console->play.phase, PLAY_RUNNING);
	assert_string_equal(rig_value(rig, "hold"), "null");
}

TEST(practice_is_shown_and_does_not_carry_over) {
	static const char *const modes[][2] = {
		{"Fit", "One player"}, {"Dodge", "One player"}, {"Stack", "Marathon"}};
	for (size_t i = 0; i < ARRAY_LENGTH(modes); i++) {
		start_practice(modes[i][0], modes[i][1]);
		assert_shows("PRACTICE");
		rig_save(rig, modes[i][0]);
	}
	play_to_the_end(KEY_SPACE);
	rig_wait(rig, PLAY_ENDING_MS);
	assert_shows("Practice");
	rig_save(rig, "results-practice");
	rig_tap(rig, KEY_ESC);
	rig_tap(rig, KEY_ESC);
	rig_choose(rig, "Sprint");
	rig_choose(rig, "Start");
	assert_false(rig->console->play.match.plan.practice);
	assert_false(rig_shows(rig, "PRACTICE"));
}

TEST(tapping_fire_does_not_skip_the_results) {
	rig_set(rig, "match.cpu_level", "5");
	start("tanks:cpu");
	play_to_the_end(KEY_ENTER);
	for (int ms = 0; ms < 3 * PLAY_ENDING_MS; ms += TAP_EVERY_MS) {
		rig_tap(rig, KEY_ENTER);
		rig_wait(rig, TAP_EVERY_MS);
	}
	assert_shows("Rematch");
	rig_wait(rig, 1000);
	rig_tap(rig, KEY_ENTER);
	assert_false(rig_shows(rig, "Rematch"));
}

TEST(tapping_on_neither_types_a_name_nor_skips_it) {
	start("stack:marathon");
	plug_pad();
	play_to_the_end(KEY_SPACE);
	for (int ms = 0; ms < 3 * PLAY_ENDING_MS; ms += TAP_EVERY_MS) {
		rig_tap(rig, KEY_Z);
		rig_tap(rig, KEY_UP);
		hold_on_pad(BTN_SOUTH, 10);
		hold_on_pad(BTN_EAST, 10);
		rig_wait(rig, TAP_EVERY_MS);
	}
	assert_shows("Type your name");
	assert_false(rig->console->memory.name.touched);
	/* A key that the game has no use for is meant, and so is all that follows it. */
	rig_tap(rig, KEY_M);
	rig_tap(rig, KEY_A);
	assert_int_equal(rig->console->memory.name.letters[1], 'A');
}

TEST(the_pause_menu_of_the_next_game_answers_at_once) {
	start("stack:sprint");
	play_to_the_end(KEY_SPACE);
	assert_retries(KEY_R);
	rig_tap(rig, KEY_ESC);
	rig_tap(rig, KEY_DOWN);
	assert_int_equal(screen_cursor(rig->console), 1);
}

#define WITH_RIG(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
	const struct CMUnitTest tests[] = {
		WITH_RIG(retry_works_in_every_solo_game_at_any_moment),
		WITH_RIG(the_new_attempt_sets_a_record_under_a_name_of_its_own),
		WITH_RIG(two_players_have_no_retry_key),
		WITH_RIG(both_can_be_given_other_keys),
		WITH_RIG(a_tap_of_select_undoes_and_holding_it_retries),
		WITH_RIG(a_pad_button_that_retries_loses_its_old_job),
		WITH_RIG(practice_is_shown_and_does_not_carry_over),
		WITH_RIG(tapping_fire_does_not_skip_the_results),
		WITH_RIG(tapping_on_neither_types_a_name_nor_skips_it),
		WITH_RIG(the_pause_menu_of_the_next_game_answers_at_once),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
