#include "rules.h"

#include <stdlib.h>

#include "sounds.h"

#define HALF_TILE (TANKS_TILE / 2)
/* How far a bullet's middle can be from the middle of a tile, and be wholly inside it. */
#define MUZZLE (HALF_TILE - TANKS_BULLET_RADIUS)

bool tanks_over(const struct tanks *tanks) {
	return MAX(tanks->tanks[0].score, tanks->tanks[1].score) >= TANKS_WINNING_SCORE;
}

bool tank_is_moving(const struct tank *tank) {
	return !point_equal(tank->from, tank->to);
}

struct point tanks_tile_pixel(struct point tile) {
	return (struct point){tile.x * TANKS_TILE + HALF_TILE, tile.y * TANKS_TILE + HALF_TILE};
}

struct point tank_pixel(const struct tank *tank, int64_t now) {
	int64_t left = CLAMP(tank->arrives - now, 0, TANKS_STEP_MS);
	return point_towards(tanks_tile_pixel(tank->to), tank->facing,
			     -(int)left * TANKS_TILE / TANKS_STEP_MS);
}

struct point bullet_pixel(const struct bullet *bullet, int64_t now) {
	int flown = (int)(MIN(now, bullet->stops) - bullet->fired);
	return point_towards(bullet->origin, bullet->direction,
			     flown * TANKS_TILE / TANKS_BULLET_STEP_MS);
}

static void appear(struct tank *tank, struct point tile) {
	tank->from = tank->to = tile;
	tank->facing = tile.x < MAZE_COLUMNS / 2 ? DIRECTION_RIGHT : DIRECTION_LEFT;
	tank->tapped = DIRECTION_NONE;
}

void tanks_start(void *state, const struct game_setup *setup, bool replica) {
	struct tanks *tanks = state;
	(void)replica;
	maze_read(&tanks->maze, setup->position);
	for (int i = 0; i < MAZE_TANKS; i++) {
		struct tank *tank = &tanks->tanks[i];
		appear(tank, tanks->maze.starts[i]);
		tank->wreck.time = tank->ricochet.time = COMMON_LONG_AGO;
	}
	tanks->right_of_way = setup->seed % MAZE_TANKS;
	tanks->due = TIME_NEVER;
}

/* The latest direction that no wall bars, so that a turn can be held before its corner comes. */
static int steering(const struct maze *maze, const struct tank *tank) {
	int latest = tank->tapped;
	if (latest == DIRECTION_NONE && tank->held_count > 0) {
		latest = tank->held[tank->held_count - 1];
	}
	int direction = latest;
	for (int i = tank->held_count; maze_is_wall(maze, point_towards(tank->to, direction, 1));) {
		if (i == 0) {
			return latest;
		}
		direction = tank->held[--i];
	}
	return direction;
}

static bool holds_tile(const struct tank *tank, struct point tile) {
	return tank->phase != TANK_WRECKED &&
	       (point_equal(tank->from, tile) || point_equal(tank->to, tile));
}

static void set_off(struct tanks *tanks, int player, int64_t now) {
	struct tank *tank = &tanks->tanks[player];
	const struct tank *other = &tanks->tanks[1 - player];
	int direction = steering(&tanks->maze, tank);
	if (tank->phase == TANK_WRECKED || tank_is_moving(tank) || direction == DIRECTION_NONE) {
		return;
	}
	tank->facing = (uint8_t)direction;
	tank->tapped = DIRECTION_NONE;
	struct point next = point_towards(tank->to, direction, 1);
	if (!maze_is_wall(&tanks->maze, next) && !holds_tile(other, next)) {
		tank->to = next;
		tank->arrives = now + TANKS_STEP_MS;
	} else if (point_equal(other->to, next) && other->arrives == now + TANKS_STEP_MS) {
		tanks->right_of_way = (uint8_t)player;
	}
}

static void turn_back(struct tank *tank, int64_t now) {
	struct point from = tank->from;
	tank->from = tank->to;
	tank->to = from;
	tank->arrives = now + TANKS_STEP_MS - (tank->arrives - now);
	tank->facing = (uint8_t)direction_opposite(tank->facing);
	tank->tapped = DIRECTION_NONE;
}

static void steer(struct tank *tank, int64_t now, int direction, bool pressed) {
	uint8_t kept = 0;
	for (int i = 0; i < tank->held_count; i++) {
		if (tank->held[i] != direction) {
			tank->held[kept++] = tank->held[i];
		}
	}
	tank->held_count = kept;
	if (!pressed) {
		return;
	}
	tank->held[tank->held_count++] = tank->tapped = (uint8_t)direction;
	if (tank_is_moving(tank) && direction == direction_opposite(tank->facing)) {
		turn_back(tank, now);
	}
}

static void sound_by(int player, enum tanks_sound sound, struct game_effects *effects) {
	effects->sounds |= BIT(sound);
	effects->sounds_by[player] |= BIT(sound);
}

static void fire(struct tanks *tanks, int player, int64_t now, struct game_effects *effects) {
	const struct maze *maze = &tanks->maze;
	struct tank *tank = &tanks->tanks[player];
	if (tank->phase == TANK_WRECKED || tank->bullet.flying) {
		return;
	}
	struct point last = tank->to;
	while (!maze_is_wall(maze, point_towards(last, tank->facing, 1))) {
		last = point_towards(last, tank->facing, 1);
	}
	struct point start = tank_pixel(tank, now);
	struct point end = tanks_tile_pixel(last);
	int range = abs(end.x - start.x) + abs(end.y - start.y);
	tank->bullet = (struct bullet){
		.flying = true,
		.direction = tank->facing,
		.origin = point_towards(start, tank->facing, MUZZLE),
		.fired = now,
		.stops = now + range * TANKS_BULLET_STEP_MS / TANKS_TILE,
	};
	tank->phase = TANK_FIGHTING;
	tank->shots++;
	sound_by(player, TANKS_SOUND_SHOT, effects);
}

static bool hits(const struct bullet *bullet, const struct tank *tank, int64_t now) {
	if (!bullet->flying || tank->phase != TANK_FIGHTING) {
		return false;
	}
	struct point a = bullet_pixel(bullet, now);
	struct point b = tank_pixel(tank, now);
	return abs(a.x - b.x) <= HALF_TILE && abs(a.y - b.y) <= HALF_TILE;
}

static int64_t next_timer(const struct tank *tank) {
	int64_t arrival = tank_is_moving(tank) ? tank->arrives : TIME_NEVER;
	int64_t phase = tank->phase != TANK_FIGHTING ? tank->phase_ends : TIME_NEVER;
	int64_t wall = tank->bullet.flying ? tank->bullet.stops : TIME_NEVER;
	return MIN(arrival, MIN(phase, wall));
}

/* Nothing changes course before the next timer, so looking ahead finds a hit's millisecond. */
static void plan(struct tanks *tanks, int64_t now) {
	const struct tank *a = &tanks->tanks[0];
	const struct tank *b = &tanks->tanks[1];
	tanks->due = MIN(next_timer(a), next_timer(b));
	for (int64_t time = now; (a->bullet.flying || b->bullet.flying) && time < tanks->due;
	     time++) {
		if (hits(&a->bullet, b, time) || hits(&b->bullet, a, time)) {
			tanks->due = time;
		}
	}
}

void tanks_input(void *state, int64_t now, int player, int button, bool pressed,
		 struct game_effects *effects) {
	struct tanks *tanks = state;
	if (button != TANKS_FIRE) {
		steer(&tanks->tanks[player], now, button, pressed);
		set_off(tanks, player, now);
	} else if (pressed) {
		fire(tanks, player, now, effects);
	}
	plan(tanks, now);
}

int64_t tanks_deadline(const void *state) {
	const struct tanks *tanks = state;
	return tanks_over(tanks) ? TIME_NEVER : tanks->due;
}

static void score_hit(struct tank *shooter, struct tank *victim, int64_t now) {
	shooter->score += TANKS_HIT_SCORE;
	shooter->bullet.flying = false;
	victim->wreck = (struct tanks_mark){tank_pixel(victim, now), now};
	victim->phase = TANK_WRECKED;
	victim->phase_ends = now + TANKS_WRECKED_MS;
	victim->from = victim->to;
}

/* Both hits are judged before either takes effect. */
static void land_hits(struct tanks *tanks, int64_t now, struct game_effects *effects) {
	bool hit[MAZE_TANKS];
	for (int i = 0; i < MAZE_TANKS; i++) {
		hit[i] = hits(&tanks->tanks[i].bullet, &tanks->tanks[1 - i], now);
	}
	for (int i = 0; i < MAZE_TANKS; i++) {
		if (hit[i]) {
			score_hit(&tanks->tanks[i], &tanks->tanks[1 - i], now);
			sound_by(1 - i, TANKS_SOUND_HIT, effects);
		}
	}
}

/* The start farther from the other tank, so that waiting at one gains nothing. */
static struct point safer_start(const struct tanks *tanks, int player) {
	const struct tank *other = &tanks->tanks[1 - player];
	struct point own = tanks->maze.starts[player];
	struct point theirs = tanks->maze.starts[1 - player];
	struct maze_distances away;
	maze_measure(&tanks->maze, other->to, &away);
	bool swap = other->phase != TANK_WRECKED &&
		    (holds_tile(other, own) ||
		     away.steps[theirs.y][theirs.x] > away.steps[own.y][own.x]);
	return swap ? theirs : own;
}

static void run_timers(struct tanks *tanks, int player, int64_t now, struct game_effects *effects) {
	struct tank *tank = &tanks->tanks[player];
	if (tank->bullet.flying && now >= tank->bullet.stops) {
		tank->bullet.flying = false;
		tank->ricochet = (struct tanks_mark){bullet_pixel(&tank->bullet, now), now};
		sound_by(player, TANKS_SOUND_WALL, effects);
	}
	if (tank_is_moving(tank) && now >= tank->arrives) {
		tank->from = tank->to;
		tank->steps++;
	}
	if (tank->phase == TANK_WRECKED && now >= tank->phase_ends) {
		appear(tank, safer_start(tanks, player));
		tank->phase = TANK_REAPPEARING;
		tank->phase_ends = now + TANKS_SHIELD_MS;
		sound_by(player, TANKS_SOUND_REAPPEAR, effects);
	} else if (tank->phase == TANK_REAPPEARING && now >= tank->phase_ends) {
		tank->phase = TANK_FIGHTING;
	}
}

void tanks_step(void *state, int64_t now, struct game_effects *effects) {
	struct tanks *tanks = state;
	land_hits(tanks, now, effects);
	if (tanks_over(tanks)) {
		effects->sounds |= BIT(TANKS_SOUND_END);
		return;
	}
	int first = tanks->right_of_way;
	run_timers(tanks, first, now, effects);
	run_timers(tanks, 1 - first, now, effects);
	set_off(tanks, first, now);
	set_off(tanks, 1 - first, now);
	plan(tanks, now);
}

uint32_t tanks_checksum(const void *state) {
	const struct tanks *tanks = state;
	uint32_t crc = COMMON_CHECKSUM(0, tanks->right_of_way);
	for (int i = 0; i < MAZE_TANKS; i++) {
		const struct tank *tank = &tanks->tanks[i];
		const struct bullet *bullet = &tank->bullet;
		crc = COMMON_CHECKSUM(crc, tank->phase, tank->phase_ends, tank->from.x,
				      tank->from.y, tank->to.x, tank->to.y, tank->arrives,
				      tank->facing, tank->tapped, tank->score, tank->shots,
				      tank->steps);
		crc = COMMON_CHECKSUM(crc, bullet->flying, bullet->direction, bullet->origin.x,
				      bullet->origin.y, bullet->fired);
		for (int held = 0; held < tank->held_count; held++) {
			crc = COMMON_CHECKSUM(crc, tank->held[held]);
		}
	}
	return crc;
}
