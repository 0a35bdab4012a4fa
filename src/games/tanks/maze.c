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
