#include "rules.h"

#include "baudcade/base/crc.h"
#include "crates.h"
#include "driving.h"
#include "siege.h"
#include "weapons.h"

#define DUEL_TARGET 500U
#define CROWD_TARGET 1000U
#define TICKS 10 /* that count the last seconds */
#define TICK_MS 1000
#define RETRY_MS 200

static void plan(struct tanks *tanks, int64_t now) {
	int64_t due = MIN(MIN(tanks->next_crate, tanks->next_tick), tanks->siege.next_enemy);
	for (int i = 0; i < tanks->count; i++) {
		const struct tank *tank = &tanks->tanks[i];
		bool passing = tank->phase == TANK_WRECKED || tank->phase == TANK_REAPPEARING;
		due = MIN(due, tank_is_moving(tank) ? tank->arrives : TIME_NEVER);
		due = MIN(due, passing ? tank->phase_ends : TIME_NEVER);
		due = MIN(due, MIN(tank->powers_end, tank->thinks));
	}
	tanks->due = weapons_deadline(tanks, now, due);
}

static void seat_player(struct tanks *tanks, const struct game_setup *setup, int player) {
	struct tank *tank = &tanks->tanks[player];
	tank->phase = TANK_FIGHTING;
	tank->kind = TANK_PLAYER;
	tank->full_armour = (uint8_t)setup->seats[player].handicaps[TANKS_HANDICAP_ARMOUR];
	tank->side = 0;
	while (tanks->rule_set != TANKS_COOP && tank->side < player &&
	       !game_are_allies(setup->seats[tank->side].team, setup->seats[player].team)) {
		tank->side++;
	}
	driving_place(tanks, player, tanks->maze.starts[player]);
}

void tanks_start(struct tanks *tanks, const struct game_setup *setup, const struct maze *maze) {
	tanks->rule_set = setup->goal == TANKS_GOAL_COOP ? TANKS_COOP : setup->rules;
	const struct tanks_rules *rules = tanks_rules(tanks);
	tanks->turn_first = rules->late_turns || setup->parameters[TANKS_PARAMETER_TURN_FIRST] != 0;
	tanks->shared_screen = setup->opponent == OPPONENT_LOCAL;
	tanks->players = tanks->count = CLAMP(setup->seat_count, 1, TANKS_PLAYERS_MAX);
	tanks->right_of_way = (uint8_t)(setup->seed % tanks->players);
	tanks->target = tanks->players > 2 ? CROWD_TARGET : DUEL_TARGET;
	tanks->next_crate = rules->crate_ms > 0 ? rules->crate_ms / 2 : TIME_NEVER;
	tanks->next_tick = rules->clock_ms > 0 ? rules->clock_ms - TICKS * TICK_MS : TIME_NEVER;
	tanks->siege.next_enemy = TIME_NEVER;
	tanks->siege.base_hit = COMMON_LONG_AGO;
	rng_init(&tanks->rng, setup->seed, 0);
	tanks->last_power = (uint8_t)rng_below(&tanks->rng, POWERS);
	tanks->maze = *maze;
	if (!rules->terrain) {
		maze_make_plain(&tanks->maze);
	}
	for (int i = 0; i < TANKS_MARKS; i++) {
		tanks->marks[i].time = COMMON_LONG_AGO;
	}
	for (int i = 0; i < TANKS_MAX; i++) {
		struct tank *tank = &tanks->tanks[i];
		*tank = (struct tank){
			.phase = TANK_ABSENT, .side = TANKS_ENEMY_SIDE, .wrecked = COMMON_LONG_AGO};
		tank->reloads = tank->powers_end = tank->thinks = TIME_NEVER;
		if (i < tanks->players) {
			seat_player(tanks, setup, i);
		}
	}
	if (tanks->rule_set == TANKS_COOP) {
		siege_start(tanks);
	}
	plan(tanks, 0);
}

void tanks_input(void *state, int64_t now, int player, int button, bool pressed,
		 struct game_effects *effects) {
	driving_input(&(struct moment){state, now, effects}, player, button, pressed);
	plan(state, now);
}

/* Its tank would be free points, or a drain on the spares. A duel just ends, as it stood. */
void tanks_leave(void *state, int64_t now, int player) {
	struct tanks *tanks = state;
	struct tank *tank = &tanks->tanks[player];
	if (tanks->count > 2) {
		tank->phase = TANK_ABSENT;
		tank->from = tank->to;
		tank->powers = 0;
		plan(tanks, now);
	}
}

int64_t tanks_deadline(const void *state) {
	const struct tanks *tanks = state;
	return tanks->over ? TIME_NEVER : tanks->due;
}

/*
 * The free start that is the longest drive from any rival, so that waiting at one gains nothing. In
 * co-op it is the player's own, if that is free. Returns -1 if none is.
 */
static int safest_start(const struct tanks *tanks, int player) {
	struct maze_field costs;
	struct maze_field away;
	maze_costs(&tanks->maze, 1, 1, &costs);
	maze_field_clear(&away);
	for (int i = 0; i < tanks->players; i++) {
		if (tanks_are_rivals(tanks, player, i) && tank_is_there(&tanks->tanks[i])) {
			away.at[maze_index(tanks->tanks[i].to)] = 0;
		}
	}
	maze_spread(&costs, &away);
	int starts = tanks->rule_set == TANKS_CLASSIC ? 2 : MAZE_STARTS;
	int best = -1;
	int farthest = -1;
	for (int turn = 0; turn < starts; turn++) {
		int start = player ^ turn;
		struct point tile = tanks->maze.starts[start];
		if (tanks_holder(tanks, tile) < 0 && away.at[maze_index(tile)] > farthest) {
			farthest = away.at[maze_index(tile)];
			best = start;
		}
	}
	return best;
}

/* A player with no free start, or in co-op no spare tank, waits for one. */
static void come_back(const struct moment *moment, int index) {
	struct tanks *tanks = moment->tanks;
	struct tank *tank = &tanks->tanks[index];
	bool coop = tanks->rule_set == TANKS_COOP;
	if (index >= tanks->players) {
		tank->phase = TANK_ABSENT;
		return;
	}
	int start = coop && tanks->siege.spares == 0 ? -1 : safest_start(tanks, index);
	if (start < 0) {
		tank->phase_ends = moment->now + RETRY_MS;
		return;
	}
	tanks->siege.spares -= coop;
	driving_place(tanks, index, tanks->maze.starts[start]);
	tank->phase = TANK_REAPPEARING;
	tank->phase_ends = moment->now + TANKS_SHIELD_MS;
	moment_sound(moment, index, TANKS_SOUND_REAPPEAR);
}

static void run_timers(const struct moment *moment, int index) {
	struct tank *tank = &moment->tanks->tanks[index];
	weapons_run_timers(moment, index);
	if (tank_is_moving(tank) && moment->now >= tank->arrives) {
		tank->from = tank->to;
		tank->steps++;
		weapons_tread(moment, index);
		if (index < moment->tanks->players) {
			crates_collect(moment, index);
		}
	}
	if (moment->now >= tank->powers_end) {
		tank->powers = 0;
		tank->powers_end = TIME_NEVER;
	}
	if (tank->phase == TANK_WRECKED && moment->now >= tank->phase_ends) {
		come_back(moment, index);
	} else if (tank->phase == TANK_REAPPEARING && moment->now >= tank->phase_ends) {
		tank->phase = TANK_FIGHTING;
	}
}

static void run_clock(const struct moment *moment) {
	struct tanks *tanks = moment->tanks;
	int clock_ms = tanks_rules(tanks)->clock_ms;
	bool counting = moment->now < clock_ms;
	tanks->next_tick = counting ? moment->now + TICK_MS : clock_ms + TANKS_OVERTIME_MS;
	moment_sound(moment, -1, counting ? TANKS_SOUND_TICK : TANKS_SOUND_ALARM);
}

/* When the clock runs out on a tie, the next to take the lead wins. */
static bool is_decided(const struct tanks *tanks, int64_t now) {
	if (tanks->rule_set == TANKS_COOP) {
		return siege_is_won(tanks) || siege_is_lost(tanks);
	}
	int clock_ms = tanks_rules(tanks)->clock_ms;
	uint32_t leading = tanks_leading_score(tanks);
	if (leading >= tanks->target || clock_ms == 0 || now < clock_ms) {
		return leading >= tanks->target;
	}
	int leaders = 0;
	for (int i = 0; i < tanks->players; i++) {
		leaders += tanks->tanks[i].side == i && tanks_side_score(tanks, i) == leading;
	}
	return leaders == 1 || now >= clock_ms + TANKS_OVERTIME_MS;
}

static bool has_ended(const struct moment *moment) {
	struct tanks *tanks = moment->tanks;
	tanks->over = is_decided(tanks, moment->now);
	if (tanks->over) {
		bool lost = tanks->rule_set == TANKS_COOP && !siege_is_won(tanks);
		tanks->ended = moment->now;
		moment_sound(moment, -1, lost ? TANKS_SOUND_DEFEAT : TANKS_SOUND_END);
	}
	return tanks->over;
}

void tanks_step(void *state, int64_t now, struct game_effects *effects) {
	struct tanks *tanks = state;
	const struct moment moment = {tanks, now, effects};
	weapons_land_hits(&moment);
	if (has_ended(&moment)) {
		return;
	}
	int first = tanks->right_of_way;
	for (int turn = 0; turn < tanks->count; turn++) {
		run_timers(&moment, (first + turn) % tanks->count);
	}
	if (has_ended(&moment)) {
		return;
	}
	for (int turn = 0; turn < tanks->players; turn++) {
		driving_set_off(&moment, (first + turn) % tanks->players);
	}
	if (tanks->rule_set == TANKS_COOP) {
		siege_step(&moment);
	}
	if (now >= tanks->next_crate) {
		crates_drop(&moment);
	}
	if (now >= tanks->next_tick) {
		run_clock(&moment);
	}
	plan(tanks, now);
}

static uint32_t add_shell(uint32_t crc, const struct shell *shell) {
	return COMMON_CHECKSUM(crc, shell->flying, shell->direction, shell->origin.x,
			       shell->origin.y, shell->fired);
}

/* All that Classic lacks. */
static uint32_t add_arcade(uint32_t crc, const struct tanks *tanks) {
	const struct siege *siege = &tanks->siege;
	crc = COMMON_CHECKSUM(crc, (int64_t)tanks->rng.state, tanks->next_crate, siege->base,
			      siege->spares, siege->sent, siege->beaten, siege->next_enemy);
	for (int i = 0; i < tanks->count; i++) {
		const struct tank *tank = &tanks->tanks[i];
		crc = COMMON_CHECKSUM(crc, tank->kind, tank->shells, tank->reloads, tank->powers,
				      tank->powers_end, tank->thinks);
	}
	for (int slot = 0; slot < tanks_slot_count(tanks); slot++) {
		const struct mine *mine = &tanks->mines[slot];
		crc = add_shell(crc, &tanks->shells[slot]);
		crc = COMMON_CHECKSUM(crc, maze_index(mine->tile), mine->blows);
	}
	for (int i = 0; i < TANKS_CRATES; i++) {
		const struct crate *crate = &tanks->crates[i];
		crc = COMMON_CHECKSUM(crc, crate->there, crate->power, maze_index(crate->tile));
	}
	return crc_bytes(crc, tanks->maze.tiles, sizeof(tanks->maze.tiles));
}

/* Stored replays hold this, so what a plain Classic duel does not use must add nothing. */
uint32_t tanks_checksum(const void *state) {
	const struct tanks *tanks = state;
	uint32_t crc = COMMON_CHECKSUM(0, tanks->right_of_way);
	for (int i = 0; i < tanks->count; i++) {
		const struct tank *tank = &tanks->tanks[i];
		crc = COMMON_CHECKSUM(crc, tank->phase, tank->phase_ends, tank->from.x,
				      tank->from.y, tank->to.x, tank->to.y, tank->arrives,
				      tank->facing, tank->tapped, tank->score, tank->shots,
				      tank->steps);
		crc = add_shell(crc, &tanks->shells[tanks_first_slot(tanks, i)]);
		for (int held = 0; held < tank->held_count; held++) {
			crc = COMMON_CHECKSUM(crc, tank->held[held]);
		}
		if (tank->shot_waits || tank->armour > 0) {
			crc = COMMON_CHECKSUM(crc, tank->shot_waits, tank->armour);
		}
	}
	return tanks->rule_set == TANKS_CLASSIC ? crc : add_arcade(crc, tanks);
}
