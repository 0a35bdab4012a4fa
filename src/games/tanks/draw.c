#include "draw.h"

#include <inttypes.h>

#include "art/tanks.h"
#include "baudcade/games/hud.h"
#include "rules.h"

#define TILE_DOTS 16
#define TRACK_FRAMES 2
#define TRACK_PIXELS 4 /* driven for each frame of the tracks */
#define FLASH_MS 70
#define RICOCHET_MS 220
#define POINTS_MS 1100
#define SHIELD_TURN_MS 100
#define PARADE_MS 1400
#define IDLE_MS 480 /* a frame, in the simplest maze */
#define PLATE_WIDTH 196
#define HITS_TO_WIN ((int)(TANKS_WINNING_SCORE / TANKS_HIT_SCORE))

/* Where a maze is set, by its difficulty. The sheet has their walls in the same order. */
static const struct place {
	const char *grade;
	const struct backdrop *floor;
	enum hue ground, walls;
} places[] = {
	{"Simple", &field_floor, HUE_FOREST, HUE_SAND},
	{"Winding", &town_floor, HUE_SLATE, HUE_RUST},
	{"Intricate", &circuit_floor, HUE_SEA, HUE_LILAC},
};

static const int quarter_turns[DIRECTIONS] = {
	[DIRECTION_UP] = 0,
	[DIRECTION_RIGHT] = 1,
	[DIRECTION_DOWN] = 2,
	[DIRECTION_LEFT] = 3,
};

static struct area square_at(struct point centre, int side) {
	return area_at(centre.x - side / 2, centre.y - side / 2, side, side);
}

static void draw_hull(struct draw_list *list, struct point centre, int scale, int seat, int frame,
		      int facing) {
	hud_sprite(list, centre, scale, &tank_frames[seat * TRACK_FRAMES + frame % TRACK_FRAMES],
		   hud_seat_hue(seat), quarter_turns[facing]);
}

static bool is_open(const struct maze *maze, struct point tile, int direction) {
	return !maze_is_wall(maze, point_towards(tile, direction, 1));
}

/* A wall is seen from the south, and lit from the north-west. It keeps within its tile. */
static void draw_wall(struct draw_list *list, const struct maze *maze, struct point tile,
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
		draw_shade(list, at.x, at.y + size, size, 3 * scale, 1);
	}
	if (is_open(maze, tile, DIRECTION_RIGHT)) {
		draw_rect(list, at.x + size - scale, at.y, scale, size, COLOUR(hue, 0));
		draw_shade(list, at.x + size, at.y, 3 * scale, size, 1);
	}
}

/* Each dot of the art is `scale` pixels. A terminal gets plain walls on a plain floor. */
static void draw_maze(struct draw_list *list, const struct maze *maze, struct point corner,
		      int scale) {
	int place = maze_difficulty(maze) - 1;
	int size = TILE_DOTS * scale;
	draw_rect(list, corner.x, corner.y, MAZE_COLUMNS * size, MAZE_ROWS * size,
		  COLOUR(places[place].ground, 1));
	draw_scenery(list, area_at(corner.x, corner.y, MAZE_COLUMNS * size, MAZE_ROWS * size),
		     places[place].floor);
	for (int i = 0; i < MAZE_ROWS * MAZE_COLUMNS; i++) {
		struct point tile = {i % MAZE_COLUMNS, i / MAZE_COLUMNS};
		struct point at = {corner.x + tile.x * size, corner.y + tile.y * size};
		if (maze_is_wall(maze, tile)) {
			draw_rect(list, at.x, at.y, size, size, COLOUR(places[place].walls, 3));
			bool was = draw_decorate(list, true);
			draw_wall(list, maze, tile, at, scale, place);
			draw_decorate(list, was);
		}
	}
}

/* Where each tank comes back, in its colour, and the scorch where it was last hit. */
static void draw_marks(struct draw_list *list, const struct tanks *tanks, int seat) {
	bool was = draw_decorate(list, true);
	draw_ring(list, tanks_tile_pixel(tanks->maze.starts[seat]), 14, 2,
		  COLOUR(hud_seat_hue(seat), 2));
	if (tanks->tanks[1 - seat].score > 0) {
		hud_sprite(list, tanks->tanks[seat].wreck.pixel, 2, &scorch_mark, HUE_NIGHT, 0);
	}
	draw_decorate(list, was);
}

/* The blast grows as the other tank nears its win. */
static void draw_destruction(struct draw_list *list, const struct game_scene *scene,
			     const struct tanks *tanks, int seat) {
	const struct tanks_mark *wreck = &tanks->tanks[seat].wreck;
	int hits = (int)(tanks->tanks[1 - seat].score / TANKS_HIT_SCORE);
	hud_blast(list, wreck->pixel, hits == HITS_TO_WIN ? 6 : 3 + hits / 3, hud_seat_hue(seat),
		  common_effect(list, scene, wreck->time, HUD_BLAST_MS));
}

/* They float away from the nearer edge, each seat's to a height of its own. */
static void draw_points(struct draw_list *list, const struct game_scene *scene,
			const struct tanks_mark *wreck, int seat) {
	int age = common_effect(list, scene, wreck->time, POINTS_MS);
	if (age < 0) {
		return;
	}
	int away = effect_ease(EASE_OUT, 28, 52, age, POINTS_MS) + 24 * seat;
	bool was = draw_decorate(list, true);
	draw_banner(list, wreck->pixel.x,
		    wreck->pixel.y - 10 + (wreck->pixel.y < SCREEN_HEIGHT / 2 ? away : -away),
		    ALIGN_CENTRE, 3, hud_seat_hue(1 - seat), "+%u", TANKS_HIT_SCORE);
	draw_decorate(list, was);
}

static int bullet_age(struct draw_list *list, const struct game_scene *scene,
		      const struct bullet *bullet) {
	return bullet->flying ? common_effect(list, scene, bullet->fired,
					      (int)(bullet->stops - bullet->fired))
			      : -1;
}

/* Dust from the tracks, the shell's trail and its sparks on a wall. */
static void draw_traces(struct draw_list *list, const struct game_scene *scene,
			const struct tank *tank, enum hue hue) {
	int age = common_effect(list, scene, tank->arrives - TANKS_STEP_MS, TANKS_STEP_MS);
	if (tank_is_moving(tank) && tank->phase != TANK_WRECKED) {
		struct point rear = point_towards(tanks_tile_pixel(tank->from), tank->facing, -8);
		effect_burst(list, &(struct burst){rear, 5, 14, 4, HUE_STONE, .seed = tank->steps},
			     age, TANKS_STEP_MS);
	}
	age = bullet_age(list, scene, &tank->bullet);
	for (int part = 5; part > 0 && age >= 0; part--) {
		effect_particle(list, bullet_pixel(&tank->bullet, scene->now - MIN(age, 18 * part)),
				part < 3 ? 6 : 4, COLOUR(hue, 6 - part));
	}
	if (age >= 0) {
		/* It lies under the shell, whose sprite is too small for a terminal to be sure of.
		 */
		struct point at = bullet_pixel(&tank->bullet, scene->now);
		draw_rect(list, at.x - 4, at.y - 4, 8, 8, COLOUR(hue, 6));
	}
	if (age >= 0 && age < FLASH_MS && !list->calm) {
		bool was = draw_decorate(list, true);
		hud_sprite(list, point_towards(tank->bullet.origin, tank->bullet.direction, 10), 3,
			   &muzzle_flash, hue, quarter_turns[tank->bullet.direction]);
		draw_decorate(list, was);
	}
	effect_burst(list,
		     &(struct burst){tank->ricochet.pixel, 9, 24, 6, HUE_GOLD, .seed = tank->shots},
		     common_effect(list, scene, tank->ricochet.time, RICOCHET_MS), RICOCHET_MS);
}

static void draw_shield(struct draw_list *list, const struct game_scene *scene, struct point centre,
			enum hue hue) {
	draw_ring(list, centre, 23, 3, COLOUR(hue, 6));
	if (list->calm) {
		return;
	}
	for (int i = 0; i < 3; i++) {
		int angle = (int)(scene->now / SHIELD_TURN_MS % 12 + 4 * i) * EFFECT_TURN / 12;
		effect_particle(list,
				(struct point){centre.x + effect_sine(angle, 22),
					       centre.y + effect_sine(angle + EFFECT_TURN / 4, 22)},
				6, COLOUR_TEXT);
	}
	if (scene->running) {
		draw_again_in(list, SHIELD_TURN_MS - scene->now % SHIELD_TURN_MS);
	}
}

static void draw_fighters(struct draw_list *list, const struct game_scene *scene,
			  const struct tanks *tanks) {
	bool fighting = !tanks_over(tanks);
	for (int seat = 0; seat < MAZE_TANKS; seat++) {
		draw_marks(list, tanks, seat);
	}
	/* All spectacle goes down first, so that it hides no tank and no shell. */
	for (int seat = 0; seat < MAZE_TANKS && (fighting || scene->running); seat++) {
		draw_destruction(list, scene, tanks, seat);
	}
	for (int seat = 0; seat < MAZE_TANKS && (fighting || scene->running); seat++) {
		const struct tank *tank = &tanks->tanks[seat];
		draw_points(list, scene, &tank->wreck, seat);
		if (fighting) {
			draw_traces(list, scene, tank, hud_seat_hue(seat));
		}
		if (tank->phase == TANK_REAPPEARING) {
			draw_shield(list, scene, tank_pixel(tank, scene->now), hud_seat_hue(seat));
		}
	}
	for (int seat = 0; seat < MAZE_TANKS; seat++) {
		const struct tank *tank = &tanks->tanks[seat];
		if (tank->phase != TANK_WRECKED) {
			struct point at = tank_pixel(tank, scene->now);
			draw_hull(list, at, 2, seat, (at.x + at.y) / TRACK_PIXELS, tank->facing);
			draw_protect(list, square_at(at, TANKS_TILE));
		} else if (!scene->running || scene->now - tank->wreck.time >= HUD_BLAST_MS / 2) {
			hud_sprite(list, tank->wreck.pixel, 2, &tank_wreck, hud_seat_hue(seat),
				   quarter_turns[tank->facing]);
		}
	}
	for (int seat = 0; seat < MAZE_TANKS && fighting; seat++) {
		const struct bullet *bullet = &tanks->tanks[seat].bullet;
		if (bullet_age(list, scene, bullet) >= 0) {
			struct point at = bullet_pixel(bullet, scene->now);
			hud_sprite(list, at, 2, &shell_sprite, hud_seat_hue(seat),
				   quarter_turns[bullet->direction]);
			draw_protect(list, square_at(at, 2 * TANKS_BULLET_RADIUS));
		}
	}
}

/* It lies on the maze's top wall. */
static void draw_score(struct draw_list *list, const struct game_scene *scene,
		       const struct tank *tank, int seat) {
	enum hue hue = hud_seat_hue(seat);
	bool left = seat == 0;
	enum align align = left ? ALIGN_LEFT : ALIGN_RIGHT;
	struct area plate =
		area_at(left ? 0 : SCREEN_WIDTH - PLATE_WIDTH, 0, PLATE_WIDTH, TANKS_TILE);
	draw_rect(list, plate.left, 0, PLATE_WIDTH, TANKS_TILE, COLOUR(hue, 0));
	bool was = draw_decorate(list, true);
	draw_rect(list, left ? plate.right - 4 : plate.left, 0, 4, TANKS_TILE, COLOUR(hue, 4));
	draw_decorate(list, was);
	draw_banner(list, left ? 4 : SCREEN_WIDTH - 6, 2, align, 4, hue, "%03" PRIu32, tank->score);
	draw_text(list, left ? 8 : SCREEN_COLUMNS - 8, 0, align, COLOUR(hue, 7), "%s",
		  scene->players[seat].name);
	was = draw_decorate(list, true);
	for (int hit = 0; hit < HITS_TO_WIN; hit++) {
		int x = 80 + 20 * hit;
		draw_sprite(list, left ? x : SCREEN_WIDTH - x - 16, 20, 2, &hit_mark,
			    hit < (int)(tank->score / TANKS_HIT_SCORE) ? hue : HUE_NIGHT, 0);
	}
	draw_decorate(list, was);
	draw_protect(list, plate);
}

/* Between the scores: how the match stands, or else the series. The console names the winner. */
static void draw_standing(struct draw_list *list, const struct game_scene *scene,
			  const struct tanks *tanks) {
	const int middle = SCREEN_WIDTH / 2;
	uint32_t leading = MAX(tanks->tanks[0].score, tanks->tanks[1].score);
	draw_rect(list, PLATE_WIDTH, 0, SCREEN_WIDTH - 2 * PLATE_WIDTH, TANKS_TILE, COLOUR_FIELD);
	if (tanks_over(tanks)) {
		draw_banner(list, middle, 5, ALIGN_CENTRE, 3, HUE_RED, "GAME OVER");
	} else if (leading + TANKS_HIT_SCORE == TANKS_WINNING_SCORE) {
		draw_banner(list, middle, 5, ALIGN_CENTRE, 3, HUE_YELLOW, "MATCH POINT");
	} else if (scene->first_to > 1) {
		hud_wins(list, scene, &scene->players[0], (struct point){middle - 64, 16});
		hud_wins(list, scene, &scene->players[1], (struct point){middle + 64, 16});
	} else {
		draw_banner(list, middle, 9, ALIGN_CENTRE, 2, HUE_NIGHT, "FIRST TO %u",
			    TANKS_WINNING_SCORE);
	}
}

static void draw_parade(struct draw_list *list, const struct game_scene *scene,
			const struct tanks *tanks) {
	int64_t ended = MAX(tanks->tanks[0].wreck.time, tanks->tanks[1].wreck.time);
	if (tanks_over(tanks) && scene->running) {
		effect_confetti(list, (struct area){0, TANKS_TILE, SCREEN_WIDTH, SCREEN_HEIGHT}, 40,
				common_effect(list, scene, ended, PARADE_MS), PARADE_MS);
	}
}

void tanks_draw(struct draw_list *list, const struct game_scene *scene) {
	const struct tanks *tanks = scene->players[0].state;
	draw_maze(list, &tanks->maze, (struct point){0, 0}, 2);
	if (!scene->hidden) {
		draw_fighters(list, scene, tanks);
		draw_parade(list, scene, tanks);
	}
	for (int seat = 0; seat < MAZE_TANKS; seat++) {
		draw_score(list, scene, &tanks->tanks[seat], seat);
	}
	draw_standing(list, scene, tanks);
	draw_rect(list, 0, SCREEN_HEIGHT - FONT_HEIGHT, SCREEN_WIDTH, FONT_HEIGHT,
		  COLOUR_BACKGROUND);
}

/* The tanks idle faster beside a harder maze, for as long as somebody is there. */
void tanks_draw_stage(struct draw_list *list, const char *position, int64_t now) {
	const struct point corner = {160, 120};
	struct maze maze;
	maze_read(&maze, position);
	const struct place *place = &places[maze_difficulty(&maze) - 1];
	hud_card(list, area_at(corner.x, corner.y - FONT_HEIGHT, 320, 260), place->walls,
		 place->grade);
	draw_maze(list, &maze, corner, 1);
	int period = IDLE_MS >> (maze_difficulty(&maze) - 1);
	int frame = 0;
	if (list->awake && !list->calm) {
		frame = (int)(now / period % TRACK_FRAMES);
		draw_again_in(list, period - now % period);
	}
	for (int seat = 0; seat < MAZE_TANKS; seat++) {
		int facing = seat == 0 ? DIRECTION_RIGHT : DIRECTION_LEFT;
		struct point start = tanks_tile_pixel(maze.starts[seat]);
		draw_hull(list, (struct point){corner.x + start.x / 2, corner.y + start.y / 2}, 1,
			  seat, 0, facing);
		draw_hull(list, (struct point){seat == 0 ? 84 : SCREEN_WIDTH - 84, 240 + 2 * frame},
			  6, seat, frame, facing);
	}
}

void tanks_draw_cover(struct draw_list *list, int x, int y) {
	static const struct point walls[] = {{0, 0}, {32, 0}, {88, 88}};
	draw_rect(list, x, y, GAME_COVER_SIZE, GAME_COVER_SIZE, COLOUR(HUE_FOREST, 1));
	draw_scenery(list, area_at(x, y, GAME_COVER_SIZE, GAME_COVER_SIZE), &field_floor);
	for (int i = 0; i < (int)ARRAY_LENGTH(walls); i++) {
		draw_sprite(list, x + walls[i].x, y + walls[i].y, 2,
			    i == 0 ? &wall_tops[0] : &wall_ornaments[0], HUE_SAND, 0);
	}
	hud_sprite(list, (struct point){x + 92, y + 76}, 2, &shell_sprite, HUE_CYAN, 1);
	draw_hull(list, (struct point){x + 94, y + 26}, 3, 1, 0, DIRECTION_DOWN);
	draw_hull(list, (struct point){x + 26, y + 76}, 3, 0, 0, DIRECTION_RIGHT);
	hud_sprite(list, (struct point){x + 62, y + 76}, 3, &muzzle_flash, HUE_CYAN, 1);
}
