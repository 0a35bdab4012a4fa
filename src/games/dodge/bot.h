/* The computer's driver. It always knows the way, but its hands are only so quick. */
#ifndef GAMES_DODGE_BOT_H
#define GAMES_DODGE_BOT_H

#include "baudcade/base/rng.h"
#include "baudcade/games/game.h"

struct dodge_bot {
	int level;
	struct rng rng;
};

void dodge_bot_start(void *memory, int rung, uint32_t seed);
int64_t dodge_bot_act(void *memory, const struct game_scene *scene, uint32_t *held);

#endif
