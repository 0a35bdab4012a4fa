/* The order of the pieces: first any that a position lists, then those that the seed gives. */
#ifndef GAMES_STACK_RANDOMIZER_H
#define GAMES_STACK_RANDOMIZER_H

#include "baudcade/base/rng.h"
#include "piece.h"

#define RANDOMIZER_LISTED_MAX 1000
#define RANDOMIZER_HISTORY 4

struct randomizer {
	struct rng rng;
	uint8_t bag; /* BIT() of each kind that is still in it */
	bool has_drawn;
	uint8_t history[RANDOMIZER_HISTORY]; /* newest first, once it has drawn */
	uint16_t listed_count;
	uint16_t listed_used;
	uint8_t listed[RANDOMIZER_LISTED_MAX];
};

/* A rule set names one of these. */
enum piece_kind randomizer_uniform(struct randomizer *randomizer);
enum piece_kind randomizer_seven_bag(struct randomizer *randomizer);
/* One of eight. On the eighth, or a repeat, one of seven instead. */
enum piece_kind randomizer_reroll(struct randomizer *randomizer);
/* Up to four tries for a piece that is not among the last four. The first is never S, Z or O. */
enum piece_kind randomizer_history(struct randomizer *randomizer);

#endif
