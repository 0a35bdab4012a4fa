/* The computer's tank. It hunts, leads its shots and gets out of the way, as its level allows. */
#ifndef GAMES_TANKS_BOT_H
#define GAMES_TANKS_BOT_H

#include "baudcade/base/rng.h"
#include "baudcade/games/game.h"

struct tanks_bot {
	int level;
	struct rng rng;
	int64_t sighted; /* since when it has had the other tank in its sights, or TIME_NEVER */
};

void tanks_bot_start(void *memory, int rung, uint32_t seed);
int64_t tanks_bot_act(void *memory, const struct game_scene *scene, uint32_t *held);

#endif
