/* The garbage that the bot weighs, in a few numbers, and a game that is made up to match them. */
#ifndef GAMES_STACK_PRESSURE_H
#define GAMES_STACK_PRESSURE_H

#include "state.h"

/* All that it sees of an opponent: the height of the stack, and the rows that wait. */
static inline int pressure_on(const struct stack *game) {
	uint32_t waiting = garbage_ready(&game->garbage, TIME_NEVER);
	return bitboard_height(&game->well.bitboard) + (int)MIN(waiting, WELL_SHOWN);
}

static inline void pressure_set_opponent(struct stack *opponent, int rows) {
	opponent->well.bitboard = (struct bitboard){{ROWS_BELOW(CLAMP(rows, 0, WELL_HEIGHT))}};
	opponent->garbage.count = 0;
}

/* Of the rows that wait, the `late` ones never become ready, and the rest always were. */
static inline void pressure_set_garbage(struct stack *game, int waiting, int late) {
	waiting = CLAMP(waiting, 0, WELL_HEIGHT);
	late = CLAMP(late, 0, waiting);
	game->garbage.count = 0;
	if (waiting > late) {
		garbage_add(&game->garbage, (uint32_t)(waiting - late), 0);
	}
	if (late > 0) {
		garbage_add(&game->garbage, (uint32_t)late, TIME_NEVER - 1);
	}
}

#endif
