/*
 * The Arcade road. Every third row is a gate, which has the hazards, and the two rows before it
 * have its coins. A gate depends on nothing but the road's description and its own number.
 */
#ifndef GAMES_DODGE_ROAD_H
#define GAMES_DODGE_ROAD_H

#include "driving.h"

#define ROAD_LANES_FEW 5 /* for one car or two */
#define ROAD_LANES_MAX 7
#define ROAD_GATE_ROWS 3
#define ROAD_REACH 2 /* no lane is further than this from a way through */
#define ROAD_SCENES 6
#define ROAD_COINS_A_GATE 2 /* along its line */

enum hazard {
	HAZARD_NONE,
	HAZARD_WALL,
	HAZARD_VAN,    /* which may change lane */
	HAZARD_CONES,  /* this and the next can be jumped */
	HAZARD_ROLLER, /* which rolls across the road */
	HAZARDS,
};

enum pickup {
	PICKUP_NONE,
	PICKUP_COIN,
	PICKUP_SHIELD,
	PICKUP_MAGNET,
	PICKUP_RAM,
	PICKUPS,
};

struct road {
	uint32_t seed;
	uint8_t lanes;
	uint8_t cars;    /* every gate has a way through for each */
	uint16_t length; /* in gates; 0 has no end */
	uint8_t scene;   /* the first */
	uint8_t pace;    /* it starts as fast as the endless road is after so many gates */
	uint8_t traffic; /* 1 to 5; with 0 it thickens, and brings in one hazard after another */
	uint8_t hazards, power_ups; /* BIT() of each that it has */
};

struct gate {
	uint8_t hazards[ROAD_LANES_MAX]; /* by the lane in which the cars meet them */
	int8_t drifts[ROAD_LANES_MAX];   /* lanes that each moves to the right on its way there */
	uint8_t line;                    /* a way through, which the coins lead to */
	uint8_t coins;                   /* BIT() of each lane that has them */
	uint8_t power_up, power_up_lane; /* in the row just before it */
};

/* Indexed by scene, then NULL. */
extern const char *const road_scene_names[];

static inline bool hazard_is_low(enum hazard hazard) {
	return hazard >= HAZARD_CONES;
}

static inline bool hazard_is_tall(enum hazard hazard) {
	return hazard != HAZARD_NONE && !hazard_is_low(hazard);
}

/* The number of the first gate at or after a row, which is how many lie behind the row. */
static inline uint32_t road_gate_at(uint32_t row) {
	return row <= DODGE_ROWS_AHEAD ? 0 : (row - DODGE_ROWS_AHEAD - 1) / ROAD_GATE_ROWS + 1;
}

static inline uint32_t road_row_of(uint32_t gate) {
	return DODGE_ROWS_AHEAD + gate * ROAD_GATE_ROWS;
}

/* On a road with no end it changes at each stage. */
static inline int road_scene_at(const struct road *road, uint32_t gate) {
	return (int)((road->scene + (road->length > 0 ? 0 : gate / DODGE_STAGE_ROWS)) %
		     ROAD_SCENES);
}

bool road_check(const char *position, struct game_problem *problem);
void road_init(struct road *road, const struct game_setup *setup);

/* Those from the finish line on are empty. */
struct gate road_gate(const struct road *road, uint32_t number);

/* What lies in a lane, so many rows before the gate. */
enum pickup road_pickup(const struct gate *gate, int rows_before, int lane);

#endif
