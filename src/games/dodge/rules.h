/*
 * The rules of Dodge. The course is an endless list of rows that depends on the seed alone. Each
 * step of the timer brings the next row level with the car.
 */
#ifndef GAMES_DODGE_RULES_H
#define GAMES_DODGE_RULES_H

#include "baudcade/games/common.h"

#define DODGE_LANES 3
#define DODGE_ROWS_AHEAD 6
#define DODGE_STAGE_ROWS 20U /* the scenery changes after so many */
#define DODGE_SLOWEST_MS 420
#define DODGE_FASTEST_MS 130 /* approached, but never passed */
#define DODGE_BOUNCE_MS 15
#define DODGE_BUTTONS 2 /* DIRECTION_LEFT and DIRECTION_RIGHT */

struct dodge {
	uint32_t seed;
	uint32_t row; /* the one level with the car */
	int64_t stepped;

	uint8_t lane;
	uint8_t last_lane;
	int64_t swerved;
	int64_t edges[DODGE_BUTTONS]; /* when each button last went down or up */

	bool crashed;
	int64_t crash_time;
	uint32_t swerves;
	uint32_t close_calls;
	int64_t close_call_time;
};

/* BIT() of each lane that a row blocks. */
uint32_t dodge_obstacles(uint32_t seed, uint32_t row);

/* How many rows of obstacles lie behind a row. */
uint32_t dodge_score(uint32_t row);

/* How long the row stays level with the car. */
int dodge_period(uint32_t row);

/* From 0 at the start towards 100 at the fastest. */
int dodge_difficulty(uint32_t row);

void dodge_start(void *state, const struct game_setup *setup, bool replica);
void dodge_input(void *state, int64_t now, int player, int button, bool pressed,
		 struct game_effects *effects);
int64_t dodge_deadline(const void *state);
void dodge_step(void *state, int64_t now, struct game_effects *effects);
uint32_t dodge_checksum(const void *state);
bool dodge_emit(const void *state, struct record *record);
void dodge_receive(void *state, int64_t now, const struct record *record);

#endif
