/* Tanks' mazes: reading one from its rows, judging it, and finding the way through it. */
#ifndef GAMES_TANKS_MAZE_H
#define GAMES_TANKS_MAZE_H

#include "baudcade/games/common.h"

#define MAZE_COLUMNS 20
#define MAZE_ROWS 15
#define MAZE_TANKS 2
#define MAZE_BUILT_IN 3
#define MAZE_UNREACHABLE UINT8_MAX

struct maze {
	uint32_t walls[MAZE_ROWS]; /* BIT() of each column */
	struct point starts[MAZE_TANKS];
};

/* Steps to each tile. A maze has fewer open tiles than MAZE_UNREACHABLE. */
struct maze_distances {
	uint8_t steps[MAZE_ROWS][MAZE_COLUMNS];
};

/* From simple to intricate. */
extern const struct game_stage maze_built_in[MAZE_BUILT_IN];

/* Reads a position that is known to be good. */
void maze_read(struct maze *maze, const char *position);

/* Says whether a position is a whole maze, walled in, connected and the same for both tanks. */
bool maze_check(const char *position, struct game_problem *problem);

/* All that lies outside the maze counts as wall. */
bool maze_is_wall(const struct maze *maze, struct point tile);

/* The direction in which `to` can be seen from `from`, or DIRECTION_NONE. */
int maze_sight(const struct maze *maze, struct point from, struct point to);

void maze_measure(const struct maze *maze, struct point from, struct maze_distances *distances);

/* From 1 to 3, by how much of the maze is wall. */
int maze_difficulty(const struct maze *maze);

#endif
