/*
 * The world of Tanks, and what every part asks of it. Tanks and shells move at a steady speed, so
 * it holds only where and when each set off, and changes only when something arrives, hits or runs
 * out.
 */
#ifndef GAMES_TANKS_STATE_H
#define GAMES_TANKS_STATE_H

#include "baudcade/base/rng.h"
#include "maze.h"
#include "sounds.h"

#define TANKS_TILE 32
#define TANKS_STEP_MS 200      /* for a player to drive one tile */
#define TANKS_SHELL_STEP_MS 70 /* and for a player's shell to fly one */
#define TANKS_SHELL_RADIUS 3
#define TANKS_WRECKED_MS 1200
#define TANKS_SHIELD_MS 1500
#define TANKS_POWERS_MS 15000
#define TANKS_OVERTIME_MS 30000
#define TANKS_HIT_SCORE 100U
#define TANKS_BASE_STRENGTH 3

#define TANKS_PLAYERS_MAX MAZE_STARTS
#define TANKS_ENEMIES_MAX 6 /* in the maze at once */
#define TANKS_MAX (TANKS_PLAYERS_MAX + TANKS_ENEMIES_MAX)
#define TANKS_ENEMY_SIDE TANKS_PLAYERS_MAX
/* Each player has this many places for shells, and as many for mines. An enemy has one of each. */
#define TANKS_MAGAZINE 3
#define TANKS_SLOTS (TANKS_PLAYERS_MAX * TANKS_MAGAZINE + TANKS_ENEMIES_MAX)
#define TANKS_CRATES 2
#define TANKS_MARKS 12

/* The directions come first. */
enum {
	TANKS_FIRE = DIRECTIONS,
	TANKS_BUTTONS,
};

enum tanks_rule_set {
	TANKS_CLASSIC = COMMON_CLASSIC,
	TANKS_ARCADE = COMMON_ARCADE,
	TANKS_COOP,
};

struct tanks_rules {
	bool terrain;    /* otherwise a maze is only floor and steel */
	bool magazine;   /* shells are reloaded in time, and stop each other; otherwise one flies */
	bool late_turns; /* a turn that is pressed just past its corner is still taken */
	int clock_ms;    /* 0 for none */
	int crate_ms;    /* between crates; 0 for none */
};

enum tank_phase {
	TANK_FIGHTING,
	TANK_WRECKED,
	TANK_REAPPEARING, /* nothing harms it, until it fires */
	TANK_ABSENT,
};

/* The enemies come first, in the order of MAZE_ENEMY_LETTERS. */
enum tank_kind {
	TANK_GRUNT,
	TANK_RACER,
	TANK_HUNTER,
	TANK_ARMOUR,
	TANK_MINER,
	TANK_SNIPER,
	TANK_BOSS,
	TANK_PLAYER,
	TANK_KINDS,
};

enum power {
	POWER_BOUNCE,
	POWER_MINES,
	POWER_SHIELD,
	POWER_SPEED,
	POWER_RAPID,
	POWERS,
};

struct tank_model {
	int16_t step_ms, shell_step_ms, reload_ms;
	uint8_t armour; /* hits that it survives */
	uint8_t powers; /* BIT() of each that it always has */
	uint16_t points;

	/* How an enemy behaves. */
	int16_t aim_ms; /* that it stands still before a shot */
	uint8_t range;  /* within which it turns on a player */
	uint8_t whim;   /* how far it strays from the shortest way */
	bool hunts;     /* it makes for the players, and not the base */
};

struct shell {
	bool flying;
	uint8_t direction;
	uint8_t bounces; /* left */
	int16_t step_ms;
	struct point origin; /* in pixels */
	struct point last;   /* the tile in which it meets a wall */
	int64_t fired;       /* or last bounced */
	int64_t stops;
};

struct mine {
	struct point tile;
	int64_t blows; /* 0 if there is none */
};

struct crate {
	bool there;
	uint8_t power;
	struct point tile;
	int64_t landed;
};

enum mark_kind {
	MARK_SPARKS,
	MARK_RUBBLE,
	MARK_DENT,
	MARK_BLAST,
	MARK_POWER,  /* the value is the power */
	MARK_POINTS, /* in hundreds */
};

/* Where and when something happened, for its effect. */
struct tanks_mark {
	int64_t time;
	struct point pixel;
	uint8_t kind, tank, value;
};

struct tank {
	uint8_t phase, kind;
	uint8_t side; /* allies have the same */
	int64_t phase_ends;

	/* It holds both tiles. They are the same while it stands. */
	struct point from, to;
	int64_t arrives;
	int16_t step_ms;
	uint8_t facing;

	uint8_t held[DIRECTIONS]; /* the directions held, oldest first */
	uint8_t held_count;
	uint8_t tapped;  /* a press that waits for the end of this step, or DIRECTION_NONE */
	bool shot_waits; /* for a player's turn, or an enemy's aim */

	uint8_t armour, full_armour;
	uint8_t shells; /* in the magazine */
	uint8_t powers; /* BIT() of each */
	int64_t reloads, powers_end, thinks;

	uint32_t score, shots, hits, steps;
	uint16_t losses, crates;
	int64_t wrecked;
	struct point wreck; /* in pixels */
};

/* What only co-op has. */
struct siege {
	struct maze_field to_base;
	bool breached; /* brick has gone since that was worked out */
	uint8_t base;  /* the hits that it can still take */
	uint8_t spares;
	uint8_t total, sent, beaten; /* enemies */
	int64_t next_enemy, base_hit;
};

struct tanks {
	uint8_t rule_set;
	bool turn_first; /* a shot waits for a turn that was pressed before it */
	bool over;
	bool shared_screen; /* rivals may be watching it. Only the picture heeds this */
	uint8_t players;
	uint8_t count;        /* of tanks: those, and in co-op the places for enemies */
	uint8_t right_of_way; /* who takes a tile that several want in the same millisecond */
	uint8_t next_mark, last_power;
	uint32_t target; /* the score that wins */
	int64_t due, ended, next_crate, next_tick;
	struct rng rng;

	struct maze maze;
	struct tank tanks[TANKS_MAX];
	struct shell shells[TANKS_SLOTS];
	struct mine mines[TANKS_SLOTS];
	struct crate crates[TANKS_CRATES];
	struct tanks_mark marks[TANKS_MARKS];
	struct siege siege;
};

const struct tanks_rules *tanks_rules(const struct tanks *tanks);
const struct tank_model *tank_model(const struct tank *tank);

static inline bool tank_is_moving(const struct tank *tank) {
	return !point_equal(tank->from, tank->to);
}

static inline bool tank_is_there(const struct tank *tank) {
	return tank->phase == TANK_FIGHTING || tank->phase == TANK_REAPPEARING;
}

static inline bool tank_has(const struct tank *tank, enum power power) {
	return (tank->powers & BIT(power)) != 0;
}

static inline bool tanks_are_rivals(const struct tanks *tanks, int a, int b) {
	return tanks->tanks[a].side != tanks->tanks[b].side;
}

/* A tank's slots run from its first up to the next tank's. */
static inline int tanks_first_slot(const struct tanks *tanks, int tank) {
	return tank + (TANKS_MAGAZINE - 1) * MIN(tank, (int)tanks->players);
}

static inline int tanks_slot_count(const struct tanks *tanks) {
	return tanks_first_slot(tanks, tanks->count);
}

static inline int tanks_slot_owner(const struct tanks *tanks, int slot) {
	return slot < TANKS_MAGAZINE * tanks->players
		       ? slot / TANKS_MAGAZINE
		       : slot - (TANKS_MAGAZINE - 1) * tanks->players;
}

/* The tank that holds a tile, or -1. */
int tanks_holder(const struct tanks *tanks, struct point tile);

/* It is wholly within bushes. */
bool tanks_is_hidden(const struct tanks *tanks, const struct tank *tank);

/* Of a player's whole team, and of the team that leads. */
uint32_t tanks_side_score(const struct tanks *tanks, int player);
uint32_t tanks_leading_score(const struct tanks *tanks);

/* These give the middle of each, in pixels. */
struct point tanks_tile_pixel(struct point tile);
struct point tank_pixel(const struct tank *tank, int64_t now);
struct point shell_pixel(const struct shell *shell, int64_t now);

/* One call into the rules, as it is passed between their parts. */
struct moment {
	struct tanks *tanks;
	int64_t now;
	struct game_effects *effects;
};

/* A player's sound is heard on their side. Any other `tank` is heard in the middle. */
void moment_sound(const struct moment *moment, int tank, enum tanks_sound sound);
void moment_mark(const struct moment *moment, enum mark_kind kind, struct point pixel, int tank,
		 int value);

#endif
