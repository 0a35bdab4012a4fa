/* The computer's player of Fit. It keeps the filled cells' outline short, one shape at a time. */
#ifndef GAMES_FIT_BOT_H
#define GAMES_FIT_BOT_H

#include "baudcade/base/rng.h"
#include "baudcade/games/common.h"

struct fit_bot {
	int level;
	struct rng rng;
	bool decided; /* on the move below */
	int slot;
	struct point corner;
};

void fit_bot_start(void *memory, int rung, uint32_t seed);
int64_t fit_bot_act(void *memory, const struct game_scene *scene, uint32_t *held);

#endif
