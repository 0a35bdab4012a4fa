/* The order of the pieces: first any that a layout lists, then those that the seed gives. */
#ifndef GAMES_STACK_SUPPLY_H
#define GAMES_STACK_SUPPLY_H

#include "baudcade/base/rng.h"
#include "rules.h"

#define SUPPLY_LISTED_MAX 1000

struct supply {
	struct rng rng;
	uint8_t bag; /* BIT() of each kind that is still in it */
	uint16_t listed_count;
	uint16_t listed_used;
	uint8_t listed[SUPPLY_LISTED_MAX];
};

enum piece_kind supply_draw(struct supply *supply, const struct rules *rules);

#endif
