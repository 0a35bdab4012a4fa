/*
 * What both of Dodge's rule sets share. The road is a list of rows, and each step of a timer brings
 * the next one level with the cars.
 */
#ifndef GAMES_DODGE_DRIVING_H
#define GAMES_DODGE_DRIVING_H

#include "baudcade/games/common.h"

#define DODGE_ROWS_AHEAD 6
#define DODGE_STAGE_ROWS 20U /* of obstacles, after which the scenery changes */
#define DODGE_BOUNCE_MS 15

enum dodge_button {
	DODGE_LEFT = DIRECTION_LEFT,
	DODGE_RIGHT = DIRECTION_RIGHT,
	DODGE_JUMP,
	DODGE_BUTTONS,
};

enum dodge_goal {
	DODGE_ENDLESS,
	DODGE_TOUR,
};

enum dodge_parameter {
	DODGE_SPEED,
	DODGE_CLASSIC_LIVES,
};

enum dodge_handicap {
	DODGE_LIVES,
};

#define DODGE_EVEN_LIVES 2 /* the handicap's choice that neither adds a life nor takes one */

static inline uint8_t dodge_lives(const struct game_seat *seat, int usual) {
	return (uint8_t)MAX(usual + seat->handicaps[DODGE_LIVES] - DODGE_EVEN_LIVES, 1);
}

enum dodge_speed {
	DODGE_SLOW,
	DODGE_NORMAL,
	DODGE_FAST,
	DODGE_SPEEDS,
};

/* The timer's period falls from `slowest` towards `fastest`, and is midway after so many rows. */
struct dodge_ramp {
	uint16_t slowest[DODGE_SPEEDS];
	uint16_t fastest;
	uint16_t halfway;
};

static inline int dodge_ramp_period(const struct dodge_ramp *ramp, int speed, uint32_t passed) {
	uint32_t range = (uint32_t)(ramp->slowest[speed] - ramp->fastest);
	return ramp->fastest + (int)(range * ramp->halfway / (ramp->halfway + passed));
}

/* From 0 at the normal speed's start to 100 at the fastest. */
static inline int dodge_ramp_percent(const struct dodge_ramp *ramp, int period) {
	int slowest = ramp->slowest[DODGE_NORMAL];
	return MAX(100 * (slowest - period) / (slowest - ramp->fastest), 0);
}

/*
 * Notes that a button went down or up, and says whether that was chatter. The console steadies push
 * buttons, but a worn key or an arcade stick can chatter too. Taps that share a millisecond are not
 * chatter: they were typed ahead in a terminal.
 */
static inline bool dodge_bounces(int64_t *edge, int64_t now) {
	int64_t gap = now - *edge;
	*edge = now;
	return gap > 0 && gap < DODGE_BOUNCE_MS;
}

#endif
