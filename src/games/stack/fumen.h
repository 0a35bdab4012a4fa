/*
 * Fumen, version 115: the strings in which players share positions and games. docs/fumen.md says
 * what is read and written.
 */
#ifndef GAMES_STACK_FUMEN_H
#define GAMES_STACK_FUMEN_H

#include "baudcade/games/game.h"

extern const struct game_notation stack_fumen;

#endif
