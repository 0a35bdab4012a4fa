/*
 * The terms of a game: what it is played towards, and how the pieces come. They are read from
 * text, first the goal's own in goals.c and then a mode file's, as docs/mode-files.md describes.
 */
#ifndef GAMES_STACK_GOALS_H
#define GAMES_STACK_GOALS_H

#include "baudcade/games/game.h"
#include "piece.h"

enum stack_goal {
	STACK_MARATHON,
	STACK_SPRINT,
	STACK_ULTRA,
	STACK_DIG,
	STACK_SURVIVAL,
	STACK_ZEN,
	STACK_PUZZLE,
	STACK_TRAIN,
	STACK_VERSUS,
	STACK_GOALS,
};

/* A number that is 0 does not apply. */
struct goal {
	char label[20]; /* on the plate under the well */

	/* The targets, which must all be met. */
	uint16_t rows;
	uint8_t dig_rows;
	uint16_t pieces;
	uint16_t attack;
	uint8_t combo;
	uint8_t perfect_clears;
	uint8_t clears; /* of this kind: */
	uint8_t clear_rows, clear_spin;
	int32_t time_ms; /* the goal if there are no targets, and otherwise a limit */

	uint8_t rows_a_level;
	int32_t ms_a_level;
	bool steady;  /* the level stays where it starts, whatever the rules */
	bool attacks; /* clears send garbage to an opponent */

	int32_t garbage_ms; /* a row comes this often */
	bool garbage_quickens;
	bool weightless;     /* a piece neither falls nor locks by itself */
	bool sweeps;         /* a stack near the top loses its lower half */
	bool strict_finesse; /* a piece that would be a finesse fault comes again */
	bool suggests;
	bool queue_only; /* no pieces follow those of a position's queue */
	uint16_t supply; /* and then, how many there are with the hold */
};

/* What the tally does not count. */
struct goal_progress {
	uint16_t perfect_clears, clears;
	int64_t garbage_at; /* or TIME_NEVER */
	int32_t garbage_ms;
	uint32_t splits[GAME_SPLITS];
};

struct stack;
struct move;

extern const struct game_goal stack_goals[STACK_GOALS];

/* Sets the terms, and the well and queue of the position. */
void goal_start(struct stack *game, const struct game_setup *setup);

/* Follows a lock, once rows have gone and garbage has come. */
void goal_settle(const struct move *move);

/* Runs the time limit and the timed garbage. Returns false if neither was due. */
bool goal_run_clock(const struct move *move);

/* As in struct game_course. */
void goal_describe(const void *state, struct text *text);

/* These hold for a replica too, after `ms` of play. */
bool stack_goal_is_reached(const struct stack *game, int64_t ms);
uint32_t stack_level_at(const struct stack *game, int64_t ms);

#endif
