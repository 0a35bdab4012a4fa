/* Finds the worst placements of a game, and gives hints, by asking the bot's search. */
#ifndef GAMES_STACK_COACH_H
#define GAMES_STACK_COACH_H

#include "baudcade/games/game.h"

extern const struct game_coach stack_coach;

#endif
