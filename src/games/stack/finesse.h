/* Finesse: placing a piece with no more presses than it needs. */
#ifndef GAMES_STACK_FINESSE_H
#define GAMES_STACK_FINESSE_H

#include "piece.h"

/*
 * The fewest presses of shift and rotate that take a new piece to these columns in this shape, in
 * an empty well and without a half turn. A direction held to the wall is one press.
 */
int finesse_fewest_presses(const struct piece *piece);

#endif
