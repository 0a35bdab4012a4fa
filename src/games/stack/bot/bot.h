/* The computer player: it looks, thinks for a few slices, and then taps its way to the place. */
#ifndef GAMES_STACK_BOT_BOT_H
#define GAMES_STACK_BOT_BOT_H

#include "advice.h"
#include "ladder.h"

enum bot_phase {
	BOT_LOOKING,
	BOT_THINKING,
	BOT_STEERING,
	BOT_SINKING,  /* a row at a tap, to the stack, from where it will steer on */
	BOT_DROPPING, /* with Down held, under rules that have no hard drop */
};

struct stack_bot {
	struct ladder_rung rung;
	const struct weights *on_trial; /* the tuner's, in place of the rung's; or NULL */
	enum bot_phase phase;
	uint32_t pieces; /* locked before the one that it is playing */
	int64_t drop_at; /* not before then, to keep its pace */
	int64_t rest_ms; /* after the tap that is under way */
	struct pathfinder_limits limits;
	struct piece target;
	struct advice advice;
};

/* As in struct game_bot. */
void stack_bot_start(void *memory, int rung, uint32_t seed);
int64_t stack_bot_act(void *memory, const struct game_scene *scene, uint32_t *held);

/* What gravity leaves a rung free to do with the falling piece. */
struct pathfinder_limits stack_bot_limits(const struct ladder_rung *rung, const struct stack *game,
					  int64_t now);

/* The time that a rung takes for a piece, where the rules have no delays. */
static inline int stack_bot_piece_ms(int rung) {
	return ladder_rung(rung)->piece_ms;
}

#endif
