#include "draw.h"

#include <inttypes.h>

#include "rules.h"

/* The pixel art of Tanks. Each sprite is one tile, TANKS_ART_SIZE dots a side. */
#define TANKS_ART_SIZE 16
#define TANKS_ART_FRAMES 2

/* It faces up. The frames differ in the tracks. */
static const struct sprite tanks_art_tank[TANKS_ART_FRAMES] = {
	{
		TANKS_ART_SIZE,
		TANKS_ART_SIZE,
		".......77......."
		".......76......."
		".bc....76....cb."
		".ee....65....ee."
		".bc.77765666.cb."
		".ee7555654554ee."
		".bc7557777454cb."
		".ee7576666534ee."
		".bc7576776534cb."
		".ee7576756534ee."
		".bc7576666534cb."
		".ee7554444334ee."
		".bc7555333354cb."
		".ee6535353534ee."
		".bc.44444444.cb."
		".ee..........ee.",
	},
	{
		TANKS_ART_SIZE,
		TANKS_ART_SIZE,
		".......77......."
		".......76......."
		".ee....76....ee."
		".bc....65....cb."
		".ee.77765666.ee."
		".bc7555654554cb."
		".ee7557777454ee."
		".bc7576666534cb."
		".ee7576776534ee."
		".bc7576756534cb."
		".ee7576666534ee."
		".bc7554444334cb."
		".ee7555333354ee."
		".bc6535353534cb."
		".ee.44444444.ee."
		".bc..........cb.",
	},
};

static const struct sprite tanks_art_wreck = {
	TANKS_ART_SIZE,
	TANKS_ART_SIZE,
	"................"
	"................"
	"..........b....."
	"..bc.....bb....."
	"..cb.bb.cb..bc.."
	"..bcbaabbab.cb.."
	"...bba11abbbbc.."
	"..cbab121aab.b.."
	"..bcba1321abcb.."
	"..b.bba21abbbc.."
	"..cbbaba1bab.b.."
	"..bc.bbabbb.cb.."
	"..cb..b..b..b..."
	"...c.......b...."
	"................"
	"................",
};

static const struct sprite tanks_art_wall = {
	TANKS_ART_SIZE,
	TANKS_ART_SIZE,
	"3333333033333330"
	"3222222032222220"
	"2222221022222210"
	"0000000000000000"
	"3330333333303333"
	"2220322222203222"
	"2210222222102222"
	"0000000000000000"
	"3333333033333330"
	"3222222032222220"
	"2222221022222210"
	"0000000000000000"
	"3330333333303333"
	"2220322222203222"
	"2210222222102222"
	"0000000000000000",
};

#define TRACK_PIXELS 4 /* driven for each frame of the tracks */
#define FLASH_MS 70
#define RICOCHET_MS 180
#define POINTS_MS 900
#define POINTS_RISE 30 /* pixels */
#define BLINK_MS 100
#define BANNER_DELAY_MS 250
#define IDLE_MS 480 /* a frame, in the simplest maze */
#define PLATE_WIDTH 196

static const enum hue tank_hues[MAZE_TANKS] = {HUE_YELLOW, HUE_GREY};
static const enum hue wall_hues[] = {HUE_TEAL, HUE_RED, HUE_PURPLE};
static const int quarter_turns[DIRECTIONS] = {
	[DIRECTION_UP] = 0,
	[DIRECTION_RIGHT] = 1,
	[DIRECTION_DOWN] = 2,
	[DIRECTION_LEFT] = 3,
};

static void draw_centred(struct draw_list *list, struct point centre, int scale,
			 const struct sprite *sprite, enum hue hue, int facing) {
	int half = TANKS_ART_SIZE * scale / 2;
	draw_sprite(list, centre.x - half, centre.y - half, scale, sprite, hue,
		    quarter_turns[facing]);
}

static void draw_square(struct draw_list *list, struct point centre, int radius, uint8_t colour) {
	draw_rect(list, centre.x - radius, centre.y - radius, 2 * radius, 2 * radius, colour);
}

/* Each dot of the art is `scale` pixels. */
static void draw_maze(struct draw_list *list, const struct maze *maze, struct point corner,
		      int scale) {
	enum hue hue = wall_hues[maze_difficulty(maze) - 1];
	int size = TANKS_ART_SIZE * scale;
	draw_rect(list, corner.x, corner.y, MAZE_COLUMNS * size, MAZE_ROWS * size,
		  COLOUR_BACKGROUND);
	for (int i = 0; i < MAZE_ROWS * MAZE_COLUMNS; i++) {
		struct point tile = {i % MAZE_COLUMNS, i / MAZE_COLUMNS};
		int x = corner.x + tile.x * size;
		int y = corner.y + tile.y * size;
		if (maze_is_wall(maze, tile)) {
			draw_sprite(list, x, y, scale, &tanks_art_wall, hue, 0);
			continue;
		}
		draw_rect(list, x + size / 2 - 1, y + size / 2 - 1, 2, 2, COLOUR(HUE_NIGHT, 4));
		if (maze_is_wall(maze, point_towards(tile, DIRECTION_UP, 1))) {
			draw_rect(list, x, y, size, 2 * scale, COLOUR_BLACK);
		}
		if (maze_is_wall(maze, point_towards(tile, DIRECTION_LEFT, 1))) {
			draw_rect(list, x, y, 2 * scale, size, COLOUR_BLACK);
		}
	}
}

static void draw_shield(struct draw_list *list, const struct game_scene *scene,
			struct point centre) {
	int shade = scene->now / BLINK_MS % 2 == 0 ? 6 : 3;
	draw_frame(list, centre.x - TANKS_TILE / 2 - 2, centre.y - TANKS_TILE / 2 - 2,
		   TANKS_TILE + 4, TANKS_TILE + 4, 2, COLOUR(HUE_CYAN, shade));
	if (scene->running) {
		draw_again_in(list, BLINK_MS - scene->now % BLINK_MS);
	}
}

static void draw_tank(struct draw_list *list, const struct game_scene *scene,
		      const struct tank *tank, enum hue hue) {
	if (tank->phase == TANK_WRECKED) {
		draw_centred(list, tank->wreck.pixel, 2, &tanks_art_wreck, HUE_ORANGE,
			     tank->facing);
		return;
	}
	struct point centre = tank_pixel(tank, scene->now);
	int frame = (centre.x + centre.y) / TRACK_PIXELS % TANKS_ART_FRAMES;
	draw_centred(list, centre, 2, &tanks_art_tank[frame], hue, tank->facing);
	common_effect(list, scene, tank->arrives - TANKS_STEP_MS, TANKS_STEP_MS);
	if (tank->phase == TANK_REAPPEARING) {
		draw_shield(list, scene, centre);
	}
}

static void draw_bullet(struct draw_list *list, const struct game_scene *scene,
			const struct bullet *bullet, enum hue hue) {
	int age = common_effect(list, scene, bullet->fired, (int)(bullet->stops - bullet->fired));
	if (!bullet->flying || age < 0) {
		return;
	}
	if (age < FLASH_MS) {
		draw_square(list, point_towards(bullet->origin, bullet->direction, 6),
			    7 - 5 * age / FLASH_MS, COLOUR(HUE_ORANGE, 6));
	}
	for (int trail = 3; trail > 0; trail--) {
		int64_t then = scene->now - MIN(age, 14 * trail);
		draw_square(list, bullet_pixel(bullet, then), 2, COLOUR(hue, 5 - trail));
	}
	draw_square(list, bullet_pixel(bullet, scene->now), TANKS_BULLET_RADIUS + 1,
		    COLOUR(hue, 4));
	draw_square(list, bullet_pixel(bullet, scene->now), 2, COLOUR(hue, 7));
}

static void draw_impacts(struct draw_list *list, const struct game_scene *scene,
			 const struct tank *tank, int player) {
	int age = common_effect(list, scene, tank->ricochet.time, RICOCHET_MS);
	if (age >= 0) {
		common_draw_sparks(list, tank->ricochet.pixel, 14, tank_hues[player], age,
				   RICOCHET_MS);
	}
	struct point wreck = tank->wreck.pixel;
	age = common_effect(list, scene, tank->wreck.time, COMMON_BLAST_MS);
	if (age >= 0) {
		common_draw_blast(list, wreck, tank_hues[player], age);
	}
	age = common_effect(list, scene, tank->wreck.time, POINTS_MS);
	if (age >= COMMON_BLAST_MS / 2) {
		/* They must not rise behind the scores. */
		int y = MAX(wreck.y, TANKS_TILE + POINTS_RISE) - POINTS_RISE * age / POINTS_MS;
		draw_banner(list, wreck.x, y, ALIGN_CENTRE, 2, tank_hues[1 - player], "+%u",
			    TANKS_HIT_SCORE);
	}
}

static void draw_score(struct draw_list *list, const struct game_scene *scene,
		       const struct tank *tank, int player) {
	enum hue hue = tank_hues[player];
	bool left = player == 0;
	enum align align = left ? ALIGN_LEFT : ALIGN_RIGHT;
	draw_panel(list, left ? -4 : SCREEN_WIDTH + 4 - PLATE_WIDTH, -4, PLATE_WIDTH,
		   TANKS_TILE + 4, COLOUR(hue, 3));
	draw_banner(list, left ? 10 : SCREEN_WIDTH - 10, 4, align, 3, hue, "%03" PRIu32,
		    tank->score);
	draw_text(list, left ? 8 : SCREEN_COLUMNS - 8, 0, align, COLOUR(hue, 6), "%s",
		  scene->players[player].name);
	for (unsigned hit = 0; hit < TANKS_WINNING_SCORE / TANKS_HIT_SCORE; hit++) {
		int x = 80 + 20 * (int)hit;
		draw_rect(list, left ? x : SCREEN_WIDTH - x - 17, 22, 17, 4,
			  hit < tank->score / TANKS_HIT_SCORE ? COLOUR(hue, 5) : COLOUR_FIELD);
	}
}

/* The console names the winner just below. */
static void draw_game_over(struct draw_list *list, const struct game_scene *scene,
			   const struct tanks *tanks) {
	int64_t ended = MAX(tanks->tanks[0].wreck.time, tanks->tanks[1].wreck.time);
	if (scene->running && common_effect(list, scene, ended, BANNER_DELAY_MS) < 0) {
		common_draw_sign(list, (struct point){SCREEN_WIDTH / 2, 136}, 5, HUE_RED,
				 "GAME OVER");
	}
}

void tanks_draw(struct draw_list *list, const struct game_scene *scene) {
	const struct tanks *tanks = scene->players[0].state;
	draw_maze(list, &tanks->maze, (struct point){0, 0}, 2);
	draw_rect(list, 0, SCREEN_HEIGHT - FONT_HEIGHT, SCREEN_WIDTH, FONT_HEIGHT,
		  COLOUR_BACKGROUND);
	for (int i = 0; i < MAZE_TANKS && !scene->hidden; i++) {
		draw_tank(list, scene, &tanks->tanks[i], tank_hues[i]);
	}
	for (int i = 0; i < MAZE_TANKS && !scene->hidden; i++) {
		if (!tanks_over(tanks)) {
			draw_bullet(list, scene, &tanks->tanks[i].bullet, tank_hues[i]);
		}
		if (scene->running || !tanks_over(tanks)) {
			draw_impacts(list, scene, &tanks->tanks[i], i);
		}
	}
	for (int i = 0; i < MAZE_TANKS; i++) {
		draw_score(list, scene, &tanks->tanks[i], i);
	}
	if (tanks_over(tanks)) {
		draw_game_over(list, scene, tanks);
	}
}

void tanks_draw_stage(struct draw_list *list, const char *position, int64_t now) {
	static const char *const grades[] = {"Simple", "Winding", "Intricate"};
	const struct point corner = {160, 120};
	struct maze maze;
	maze_read(&maze, position);
	draw_maze(list, &maze, corner, 1);
	int difficulty = maze_difficulty(&maze);
	draw_text(list, SCREEN_COLUMNS / 2, 19, ALIGN_CENTRE, COLOUR_DIM, "%s",
		  grades[difficulty - 1]);

	int period = IDLE_MS >> (difficulty - 1);
	int frame = (int)(now / period % TANKS_ART_FRAMES);
	draw_again_in(list, period - now % period);
	for (int i = 0; i < MAZE_TANKS; i++) {
		const struct sprite *sprite = &tanks_art_tank[frame];
		int facing = i == 0 ? DIRECTION_RIGHT : DIRECTION_LEFT;
		struct point start = tanks_tile_pixel(maze.starts[i]);
		draw_centred(list, (struct point){corner.x + start.x / 2, corner.y + start.y / 2},
			     1, sprite, tank_hues[i], facing);
		draw_centred(list,
			     (struct point){i == 0 ? 100 : SCREEN_WIDTH - 100, 240 + 2 * frame}, 5,
			     sprite, tank_hues[i], facing);
	}
}

void tanks_draw_cover(struct draw_list *list, int x, int y) {
	static const struct point walls[] = {{0, 0},     {16, 0},   {32, 0},   {0, 16},  {0, 32},
					     {104, 104}, {88, 104}, {72, 104}, {104, 88}};
	draw_rect(list, x, y, GAME_COVER_SIZE, GAME_COVER_SIZE, COLOUR_FIELD);
	for (size_t i = 0; i < ARRAY_LENGTH(walls); i++) {
		draw_sprite(list, x + walls[i].x, y + walls[i].y, 1, &tanks_art_wall, HUE_RED, 0);
	}
	draw_centred(list, (struct point){x + 30, y + 84}, 3, &tanks_art_tank[0], tank_hues[0],
		     DIRECTION_RIGHT);
	draw_centred(list, (struct point){x + 90, y + 32}, 3, &tanks_art_tank[0], tank_hues[1],
		     DIRECTION_LEFT);
	draw_square(list, (struct point){x + 76, y + 84}, 4, COLOUR(tank_hues[0], 5));
	draw_square(list, (struct point){x + 44, y + 32}, 4, COLOUR(tank_hues[1], 6));
}
