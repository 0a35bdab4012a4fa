/* The runner with no console round it: practice in every game, and what is kept of a game. */
#include <stdlib.h>

#include "baudcade/games/list.h"
#include "baudcade/match/runner.h"
#include "support/test.h"

#define LONGEST_GAME_MS 600000

static struct runner runner;
static char recording[256 * 1024];
static struct text recorded;
static int kept;

static void record(void *context, enum recording_step step, const char *name, const void *bytes,
		   size_t size) {
	(void)context;
	(void)name;
	if (step == RECORDING_BEGIN) {
		recorded = TEXT_IN(recording);
	} else if (step == RECORDING_ADD) {
		text_add(&recorded, "%.*s", (int)size, (const char *)bytes);
	}
}

static const char *keep(void *context, const struct match *match) {
	(void)context;
	(void)match;
	kept++;
	return "kept";
}

static void start(const struct game *game, int mode, bool practice) {
	static const struct runner_driver driver;
	static void *memory;
	memory = memory != NULL ? memory : calloc(1, match_memory_size());
	runner = (struct runner){0};
	kept = 0;
	runner_init(&runner, memory, &(struct runner_host){.record = record, .keep = keep},
		    (struct autopilot){0}, 1000);
	struct match_config config;
	match_config_init(&config, game, mode);
	match_config_add_seat(&config, SEAT_PERSON, 0, "ANN", NULL);
	config.practice = practice;
	runner_start(&runner, &(struct runner_request){&config, .driver = &driver});
	runner_advance(&runner, runner.now);
}

static void play_to_the_end(struct rng *rng) {
	while (runner.phase != RUNNER_OVER) {
		int button = (int)rng_below(rng, runner.match.config.game->button_count);
		runner_press(&runner, 0, button, rng_below(rng, 2) == 0);
		runner_advance(&runner, runner.now + rng_below(rng, 60));
		assert_true(runner.match.now < LONGEST_GAME_MS);
	}
}

static int32_t read_recording(void *context, void *bytes, size_t size) {
	size_t *offset = context;
	size = MIN(size, recorded.length - *offset);
	memcpy(bytes, recording + *offset, size);
	*offset += size;
	return (int32_t)size;
}

static void check_replay(void) {
	static struct replay_reader reader;
	size_t offset = 0;
	struct match *match = &runner.match;
	int64_t duration = match_duration(match, 0);
	assert_true(replay_open(&reader, read_recording, &offset));
	match_start(match, &reader.config);
	for (; reader.step == REPLAY_EVENT; replay_next(&reader)) {
		match_advance(match, reader.time);
		match_apply(match, &reader.event);
	}
	match_advance(match, reader.time);
	assert_int_not_equal(reader.checksum_line, 0);
	replay_verify(&reader, match);
	assert_int_equal(reader.step, REPLAY_END);
	assert_int_equal(match_duration(match, 0), duration);
}

static void practise(const struct game *game, int mode) {
	struct rng rng;
	rng_init(&rng, (uint32_t)mode, 0);
	start(game, mode, true);
	for (int life = 0; life < 3; life++) {
		play_to_the_end(&rng);
		assert_int_equal(runner.autopilot.finished, 1);
		runner_advance(&runner, runner.now + 5000);
		runner_undo(&runner);
		assert_int_equal(runner.phase, RUNNER_COUNTDOWN);
		assert_false(match_status(&runner.match, 0).over);
		assert_int_equal(runner.autopilot.finished, 0);
		int64_t duration = match_duration(&runner.match, 0);
		runner_advance(&runner, runner.now + RUNNER_COUNTDOWN_MS);
		assert_int_equal(runner.phase, RUNNER_RUNNING);
		assert_int_equal(match_duration(&runner.match, 0), duration);
	}
	play_to_the_end(&rng);
	assert_int_equal(kept, 0);
	runner_stop(&runner);
	assert_int_equal(kept, 1);
	assert_false(runner.match.abandoned);
	check_replay();
}

TEST(a_practice_game_comes_back_from_its_end_and_is_kept_once_as_one_replay) {
	for (int i = 0; games[i] != NULL; i++) {
		for (int mode = 0; game_mode(games[i], mode).opponent == OPPONENT_NONE; mode++) {
			/* Zen has no end to come back from. */
			if (!text_equal(game_mode(games[i], mode).name, "zen")) {
				practise(games[i], mode);
			}
		}
	}
}

TEST(a_real_game_is_kept_as_it_ends_and_stays_over) {
	struct rng rng;
	rng_init(&rng, 1, 0);
	start(games[0], 0, false);
	play_to_the_end(&rng);
	assert_int_equal(kept, 1);
	runner_undo(&runner);
	assert_int_equal(runner.phase, RUNNER_OVER);
	runner_finish(&runner);
	assert_int_equal(kept, 1);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(
			a_practice_game_comes_back_from_its_end_and_is_kept_once_as_one_replay),
		cmocka_unit_test(a_real_game_is_kept_as_it_ends_and_stays_over),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
