/* The computer player: it looks, thinks for a few slices, and then taps its way to the place. */
#ifndef GAMES_STACK_BOT_BOT_H
#define GAMES_STACK_BOT_BOT_H

#include "pathfinder.h"
#include "search.h"

struct bot_level {
	uint16_t piece_ms;
	uint16_t tap_ms;
	uint16_t fluster;           /* more noise for each level that the game has risen */
	uint16_t fluster_in_frames; /* the same, where delays leave little else between levels */
	bool holds;
	bool tucks;
	struct search_skill skill;
};

enum bot_phase {
	BOT_LOOKING,
	BOT_THINKING,
	BOT_STEERING,
	BOT_DROPPING, /* with Down held, under rules that have no hard drop */
};

struct stack_bot {
	struct bot_level level;
	enum bot_phase phase;
	uint32_t pieces; /* locked before the one that it is playing */
	int64_t drop_at; /* not before then, to keep its pace */
	int64_t rest_ms; /* after the tap that is under way */
	struct pathfinder_limits limits;
	struct piece target;
	struct search search;
	struct pathfinder pathfinder;
};

/* As in struct game_bot. */
void stack_bot_start(void *memory, int rung, uint32_t seed);
int64_t stack_bot_act(void *memory, const struct game_scene *scene, uint32_t *held);

#endif
