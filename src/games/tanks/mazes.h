/* The mazes that come with Tanks. The last is made anew for each round. */
#ifndef GAMES_TANKS_MAZES_H
#define GAMES_TANKS_MAZES_H

#include "baudcade/games/game.h"

#define TANKS_MAZES 15

extern const struct game_stage tanks_mazes[TANKS_MAZES];

#endif
