#include "bot.h"

#include <stdlib.h>

#include "rules.h"

#define TAP_MS 25

/* It starts to crash once the period is shorter than these two together. */
static const struct skill {
	uint32_t late_ms; /* at most, from a row's arrival to the first tap */
	int repeat_ms;    /* from one tap to the next */
} skills[GAME_BOT_LEVELS] = {{340, 130}, {270, 100}, {220, 80}, {185, 65}, {155, 50}};

void dodge_bot_start(void *memory, int rung, uint32_t seed) {
	struct dodge_bot *bot = memory;
	bot->level = MIN((rung + 1) / 2, GAME_BOT_LEVELS);
	rng_init(&bot->rng, seed, 0);
}

/* The nearest lane that the next row leaves open. */
static int open_lane(const struct dodge *dodge) {
	uint32_t obstacles = dodge_obstacles(dodge->seed, dodge->row + 1);
	int best = 2 * DODGE_LANES;
	for (int lane = 0; lane < DODGE_LANES; lane++) {
		if ((obstacles & BIT(lane)) == 0 &&
		    abs(lane - dodge->lane) < abs(best - dodge->lane)) {
			best = lane;
		}
	}
	return best;
}

int64_t dodge_bot_act(void *memory, const struct game_scene *scene, uint32_t *held) {
	struct dodge_bot *bot = memory;
	const struct skill *skill = &skills[bot->level - 1];
	const struct dodge *dodge = scene->players[scene->viewer].state;
	if (*held != 0) {
		*held = 0;
		return scene->now + skill->repeat_ms - TAP_MS;
	}
	int lane = open_lane(dodge);
	if (lane == dodge->lane) {
		return dodge_deadline(dodge) + rng_below(&bot->rng, skill->late_ms);
	}
	*held = BIT(lane < dodge->lane ? DIRECTION_LEFT : DIRECTION_RIGHT);
	return scene->now + TAP_MS;
}
