/* Co-op: the enemies that come through the gates, how they fight, and how a stage ends. */
#ifndef GAMES_TANKS_SIEGE_H
#define GAMES_TANKS_SIEGE_H

#include "state.h"

void siege_start(struct tanks *tanks);

/* Lets in the next enemy if it is due, and moves those whose turn it is. */
void siege_step(const struct moment *moment);

bool siege_is_won(const struct tanks *tanks);
bool siege_is_lost(const struct tanks *tanks);

/* 0 until it is won. */
int siege_stars(const struct tanks *tanks);

#endif
