/* A game on the console's clock: countdown, pause, series, practice and idling. */
#include "../../src/console/state.h"
#include "baudcade/base/rng.h"
#include "support/rig.h"
#include "support/test.h"

static struct rig *start(const char *game) {
	struct rig *rig = rig_create();
	if (game != NULL) {
		rig_play(rig, game);
	}
	rig_start(rig);
	return rig;
}

static void top_out(struct rig *rig) {
	rig_wait(rig, PLAY_COUNTDOWN_MS);
	for (int i = 0; i < 30; i++) {
		rig_tap(rig, KEY_SPACE);
	}
	rig_wait(rig, PLAY_ENDING_MS);
}

/* Random keys at their own times, while the clock is moved on in frames. */
static struct rig *play_at_frame_rate(int frames_a_second) {
	static const int keys[] = {KEY_LEFT, KEY_RIGHT, KEY_DOWN, KEY_UP, KEY_Z, KEY_C, KEY_SPACE};
	struct rig *rig = start("stack:cpu");
	struct rng rng;
	rng_init(&rng, 11, 0);
	bool held[ARRAY_LENGTH(keys)] = {false};
	int64_t next_key = RIG_EPOCH + 1000;
	for (int frame = 1; frame <= 12 * frames_a_second; frame++) {
		int64_t time = RIG_EPOCH + (int64_t)frame * 1000 / frames_a_second;
		for (; next_key <= time; next_key += rng_below(&rng, 150)) {
			uint32_t key = rng_below(&rng, ARRAY_LENGTH(keys));
			held[key] = !held[key];
			rig->now = next_key;
			rig_key(rig, keys[key], held[key]);
		}
		rig_wait(rig, time - rig->now);
		rig_draw(rig);
	}
	return rig;
}

TEST(the_frame_rate_changes_nothing) {
	struct rig *slow = play_at_frame_rate(30);
	assert_true(rig_number(slow, "pieces") > 5);
	for (int rate = 60; rate <= 240; rate *= 4) {
		struct rig *fast = play_at_frame_rate(rate);
		assert_string_equal(rig_summary(fast), rig_summary(slow));
		rig_destroy(fast);
	}
	rig_check_replay(slow);
	rig_destroy(slow);
}

TEST(a_pause_ignores_play_keys_and_changes_no_outcome) {
	struct rig *rig = start("stack:marathon");
	struct rig *plain = start("stack:marathon");
	rig_wait(plain, PLAY_COUNTDOWN_MS + 5000);
	rig_wait(rig, PLAY_COUNTDOWN_MS + 1234);
	rig_tap(rig, KEY_ESC);
	assert_true(rig_shows(rig, "PAUSED"));
	rig_tap(rig, KEY_SPACE);
	rig_tap(rig, KEY_LEFT);
	rig_wait(rig, 60000);
	rig_tap(rig, KEY_ESC);
	rig_wait(rig, PLAY_COUNTDOWN_MS);
	rig_wait(rig, 5000 - rig_number(rig, "ms"));
	assert_string_equal(rig_summary(rig), rig_summary(plain));
	rig_destroy(plain);
	rig_destroy(rig);
}

TEST(a_key_let_go_during_a_pause_is_not_stuck) {
	struct rig *rig = start("stack:marathon");
	rig_wait(rig, PLAY_COUNTDOWN_MS);
	rig_key(rig, KEY_LEFT, true);
	rig_tap(rig, KEY_ESC);
	rig_key(rig, KEY_LEFT, false);
	rig_tap(rig, KEY_ESC);
	rig_wait(rig, PLAY_COUNTDOWN_MS);
	assert_int_equal(rig->console->play.phase, PLAY_RUNNING);
	assert_int_equal(rig->console->play.match.seats[0].held, 0);
	rig_destroy(rig);
}

TEST(hold_held_through_the_countdown_applies_and_drop_does_not) {
	struct rig *rig = start("stack:marathon");
	rig_key(rig, KEY_C, true);
	rig_key(rig, KEY_SPACE, true);
	rig_wait(rig, PLAY_COUNTDOWN_MS - 1);
	assert_string_equal(rig_value(rig, "hold"), "null");
	rig_wait(rig, 1);
	assert_string_not_equal(rig_value(rig, "hold"), "null");
	assert_int_equal(rig_number(rig, "pieces"), 0);
	rig_check_replay(rig);
	rig_destroy(rig);
}

TEST(looking_away_pauses) {
	struct rig *rig = start("stack:sprint");
	rig_wait(rig, PLAY_COUNTDOWN_MS + 100);
	console_look_away(rig->console);
	rig_wait(rig, 5000);
	assert_int_equal(rig_number(rig, "ms"), 100);
	rig_destroy(rig);
}

TEST(a_series_goes_on_until_someone_has_the_wins) {
	struct rig *rig = rig_create();
	rig_set(rig, "match.first_to", "2");
	rig_play(rig, "stack:cpu");
	rig_start(rig);
	top_out(rig);
	assert_string_equal(rig_value(rig, "result"), "loss");
	rig_choose(rig, "Next round");
	top_out(rig);
	assert_int_equal(rig->console->play.wins[1], 2);
	assert_int_equal(rig_number(rig, "seed"), 2);
	rig_choose(rig, "Rematch");
	assert_int_equal(rig->console->play.wins[1], 0);
	rig_destroy(rig);
}

TEST(practice_has_undo_and_retry_and_sets_no_record) {
	struct rig *rig = start(NULL);
	rig_choose(rig, "Stack");
	rig_choose(rig, "Marathon");
	rig_choose(rig, "Practice");
	rig_choose(rig, "Start");
	rig_wait(rig, PLAY_COUNTDOWN_MS);
	rig_tap(rig, KEY_SPACE);
	rig_tap(rig, KEY_R);
	assert_int_equal(rig_number(rig, "pieces"), 0);
	rig_tap(rig, KEY_SPACE);
	rig_tap(rig, KEY_SPACE);
	rig_tap(rig, KEY_BACKSPACE);
	assert_int_equal(rig_number(rig, "pieces"), 1);
	top_out(rig);
	assert_true(rig_shows(rig, "Play again"));
	assert_true(rig_shows(rig, "sets no record"));
	rig_check_replay(rig);
	rig_destroy(rig);
}

TEST(a_real_game_has_no_undo) {
	struct rig *rig = start("stack:marathon");
	rig_wait(rig, PLAY_COUNTDOWN_MS);
	rig_tap(rig, KEY_SPACE);
	rig_tap(rig, KEY_BACKSPACE);
	assert_int_equal(rig_number(rig, "pieces"), 1);
	rig_destroy(rig);
}

TEST(the_bot_answers_every_prompt_until_the_last_match) {
	struct rig *rig = rig_create();
	rig->options.bot = 1;
	rig->options.matches = 2;
	rig_play(rig, "tanks:cpu");
	rig_start(rig);
	rig_await_exit(rig, 3600000);
	assert_int_equal(console_exit(rig->console), CONSOLE_DONE);
	assert_int_equal(rig_number(rig, "seed"), 2);
	assert_string_equal(rig_value(rig, "over"), "true");
	rig_destroy(rig);
}

TEST(the_demo_leaves_no_trace_and_gives_way_to_a_dark_still_screen) {
	struct rig *rig = rig_create();
	rig_set(rig, "console.blank_after_s", "65");
	rig_play(rig, "stack:sprint");
	rig_start(rig);
	top_out(rig);
	rig_tap(rig, KEY_ESC);
	rig_tap(rig, KEY_ESC);
	char summary[CONSOLE_SUMMARY_SIZE];
	TEXT_SET(summary, "%s", rig_summary(rig));
	int files = rig->files.count;
	int effects = rig->effects;
	assert_true(console_deadlines(rig->console).picture > rig->now + 59000);

	rig_wait(rig, 63000);
	assert_true(rig_shows(rig, "Demo"));
	assert_string_equal(rig_summary(rig), summary);
	rig_wait(rig, 3000);
	assert_true(console_is_blank(rig->console));
	assert_true(console_deadlines(rig->console).picture == TIME_NEVER);
	assert_true(rig_draw(rig)->lifetime == TIME_NEVER);
	assert_int_equal(rig->files.count, files);
	assert_int_equal(rig->effects, effects);

	rig_tap(rig, KEY_ENTER);
	assert_true(rig_shows(rig, "Replays"));
	rig_destroy(rig);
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
