/*
 * The best placement in a game as it stands, or the worth of a given one. This is where a game
 * becomes what the search may know of it. The computer player, the coach and the tuner ask here.
 */
#ifndef GAMES_STACK_BOT_ADVICE_H
#define GAMES_STACK_BOT_ADVICE_H

#include "search.h"

/* It needs no initial value, and a narrow search touches little of it. */
struct advice {
	struct pathfinder pathfinder;
	struct search search;
};

struct advice_request {
	struct search_skill skill;
	bool holds;
	struct pathfinder_limits limits;
	int64_t locks_by;             /* garbage that is not ready by then cannot rise yet */
	const struct stack *opponent; /* or NULL; it may be a replica */
	const struct piece *only;     /* if set, the one first move: at rest, and maybe by hold */
};

/* Starts a search, in a game that has a falling piece. The first follows search_init(). */
void advice_request(struct advice *advice, const struct stack *game,
		    const struct advice_request *request);

/* Evaluates about so many more positions. Returns true once it has finished. */
static inline bool advice_continue(struct advice *advice, int positions) {
	return search_continue(&advice->search, positions);
}

/* After that: where the piece comes to rest. Another kind than the falling one means to hold. */
static inline struct piece advice_move(const struct advice *advice) {
	return search_choice(&advice->search);
}

/* Comparable within one position. See SEARCH_ROW and SEARCH_LOST; a hole is about -1000. */
static inline int32_t advice_score(const struct advice *advice) {
	return search_value(&advice->search);
}

#endif
