/* Dodge's Arcade rules: one to four cars abreast on one road, each in a lane of its own. */
#ifndef GAMES_DODGE_ARCADE_H
#define GAMES_DODGE_ARCADE_H

#include "road.h"

#define ARCADE_CARS_MAX GAME_SEATS_HERE_MAX
#define ARCADE_LIVES 3
#define ARCADE_FIRST_PRICE 40 /* of a life, in coins */
#define ARCADE_BOOST_MAX 5
#define ARCADE_CLOSE_CALL_MS 130
#define ARCADE_MAGNET_ROWS (10 * ROAD_GATE_ROWS)
#define ARCADE_RAM_ROWS (6 * ROAD_GATE_ROWS)

/* The latest thing that happened to a car, for the screen to tell. */
enum news {
	NEWS_NONE,
	NEWS_CLOSE_CALL,
	NEWS_JUMP,
	NEWS_SMASH,
	NEWS_SHIELD,
	NEWS_MAGNET,
	NEWS_RAM,
	NEWS_LIFE,
	NEWS_STOLE,
	NEWS_SPUN,
	NEWS_SCRAPE,
	NEWS_SAVED,
	NEWS_CRASH,
	NEWS_KINDS,
};

struct car {
	uint8_t team;
	uint8_t lives, full_lives;
	uint8_t lane, last_lane;
	uint8_t shover;     /* the car that last shoved it */
	uint8_t boost;      /* from 1: it multiplies points, and speeds up the road */
	uint8_t dull_gates; /* since the last stunt, or since the boost last fell */
	bool shield;
	/* How many more rows each lasts for, with the one that is level. */
	uint8_t magnet_rows, ram_rows, safe_rows;
	uint8_t news;
	uint32_t purse, price; /* coins towards the next life, and how many it takes */

	int64_t edges[DODGE_BUTTONS]; /* when each button last went down or up */
	int64_t moved, shoved, jumped, lands, crashed, coin_time, news_time;
	int64_t grace_ends; /* until then, a crash is put down to the latest shove */
	uint32_t crash_row;
	uint32_t score, coins, close_calls, jumps, shoves, crashes;
};

struct arcade {
	struct road road;
	uint8_t speed;
	uint32_t row;     /* the one level with the cars */
	struct gate gate; /* at that row, or the next */
	int64_t stepped, stage_time;
	int32_t period;
	uint8_t gone[2]; /* BIT() of each lane emptied in that row, and in the one before */
	bool finished;
	uint32_t splits[GAME_SPLITS];
	struct car cars[ARCADE_CARS_MAX];
};

extern const struct dodge_ramp arcade_ramp;

/* 0 while the gate is level with the cars. */
static inline int arcade_rows_to_gate(const struct arcade *arcade) {
	return (int)(road_row_of(road_gate_at(arcade->row)) - arcade->row);
}

/* The car that is running in a lane, or -1. */
int arcade_car_in(const struct arcade *arcade, int lane);

/* How many gates have gone by since each driver who is out was knocked out, added up. */
uint32_t arcade_gates_watched(const struct arcade *arcade);

/* The coins that earn a star on a road with an end. */
uint32_t arcade_coins_for_star(const struct arcade *arcade);

void arcade_start(void *state, const struct game_setup *setup, bool replica);
void arcade_input(void *state, int64_t now, int player, int button, bool pressed,
		  struct game_effects *effects);
int64_t arcade_deadline(const void *state);
void arcade_step(void *state, int64_t now, struct game_effects *effects);
void arcade_leave(void *state, int64_t now, int player);
struct game_status arcade_status(const void *state, int player);
uint32_t arcade_checksum(const void *state);
int arcade_stats(const void *state, int player, int64_t ms, struct game_stat *list);
void arcade_summarise(const struct game_scene *scene, struct text *json);

#endif
