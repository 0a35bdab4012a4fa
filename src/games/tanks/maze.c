#include "maze.h"

#include <stdlib.h>
#include <string.h>

#define TERRAIN_SYMBOLS ".*~%#@" /* in the order of enum terrain */
#define START_SYMBOLS "1234"
#define GATE_SYMBOLS "Vv"
#define QUEUE_SIZE 512U /* a power of two, and more than there are tiles */

int maze_span(struct point a, struct point b) {
	return abs(a.x - b.x) + abs(a.y - b.y);
}

struct point maze_lane_end(const struct maze *maze, struct point from, int direction) {
	while (!maze_stops_shell(maze, point_towards(from, direction, 1))) {
		from = point_towards(from, direction, 1);
	}
	return from;
}

int maze_sight(const struct maze *maze, struct point from, struct point to) {
	if ((from.x == to.x) == (from.y == to.y)) {
		return DIRECTION_NONE;
	}
	int direction =
		from.y == to.y ? DIRECTION_LEFT + (to.x > from.x) : DIRECTION_UP + (to.y > from.y);
	bool reaches = maze_span(from, maze_lane_end(maze, from, direction)) >= maze_span(from, to);
	return reaches ? direction : DIRECTION_NONE;
}

void maze_costs(const struct maze *maze, int step, int brick, struct maze_field *costs) {
	const uint16_t by_terrain[TERRAIN_BASE + 1] = {
		[TERRAIN_FLOOR] = (uint16_t)step,
		[TERRAIN_BUSH] = (uint16_t)step,
		[TERRAIN_BRICK] = (uint16_t)brick,
	};
	for (int i = 0; i < MAZE_TILES; i++) {
		costs->at[i] = by_terrain[maze->tiles[i]];
	}
}

void maze_field_clear(struct maze_field *field) {
	memset(field, UINT8_MAX, sizeof(*field));
}

/* Bellman-Ford with a queue. Costs are so even that few tiles are visited twice. */
void maze_spread(const struct maze_field *costs, struct maze_field *field) {
	static const int neighbours[DIRECTIONS] = {-1, 1, -MAZE_COLUMNS, MAZE_COLUMNS};
	uint16_t queue[QUEUE_SIZE];
	bool queued[MAZE_TILES];
	unsigned head = 0;
	unsigned tail = 0;
	for (int i = 0; i < MAZE_TILES; i++) {
		queued[i] = field->at[i] != MAZE_UNREACHABLE;
		if (queued[i]) {
			queue[tail++] = (uint16_t)i;
		}
	}
	while (head != tail) {
		int tile = queue[head++ % QUEUE_SIZE];
		queued[tile] = false;
		for (int direction = 0; direction < DIRECTIONS; direction++) {
			int next = tile + neighbours[direction];
			int total = field->at[tile] + costs->at[next];
			if (costs->at[next] == 0 || total >= field->at[next]) {
				continue;
			}
			field->at[next] = (uint16_t)total;
			if (!queued[next]) {
				queued[next] = true;
				queue[tail++ % QUEUE_SIZE] = (uint16_t)next;
			}
		}
	}
}

void maze_measure(const struct maze *maze, struct point from, struct maze_field *steps) {
	struct maze_field costs;
	maze_costs(maze, 1, 1, &costs);
	maze_field_clear(steps);
	steps->at[maze_index(from)] = 0;
	maze_spread(&costs, steps);
}

void maze_make_plain(struct maze *maze) {
	for (int i = 0; i < MAZE_TILES; i++) {
		bool solid = maze->tiles[i] >= TERRAIN_WATER && maze->tiles[i] != TERRAIN_BRICK;
		maze->tiles[i] = solid ? TERRAIN_STEEL : TERRAIN_FLOOR;
	}
}

/* Reading. */

struct reading {
	struct maze *maze;
	struct game_problem *problem;
	int line; /* from 1 */
	int rows;
	int row_lines[MAZE_ROWS];
	bool has_base;
};

/* Yields false, so that a check can return it. */
#define REFUSE(reading, at_line, ...)                                                            \
	((reading)->problem->line = (at_line), TEXT_SET((reading)->problem->cause, __VA_ARGS__), \
	 false)
#define NO_LINE 0

static bool read_tile(struct reading *reading, struct point tile, char symbol) {
	struct maze *maze = reading->maze;
	bool edge =
		tile.x == 0 || tile.x == MAZE_COLUMNS - 1 || tile.y == 0 || tile.y == MAZE_ROWS - 1;
	if (edge && symbol != '#') {
		return REFUSE(reading, reading->line,
			      "column %d is on the edge, so it must be a wall (#)", tile.x + 1);
	}
	if (strchr(START_SYMBOLS, symbol) != NULL) {
		struct point *start = &maze->starts[symbol - '1'];
		if (start->x != 0) {
			return REFUSE(reading, reading->line,
				      "tank %c has a second start, in column %d", symbol,
				      tile.x + 1);
		}
		*start = tile;
	} else if (strchr(GATE_SYMBOLS, symbol) != NULL) {
		if (maze->gate_count == MAZE_GATES_MAX) {
			return REFUSE(reading, reading->line, "a stage has at most %d gates (V)",
				      MAZE_GATES_MAX);
		}
		maze->gates[maze->gate_count++] = tile;
	} else {
		size_t terrain = strcspn(TERRAIN_SYMBOLS, (const char[]){symbol, '\0'});
		maze->tiles[maze_index(tile)] = (uint8_t)terrain;
		reading->has_base |= terrain == TERRAIN_BASE;
	}
	return true;
}

static bool read_row(struct reading *reading, const char *tiles, int length) {
	int y = reading->rows++;
	if (y == MAZE_ROWS) {
		return REFUSE(reading, reading->line, "a maze has only %d rows", MAZE_ROWS);
	}
	reading->row_lines[y] = reading->line;
	int known = (int)strspn(tiles, TERRAIN_SYMBOLS START_SYMBOLS GATE_SYMBOLS);
	if (known < length) {
		return REFUSE(
			reading, reading->line,
			"column %d is not # (steel), %% (brick), ~ (water), * (bush), . or 1 to 4",
			known + 1);
	}
	if (length != MAZE_COLUMNS) {
		return REFUSE(reading, reading->line, "the row is %d wide, and must be %d", length,
			      MAZE_COLUMNS);
	}
	for (int x = 0; x < MAZE_COLUMNS; x++) {
		if (!read_tile(reading, (struct point){x, y}, tiles[x])) {
			return false;
		}
	}
	return true;
}

static bool read_wave(struct reading *reading, const char *letters, int length) {
	struct maze *maze = reading->maze;
	for (int i = 0; i < length; i++) {
		char letter[] = {letters[i], '\0'};
		text_make_upper(letter);
		size_t kind = strcspn(MAZE_ENEMY_LETTERS, letter);
		if (strchr(" \t,", letters[i]) != NULL) {
			continue;
		}
		if (kind == strlen(MAZE_ENEMY_LETTERS)) {
			return REFUSE(reading, reading->line, "a wave has only the letters %s",
				      MAZE_ENEMY_LETTERS);
		}
		if (maze->wave_length == MAZE_WAVE_MAX) {
			return REFUSE(reading, reading->line, "a stage has at most %d enemies",
				      MAZE_WAVE_MAX);
		}
		maze->wave[maze->wave_length++] = (uint8_t)kind;
	}
	return true;
}

static bool take_keyword(const char **line, const char *keyword) {
	bool found = strncmp(*line, keyword, strlen(keyword)) == 0;
	*line += found ? strlen(keyword) : 0;
	return found;
}

static bool read_lines(struct reading *reading, const char *position) {
	*reading->maze = (struct maze){0};
	while (*position != '\0') {
		reading->line++;
		bool row = take_keyword(&position, "row ");
		if (!row && !take_keyword(&position, "wave ")) {
			return REFUSE(reading, reading->line,
				      "a maze has only \"row\" lines, and in co-op \"wave\" lines");
		}
		int length = (int)strcspn(position, "\n");
		if (!(row ? read_row : read_wave)(reading, position, length)) {
			return false;
		}
		position += length + (position[length] == '\n');
	}
	return reading->rows == MAZE_ROWS ||
	       REFUSE(reading, reading->line, "the maze ends after %d of its %d rows",
		      reading->rows, MAZE_ROWS);
}

/* Where a tile lies after the mirroring or half turn that takes the first start to this one. */
static struct point counterpart(const struct maze *maze, int start, struct point tile) {
	if (maze->starts[0].x != maze->starts[start].x) {
		tile.x = MAZE_COLUMNS - 1 - tile.x;
	}
	if (maze->starts[0].y != maze->starts[start].y) {
		tile.y = MAZE_ROWS - 1 - tile.y;
	}
	return tile;
}

/* Gives a maze for two the pair of like tiles that is best kept from the other tanks. */
static void add_starts(struct maze *maze) {
	int best = INT32_MIN;
	for (int i = 0; i < MAZE_TILES; i++) {
		struct point tile = maze_tile(i);
		const struct point others[] = {maze->starts[0], maze->starts[1],
					       counterpart(maze, 1, tile)};
		int nearest = MAZE_TILES;
		int merit = maze_stops_tank(maze, tile) ? -MAZE_TILES : 0;
		for (size_t k = 0; k < ARRAY_LENGTH(others) && merit > -MAZE_TILES; k++) {
			nearest = MIN(nearest, maze_span(tile, others[k]));
			merit -= MAZE_ROWS * (maze_sight(maze, tile, others[k]) != DIRECTION_NONE);
		}
		if (merit > -MAZE_TILES && nearest > 0 && merit + nearest > best) {
			best = merit + nearest;
			maze->starts[2] = tile;
			maze->starts[3] = others[2];
		}
	}
}

void maze_read(struct maze *maze, const char *position) {
	struct game_problem none;
	read_lines(&(struct reading){maze, &none}, position);
	if (maze->starts[2].x == 0) {
		add_starts(maze);
	}
}

/* Judging. */

static bool check_fair_for(struct reading *reading, int start) {
	static const char *const names[] = {"floor", "bush", "water", "brick", "wall", "base"};
	const struct maze *maze = reading->maze;
	int line = reading->row_lines[maze->starts[start].y];
	if (!point_equal(counterpart(maze, start, maze->starts[0]), maze->starts[start])) {
		return REFUSE(reading, line,
			      "unfair: start %d must mirror start 1, or lie half a turn from it",
			      start + 1);
	}
	struct maze cleared = *maze;
	for (int i = 0; i < MAZE_TILES; i++) {
		cleared.tiles[i] = maze->tiles[i] == TERRAIN_STEEL ? TERRAIN_STEEL : TERRAIN_FLOOR;
	}
	if (maze_sight(&cleared, maze->starts[0], maze->starts[start]) != DIRECTION_NONE) {
		return REFUSE(reading, line, "the starts need a wall between them, of steel (#)");
	}
	for (int i = 0; i < MAZE_TILES; i++) {
		struct point tile = maze_tile(i);
		struct point other = counterpart(maze, start, tile);
		if (maze_at(maze, tile) < maze_at(maze, other)) {
			return REFUSE(reading, reading->row_lines[tile.y],
				      "unfair: column %d is %s, but column %d of row %d is %s",
				      tile.x + 1, names[maze_at(maze, tile)], other.x + 1,
				      other.y + 1, names[maze_at(maze, other)]);
		}
	}
	return true;
}

static bool check_connected(struct reading *reading) {
	const struct maze *maze = reading->maze;
	struct maze_field steps;
	maze_measure(maze, maze->starts[0], &steps);
	bool base_reached = false;
	for (int i = 0; i < MAZE_TILES; i++) {
		struct point tile = maze_tile(i);
		bool reached = steps.at[i] != MAZE_UNREACHABLE;
		if (!reached && (!maze_stops_tank(maze, tile) || maze->tiles[i] == TERRAIN_BRICK)) {
			return REFUSE(reading, reading->row_lines[tile.y],
				      "tank 1 cannot reach column %d", tile.x + 1);
		}
		for (int direction = 0; direction < DIRECTIONS && reached; direction++) {
			base_reached |=
				maze_at(maze, point_towards(tile, direction, 1)) == TERRAIN_BASE;
		}
	}
	return base_reached == reading->has_base ||
	       REFUSE(reading, NO_LINE, "the enemy cannot reach the base");
}

bool maze_check(const char *position, struct game_problem *problem) {
	struct maze maze;
	struct reading reading = {&maze, problem};
	if (text_equal(position, MAZE_RANDOM)) {
		return true;
	}
	if (!read_lines(&reading, position)) {
		return false;
	}
	bool coop = reading.has_base || maze.gate_count > 0 || maze.wave_length > 0;
	if (coop && (!reading.has_base || maze.gate_count == 0 || maze.wave_length == 0)) {
		return REFUSE(
			&reading, NO_LINE,
			"a co-op stage is a mode file with a base (@), a gate (V) and a wave");
	}
	int starts = coop || maze.starts[2].x != 0 || maze.starts[3].x != 0 ? MAZE_STARTS : 2;
	for (int i = 0; i < starts; i++) {
		if (maze.starts[i].x == 0) {
			return REFUSE(&reading, NO_LINE,
				      "tank %d has no start: put a %d on the floor", i + 1, i + 1);
		}
	}
	for (int i = 1; i < starts && !coop; i++) {
		if (!check_fair_for(&reading, i)) {
			return false;
		}
	}
	return check_connected(&reading);
}
