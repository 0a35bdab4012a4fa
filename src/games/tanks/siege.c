#include "siege.h"

#include "driving.h"
#include "weapons.h"

#define FIRST_ENEMY_MS 600
#define ARRIVAL_MS 1000 /* that a gate gives warning */
#define RETRY_MS 250
#define RECOIL_MS 200
#define BRICK_STEPS 4 /* that an enemy would drive to avoid one brick */
#define BASE_RANGE 5
#define STEP_WORTH 4 /* against a model's whim */

/* By the number of players. */
static const struct pressure {
	uint8_t percent; /* of the stage's wave */
	uint8_t at_once;
	uint8_t spares;
	int16_t interval_ms;
} pressures[TANKS_PLAYERS_MAX] = {
	{100, 3, 4, 4200},
	{150, 4, 6, 2700},
	{200, 5, 8, 1950},
	{250, 6, 10, 1500},
};

static void survey(struct tanks *tanks) {
	struct maze_field costs;
	maze_costs(&tanks->maze, 1, BRICK_STEPS, &costs);
	for (int i = 0; i < MAZE_TILES; i++) {
		tanks->siege.to_base.at[i] =
			tanks->maze.tiles[i] == TERRAIN_BASE ? 0 : MAZE_UNREACHABLE;
	}
	maze_spread(&costs, &tanks->siege.to_base);
	tanks->siege.breached = false;
}

void siege_start(struct tanks *tanks) {
	const struct pressure *pressure = &pressures[tanks->players - 1];
	struct siege *siege = &tanks->siege;
	tanks->count = tanks->players + pressure->at_once;
	siege->base = TANKS_BASE_STRENGTH;
	siege->spares = pressure->spares;
	siege->total = (uint8_t)(tanks->maze.wave_length * pressure->percent / 100);
	siege->next_enemy = FIRST_ENEMY_MS;
	survey(tanks);
}

/* The wave is stretched over more enemies, so it builds up alike for any number of players. */
static enum tank_kind next_kind(const struct tanks *tanks) {
	const struct siege *siege = &tanks->siege;
	int place = siege->sent * tanks->maze.wave_length / siege->total;
	bool last_copy = (siege->sent + 1) * tanks->maze.wave_length / siege->total != place;
	enum tank_kind kind = tanks->maze.wave[place];
	return kind == TANK_BOSS && !last_copy ? TANK_ARMOUR : kind;
}

static void send_enemy(const struct moment *moment) {
	struct tanks *tanks = moment->tanks;
	struct siege *siege = &tanks->siege;
	int index = tanks->players;
	while (index < tanks->count && tanks->tanks[index].phase != TANK_ABSENT) {
		index++;
	}
	struct point gate = tanks->maze.gates[rng_below(&tanks->rng, tanks->maze.gate_count)];
	if (index == tanks->count || tanks_holder(tanks, gate) >= 0) {
		siege->next_enemy = moment->now + RETRY_MS;
		return;
	}
	struct tank *tank = &tanks->tanks[index];
	tank->kind = (uint8_t)next_kind(tanks);
	tank->full_armour = tank_model(tank)->armour;
	if (tank->kind == TANK_BOSS) {
		tank->full_armour += 4 * (tanks->players - 1);
		moment_sound(moment, -1, TANKS_SOUND_ALARM);
	}
	driving_place(tanks, index, gate);
	tank->phase = TANK_REAPPEARING;
	tank->phase_ends = tank->thinks = moment->now + ARRIVAL_MS;
	siege->sent++;
	siege->next_enemy = siege->sent == siege->total
				    ? TIME_NEVER
				    : moment->now + pressures[tanks->players - 1].interval_ms;
}

static bool is_quarry(const struct tanks *tanks, int player) {
	const struct tank *tank = &tanks->tanks[player];
	return tank->phase == TANK_FIGHTING && !tanks_is_hidden(tanks, tank);
}

/* The direction of the base or a player, if either is in line and near enough. */
static int find_target(const struct tanks *tanks, const struct tank *tank) {
	const struct maze *maze = &tanks->maze;
	for (int i = 0; i < tanks->players; i++) {
		struct point tile = tanks->tanks[i].to;
		int direction = maze_sight(maze, tank->to, tile);
		if (direction != DIRECTION_NONE && is_quarry(tanks, i) &&
		    maze_span(tank->to, tile) <= tank_model(tank)->range) {
			return direction;
		}
	}
	for (int direction = 0; direction < DIRECTIONS; direction++) {
		struct point wall =
			point_towards(maze_lane_end(maze, tank->to, direction), direction, 1);
		if (maze_at(maze, wall) == TERRAIN_BASE &&
		    maze_span(tank->to, wall) <= BASE_RANGE) {
			return direction;
		}
	}
	return DIRECTION_NONE;
}

static bool track_players(const struct tanks *tanks, struct maze_field *field) {
	struct maze_field costs;
	bool any = false;
	maze_field_clear(field);
	for (int i = 0; i < tanks->players; i++) {
		if (is_quarry(tanks, i)) {
			field->at[maze_index(tanks->tanks[i].to)] = 0;
			any = true;
		}
	}
	maze_costs(&tanks->maze, 1, BRICK_STEPS, &costs);
	maze_spread(&costs, field);
	return any;
}

/* Downhill, give or take its whim. It would sooner go on than turn, and turn than go back. */
static int choose_way(struct tanks *tanks, const struct tank *tank) {
	struct maze_field to_players;
	bool hunting = tank_model(tank)->hunts && track_players(tanks, &to_players);
	const struct maze_field *field = hunting ? &to_players : &tanks->siege.to_base;
	int best = DIRECTION_NONE;
	int lowest = INT32_MAX;
	for (int direction = 0; direction < DIRECTIONS; direction++) {
		struct point tile = point_towards(tank->to, direction, 1);
		int steps = field->at[maze_index(tile)];
		int cost = STEP_WORTH * steps +
			   (int)rng_below(&tanks->rng, tank_model(tank)->whim) -
			   STEP_WORTH * (direction == tank->facing) +
			   2 * STEP_WORTH * (direction == direction_opposite(tank->facing));
		if (steps != MAZE_UNREACHABLE && tanks_holder(tanks, tile) < 0 && cost < lowest) {
			lowest = cost;
			best = direction;
		}
	}
	return best;
}

/* An enemy stops and turns before every shot, which gives a player time to get out of the way. */
static void think(const struct moment *moment, int index) {
	struct tanks *tanks = moment->tanks;
	struct tank *tank = &tanks->tanks[index];
	tank->thinks = moment->now + RECOIL_MS;
	if (tank->shot_waits) {
		tank->shot_waits = false;
		weapons_fire(moment, index);
		return;
	}
	bool armed = weapons_ready_at(tanks, index) <= moment->now;
	int target = armed ? find_target(tanks, tank) : DIRECTION_NONE;
	int direction = target != DIRECTION_NONE ? target : choose_way(tanks, tank);
	if (direction == DIRECTION_NONE) {
		return;
	}
	if (target == DIRECTION_NONE) {
		driving_go(moment, index, direction);
	}
	if (tank_is_moving(tank)) {
		tank->thinks = tank->arrives;
	} else if (armed) {
		tank->facing = (uint8_t)direction;
		tank->shot_waits = true;
		tank->thinks = moment->now + tank_model(tank)->aim_ms;
	}
}

void siege_step(const struct moment *moment) {
	struct tanks *tanks = moment->tanks;
	if (tanks->siege.breached) {
		survey(tanks);
	}
	if (moment->now >= tanks->siege.next_enemy) {
		send_enemy(moment);
	}
	for (int i = tanks->players; i < tanks->count; i++) {
		if (moment->now >= tanks->tanks[i].thinks) {
			think(moment, i);
		}
	}
}

bool siege_is_won(const struct tanks *tanks) {
	const struct siege *siege = &tanks->siege;
	return tanks->rule_set == TANKS_COOP && siege->beaten == siege->total && siege->base > 0;
}

bool siege_is_lost(const struct tanks *tanks) {
	bool defended = tanks->siege.spares > 0;
	for (int i = 0; i < tanks->players; i++) {
		defended |= tank_is_there(&tanks->tanks[i]);
	}
	return tanks->siege.base == 0 || !defended;
}

int siege_stars(const struct tanks *tanks) {
	int losses = 0;
	for (int i = 0; i < tanks->players; i++) {
		losses += tanks->tanks[i].losses;
	}
	return siege_is_won(tanks)
		       ? 1 + (tanks->siege.base == TANKS_BASE_STRENGTH) + (losses < tanks->players)
		       : 0;
}
