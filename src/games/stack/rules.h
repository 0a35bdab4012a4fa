/* The table of rule sets, which the engine, the drawing and the bot all read. */
#ifndef GAMES_STACK_RULES_H
#define GAMES_STACK_RULES_H

#include <stddef.h>

#include "baudcade/base/util.h"
#include "randomizer.h"

#define PREVIEW_MAX 5
#define QUAD_ROWS 4
#define US_PER_MS 1000

enum rule_set {
	RULES_CLASSIC,
	RULES_MODERN,
	RULE_SETS,
};

/* What carries over from one lock to the next. */
struct chain {
	uint8_t combo;     /* consecutive clearing pieces */
	bool back_to_back; /* the latest clear was a quad or a spin */
};

/* One lock. The caller fills in the first three fields and rules_score() the rest. */
struct clear {
	uint8_t rows;
	uint8_t spin; /* enum spin */
	bool perfect;

	bool back_to_back;
	uint8_t combo;
	uint8_t attack;
	uint16_t points; /* to be multiplied by the level, under rules that do so */
};

struct scoring {
	struct {
		uint16_t points;
		uint8_t attack;
	} clears[SPIN_KINDS][QUAD_ROWS + 1];
	/* Back-to-back, combos and perfect clears. If NULL, neither they nor spins count. */
	void (*add_bonuses)(struct chain *chain, struct clear *clear);
	bool times_level;
	uint8_t soft_drop, hard_drop; /* points a row */
};

/* Between one piece and the next. In microseconds, so that they can be whole frames. */
struct delays {
	int32_t clear_us; /* full rows stay in the well */
	int32_t entry_us; /* after that, before the next piece (ARE) */
};

struct rules {
	uint8_t rotation_system;
	enum piece_kind (*randomizer)(struct randomizer *randomizer);
	uint8_t preview;
	bool hold;
	bool ghost;
	bool half_turns;

	struct {
		const int32_t *row_us; /* from level 1 */
		uint32_t levels;       /* after the last, only the points still rise */
	} gravity;
	uint16_t lock_delay_ms; /* 0: a piece locks when gravity next finds it resting */
	uint8_t lock_resets;    /* shifts and rotations that restart it, on one row */
	struct delays delays;
	const struct scoring *scoring;

	bool ragged_garbage; /* each cell a coin toss; otherwise one hole */
	bool cancelling;     /* an attack cancels waiting garbage, and any clear holds it off */
	uint16_t garbage_delay_ms;
	uint8_t garbage_at_once;

	/* A settled cell at this y or above ends the game. */
	uint8_t ceiling;
};

extern const struct rules stack_rules[RULE_SETS];
extern const char *const stack_rule_names[RULE_SETS + 1];

void rules_score(const struct rules *rules, struct chain *chain, struct clear *clear);

static inline bool rules_have_bonuses(const struct rules *rules) {
	return rules->scoring->add_bonuses != NULL;
}

/* How long a piece takes to fall one row, in microseconds. Levels count from 1. */
static inline int32_t rules_row_us(const struct rules *rules, uint32_t level) {
	return rules->gravity.row_us[MIN(level, rules->gravity.levels) - 1];
}

#endif
