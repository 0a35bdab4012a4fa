/* Mazes made from a seed. Each is connected, and the same from all four corners. */
#ifndef GAMES_TANKS_GENERATOR_H
#define GAMES_TANKS_GENERATOR_H

#include "maze.h"

void generator_make(struct maze *maze, uint32_t seed);

/* The maze of any good position. The seed matters only to MAZE_RANDOM. */
void generator_load(struct maze *maze, const char *position, uint32_t seed);

#endif
