/* Series between two bots, with the automatic handicap or without. */
#ifndef TESTS_SUPPORT_UNEVEN_SERIES_H
#define TESTS_SUPPORT_UNEVEN_SERIES_H

#include "baudcade/games/list.h"

struct uneven_series {
	const struct game *game;
	int rung; /* the other is a whole level stronger */
	int first_to;
	bool automatic;
	bool rematches; /* the same seats play on, so the handicap carries over */
	int rounds;     /* at least; the last series is played out */
};

/* The percentage of the rounds that the weaker one wins, with seeds from 1. */
int uneven_series_play(struct uneven_series terms);

#endif
