#include "driving.h"

#include "weapons.h"

#define FAST_STEP_MS 135
#define LATE_TURN_MS 70

void driving_place(struct tanks *tanks, int index, struct point tile) {
	struct tank *tank = &tanks->tanks[index];
	bool player = index < tanks->players;
	tank->from = tank->to = tile;
	if (tanks->rule_set == TANKS_COOP) {
		tank->facing = player ? DIRECTION_UP : DIRECTION_DOWN;
	} else {
		tank->facing = tile.x < MAZE_COLUMNS / 2 ? DIRECTION_RIGHT : DIRECTION_LEFT;
	}
	tank->tapped = DIRECTION_NONE;
	tank->armour = tank->full_armour;
	tank->powers = tank_model(tank)->powers;
	tank->shells = player ? TANKS_MAGAZINE : 1;
	tank->reloads = TIME_NEVER;
}

int driving_step_ms(const struct tank *tank) {
	return tank_has(tank, POWER_SPEED) ? FAST_STEP_MS : tank_model(tank)->step_ms;
}

void driving_go(const struct moment *moment, int index, int direction) {
	struct tanks *tanks = moment->tanks;
	struct tank *tank = &tanks->tanks[index];
	struct point next = point_towards(tank->to, direction, 1);
	int holder = tanks_holder(tanks, next);
	tank->facing = (uint8_t)direction;
	if (holder >= 0) {
		const struct tank *other = &tanks->tanks[holder];
		if (point_equal(other->to, next) &&
		    other->arrives == moment->now + other->step_ms) {
			tanks->right_of_way = (uint8_t)index;
		}
	} else if (!maze_stops_tank(&tanks->maze, next)) {
		tank->to = next;
		tank->step_ms = (int16_t)driving_step_ms(tank);
		tank->arrives = moment->now + tank->step_ms;
	}
}

/* The latest direction that no wall bars, so that a turn can be held before its corner comes. */
static int steering(const struct maze *maze, const struct tank *tank) {
	int latest = tank->tapped;
	if (latest == DIRECTION_NONE && tank->held_count > 0) {
		latest = tank->held[tank->held_count - 1];
	}
	int direction = latest;
	for (int i = tank->held_count;
	     maze_stops_tank(maze, point_towards(tank->to, direction, 1));) {
		if (i == 0) {
			return latest;
		}
		direction = tank->held[--i];
	}
	return direction;
}

void driving_set_off(const struct moment *moment, int player) {
	struct tank *tank = &moment->tanks->tanks[player];
	if (!tank_is_there(tank) || tank_is_moving(tank)) {
		return;
	}
	int direction = steering(&moment->tanks->maze, tank);
	if (direction != DIRECTION_NONE) {
		tank->tapped = DIRECTION_NONE;
		driving_go(moment, player, direction);
	}
	if (tank->shot_waits) {
		tank->shot_waits = false;
		weapons_fire(moment, player);
	}
}

static void turn_back(struct tank *tank, int64_t now) {
	struct point from = tank->from;
	tank->from = tank->to;
	tank->to = from;
	tank->arrives = now + tank->step_ms - (tank->arrives - now);
	tank->facing = (uint8_t)direction_opposite(tank->facing);
	tank->tapped = DIRECTION_NONE;
}

static bool has_just_missed(const struct moment *moment, const struct tank *tank, int direction) {
	const struct maze *maze = &moment->tanks->maze;
	return tanks_rules(moment->tanks)->late_turns && direction != tank->facing &&
	       moment->now - (tank->arrives - tank->step_ms) <= LATE_TURN_MS &&
	       !maze_stops_tank(maze, point_towards(tank->from, direction, 1)) &&
	       maze_stops_tank(maze, point_towards(tank->to, direction, 1));
}

static void steer(const struct moment *moment, struct tank *tank, int direction, bool pressed) {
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
		turn_back(tank, moment->now);
	} else if (tank_is_moving(tank) && has_just_missed(moment, tank, direction)) {
		turn_back(tank, moment->now);
		tank->tapped = (uint8_t)direction;
	}
}

/* A tank turns only on a tile, and a shot that was pressed after the turn belongs after it. */
static bool is_about_to_turn(const struct tanks *tanks, const struct tank *tank) {
	int direction = steering(&tanks->maze, tank);
	return tank_is_moving(tank) && direction != DIRECTION_NONE && direction != tank->facing;
}

void driving_input(const struct moment *moment, int player, int button, bool pressed) {
	struct tanks *tanks = moment->tanks;
	struct tank *tank = &tanks->tanks[player];
	if (button != TANKS_FIRE) {
		steer(moment, tank, button, pressed);
		driving_set_off(moment, player);
	} else if (pressed && tanks->turn_first && is_about_to_turn(tanks, tank)) {
		tank->shot_waits = true;
	} else if (pressed) {
		weapons_fire(moment, player);
	}
}
