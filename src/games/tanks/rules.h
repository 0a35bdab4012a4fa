/*
 * The rules of Tanks. Tanks and bullets move at a steady speed, so the state holds only where and
 * when each set off, and changes only when something arrives, hits or reappears.
 */
#ifndef GAMES_TANKS_RULES_H
#define GAMES_TANKS_RULES_H

#include "maze.h"

#define TANKS_TILE 32
#define TANKS_STEP_MS 200       /* to drive one tile */
#define TANKS_BULLET_STEP_MS 70 /* to fly one */
#define TANKS_BULLET_RADIUS 3
#define TANKS_WRECKED_MS 1200
#define TANKS_SHIELD_MS 1500
#define TANKS_HIT_SCORE 100U
#define TANKS_WINNING_SCORE 500U

/* The directions come first. */
enum {
	TANKS_FIRE = DIRECTIONS,
	TANKS_BUTTONS,
};

enum tank_phase {
	TANK_FIGHTING,
	TANK_WRECKED,
	TANK_REAPPEARING, /* bullets pass through it, until it fires */
};

struct bullet {
	bool flying;
	uint8_t direction;
	struct point origin; /* in pixels */
	int64_t fired;
	int64_t stops; /* when it meets a wall */
};

/* Where and when something last happened, for its effect. */
struct tanks_mark {
	struct point pixel;
	int64_t time;
};

struct tank {
	enum tank_phase phase;
	int64_t phase_ends;

	/* It holds both tiles. They are the same while it stands. */
	struct point from, to;
	int64_t arrives;
	uint8_t facing;

	uint8_t held[DIRECTIONS]; /* the directions held, oldest first */
	uint8_t held_count;
	uint8_t tapped; /* a press that waits for the end of this step, or DIRECTION_NONE */

	struct bullet bullet;
	uint32_t score;
	uint32_t shots;
	uint32_t steps;
	struct tanks_mark wreck;
	struct tanks_mark ricochet;
};

struct tanks {
	struct maze maze;
	struct tank tanks[MAZE_TANKS];
	uint8_t right_of_way; /* who takes a tile that both want in the same millisecond */
	int64_t due;
};

void tanks_start(void *state, const struct game_setup *setup, bool replica);
void tanks_input(void *state, int64_t now, int player, int button, bool pressed,
		 struct game_effects *effects);
int64_t tanks_deadline(const void *state);
void tanks_step(void *state, int64_t now, struct game_effects *effects);
uint32_t tanks_checksum(const void *state);

bool tanks_over(const struct tanks *tanks);
bool tank_is_moving(const struct tank *tank);

/* These give the middle of each, in pixels. */
struct point tanks_tile_pixel(struct point tile);
struct point tank_pixel(const struct tank *tank, int64_t now);
struct point bullet_pixel(const struct bullet *bullet, int64_t now);

#endif
