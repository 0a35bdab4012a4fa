/* The music and the effects on a whole console. */
#include "baudcade/ui/ui.h"
#include "support/console_fixture.h"
#include "support/test.h"

static const char *playing(const struct console_fixture *fixture) {
	const struct tune *tune = fixture->latest[CUE_TUNE].tune;
	return tune != NULL ? tune->name : "";
}

static struct console_fixture *play(const char *what, const char *setting, const char *value) {
	struct console_fixture *fixture = console_fixture_create();
	console_fixture_set(fixture, setting, value);
	console_fixture_play(fixture, what);
	console_fixture_start(fixture);
	console_fixture_wait(fixture, 2000);
	return fixture;
}

TEST(the_tune_quickens_as_the_stack_rises_and_stands_still_in_a_pause) {
	struct console_fixture *fixture = console_fixture_create();
	console_fixture_play(fixture, "stack:marathon");
	console_fixture_start(fixture);
	console_fixture_wait(fixture, 2000);
	assert_int_equal(fixture->tempo, 100);
	for (int piece = 0; piece < 9; piece++) {
		console_fixture_tap(fixture, KEY_SPACE);
		console_fixture_wait(fixture, 300);
	}
	int tense = fixture->tempo;
	assert_in_range(tense, 110, 150);
	assert_int_not_equal(fixture->latest[CUE_INTENSITY].value, 0);
	console_fixture_tap(fixture, KEY_ESC);
	assert_int_equal(fixture->tempo, 0);
	console_fixture_tap(fixture, KEY_ESC);
	console_fixture_wait(fixture, 2000);
	assert_int_equal(fixture->tempo, tense);
	console_fixture_destroy(fixture);
}

TEST(voices_enter_with_the_level) {
	const char *levels[] = {"2", "3", "5"};
	for (int i = 0; i <= TUNE_INTENSITY_MAX; i++) {
		struct console_fixture *fixture = play("stack:marathon", "stack.level", levels[i]);
		assert_int_equal(fixture->latest[CUE_INTENSITY].value, i);
		console_fixture_destroy(fixture);
	}
}

TEST(the_theme_times_out_after_each_key_and_makes_way_for_a_game) {
	struct console_fixture *fixture = console_fixture_create();
	console_fixture_start(fixture);
	const struct cue *timeout = &fixture->latest[CUE_TIMEOUT];
	assert_string_equal(playing(fixture), "signal");
	/* Nothing puts it off but a key: not even the demonstration. */
	console_fixture_wait(fixture, 70000);
	assert_int_equal(timeout->time + timeout->value,
			 CONSOLE_FIXTURE_EPOCH + JUKEBOX_TIMEOUT_MS);
	console_fixture_tap(fixture, KEY_ESC);
	assert_in_range(timeout->time, fixture->now - 40, fixture->now);

	console_fixture_choose(fixture, "Stack");
	console_fixture_choose(fixture, "Marathon");
	console_fixture_choose(fixture, "Start");
	assert_string_equal(playing(fixture), "");
	assert_int_equal(timeout->value, 0);
	console_fixture_tap(fixture, KEY_ESC);
	console_fixture_choose(fixture, "Leave");
	assert_string_equal(playing(fixture), "signal");
	assert_int_equal(fixture->tempo, 100);
	console_fixture_destroy(fixture);
}

TEST(the_picker_previews_a_tune_and_the_game_and_its_replay_play_it) {
	struct console_fixture *fixture = console_fixture_create();
	console_fixture_start(fixture);
	console_fixture_choose(fixture, "Stack");
	console_fixture_point(fixture, "Tune");
	console_fixture_tap(fixture, KEY_LEFT);
	assert_string_equal(playing(fixture), "stop-bit");
	console_fixture_save(fixture, "tune-picker");
	console_fixture_tap(fixture, KEY_UP);
	assert_string_equal(playing(fixture), "signal");
	console_fixture_choose(fixture, "Tune");
	assert_string_equal(playing(fixture), "stop-bit");

	console_fixture_choose(fixture, "Marathon");
	console_fixture_choose(fixture, "Start");
	console_fixture_wait(fixture, 2000);
	assert_string_equal(playing(fixture), "stop-bit");
	console_fixture_check_replay(fixture);
	assert_contains(fixture->files.recording.bytes, "\ntune stop-bit\n");
	console_fixture_destroy(fixture);
}

TEST(rotation_plays_every_tune_before_any_again) {
	struct console_fixture *fixture = play("stack:sprint", "stack.tune", "rotate");
	const struct tune_list *list = games[0]->tunes;
	uint32_t heard = 0;
	for (int i = 0; i < list->count; i++) {
		heard |= BIT(fixture->latest[CUE_TUNE].tune - list->tunes);
		console_fixture_tap(fixture, KEY_R);
		console_fixture_wait(fixture, 2000);
	}
	assert_true(list->count >= 5);
	assert_int_equal(heard, BIT(list->count) - 1);
	console_fixture_destroy(fixture);
}

static enum pan side_of(struct console_fixture *fixture, int key) {
	int before = fixture->effects;
	console_fixture_key(fixture, key, true);
	assert_true(fixture->effects > before);
	enum pan pan = (enum pan)fixture->latest[CUE_EFFECT].value;
	console_fixture_key(fixture, key, false);
	return pan;
}

TEST(each_player_is_heard_on_their_own_side_and_one_alone_in_the_middle) {
	const struct {
		const char *mode;
		int keys[2];
	} cases[] = {{"stack:local", {KEY_A, KEY_LEFT}}, {"tanks:local", {KEY_SPACE, KEY_ENTER}}};
	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		struct console_fixture *fixture = play(cases[i].mode, "match.first_to", "1");
		assert_int_equal(side_of(fixture, cases[i].keys[0]), PAN_LEFT);
		assert_int_equal(side_of(fixture, cases[i].keys[1]), PAN_RIGHT);
		console_fixture_destroy(fixture);
	}
	struct console_fixture *fixture = play("stack:cpu", "match.first_to", "1");
	assert_int_equal(side_of(fixture, KEY_LEFT), PAN_CENTRE);
	console_fixture_destroy(fixture);
}

TEST(winning_a_series_sounds_unlike_winning_a_round_in_its_replay_too) {
	struct console_fixture *fixture = play("stack:local", "match.first_to", "2");
	const enum ui_sound jingles[] = {SOUND_WIN, SOUND_WIN_SERIES};
	for (int round = 0; round < 2; round++) {
		for (int drops = 0; console_ui(fixture->console)->runner->phase != RUNNER_OVER;
		     drops++) {
			assert_true(drops < 100);
			console_fixture_tap(fixture, KEY_SPACE);
			console_fixture_wait(fixture, 200);
		}
		assert_ptr_equal(fixture->latest[CUE_EFFECT].sound, &ui_sounds[jingles[round]]);
		struct console_fixture *watcher =
			console_fixture_replay(fixture->files.recording.bytes);
		assert_ptr_equal(watcher->latest[CUE_EFFECT].sound, &ui_sounds[jingles[round]]);
		console_fixture_destroy(watcher);
		console_fixture_wait(fixture, 3000);
		console_fixture_tap(fixture, KEY_ENTER);
		console_fixture_wait(fixture, 2000);
	}
	console_fixture_destroy(fixture);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_tune_quickens_as_the_stack_rises_and_stands_still_in_a_pause),
		cmocka_unit_test(voices_enter_with_the_level),
		cmocka_unit_test(the_theme_times_out_after_each_key_and_makes_way_for_a_game),
		cmocka_unit_test(the_picker_previews_a_tune_and_the_game_and_its_replay_play_it),
		cmocka_unit_test(rotation_plays_every_tune_before_any_again),
		cmocka_unit_test(
			each_player_is_heard_on_their_own_side_and_one_alone_in_the_middle),
		cmocka_unit_test(winning_a_series_sounds_unlike_winning_a_round_in_its_replay_too),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
