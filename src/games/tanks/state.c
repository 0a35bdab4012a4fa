#include "state.h"

static const struct tanks_rules rule_sets[] = {
	[TANKS_CLASSIC] = {0},
	[TANKS_ARCADE] = {true, true, true, .clock_ms = 120000, .crate_ms = 7000},
	[TANKS_COOP] = {true, true, true, .crate_ms = 11000},
};

static const struct tank_model models[TANK_KINDS] = {
	[TANK_GRUNT] = {480, 130, 1500, .points = 100, .aim_ms = 550, .range = 5, .whim = 22},
	[TANK_RACER] = {250, 130, 1500, .points = 200, .aim_ms = 600, .whim = 16},
	[TANK_HUNTER] = {300, 100, 1100, .points = 200, .aim_ms = 380, .range = 8, .whim = 8,
			 .hunts = true},
	[TANK_ARMOUR] = {560, 120, 1100, .armour = 3, .points = 400, .aim_ms = 500, .range = 4,
			 .whim = 6},
	[TANK_MINER] = {340, 130, 1300, .armour = 1, .powers = BIT(POWER_MINES), .points = 300,
			.aim_ms = 450, .range = 6, .whim = 26},
	[TANK_SNIPER] = {480, 65, 1900, .powers = BIT(POWER_BOUNCE), .points = 300, .aim_ms = 700,
			 .range = 18, .whim = 24},
	[TANK_BOSS] = {640, 85, 600, .armour = 9, .powers = BIT(POWER_BOUNCE) | BIT(POWER_MINES),
		       .points = 1000, .aim_ms = 420, .range = 10, .whim = 10},
	[TANK_PLAYER] = {TANKS_STEP_MS, TANKS_SHELL_STEP_MS, 700, .points = TANKS_HIT_SCORE},
};

const struct tanks_rules *tanks_rules(const struct tanks *tanks) {
	return &rule_sets[tanks->rule_set];
}

const struct tank_model *tank_model(const struct tank *tank) {
	return &models[tank->kind];
}

int tanks_holder(const struct tanks *tanks, struct point tile) {
	for (int i = 0; i < tanks->count; i++) {
		const struct tank *tank = &tanks->tanks[i];
		if (tank_is_there(tank) &&
		    (point_equal(tank->from, tile) || point_equal(tank->to, tile))) {
			return i;
		}
	}
	return -1;
}

bool tanks_is_hidden(const struct tanks *tanks, const struct tank *tank) {
	return maze_at(&tanks->maze, tank->from) == TERRAIN_BUSH &&
	       maze_at(&tanks->maze, tank->to) == TERRAIN_BUSH;
}

uint32_t tanks_side_score(const struct tanks *tanks, int player) {
	uint32_t score = 0;
	for (int i = 0; i < tanks->players; i++) {
		score += tanks_are_rivals(tanks, player, i) ? 0 : tanks->tanks[i].score;
	}
	return score;
}

uint32_t tanks_leading_score(const struct tanks *tanks) {
	uint32_t leading = 0;
	for (int i = 0; i < tanks->players; i++) {
		uint32_t score = tanks_side_score(tanks, i);
		leading = MAX(leading, score);
	}
	return leading;
}

struct point tanks_tile_pixel(struct point tile) {
	return (struct point){tile.x * TANKS_TILE + TANKS_TILE / 2,
			      tile.y * TANKS_TILE + TANKS_TILE / 2};
}

struct point tank_pixel(const struct tank *tank, int64_t now) {
	int left = (int)CLAMP(tank->arrives - now, 0, tank->step_ms);
	return point_towards(tanks_tile_pixel(tank->to), tank->facing,
			     left == 0 ? 0 : -left * TANKS_TILE / tank->step_ms);
}

struct point shell_pixel(const struct shell *shell, int64_t now) {
	int flown = (int)(MIN(now, shell->stops) - shell->fired);
	return point_towards(shell->origin, shell->direction, flown * TANKS_TILE / shell->step_ms);
}

void moment_sound(const struct moment *moment, int tank, enum tanks_sound sound) {
	moment->effects->sounds |= BIT(sound);
	if (tank >= 0 && tank < moment->tanks->players) {
		moment->effects->sounds_by[tank] |= BIT(sound);
	}
}

void moment_mark(const struct moment *moment, enum mark_kind kind, struct point pixel, int tank,
		 int value) {
	struct tanks *tanks = moment->tanks;
	tanks->marks[tanks->next_mark] = (struct tanks_mark){moment->now, pixel, (uint8_t)kind,
							     (uint8_t)tank, (uint8_t)value};
	tanks->next_mark = (tanks->next_mark + 1) % TANKS_MARKS;
}
