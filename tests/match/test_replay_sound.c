/* A replay cues the same sounds as its game did, at the same milliseconds, however it is paced. */
#include "baudcade/base/rng.h"
#include "baudcade/ui/ui.h"
#include "support/console_fixture.h"
#include "support/test.h"

#define RUNNER_MS 60000

/* Both players' keys in every game, and undo. */
static const int keys[] = {KEY_LEFT, KEY_RIGHT, KEY_UP, KEY_DOWN, KEY_SPACE, KEY_BACKSPACE,
			   KEY_A,    KEY_D,     KEY_W,  KEY_S,    KEY_F,     KEY_H};

static void press_at_random(struct console_fixture *fixture, uint32_t seed) {
	struct rng rng;
	rng_init(&rng, seed, 0);
	console_fixture_wait(fixture, RUNNER_COUNTDOWN_MS + 1);
	const struct runner *play = console_ui(fixture->console)->runner;
	while (play->phase == RUNNER_RUNNING && play->match.now < RUNNER_MS) {
		console_fixture_tap(fixture, keys[rng_below(&rng, ARRAY_LENGTH(keys))]);
		console_fixture_wait(fixture, rng_below(&rng, 200));
	}
}

/* Leaves the game, if it is not over, with no sound of a menu. Destroys the fixture. */
static void expect_same_sound(struct console_fixture *fixture) {
	runner_stop(console_ui(fixture->console)->runner);
	struct console_fixture *watcher = console_fixture_replay(fixture->files.recording.bytes);
	assert_string_equal(watcher->complaint, "");
	assert_int_equal(watcher->heard[CUE_TUNE], fixture->heard[CUE_TUNE]);
	assert_int_equal(watcher->heard[CUE_TEMPO], fixture->heard[CUE_TEMPO]);
	assert_int_equal(watcher->heard[CUE_INTENSITY], fixture->heard[CUE_INTENSITY]);
	assert_int_equal(watcher->heard[CUE_EFFECT], fixture->heard[CUE_EFFECT]);
	assert_int_not_equal(fixture->heard[CUE_EFFECT], 0);
	console_fixture_destroy(watcher);
	console_fixture_destroy(fixture);
}

static struct console_fixture *start(const struct game *game, int mode, int bot) {
	struct console_fixture *fixture = console_fixture_create();
	fixture->options.game = game;
	fixture->options.mode = mode;
	fixture->options.bot_rung = GAME_RUNG(bot);
	console_fixture_start(fixture);
	return fixture;
}

TEST(the_first_mode_of_every_game_played_by_the_computer) {
	for (const struct game *const *game = games; *game != NULL; game++) {
		struct console_fixture *fixture = start(*game, 0, 2);
		while (console_ui(fixture->console)->runner->phase != RUNNER_OVER &&
		       fixture->now < CONSOLE_FIXTURE_EPOCH + RUNNER_MS) {
			console_fixture_wait(fixture, 17);
		}
		expect_same_sound(fixture);
	}
}

TEST(every_game_between_two_people_whoever_wins) {
	int second_won = 0;
	for (const struct game *const *game = games; *game != NULL; game++) {
		for (uint32_t seed = 0; seed < 4; seed++) {
			struct console_fixture *fixture =
				start(*game, game_mode_against(*game, OPPONENT_LOCAL), 0);
			press_at_random(fixture, seed);
			second_won += console_ui(fixture->console)->runner->series.wins[1];
			expect_same_sound(fixture);
		}
	}
	assert_true(second_won > 0);
}

TEST(a_practice_game_with_its_undo) {
	struct console_fixture *fixture = start(NULL, 0, 0);
	console_fixture_choose(fixture, "Stack");
	console_fixture_choose(fixture, "Marathon");
	console_fixture_choose(fixture, "Practice");
	console_fixture_choose(fixture, "Start");
	press_at_random(fixture, 1);
	assert_true(console_ui(fixture->console)->runner->match.rewound > 0);
	expect_same_sound(fixture);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_first_mode_of_every_game_played_by_the_computer),
		cmocka_unit_test(every_game_between_two_people_whoever_wins),
		cmocka_unit_test(a_practice_game_with_its_undo),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
