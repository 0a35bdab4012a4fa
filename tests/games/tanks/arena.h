/* Bare matches of Tanks, for the tests in this folder. */
#ifndef TESTS_GAMES_TANKS_ARENA_H
#define TESTS_GAMES_TANKS_ARENA_H

#include "../../../src/games/tanks/mazes.h"
#include "../../../src/games/tanks/rules.h"
#include "baudcade/games/list.h"
#include "baudcade/match/mode_file.h"
#include "support/long_run.h"
#include "support/match_fixture.h"
#include "support/test.h"

#define PERSON MATCH_FIXTURE_PERSON
#define HOUR_MS 3600000

static inline void arena_add_seats(struct match_config *config, int seats, int rung) {
	for (int i = 0; i < seats; i++) {
		match_config_add_seat(config, rung == PERSON ? SEAT_PERSON : SEAT_BOT, rung,
				      "PLAYER", NULL);
	}
}

/* It has no seats yet. */
static inline struct match_config arena_config(int rules, int maze, uint32_t seed) {
	const struct game *game = game_find("tanks");
	struct match_config config;
	match_config_init(&config, game, game_mode_against(game, OPPONENT_LOCAL));
	config.setup.rules = (uint8_t)rules;
	config.setup.seed = seed;
	TEXT_SET(config.setup.position, "%s", tanks_mazes[maze].position);
	return config;
}

static inline struct match_fixture *arena_duel(int rules, int maze, uint32_t seed, int first,
					       int second) {
	struct match_config config = arena_config(rules, maze, seed);
	arena_add_seats(&config, 1, first);
	arena_add_seats(&config, 1, second);
	return match_fixture_begin(&config);
}

static inline struct match_config arena_stage_config(int stage) {
	static struct mode_file file;
	const struct game *game = game_find("tanks");
	struct config_problem problem;
	if (!mode_file_parse(&file, game, game->course->packs[0].lessons[stage], &problem)) {
		fail_msg("stage %d, line %d: %s", stage + 1, problem.line, problem.cause);
	}
	return file.config;
}

static inline struct match_fixture *arena_stage(int stage, uint32_t seed, int seats, int rung) {
	struct match_config config = arena_stage_config(stage);
	config.setup.seed = seed;
	config.setup.opponent = seats > 1 ? OPPONENT_LOCAL : OPPONENT_NONE;
	arena_add_seats(&config, seats, rung);
	return match_fixture_begin(&config);
}

/* $TANKS_MATCHES, for a longer run that prints what it measures. */
static inline int arena_matches(int usually) {
	return long_run_count("TANKS_MATCHES", usually);
}

#endif
