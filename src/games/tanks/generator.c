#include "generator.h"

#include <string.h>

#include "baudcade/base/rng.h"

#define STREAM 1
#define QUARTER_COLUMNS (MAZE_COLUMNS / 2 - 1)
#define QUARTER_ROWS (MAZE_ROWS / 2)
#define CLEAR_ROUND_START 3
#define TRIES 40

/* How many pieces of each terrain a quarter gets, and how long each may be. */
static const struct recipe {
	enum terrain terrain;
	uint32_t least, most, longest;
} recipes[] = {
	{TERRAIN_STEEL, 3, 5, 3},
	{TERRAIN_WATER, 0, 2, 3},
	{TERRAIN_BRICK, 3, 6, 3},
	{TERRAIN_BUSH, 1, 3, 3},
};

static int between(struct rng *rng, uint32_t least, uint32_t most) {
	return (int)(least + rng_below(rng, most - least + 1));
}

/* In the order of the starts: the opposite corner comes second. */
static struct point in_corner(struct point tile, int corner) {
	return (struct point){corner == 1 || corner == 2 ? MAZE_COLUMNS - 1 - tile.x : tile.x,
			      corner == 1 || corner == 3 ? MAZE_ROWS - 1 - tile.y : tile.y};
}

static void put(struct maze *maze, struct point tile, enum terrain terrain) {
	for (int corner = 0; corner < MAZE_STARTS; corner++) {
		maze->tiles[maze_index(in_corner(tile, corner))] = (uint8_t)terrain;
	}
}

/* All can be reached, and there is no dead end for a tank to sit safely in. */
static bool is_open_enough(const struct maze *maze) {
	struct maze plain = *maze;
	struct maze_field steps;
	maze_make_plain(&plain);
	maze_measure(&plain, plain.starts[0], &steps);
	for (int i = 0; i < MAZE_TILES; i++) {
		int exits = 0;
		for (int direction = 0; direction < DIRECTIONS; direction++) {
			exits +=
				!maze_stops_tank(&plain, point_towards(maze_tile(i), direction, 1));
		}
		if (plain.tiles[i] == TERRAIN_FLOOR &&
		    (steps.at[i] == MAZE_UNREACHABLE || exits < 2)) {
			return false;
		}
	}
	return true;
}

static bool try_piece(struct maze *maze, struct rng *rng, const struct recipe *recipe) {
	struct maze trial = *maze;
	struct point tile = {0};
	tile.x = between(rng, 1, QUARTER_COLUMNS);
	tile.y = between(rng, 1, QUARTER_ROWS);
	int direction = rng_below(rng, 2) == 0 ? DIRECTION_RIGHT : DIRECTION_DOWN;
	for (int left = between(rng, 2, recipe->longest); left > 0; left--) {
		if (maze_at(maze, tile) != TERRAIN_FLOOR ||
		    maze_span(tile, maze->starts[0]) < CLEAR_ROUND_START) {
			return false;
		}
		put(&trial, tile, recipe->terrain);
		tile = point_towards(tile, direction, 1);
	}
	bool lasting = recipe->terrain == TERRAIN_STEEL || recipe->terrain == TERRAIN_WATER;
	if (lasting && !is_open_enough(&trial)) {
		return false;
	}
	*maze = trial;
	return true;
}

void generator_make(struct maze *maze, uint32_t seed) {
	struct rng rng;
	rng_init(&rng, seed, STREAM);
	*maze = (struct maze){0};
	memset(maze->tiles, TERRAIN_STEEL, sizeof(maze->tiles));
	for (int i = 0; i < QUARTER_COLUMNS * QUARTER_ROWS; i++) {
		put(maze, (struct point){1 + i % QUARTER_COLUMNS, 1 + i / QUARTER_COLUMNS},
		    TERRAIN_FLOOR);
	}
	for (int corner = 0; corner < MAZE_STARTS; corner++) {
		maze->starts[corner] = in_corner((struct point){1, 1}, corner);
	}
	/* These keep the starts out of each other's sight. Row 6 would leave a dead end. */
	put(maze, (struct point){between(&rng, 4, QUARTER_COLUMNS), 1}, TERRAIN_STEEL);
	int row = between(&rng, 4, QUARTER_ROWS - 1);
	put(maze, (struct point){1, row + (row == QUARTER_ROWS - 1)}, TERRAIN_STEEL);

	for (size_t i = 0; i < ARRAY_LENGTH(recipes); i++) {
		int left = between(&rng, recipes[i].least, recipes[i].most);
		for (int tries = 0; tries < TRIES && left > 0; tries++) {
			left -= try_piece(maze, &rng, &recipes[i]);
		}
	}
}

void generator_load(struct maze *maze, const char *position, uint32_t seed) {
	if (text_equal(position, MAZE_RANDOM)) {
		generator_make(maze, seed);
	} else {
		maze_read(maze, position);
	}
}
