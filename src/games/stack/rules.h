/* The two rule sets, as rows of options over one engine; the fall speeds; and what a lock earns. */
#ifndef GAMES_STACK_RULES_H
#define GAMES_STACK_RULES_H

#include "piece.h"

#define PREVIEW_MAX 5
#define LOCK_RESTARTS 15
#define QUAD_ROWS 4
#define US_PER_MS 1000

/* From here on pieces fall as fast as they ever will, and only the points still rise. */
#define LEVEL_FASTEST 19

enum rule_set {
	RULES_CLASSIC,
	RULES_MODERN,
	RULE_SETS,
};

struct rules {
	bool bags; /* shuffled bags of all seven; otherwise each piece is drawn afresh */
	uint8_t preview;
	bool hold;
	bool ghost;
	bool kicks;
	bool half_turns;
	/* 0: a piece locks when gravity next finds it resting. */
	uint16_t lock_delay_ms;
	/* Spins, combos, drops and the tables. Otherwise a row is one point and one of attack. */
	bool bonuses;

	bool ragged_garbage; /* each cell a coin toss; otherwise one hole */
	bool cancelling;     /* an attack cancels waiting garbage, and any clear holds it off */
	uint16_t garbage_delay_ms;
	uint8_t garbage_at_once;

	/* A settled cell at this y or above ends the game. */
	uint8_t ceiling;
};

extern const struct rules stack_rules[RULE_SETS];

/* What carries over from one lock to the next. */
struct streak {
	uint8_t clears; /* consecutive clearing pieces */
	bool difficult; /* the latest clear was a quad or a spin */
};

/* One lock. The caller fills in the first three fields and rules_score() the rest. */
struct clear {
	uint8_t rows;
	uint8_t spin; /* enum spin */
	bool perfect;

	bool back_to_back;
	uint8_t combo;
	uint8_t attack;
	uint16_t points; /* to be multiplied by the level, under rules with bonuses */
};

void rules_score(const struct rules *rules, struct streak *streak, struct clear *clear);

/* How long a piece takes to fall one row, in microseconds. Levels count from 1. */
int32_t rules_row_us(uint32_t level);

#endif
