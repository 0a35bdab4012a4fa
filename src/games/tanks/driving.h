/* How a tank enters the maze and moves through it, and what a player's buttons make it do. */
#ifndef GAMES_TANKS_DRIVING_H
#define GAMES_TANKS_DRIVING_H

#include "state.h"

/* Puts a tank on a tile, as good as new. */
void driving_place(struct tanks *tanks, int index, struct point tile);

/* What its next tile will take. */
int driving_step_ms(const struct tank *tank);

/* Turns a tank that is standing, and starts it on the next tile if that is free. */
void driving_go(const struct moment *moment, int index, int direction);

void driving_input(const struct moment *moment, int player, int button, bool pressed);

/* Starts a player's tank that is standing on the way that the buttons ask for. */
void driving_set_off(const struct moment *moment, int player);

#endif
