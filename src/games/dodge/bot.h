/*
 * The computer's driver. It always knows a way through, but it notices each gate after a random
 * delay, now and then a long one, and its taps are only so quick.
 */
#ifndef GAMES_DODGE_BOT_H
#define GAMES_DODGE_BOT_H

#include "baudcade/base/rng.h"
#include "baudcade/games/game.h"

struct dodge_bot {
	int rung;
	struct rng rng;

	/* Under Arcade rules. It makes up its mind about each gate once. */
	uint32_t gate;
	int64_t ready;  /* when it will have noticed that gate, or a shove */
	int64_t shoved; /* the latest that it has felt */
	bool greedy, daring, rough;
};

void dodge_bot_start(void *memory, int rung, uint32_t seed);
int64_t dodge_bot_act_classic(void *memory, const struct game_scene *scene, uint32_t *held);
int64_t dodge_bot_act_arcade(void *memory, const struct game_scene *scene, uint32_t *held);
struct game_manner dodge_bot_manner(int rung);

#endif
