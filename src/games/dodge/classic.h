/* Dodge's Classic rules: three lanes, on a course that depends on the seed alone. */
#ifndef GAMES_DODGE_CLASSIC_H
#define GAMES_DODGE_CLASSIC_H

#include "driving.h"

#define DODGE_LANES 3

struct dodge {
	uint32_t seed;
	uint8_t speed;
	uint32_t row; /* the one level with the car */
	int64_t stepped;

	uint8_t lane;
	uint8_t last_lane;
	int64_t swerved;
	int64_t edges[DODGE_BUTTONS]; /* when each button last went down or up */

	uint8_t lives, full_lives;
	uint32_t safe_until; /* the first row that can hurt again after a crash */
	bool crashed;        /* for the last time */
	int64_t crash_time;
	uint32_t swerves;
	uint32_t close_calls;
	int64_t close_call_time;
};

extern const struct dodge_ramp dodge_ramp;

/* BIT() of each lane that a row blocks. */
uint32_t dodge_obstacles(uint32_t seed, uint32_t row);

/* How many rows of obstacles lie behind a row. */
uint32_t dodge_score(uint32_t row);

/* How long the row stays level with the car. */
int dodge_period(const struct dodge *dodge);

void dodge_start(void *state, const struct game_setup *setup, bool replica);
void dodge_input(void *state, int64_t now, int player, int button, bool pressed,
		 struct game_effects *effects);
int64_t dodge_deadline(const void *state);
void dodge_step(void *state, int64_t now, struct game_effects *effects);
struct game_status dodge_status(const void *state, int player);
uint32_t dodge_checksum(const void *state);
int dodge_stats(const void *state, int player, int64_t ms, struct game_stat *list);
void dodge_summarise(const struct game_scene *scene, struct text *json);
bool dodge_emit(const void *state, struct record *record);
void dodge_receive(void *state, int64_t now, const struct record *record);

#endif
