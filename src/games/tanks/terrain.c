#include "terrain.h"

#include "art/tanks_terrain.h"
#include "baudcade/gfx/effects.h"

#define TILE_DOTS 16
#define WALLS_OF_MIDDLING 125
#define WALLS_OF_INTRICATE 150
#define BUSHES_OF_A_FIELD 28
#define WATER_OF_AN_OASIS 16

enum {
	PLACE_FIELD,
	PLACE_TOWN,
	PLACE_CIRCUIT,
	PLACE_FROST,
	PLACE_DESERT,
};

/* Where a maze is set. Classic has the first three, by grade, and the sheet has their walls. */
static const struct place {
	const struct backdrop *floor;
	enum hue ground, walls, steel;
} places[] = {
	[PLACE_FIELD] = {&field_floor, HUE_FOREST, HUE_SAND, HUE_SLATE},
	[PLACE_TOWN] = {&town_floor, HUE_SLATE, HUE_RUST, HUE_STONE},
	[PLACE_CIRCUIT] = {&circuit_floor, HUE_SEA, HUE_LILAC, HUE_SLATE},
	[PLACE_FROST] = {&frost_floor, HUE_ICE, .steel = HUE_STONE},
	[PLACE_DESERT] = {&desert_floor, HUE_SAND, .steel = HUE_SLATE},
};

static int count_tiles(const struct maze *maze, enum terrain terrain) {
	int count = 0;
	for (int i = 0; i < MAZE_TILES; i++) {
		count += maze->tiles[i] == terrain;
	}
	return count;
}

int terrain_grade(const struct maze *maze) {
	int walls = count_tiles(maze, TERRAIN_STEEL);
	return (walls >= WALLS_OF_MIDDLING) + (walls >= WALLS_OF_INTRICATE);
}

enum hue terrain_wall_hue(int grade) {
	return places[grade].walls;
}

/* It must not go by the brick, which does not last. Water would not show on the blue floors. */
static int place_of(const struct maze *maze, bool plain) {
	if (plain) {
		return terrain_grade(maze);
	}
	if (count_tiles(maze, TERRAIN_BUSH) >= BUSHES_OF_A_FIELD) {
		return PLACE_FIELD;
	}
	if (count_tiles(maze, TERRAIN_WATER) >= WATER_OF_AN_OASIS) {
		return PLACE_DESERT;
	}
	int place = 0;
	for (int i = 0; i < MAZE_TILES / 2; i++) {
		place += maze->tiles[i] == TERRAIN_STEEL ? i / MAZE_COLUMNS : 0;
	}
	return place % PLACE_DESERT;
}

static bool is_open(const struct maze *maze, struct point tile, int direction) {
	return !maze_stops_shell(maze, point_towards(tile, direction, 1));
}

/* A wall is seen from the south, and lit from the north-west. */
static void draw_plain_wall(struct draw_list *list, const struct maze *maze, struct point tile,
			    struct point at, int scale, int place) {
	enum hue hue = places[place].walls;
	int size = TILE_DOTS * scale;
	bool rare = effect_random((uint32_t)tile.y, tile.x, 6) == 0;
	draw_sprite(list, at.x, at.y, scale, rare ? &wall_ornaments[place] : &wall_tops[place], hue,
		    0);
	if (is_open(maze, tile, DIRECTION_UP)) {
		draw_rect(list, at.x, at.y, size, scale, COLOUR(hue, 5));
	}
	if (is_open(maze, tile, DIRECTION_LEFT)) {
		draw_rect(list, at.x, at.y, scale, size, COLOUR(hue, 4));
	}
	if (is_open(maze, tile, DIRECTION_DOWN)) {
		const struct sprite *front = &wall_fronts[place];
		draw_sprite(list, at.x, at.y + size - front->height * scale, scale, front, hue, 0);
	}
	if (is_open(maze, tile, DIRECTION_RIGHT)) {
		draw_rect(list, at.x + size - scale, at.y, scale, size, COLOUR(hue, 0));
	}
}

/* The shadows that fall on a tile from walls to its north and west, or from the water's bank. */
static void draw_shadows(struct draw_list *list, const struct maze *maze, struct point tile,
			 struct point at, int scale) {
	int size = TILE_DOTS * scale;
	bool water = maze_at(maze, tile) == TERRAIN_WATER;
	enum terrain north = maze_at(maze, point_towards(tile, DIRECTION_UP, 1));
	enum terrain west = maze_at(maze, point_towards(tile, DIRECTION_LEFT, 1));
	if (water ? north != TERRAIN_WATER : north >= TERRAIN_BRICK) {
		draw_shade(list, at.x, at.y, size, 3 * scale, 1);
	}
	if (water ? west != TERRAIN_WATER : west >= TERRAIN_BRICK) {
		draw_shade(list, at.x, at.y, 3 * scale, size, 1);
	}
	if (water && maze_at(maze, point_towards(tile, DIRECTION_DOWN, 1)) != TERRAIN_WATER) {
		draw_rect(list, at.x, at.y + size - scale, size, scale, COLOUR(HUE_SKY, 4));
	}
	if (water && maze_at(maze, point_towards(tile, DIRECTION_RIGHT, 1)) != TERRAIN_WATER) {
		draw_rect(list, at.x + size - scale, at.y, scale, size, COLOUR(HUE_SKY, 4));
	}
}

/* A terminal gets plain squares on a plain floor. */
void terrain_draw(struct draw_list *list, const struct maze *maze, bool plain, struct point corner,
		  int scale) {
	int index = place_of(maze, plain);
	const struct place *place = &places[index];
	const struct {
		const struct sprite *sprite;
		enum hue hue;
	} looks[TERRAIN_BASE + 1] = {
		[TERRAIN_WATER] = {&water_tile, HUE_SKY},
		[TERRAIN_BRICK] = {&brick_tile, HUE_RUST},
		[TERRAIN_STEEL] = {&steel_tile, plain ? place->walls : place->steel},
	};
	int size = TILE_DOTS * scale;
	draw_rect(list, corner.x, corner.y, MAZE_COLUMNS * size, MAZE_ROWS * size,
		  COLOUR(place->ground, 1));
	draw_scenery(list, area_at(corner.x, corner.y, MAZE_COLUMNS * size, MAZE_ROWS * size),
		     place->floor);
	for (int i = 0; i < MAZE_TILES; i++) {
		struct point tile = maze_tile(i);
		struct point at = {corner.x + tile.x * size, corner.y + tile.y * size};
		enum terrain terrain = maze->tiles[i];
		if (looks[terrain].sprite != NULL) {
			draw_rect(list, at.x, at.y, size, size, COLOUR(looks[terrain].hue, 3));
		}
		bool was = draw_decorate(list, true);
		if (plain && terrain == TERRAIN_STEEL) {
			draw_plain_wall(list, maze, tile, at, scale, index);
		} else if (looks[terrain].sprite != NULL) {
			draw_sprite(list, at.x, at.y, scale, looks[terrain].sprite,
				    looks[terrain].hue, 0);
		}
		if (terrain < TERRAIN_BRICK) {
			draw_shadows(list, maze, tile, at, scale);
		}
		draw_decorate(list, was);
	}
}

/* A little shows between the leaves, for those who look hard. */
void terrain_draw_bushes(struct draw_list *list, const struct maze *maze, struct point corner,
			 int scale) {
	for (int i = 0; i < MAZE_TILES; i++) {
		if (maze->tiles[i] == TERRAIN_BUSH) {
			struct point tile = maze_tile(i);
			draw_sprite(list, corner.x + tile.x * TILE_DOTS * scale,
				    corner.y + tile.y * TILE_DOTS * scale, scale, &bush_tile,
				    HUE_FOREST, 0);
		}
	}
}

void terrain_draw_cover(struct draw_list *list, int x, int y) {
	static const struct point walls[] = {{0, 0}, {32, 0}, {88, 88}};
	draw_rect(list, x, y, GAME_COVER_SIZE, GAME_COVER_SIZE, COLOUR(HUE_FOREST, 1));
	draw_scenery(list, area_at(x, y, GAME_COVER_SIZE, GAME_COVER_SIZE), &field_floor);
	for (int i = 0; i < (int)ARRAY_LENGTH(walls); i++) {
		draw_sprite(list, x + walls[i].x, y + walls[i].y, 2,
			    i == 0 ? &steel_tile : &brick_tile, i == 0 ? HUE_SLATE : HUE_RUST, 0);
	}
}
