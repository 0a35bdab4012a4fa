/* The crates that drop into the maze, and the powers that they give. */
#ifndef GAMES_TANKS_CRATES_H
#define GAMES_TANKS_CRATES_H

#include "state.h"

/* Drops the next crate, in place of the oldest if there is no room. */
void crates_drop(const struct moment *moment);

/* Gives a player the crate on the tile that they have reached, if there is one. */
void crates_collect(const struct moment *moment, int player);

#endif
