/*
 * Who is ahead in a match, and whether that decides it. It only reads the match. match_place() and
 * match_result() are here too.
 */
#ifndef MATCH_RANKING_H
#define MATCH_RANKING_H

#include "baudcade/match/match.h"

/* A solo game has no ranking. */
bool ranking_is(const struct match *match, enum game_ranking ranking);

/* When the slowest of those who have finished a race did so, or -1. */
int64_t ranking_last_finish(const struct match *match);

/*
 * A seat played here that has no one left to play against, unless its side too ends in this
 * millisecond; or -1.
 */
int ranking_last_one_left(const struct match *match);

#endif
