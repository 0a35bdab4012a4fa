/* A replay cues the same sounds as its game did, at the same milliseconds, however it is paced. */
#include "../../src/console/state.h"
#include "baudcade/base/rng.h"
#include "support/rig.h"
#include "support/test.h"

#define PLAY_MS 60000

/* Both players' keys in every game, and undo. */
static const int keys[] = {KEY_LEFT, KEY_RIGHT, KEY_UP, KEY_DOWN, KEY_SPACE, KEY_BACKSPACE,
			   KEY_A,    KEY_D,     KEY_W,  KEY_S,    KEY_F,     KEY_H};

static void press_at_random(struct rig *rig, uint32_t seed) {
	struct rng rng;
	rng_init(&rng, seed, 0);
	rig_wait(rig, PLAY_COUNTDOWN_MS + 1);
	const struct play *play = &rig->console->play;
	while (play->phase == PLAY_RUNNING && play->match.now < PLAY_MS) {
		rig_tap(rig, keys[rng_below(&rng, ARRAY_LENGTH(keys))]);
		rig_wait(rig, rng_below(&rng, 200));
	}
}

/* Leaves the game, if it is not over, with no sound of a menu. Destroys the rig. */
static void expect_same_sound(struct rig *rig) {
	play_stop(rig->console);
	struct rig *watcher = rig_replay(rig->files.recording.bytes);
	assert_string_equal(watcher->complaint, "");
	assert_int_equal(watcher->heard[CUE_TUNE], rig->heard[CUE_TUNE]);
	assert_int_equal(watcher->heard[CUE_TEMPO], rig->heard[CUE_TEMPO]);
	assert_int_equal(watcher->heard[CUE_EFFECT], rig->heard[CUE_EFFECT]);
	assert_int_not_equal(rig->heard[CUE_EFFECT], 0);
	rig_destroy(watcher);
	rig_destroy(rig);
}

static struct rig *start(const struct game *game, int mode, int bot) {
	struct rig *rig = rig_create();
	rig->options.game = game;
	rig->options.mode = mode;
	rig->options.bot = bot;
	rig_start(rig);
	return rig;
}

TEST(the_first_mode_of_every_game_played_by_the_computer) {
	for (const struct game *const *game = games; *game != NULL; game++) {
		struct rig *rig = start(*game, 0, 2);
		while (rig->console->play.phase != PLAY_OVER && rig->now < RIG_EPOCH + PLAY_MS) {
			rig_wait(rig, 17);
		}
		expect_same_sound(rig);
	}
}

TEST(every_game_between_two_people_whoever_wins) {
	int second_won = 0;
	for (const struct game *const *game = games; *game != NULL; game++) {
		for (uint32_t seed = 0; seed < 4; seed++) {
			struct rig *rig = start(*game, game_mode_against(*game, OPPONENT_LOCAL), 0);
			press_at_random(rig, seed);
			second_won += rig->console->play.wins[1];
			expect_same_sound(rig);
		}
	}
	assert_true(second_won > 0);
}

TEST(a_practice_game_with_its_undo) {
	struct rig *rig = start(NULL, 0, 0);
	rig_choose(rig, "Stack");
	rig_choose(rig, "Marathon");
	rig_choose(rig, "Practice");
	rig_choose(rig, "Start");
	press_at_random(rig, 1);
	assert_true(rig->console->play.match.rewound > 0);
	expect_same_sound(rig);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_first_mode_of_every_game_played_by_the_computer),
		cmocka_unit_test(every_game_between_two_people_whoever_wins),
		cmocka_unit_test(a_practice_game_with_its_undo),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
