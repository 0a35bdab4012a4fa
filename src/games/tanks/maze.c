#include "maze.h"

#include <string.h>

#define WALLS_OF_MIDDLING 125
#define WALLS_OF_INTRICATE 150

bool maze_is_wall(const struct maze *maze, struct point tile) {
	return tile.x < 0 || tile.x >= MAZE_COLUMNS || tile.y < 0 || tile.y >= MAZE_ROWS ||
	       (maze->walls[tile.y] & BIT(tile.x)) != 0;
}

int maze_sight(const struct maze *maze, struct point from, struct point to) {
	for (int direction = 0; direction < DIRECTIONS; direction++) {
		struct point tile = point_towards(from, direction, 1);
		for (; !maze_is_wall(maze, tile); tile = point_towards(tile, direction, 1)) {
			if (point_equal(tile, to)) {
				return direction;
			}
		}
	}
	return DIRECTION_NONE;
}

void maze_measure(const struct maze *maze, struct point from, struct maze_distances *distances) {
	struct point queue[MAZE_ROWS * MAZE_COLUMNS];
	int count = 0;
	memset(distances, MAZE_UNREACHABLE, sizeof(*distances));
	distances->steps[from.y][from.x] = 0;
	queue[count++] = from;
	for (int i = 0; i < count; i++) {
		uint8_t steps = distances->steps[queue[i].y][queue[i].x];
		for (int direction = 0; direction < DIRECTIONS; direction++) {
			struct point next = point_towards(queue[i], direction, 1);
			if (!maze_is_wall(maze, next) &&
			    distances->steps[next.y][next.x] == MAZE_UNREACHABLE) {
				distances->steps[next.y][next.x] = steps + 1;
				queue[count++] = next;
			}
		}
	}
}

int maze_difficulty(const struct maze *maze) {
	int walls = 0;
	for (int y = 0; y < MAZE_ROWS; y++) {
		walls += __builtin_popcount(maze->walls[y]);
	}
	return 1 + (walls >= WALLS_OF_MIDDLING) + (walls >= WALLS_OF_INTRICATE);
}

#define KEYWORD "row "

/* Yields false, so that a check can return it. */
#define REFUSE(problem, y, ...) \
	((problem)->line = (y) + 1, TEXT_SET((problem)->cause, __VA_ARGS__), false)
#define NO_ROW (-1)

static bool read_tile(struct maze *maze, struct point tile, char symbol,
		      struct game_problem *problem) {
	bool edge =
		tile.x == 0 || tile.x == MAZE_COLUMNS - 1 || tile.y == 0 || tile.y == MAZE_ROWS - 1;
	if (symbol == '#') {
		maze->walls[tile.y] |= BIT(tile.x);
	} else if (edge) {
		return REFUSE(problem, tile.y, "column %d is on the edge, so it must be a wall (#)",
			      tile.x + 1);
	} else if (symbol != '.') {
		struct point *start = &maze->starts[symbol - '1'];
		if (start->x != 0) {
			return REFUSE(problem, tile.y, "tank %c has a second start, in column %d",
				      symbol, tile.x + 1);
		}
		*start = tile;
	}
	return true;
}

static bool read_row(struct maze *maze, int y, const char *line, struct game_problem *problem) {
	if (strncmp(line, KEYWORD, strlen(KEYWORD)) != 0) {
		return REFUSE(problem, y, "a maze has only \"row\" lines");
	}
	if (y == MAZE_ROWS) {
		return REFUSE(problem, y, "a maze has only %d rows", MAZE_ROWS);
	}
	const char *tiles = line + strlen(KEYWORD);
	int length = (int)strcspn(tiles, "\n");
	int known = (int)strspn(tiles, "#.12");
	if (known < length) {
		return REFUSE(problem, y, "column %d is not # (wall), . (floor), 1 or 2 (a start)",
			      known + 1);
	}
	if (length != MAZE_COLUMNS) {
		return REFUSE(problem, y, "the row is %d wide, and must be %d", length,
			      MAZE_COLUMNS);
	}
	for (int x = 0; x < MAZE_COLUMNS; x++) {
		if (!read_tile(maze, (struct point){x, y}, tiles[x], problem)) {
			return false;
		}
	}
	return true;
}

static bool read_rows(struct maze *maze, const char *position, struct game_problem *problem) {
	*maze = (struct maze){0};
	int y = 0;
	for (; *position != '\0'; y++) {
		if (!read_row(maze, y, position, problem)) {
			return false;
		}
		position += strcspn(position, "\n");
		position += *position == '\n';
	}
	if (y < MAZE_ROWS) {
		return REFUSE(problem, y - 1, "the maze ends after %d of its %d rows", y,
			      MAZE_ROWS);
	}
	return true;
}

void maze_read(struct maze *maze, const char *position) {
	struct game_problem none;
	read_rows(maze, position, &none);
}

/* The mirror image or half turn that the two starts call for. */
static struct point counterpart(const struct maze *maze, struct point tile) {
	if (maze->starts[0].x != maze->starts[1].x) {
		tile.x = MAZE_COLUMNS - 1 - tile.x;
	}
	if (maze->starts[0].y != maze->starts[1].y) {
		tile.y = MAZE_ROWS - 1 - tile.y;
	}
	return tile;
}

static bool check_starts(const struct maze *maze, struct game_problem *problem) {
	for (int i = 0; i < MAZE_TANKS; i++) {
		if (maze->starts[i].x == 0) {
			return REFUSE(problem, NO_ROW,
				      "tank %d has no start: put a %d on the floor", i + 1, i + 1);
		}
	}
	struct point second = maze->starts[1];
	if (!point_equal(counterpart(maze, maze->starts[0]), second)) {
		return REFUSE(problem, second.y,
			      "unfair: start 2 must mirror start 1, or lie half a turn from it");
	}
	if (maze_sight(maze, maze->starts[0], second) != DIRECTION_NONE) {
		return REFUSE(problem, second.y, "the starts need a wall between them");
	}
	return true;
}

static bool check_floor(const struct maze *maze, const struct maze_distances *distances,
			struct point tile, struct game_problem *problem) {
	struct point other = counterpart(maze, tile);
	if (maze_is_wall(maze, other)) {
		return REFUSE(problem, tile.y,
			      "unfair: column %d is floor, but column %d of row %d is wall",
			      tile.x + 1, other.x + 1, other.y + 1);
	}
	if (distances->steps[tile.y][tile.x] == MAZE_UNREACHABLE) {
		return REFUSE(problem, tile.y, "tank 1 cannot reach column %d", tile.x + 1);
	}
	return true;
}

bool maze_check(const char *position, struct game_problem *problem) {
	struct maze maze;
	if (!read_rows(&maze, position, problem) || !check_starts(&maze, problem)) {
		return false;
	}
	struct maze_distances distances;
	maze_measure(&maze, maze.starts[0], &distances);
	for (int i = 0; i < MAZE_ROWS * MAZE_COLUMNS; i++) {
		struct point tile = {i % MAZE_COLUMNS, i / MAZE_COLUMNS};
		if (!maze_is_wall(&maze, tile) && !check_floor(&maze, &distances, tile, problem)) {
			return false;
		}
	}
	return true;
}

/* Each is the same after a half turn, which swaps the starts. */
const struct game_stage maze_built_in[MAZE_BUILT_IN] = {
	{
		"Parade Ground",
		"row ####################\n"
		"row #1.................#\n"
		"row #..................#\n"
		"row #..###...##...###..#\n"
		"row #..#............#..#\n"
		"row #..................#\n"
		"row #......#....#......#\n"
		"row #...##.#....#.##...#\n"
		"row #......#....#......#\n"
		"row #..................#\n"
		"row #..#............#..#\n"
		"row #..###...##...###..#\n"
		"row #..................#\n"
		"row #.................2#\n"
		"row ####################\n",
	},
	{
		"Old Town",
		"row ####################\n"
		"row #1.....#.....#.....#\n"
		"row #.##.#...###...###.#\n"
		"row #.#..#.#.....#...#.#\n"
		"row #...##.#.##.##.#...#\n"
		"row ##.............###.#\n"
		"row #..##.###..#.#.....#\n"
		"row #.##............##.#\n"
		"row #.....#.#..###.##..#\n"
		"row #.###.............##\n"
		"row #...#.##.##.#.##...#\n"
		"row #.#...#.....#.#..#.#\n"
		"row #.###...###...#.##.#\n"
		"row #.....#.....#.....2#\n"
		"row ####################\n",
	},
	{
		"Catacombs",
		"row ####################\n"
		"row #1..#.....#...#....#\n"
		"row #.#.#.###...#...##.#\n"
		"row #.#.....###.###..#.#\n"
		"row #.###.#...#...##...#\n"
		"row #...#.###.###....###\n"
		"row ###...#.....#.##...#\n"
		"row #...#.#.####.#.#...#\n"
		"row #...##.#.....#...###\n"
		"row ###....###.###.#...#\n"
		"row #...##...#...#.###.#\n"
		"row #.#..###.###.....#.#\n"
		"row #.##...#...###.#.#.#\n"
		"row #....#...#.....#..2#\n"
		"row ####################\n",
	},
};
