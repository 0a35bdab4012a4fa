/* The numbers that tell how a game is going, which depend on its rule set and its goal. */
#ifndef GAMES_STACK_FIGURES_H
#define GAMES_STACK_FIGURES_H

#include "state.h"

#define FIGURES_MAX 10

enum figure_kind {
	FIGURE_SCORE,
	FIGURE_TIME, /* to a tenth in a race, else to a second; the time left if there is a limit */
	FIGURE_ROWS, /* "12", or "12/40" on the way to a goal */
	FIGURE_DUG,
	FIGURE_LEVEL, /* "7", or with the end of Master's section, "245/300" */
	FIGURE_PIECES,
	FIGURE_QUADS,
	FIGURE_SENT,
	FIGURE_BACK_TO_BACK,
	FIGURE_APM,
	FIGURE_PPS,
	FIGURE_KPP,
	FIGURE_FAULTS,
	FIGURE_QUAD_RATE,
	FIGURE_DROUGHT,
	FIGURE_GRADE,
	FIGURE_NEXT_GRADE,
	FIGURE_KINDS,
};

struct figure {
	enum figure_kind kind;
	const char *label; /* in capitals, at most 9 characters */
	char value[12];
	bool alarming; /* time is running out, or an I is long overdue */
};

/*
 * Lists the live figures after `ms` of play, and returns how many. The first is the one to draw
 * largest, and the rest follow by importance, so a small panel can show only the first few.
 */
int stack_figures(const struct stack *game, int64_t ms, struct figure figures[FIGURES_MAX]);

/* One of them, whether or not it is in that list. */
struct figure stack_figure(const struct stack *game, int64_t ms, enum figure_kind kind);

/* As in struct game: the figures of the results screen. */
int stack_stats(const void *state, int player, int64_t ms, struct game_stat *stats);

#endif
