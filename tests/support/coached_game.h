/* A bot's game of Stack, with or without a misdrop planted in it, and the coach's review of it. */
#ifndef TESTS_SUPPORT_COACHED_GAME_H
#define TESTS_SUPPORT_COACHED_GAME_H

#include "baudcade/games/game.h"

enum misdrop_kind {
	MISDROP_SHIFT,     /* one column off, where that covers a hole */
	MISDROP_ROTATION,  /* a quarter turn off, where that covers a hole */
	MISDROP_ANY_SHIFT, /* one column off, even where that does little harm */
};

struct coached_game {
	const char *mode; /* against the computer, both seats have the same rung */
	const char *rules;
	int rung;
	uint32_t seed;
	uint32_t pieces;  /* it stops there */
	uint32_t misdrop; /* the first piece from here on that can be, is misdropped. 0 for none */
	enum misdrop_kind kind;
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
