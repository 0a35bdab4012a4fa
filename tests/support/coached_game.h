/* A bot's game of Stack, with or without a misdrop planted in it, and the coach's review of it. */
#ifndef TESTS_SUPPORT_COACHED_GAME_H
#define TESTS_SUPPORT_COACHED_GAME_H

#include "baudcade/games/game.h"

struct coached_game {
	const char *mode; /* against the computer, both seats have the same rung */
	const char *rules;
	int rung;
	uint32_t seed;
	uint32_t pieces; /* it stops there */
	/*
	 * From this piece on, the first that would cover a hole one column from the bot's choice is
	 * dropped there. 0 for none.
	 */
	uint32_t misdrop;
};

struct coached_result {
	struct game_review review;
	uint32_t pieces;
	int slices;
	int64_t cpu_ns; /* of the review */
	bool planted;
	const struct game_mark *found; /* the misdrop's mark, or NULL */
};

void coached_game_play(const struct coached_game *game, struct coached_result *result);

#endif
