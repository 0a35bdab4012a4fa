#include "weapons.h"

#include <stdlib.h>

#define HALF_TILE (TANKS_TILE / 2)
/* How far a shell's middle can be from the middle of a tile, and be wholly inside it. */
#define MUZZLE (HALF_TILE - TANKS_SHELL_RADIUS)
#define SHELLS_MEET (2 * TANKS_SHELL_RADIUS)
#define BOUNCES 3
#define RAPID_RELOAD_MS 250
#define ENEMIES_PER_SPARE 8
#define MINE_FUSE_MS 10000
#define DENTED_MS 500     /* that a player is safe after surviving a hit */
#define BASE_SAFE_MS 4000 /* and the base: long enough to drive home from the far side */

static int shell_slots(const struct tanks *tanks, int tank) {
	return tanks_rules(tanks)->magazine && tank < tanks->players ? TANKS_MAGAZINE : 1;
}

static int reload_ms(const struct tank *tank) {
	return tank_has(tank, POWER_RAPID) ? RAPID_RELOAD_MS : tank_model(tank)->reload_ms;
}

int64_t weapons_ready_at(const struct tanks *tanks, int tank) {
	const struct shell *shells = &tanks->shells[tanks_first_slot(tanks, tank)];
	int64_t free = TIME_NEVER;
	for (int i = 0; i < shell_slots(tanks, tank); i++) {
		free = MIN(free, shells[i].flying ? shells[i].stops : 0);
	}
	return MAX(free, tanks->tanks[tank].shells > 0 ? 0 : tanks->tanks[tank].reloads);
}

/* Sends a shell on from a tile of its lane to the next wall. */
static void fly_on(const struct maze *maze, struct shell *shell, struct point tile) {
	shell->last = maze_lane_end(maze, tile, shell->direction);
	struct point end = point_towards(tanks_tile_pixel(shell->last), shell->direction, MUZZLE);
	shell->stops = shell->fired + maze_span(shell->origin, end) * shell->step_ms / TANKS_TILE;
}

static void lay_mine(const struct moment *moment, int owner) {
	struct tanks *tanks = moment->tanks;
	struct point tile = tanks->tanks[owner].from;
	struct mine *free = NULL;
	for (int slot = 0; slot < tanks_slot_count(tanks); slot++) {
		struct mine *mine = &tanks->mines[slot];
		if (mine->blows != 0 && point_equal(mine->tile, tile)) {
			return;
		}
		free = mine->blows == 0 && tanks_slot_owner(tanks, slot) == owner ? mine : free;
	}
	if (free != NULL) {
		*free = (struct mine){tile, moment->now + MINE_FUSE_MS};
		moment_sound(moment, owner, TANKS_SOUND_MINE);
	}
}

void weapons_fire(const struct moment *moment, int index) {
	struct tanks *tanks = moment->tanks;
	struct tank *tank = &tanks->tanks[index];
	struct shell *shell = &tanks->shells[tanks_first_slot(tanks, index)];
	int slots = shell_slots(tanks, index);
	for (int i = 1; i < slots && shell->flying; i++) {
		shell++;
	}
	if (!tank_is_there(tank)) {
		return;
	}
	if (shell->flying || tank->shells == 0) {
		if (slots > 1) {
			moment_sound(moment, index, TANKS_SOUND_EMPTY);
		}
		return;
	}
	*shell = (struct shell){
		.flying = true,
		.direction = tank->facing,
		.bounces = tank_has(tank, POWER_BOUNCE) ? BOUNCES : 0,
		.step_ms = tank_model(tank)->shell_step_ms,
		.origin = point_towards(tank_pixel(tank, moment->now), tank->facing, MUZZLE),
		.fired = moment->now,
	};
	fly_on(&tanks->maze, shell, tank->to);
	if (tanks_rules(tanks)->magazine) {
		tank->shells--;
		tank->reloads = MIN(tank->reloads, moment->now + reload_ms(tank));
	}
	if (tank_has(tank, POWER_MINES)) {
		lay_mine(moment, index);
	}
	tank->phase = TANK_FIGHTING;
	tank->shots++;
	moment_sound(moment, index,
		     index < tanks->players ? TANKS_SOUND_SHOT : TANKS_SOUND_ENEMY_SHOT);
}

static void wreck(const struct moment *moment, int index) {
	struct tank *tank = &moment->tanks->tanks[index];
	tank->wreck = tank_pixel(tank, moment->now);
	tank->wrecked = moment->now;
	tank->phase = TANK_WRECKED;
	tank->phase_ends = moment->now + TANKS_WRECKED_MS;
	tank->from = tank->to;
	tank->powers = 0;
	tank->powers_end = tank->thinks = TIME_NEVER;
	tank->shot_waits = false;
	tank->losses++;
	if (index >= moment->tanks->players &&
	    ++moment->tanks->siege.beaten % ENEMIES_PER_SPARE == 0) {
		moment->tanks->siege.spares++;
		moment_sound(moment, -1, TANKS_SOUND_POWER);
	}
	moment_sound(moment, index, TANKS_SOUND_HIT);
}

/* Two who hit one tank in the same millisecond both score, so that no seat is favoured. */
static void hurt(const struct moment *moment, int index, int attacker) {
	struct tanks *tanks = moment->tanks;
	struct tank *tank = &tanks->tanks[index];
	if (tank->phase == TANK_REAPPEARING) {
		return;
	}
	if (tank->phase == TANK_FIGHTING && (tank_has(tank, POWER_SHIELD) || tank->armour > 0)) {
		tank->armour -= !tank_has(tank, POWER_SHIELD);
		tank->powers &= (uint8_t)~BIT(POWER_SHIELD);
		if (index < tanks->players) {
			tank->phase = TANK_REAPPEARING;
			tank->phase_ends = moment->now + DENTED_MS;
		}
		moment_mark(moment, MARK_DENT, tank_pixel(tank, moment->now), index, 0);
		moment_sound(moment, index, TANKS_SOUND_DENT);
		return;
	}
	if (tank->phase == TANK_FIGHTING) {
		wreck(moment, index);
	}
	if (attacker < tanks->players) {
		uint32_t points = tank_model(tank)->points;
		tanks->tanks[attacker].score += points;
		moment_mark(moment, MARK_POINTS, tank->wreck, attacker,
			    (int)(points / TANKS_HIT_SCORE));
	}
}

/* How many pixels are left before two squares touch, whose middles then are `reach` apart. */
static int gap(struct point a, struct point b, int reach) {
	return MAX(abs(a.x - b.x), abs(a.y - b.y)) - reach;
}

static bool can_hit(const struct tanks *tanks, int slot, int victim) {
	const struct shell *shell = &tanks->shells[slot];
	const struct tank *tank = &tanks->tanks[victim];
	bool in_lane = shell->direction < DIRECTION_UP
			       ? shell->last.y == tank->from.y || shell->last.y == tank->to.y
			       : shell->last.x == tank->from.x || shell->last.x == tank->to.x;
	return in_lane && tank->phase == TANK_FIGHTING &&
	       tanks_are_rivals(tanks, tanks_slot_owner(tanks, slot), victim);
}

static bool can_meet(const struct tanks *tanks, int slot, int other) {
	return tanks->shells[other].flying && tanks_rules(tanks)->magazine &&
	       tanks_are_rivals(tanks, tanks_slot_owner(tanks, slot),
				tanks_slot_owner(tanks, other));
}

static int gap_to_tank(const struct tanks *tanks, int slot, int victim, int64_t now) {
	return gap(shell_pixel(&tanks->shells[slot], now), tank_pixel(&tanks->tanks[victim], now),
		   HALF_TILE);
}

static int gap_to_shell(const struct tanks *tanks, int slot, int other, int64_t now) {
	return gap(shell_pixel(&tanks->shells[slot], now), shell_pixel(&tanks->shells[other], now),
		   SHELLS_MEET);
}

static void stop_meeting_shells(const struct moment *moment) {
	struct tanks *tanks = moment->tanks;
	for (int slot = 0; slot < tanks_slot_count(tanks); slot++) {
		struct shell *shell = &tanks->shells[slot];
		for (int other = 0; other < slot && shell->flying; other++) {
			if (can_meet(tanks, slot, other) &&
			    gap_to_shell(tanks, slot, other, moment->now) <= 0) {
				shell->flying = tanks->shells[other].flying = false;
				moment_mark(moment, MARK_SPARKS, shell_pixel(shell, moment->now), 0,
					    0);
				moment_sound(moment, -1, TANKS_SOUND_BOUNCE);
			}
		}
	}
}

void weapons_land_hits(const struct moment *moment) {
	struct tanks *tanks = moment->tanks;
	int victims[TANKS_SLOTS];
	int slots = tanks_slot_count(tanks);
	stop_meeting_shells(moment);
	for (int slot = 0; slot < slots; slot++) {
		victims[slot] = -1;
		for (int i = 0; i < tanks->count && tanks->shells[slot].flying; i++) {
			if (can_hit(tanks, slot, i) &&
			    gap_to_tank(tanks, slot, i, moment->now) <= 0) {
				victims[slot] = i;
			}
		}
	}
	uint32_t struck[TANKS_MAX] = {0}; /* BIT() of the attackers of each: one hit for each */
	for (int slot = 0; slot < slots; slot++) {
		int owner = tanks_slot_owner(tanks, slot);
		if (victims[slot] < 0) {
			continue;
		}
		tanks->shells[slot].flying = false;
		tanks->tanks[owner].hits++;
		if ((struck[victims[slot]] & BIT(owner)) == 0) {
			struck[victims[slot]] |= BIT(owner);
			hurt(moment, victims[slot], owner);
		}
	}
}

static void break_brick(const struct moment *moment, struct point tile, int owner) {
	moment->tanks->maze.tiles[maze_index(tile)] = TERRAIN_FLOOR;
	moment->tanks->siege.breached = true;
	moment_sound(moment, owner, TANKS_SOUND_BRICK);
}

static void hit_base(const struct moment *moment, struct point tile) {
	struct siege *siege = &moment->tanks->siege;
	if (siege->base > 0 && moment->now >= siege->base_hit + BASE_SAFE_MS) {
		siege->base--;
		siege->base_hit = moment->now;
		moment_mark(moment, MARK_BLAST, tanks_tile_pixel(tile), 0, 0);
		moment_sound(moment, -1, TANKS_SOUND_ALARM);
	}
}

/* Round the corner, by the longer way or else to the right. Out of a dead end it comes back. */
static int deflection(const struct maze *maze, const struct shell *shell) {
	static const int rights[DIRECTIONS] = {DIRECTION_UP, DIRECTION_DOWN, DIRECTION_RIGHT,
					       DIRECTION_LEFT};
	int right = rights[shell->direction];
	int left = direction_opposite(right);
	int to_right = maze_span(shell->last, maze_lane_end(maze, shell->last, right));
	int to_left = maze_span(shell->last, maze_lane_end(maze, shell->last, left));
	if (to_right + to_left == 0) {
		return direction_opposite(shell->direction);
	}
	return to_left > to_right ? left : right;
}

static void meet_wall(const struct moment *moment, struct shell *shell, int owner) {
	struct tanks *tanks = moment->tanks;
	struct point tile = point_towards(shell->last, shell->direction, 1);
	enum terrain terrain = maze_at(&tanks->maze, tile);
	if (!maze_stops_shell(&tanks->maze, tile)) {
		fly_on(&tanks->maze, shell, tile);
		return;
	}
	shell->flying = terrain == TERRAIN_STEEL && shell->bounces > 0;
	if (terrain == TERRAIN_BRICK) {
		break_brick(moment, tile, owner);
		moment_mark(moment, MARK_RUBBLE, tanks_tile_pixel(tile), owner, 0);
	} else if (terrain == TERRAIN_BASE && owner >= tanks->players) {
		hit_base(moment, tile);
	} else {
		moment_mark(moment, MARK_SPARKS, shell_pixel(shell, moment->now), owner, 0);
		moment_sound(moment, owner, shell->flying ? TANKS_SOUND_BOUNCE : TANKS_SOUND_WALL);
	}
	if (shell->flying) {
		shell->bounces--;
		shell->direction = (uint8_t)deflection(&tanks->maze, shell);
		shell->origin = tanks_tile_pixel(shell->last);
		shell->fired = moment->now;
		fly_on(&tanks->maze, shell, shell->last);
	}
}

/* It takes the brick and the rivals on its own tile and the eight round it. */
static void blow_up(const struct moment *moment, int slot) {
	struct tanks *tanks = moment->tanks;
	struct point tile = tanks->mines[slot].tile;
	struct point centre = tanks_tile_pixel(tile);
	int owner = tanks_slot_owner(tanks, slot);
	tanks->mines[slot].blows = 0;
	moment_mark(moment, MARK_BLAST, centre, owner, 0);
	moment_sound(moment, owner, TANKS_SOUND_BLAST);
	for (int i = 0; i < 9; i++) {
		struct point near = {tile.x + i % 3 - 1, tile.y + i / 3 - 1};
		if (maze_at(&tanks->maze, near) == TERRAIN_BRICK) {
			break_brick(moment, near, owner);
		}
	}
	for (int i = 0; i < tanks->count; i++) {
		const struct tank *tank = &tanks->tanks[i];
		if (tank->phase == TANK_FIGHTING && tanks_are_rivals(tanks, owner, i) &&
		    gap(centre, tank_pixel(tank, moment->now), TANKS_TILE + HALF_TILE) < 0) {
			hurt(moment, i, owner);
		}
	}
}

void weapons_tread(const struct moment *moment, int tank) {
	const struct tanks *tanks = moment->tanks;
	for (int slot = 0; slot < tanks_slot_count(tanks); slot++) {
		const struct mine *mine = &tanks->mines[slot];
		if (mine->blows != 0 && point_equal(mine->tile, tanks->tanks[tank].to) &&
		    tanks_are_rivals(tanks, tanks_slot_owner(tanks, slot), tank)) {
			blow_up(moment, slot);
		}
	}
}

void weapons_run_timers(const struct moment *moment, int index) {
	struct tanks *tanks = moment->tanks;
	struct tank *tank = &tanks->tanks[index];
	for (int slot = tanks_first_slot(tanks, index); slot < tanks_first_slot(tanks, index + 1);
	     slot++) {
		if (tanks->shells[slot].flying && moment->now >= tanks->shells[slot].stops) {
			meet_wall(moment, &tanks->shells[slot], index);
		}
		if (tanks->mines[slot].blows != 0 && moment->now >= tanks->mines[slot].blows) {
			blow_up(moment, slot);
		}
	}
	if (moment->now >= tank->reloads) {
		tank->shells++;
		bool full = tank->shells >= shell_slots(tanks, index);
		tank->reloads = full ? TIME_NEVER : moment->now + reload_ms(tank);
	}
}

/*
 * The first millisecond before `until` at which a gap has closed. Nothing closes one faster than a
 * pixel a millisecond, give or take rounding, so a wide gap lets the search leap ahead.
 */
static int64_t contact(const struct tanks *tanks, int slot, int other, int64_t now, int64_t until,
		       int (*gap_at)(const struct tanks *, int, int, int64_t)) {
	while (now < until) {
		int left = gap_at(tanks, slot, other, now);
		if (left <= 0) {
			return now;
		}
		now += MAX(1, left - 2);
	}
	return until;
}

int64_t weapons_deadline(const struct tanks *tanks, int64_t now, int64_t until) {
	int slots = tanks_slot_count(tanks);
	for (int i = 0; i < tanks->count; i++) {
		until = MIN(until, tanks->tanks[i].reloads);
	}
	for (int slot = 0; slot < slots; slot++) {
		until = MIN(until, tanks->shells[slot].flying ? tanks->shells[slot].stops : until);
		until = MIN(until,
			    tanks->mines[slot].blows != 0 ? tanks->mines[slot].blows : until);
	}
	for (int slot = 0; slot < slots; slot++) {
		for (int i = 0; i < tanks->count && tanks->shells[slot].flying; i++) {
			if (can_hit(tanks, slot, i)) {
				until = contact(tanks, slot, i, now, until, gap_to_tank);
			}
		}
		for (int other = 0; other < slot && tanks->shells[slot].flying; other++) {
			if (can_meet(tanks, slot, other)) {
				until = contact(tanks, slot, other, now, until, gap_to_shell);
			}
		}
	}
	return until;
}
