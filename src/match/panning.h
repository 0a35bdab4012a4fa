/* Which players of a match are heard, each on their own side of the screen. */
#ifndef MATCH_PANNING_H
#define MATCH_PANNING_H

#include "baudcade/match/match.h"

/* Hands the sounds of one call into a seat's game to the match's observer. */
void panning_play(const struct match *match, int seat, const struct game_effects *effects);

#endif
