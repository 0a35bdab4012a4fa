/* A series of matches between the same seats, which the first to so many wins takes. */
#ifndef BAUDCADE_MATCH_SERIES_H
#define BAUDCADE_MATCH_SERIES_H

#include "baudcade/match/match.h"

struct series {
	uint8_t first_to;
	uint8_t wins[MATCH_SEATS_MAX];
};

/* Counts a match that has ended. */
void series_add(struct series *series, const struct match *match);

/* Someone has taken it, or there is none to go on with after this, its latest match. */
bool series_is_over(const struct series *series, const struct match *match);

#endif
