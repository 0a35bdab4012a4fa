/* Tanks' mazes: reading one from a position, judging it, and finding the way through it. */
#ifndef GAMES_TANKS_MAZE_H
#define GAMES_TANKS_MAZE_H

#include "baudcade/games/common.h"

#define MAZE_COLUMNS 20
#define MAZE_ROWS 15
#define MAZE_TILES (MAZE_COLUMNS * MAZE_ROWS)
#define MAZE_STARTS 4
#define MAZE_GATES_MAX 4
#define MAZE_WAVE_MAX 40
#define MAZE_UNREACHABLE UINT16_MAX

/* The whole position of a maze that is made from the seed. */
#define MAZE_RANDOM "maze random\n"

/* A wave's enemies, in the order of enum tank_kind. */
#define MAZE_ENEMY_LETTERS "GRHAMSB"

enum terrain {
	TERRAIN_FLOOR,
	TERRAIN_BUSH,  /* hides what is in it */
	TERRAIN_WATER, /* from here on, they stop tanks */
	TERRAIN_BRICK, /* from here on, they stop shells too */
	TERRAIN_STEEL,
	TERRAIN_BASE,
};

/* Its edge is steel, so every other tile has four neighbours. */
struct maze {
	uint8_t tiles[MAZE_TILES];
	struct point starts[MAZE_STARTS];

	/* A co-op stage has these, and a base. */
	struct point gates[MAZE_GATES_MAX];
	uint8_t wave[MAZE_WAVE_MAX]; /* indexes of MAZE_ENEMY_LETTERS */
	uint8_t gate_count, wave_length;
};

/* A number for each tile: what it costs to enter, or to reach. */
struct maze_field {
	uint16_t at[MAZE_TILES];
};

static inline int maze_index(struct point tile) {
	return tile.y * MAZE_COLUMNS + tile.x;
}

static inline struct point maze_tile(int index) {
	return (struct point){index % MAZE_COLUMNS, index / MAZE_COLUMNS};
}

/* All that lies outside the maze counts as steel. */
static inline enum terrain maze_at(const struct maze *maze, struct point tile) {
	bool inside = (unsigned)tile.x < MAZE_COLUMNS && (unsigned)tile.y < MAZE_ROWS;
	return inside ? maze->tiles[maze_index(tile)] : TERRAIN_STEEL;
}

static inline bool maze_stops_tank(const struct maze *maze, struct point tile) {
	return maze_at(maze, tile) >= TERRAIN_WATER;
}

static inline bool maze_stops_shell(const struct maze *maze, struct point tile) {
	return maze_at(maze, tile) >= TERRAIN_BRICK;
}

/* Along the grid, through whatever lies between. */
int maze_span(struct point a, struct point b);

/* The last tile that a shell reaches. */
struct point maze_lane_end(const struct maze *maze, struct point from, int direction);

/* The direction in which a shell from `from` reaches `to`, or DIRECTION_NONE. */
int maze_sight(const struct maze *maze, struct point from, struct point to);

/* Floor and bush cost `step`, brick costs `brick`, and the rest cannot be entered. */
void maze_costs(const struct maze *maze, int step, int brick, struct maze_field *costs);

void maze_field_clear(struct maze_field *field);

/* Lowers each tile of the field to the cheapest way from one that has a value already. */
void maze_spread(const struct maze_field *costs, struct maze_field *field);

/* The steps from one tile to each, as if all brick were gone. */
void maze_measure(const struct maze *maze, struct point from, struct maze_field *steps);

/* Reads a position that is known to be good, and is not MAZE_RANDOM. */
void maze_read(struct maze *maze, const char *position);

/* Says whether a position is whole, walled in, connected and, unless it is for co-op, fair. */
bool maze_check(const char *position, struct game_problem *problem);

/* Leaves only floor and steel, as Classic has it. Water becomes steel. */
void maze_make_plain(struct maze *maze);

#endif
