/*
 * The computer's player of Fit. It likes a grid with few cells and a short outline. When it takes
 * care, it also plays the rest of the tray out after each of its favourite moves.
 */
#ifndef GAMES_FIT_BOT_H
#define GAMES_FIT_BOT_H

#include "baudcade/base/rng.h"
#include "baudcade/games/common.h"

#define FIT_BOT_BREADTH_MAX 12

struct fit_choice {
	int slot;
	struct point corner;
	int cost;
};

struct fit_bot {
	int rung;
	struct rng rng;
	bool planning;
	uint32_t moves; /* that the game had made when it began to */
	int64_t ready;  /* when it will have thought for long enough */
	int count;
	int examined;
	struct fit_choice favourites[FIT_BOT_BREADTH_MAX]; /* the best first */
	struct fit_choice best;
};

void fit_bot_start(void *memory, int rung, uint32_t seed);
int64_t fit_bot_act(void *memory, const struct game_scene *scene, uint32_t *held);
struct game_manner fit_bot_manner(int rung);

#endif
