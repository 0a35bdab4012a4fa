/* One player's game of Fit, under either rule set. */
#ifndef GAMES_FIT_STATE_H
#define GAMES_FIT_STATE_H

#include "baudcade/base/rng.h"
#include "grid.h"

#define FIT_SLOTS 3
#define FIT_LISTED_MAX 8 /* trays in a position */
#define FIT_LEVELS 10
#define FIT_METER_FULL 24 /* waiting stones that light the fuse */
#define FIT_STONES_MAX 99

/* The directions come first. */
enum {
	FIT_PLACE = DIRECTIONS,
	FIT_SWAP,
	FIT_BUTTONS,
};

enum {
	FIT_GOAL_SOLO,
	FIT_GOAL_BATTLE,
	FIT_GOAL_PUZZLE,
	FIT_GOALS,
};

enum fit_ending {
	FIT_PLAYING,
	FIT_OUT_OF_TIME,
	FIT_OUT_OF_ROOM,
	FIT_BURIED,
	FIT_SOLVED,
	FIT_ENDINGS,
};

/* What fills a cell is the hue of a shape, or one of these. */
enum {
	FIT_STONE = HUE_GREY,
	FIT_GEM = HUE_COUNT,
	FIT_PAINTS,
};

/* What is settled before play. */
struct fit_terms {
	bool arcade;
	bool encores;
	bool side_by_side; /* several people share the screen, so no grid may be small */
	uint8_t goal;
	uint32_t seed;
	uint16_t attack_percent;
	uint8_t gems; /* with none, a puzzle is to empty the grid */
	uint8_t par;  /* the shapes that solve a puzzle for all its stars */
	uint8_t listed_count;
	uint8_t listed[FIT_LISTED_MAX][FIT_SLOTS]; /* the first trays */
};

/* The shape that the player has chosen, and where they hold it. */
struct fit_hand {
	uint8_t slot;        /* never an empty one */
	bool lifted;         /* out of the tray and over the grid, as it always is in Arcade */
	struct point corner; /* always such that the shape is wholly over the grid */
	/* In Arcade: the row or column to come back to, past an obstacle, and where the player is
	 * working, in half cells. */
	struct point aim, focus;
	uint8_t held; /* a direction, or DIRECTION_NONE */
	bool pushing; /* it was pressed where the shape could go no further */
	int64_t due;  /* when holding it next does something */
	int64_t guard_until;
};

/* What counts towards the result. */
struct fit_tally {
	uint32_t score;
	uint32_t shapes;
	uint32_t lines;
	uint32_t stones_sent;
	uint8_t best_clear;
	uint8_t best_streak;
};

/* The latest move or rockfall, for effects. */
struct fit_move {
	int64_t at;
	struct fit_grid landed; /* the shape, and any stones after it */
	struct fit_lines cleared;
	bool perfect;
	uint16_t points;
	uint8_t stones_sent;
};

struct fit {
	struct fit_terms terms;
	struct fit_grid grid;
	uint8_t paint[FIT_SIZE_MAX][FIT_SIZE_MAX]; /* of what last filled each cell */
	uint8_t tray[FIT_SLOTS];
	struct fit_hand hand;
	struct rng rng; /* Classic's shapes, and where stones land */
	uint32_t trays; /* dealt */
	uint32_t moves; /* shapes placed and rockfalls: all that changes the grid */

	uint8_t streak; /* clears in this run of them */
	uint8_t grace;  /* shapes left in which to make the next */
	uint8_t stones; /* waiting to land */
	uint8_t stone_hundredths;

	bool timed;
	int64_t time_up;  /* when the clock will reach 0 */
	int64_t tick_due; /* when it next sounds, or reaches 0 */

	enum fit_ending ending;
	int64_t ended;
	/* The result is in, and this is a fresh grid to play until the others have finished. */
	bool encore;
	struct fit_tally tally;

	struct fit_move last;
	int64_t refused_at;
};

static inline const struct fit_shape *fit_chosen(const struct fit *fit) {
	return &fit_shapes[fit->tray[fit->hand.slot]];
}

/* Whether a slot has a shape, and the grid has room for it. */
static inline bool fit_can_place(const struct fit *fit, int slot) {
	return fit->tray[slot] != FIT_EMPTY &&
	       fit_grid_has_room(&fit->grid, &fit_shapes[fit->tray[slot]]);
}

/* Gives the cells of a set one paint. */
static inline void fit_paint(struct fit *fit, const struct fit_grid *cells, uint8_t paint) {
	for (struct point cell = FIT_BEFORE_FIRST; fit_grid_next(cells, &cell);) {
		fit->paint[cell.y][cell.x] = paint;
	}
}

#endif
