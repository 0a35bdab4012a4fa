/*
 * One person's progress: totals, results over time and head-to-head records. It is worked out from
 * the whole history when someone asks to see it (STORAGE_PROGRESS), and is never stored.
 */
#ifndef BAUDCADE_SAVES_PROGRESS_H
#define BAUDCADE_SAVES_PROGRESS_H

#include "baudcade/games/list.h"
#include "baudcade/saves/leaderboard.h"

#define PROGRESS_POINTS 50 /* of a graph */
#define PROGRESS_FORM 10   /* the latest games, whose average is a player's form */
#define PROGRESS_GRAPHS_MAX 256
#define PROGRESS_OPPONENTS_MAX 128
#define PROGRESS_DAY_SIZE sizeof("2030-12-31")

/* A match's figure. An average of them is the percentage won. */
#define PROGRESS_WIN 100

struct progress_tally {
	uint32_t games;
	uint32_t wins, losses, draws;
	int64_t ms;
};

struct progress_opponent {
	char name[NAME_SIZE];
	uint8_t rung; /* of a computer; else 0 */
	struct progress_tally tally;
};

/* Games in a row. A day is empty if the clock was not set. */
struct progress_point {
	uint64_t sum;
	uint32_t count;
	uint32_t best;
	char day[PROGRESS_DAY_SIZE]; /* of the first */
};

/* The results in one table: points, milliseconds or, with BEST_NONE, matches. */
struct progress_graph {
	char table[SCORES_TABLE_SIZE];
	enum game_best kind;
	uint32_t count;
	uint32_t best;
	uint32_t span; /* games to each point of `all`, doubled whenever that is full */
	char last_day[PROGRESS_DAY_SIZE];
	struct progress_point all[PROGRESS_POINTS];
	struct progress_point
		latest[PROGRESS_POINTS]; /* a ring: game n is at n % PROGRESS_POINTS */
};

struct progress_summary {
	char name[NAME_SIZE];
	char first_day[PROGRESS_DAY_SIZE]; /* of the first game */
	struct progress_tally total;
	struct progress_tally games[GAMES_MAX];
	uint32_t records; /* games that beat the player's best so far */
	int opponent_count;
	struct progress_opponent opponents[PROGRESS_OPPONENTS_MAX]; /* the most played first */
	int graph_count;
	uint8_t order[PROGRESS_GRAPHS_MAX]; /* of the graphs, the latest played first */
};

/* With its summary zeroed but for the name, it has no games. A graph is set when first used. */
struct progress {
	struct progress_summary summary;
	struct progress_graph graphs[PROGRESS_GRAPHS_MAX];
};

/* Takes anyone's game into the context, a struct progress. Each comes once, oldest first. */
void progress_take(void *context, const char *entry);

/* Whether a figure is better than another. */
bool progress_beats(enum game_best kind, uint32_t figure, uint32_t other);

/* The average of up to PROGRESS_FORM games, that end so many before the latest. */
uint32_t progress_form(const struct progress_graph *graph, uint32_t back);

/* Lists the points of all games, or one for each of the latest. Returns how many. */
int progress_points(const struct progress_graph *graph, bool latest,
		    struct progress_point points[PROGRESS_POINTS]);

#endif
