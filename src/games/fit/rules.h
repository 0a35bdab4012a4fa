/*
 * The rules of Fit. The player is either at the tray, choosing a shape, or over the grid with that
 * shape in hand.
 */
#ifndef GAMES_FIT_RULES_H
#define GAMES_FIT_RULES_H

#include "baudcade/base/rng.h"
#include "grid.h"

#define FIT_SLOTS 3
#define FIT_EMPTY FIT_SHAPES /* a slot whose shape has been placed */
#define FIT_SCORE_MAX 9999U
#define FIT_START_SECONDS 100
#define FIT_LINE_SECONDS 10
#define FIT_SECONDS_MAX 999
#define FIT_HURRY_SECONDS 10

/* The directions come first. */
enum {
	FIT_PLACE = DIRECTIONS,
	FIT_SWAP,
	FIT_BUTTONS,
};

enum fit_ending {
	FIT_PLAYING,
	FIT_OUT_OF_TIME,
	FIT_OUT_OF_ROOM,
	FIT_ENDINGS,
};

struct fit {
	struct fit_grid grid;
	struct rng shapes;
	uint8_t tray[FIT_SLOTS];

	uint8_t slot; /* the chosen one, which is never empty */
	bool in_hand;
	struct point corner; /* always such that the chosen shape is wholly over the grid */
	uint8_t repeating;   /* the direction held, or DIRECTION_NONE */
	int64_t repeat_due;

	int64_t time_up;  /* when the clock will reach 0 */
	int64_t tick_due; /* when it next sounds, or reaches 0 */
	enum fit_ending ending;
	int64_t ended;

	uint32_t score;
	uint32_t placed;
	uint8_t best_clear;

	/* For effects. */
	uint8_t filled_by[FIT_SIZE][FIT_SIZE]; /* the shape that last filled each cell */
	struct fit_grid landed;                /* the cells of the latest shape */
	struct fit_lines cleared;
	int64_t placed_at;
	int64_t refused_at;
};

const struct fit_shape *fit_chosen(const struct fit *fit);

/* What the clock has left, in milliseconds. It stops when the game ends. */
int fit_clock_ms(const struct fit *fit, int64_t now);

/* Brings the corner back to where the chosen shape is wholly over the grid. */
void fit_confine(struct fit *fit);

void fit_start(void *state, const struct game_setup *setup, bool replica);
void fit_input(void *state, int64_t now, int player, int button, bool pressed,
	       struct game_effects *effects);
void fit_charge(void *state, int64_t now, int button, int ms);
int64_t fit_deadline(const void *state);
void fit_step(void *state, int64_t now, struct game_effects *effects);
uint32_t fit_checksum(const void *state);

/* The view is the grid, tray and figures, and the motion is the hand. */
bool fit_emit(const void *state, struct record *record);
void fit_receive(void *state, int64_t now, const struct record *record);

#endif
