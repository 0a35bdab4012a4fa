/*
 * What a rule set is made of. The engine, the drawing and the bot all read these parts, and none of
 * them asks which rule set it has. rule_sets.h puts them together.
 */
#ifndef GAMES_STACK_RULES_H
#define GAMES_STACK_RULES_H

#include <stddef.h>

#include "baudcade/base/util.h"
#include "randomizer.h"
#include "rule_sets.h"

#define PREVIEW_MAX 5
#define QUAD_ROWS 4
#define US_PER_MS 1000
#define SECOND_MS 1000

#define RULE_SET_CONSTANT(constant, ...) constant,
enum rule_set {
	RULE_SET_TABLE(RULE_SET_CONSTANT) RULE_SETS
};

/* What carries over from one lock to the next. */
struct chain {
	uint8_t combo; /* consecutive clearing pieces */
	/* Consecutive clears that keep back-to-back going. Players count from 0 at the first. */
	uint8_t back_to_back;
	uint8_t combo_bonus; /* Master's combo, less 1 */
};

/* One lock. The caller fills in the first group of fields and rules_score() the rest. */
struct clear {
	uint8_t rows;
	uint8_t spin; /* enum spin */
	bool perfect;
	bool garbage;   /* one of the rows had some */
	uint16_t boost; /* thousandths by which margin time has raised attacks */

	bool back_to_back;
	uint8_t combo;
	uint8_t attack;
	uint16_t points; /* to be multiplied by what the scoring's `factor` says */
};

/* What a clear's points can be multiplied by. */
struct factors {
	uint32_t level_before, level_after;
	uint32_t rows;
	uint32_t down_frames;
};

struct scoring {
	struct {
		uint16_t points;
		uint8_t attack;
	} clears[SPIN_KINDS][QUAD_ROWS + 1];
	/* Back-to-back, combos and perfect clears, or NULL. */
	void (*add_bonuses)(struct chain *chain, struct clear *clear);
	uint32_t (*factor)(const struct factors *factors); /* NULL for 1 */
	uint8_t soft_drop, hard_drop;                      /* points a row */
};

/* A piece falls so many rows in so many microseconds. A fraction, so that frames stay exact. */
struct speed {
	int32_t rows, us;
};

struct levels {
	uint16_t lowest, highest, step; /* that a game can start at */
	/* NULL if the goal says when the level rises. `total` includes these `rows`. */
	uint32_t (*after_clear)(uint32_t first, uint32_t level, uint32_t rows, uint32_t total);
	uint32_t (*after_spawn)(uint32_t level); /* or NULL */
	uint16_t last;                           /* it completes a game without attacks; or 0 */
};

/* In a match, gravity goes by the clock rather than by the level, and attacks grow. */
struct margin_time {
	int32_t gravity_from_s, attack_from_s;
	int32_t gravity,
		gravity_gain; /* ten-thousandths of a row in 1/60 s, and more each second */
	int32_t attack_gain;  /* thousandths each second */
};

/* Between one piece and the next. In microseconds, so that they can be whole frames. */
struct delays {
	int32_t clear_us; /* full rows stay in the well */
	int32_t entry_us; /* after that, before the next piece (ARE) */
	/* The entry delay is this much longer for each four rows above the bottom two, to a limit.
	 */
	int32_t entry_rise_us, entry_rise_max_us;
};

/* Handling that is part of the rules, and runs in frames: see frames.h. Times are in frames. */
struct frame_rules {
	int32_t per_10000_s;
	int32_t frame_us;
	uint8_t das, arr, soft_drop;
	uint8_t first_wait;     /* before the first piece falls, unless Down is pressed */
	bool wall_charge;       /* a blocked shift charges DAS fully */
	bool charges_in_delays; /* otherwise DAS stands still between pieces */
	bool down_carries_over; /* otherwise each piece needs a new press */
	bool rotates_first;     /* within a frame, before it shifts */
	/* In the frame that it appears in, a piece takes a held rotation (IRS), and falls. */
	bool initial_rotation;
	/* A new piece may overlap the stack, and ends the game only if it locks so. */
	bool enters_overlapping;
};

struct rules {
	uint8_t features; /* enum rule_feature */
	bool hold;

	uint8_t rotation_system;
	enum piece_kind (*randomizer)(struct randomizer *randomizer);
	uint8_t preview;
	bool ghost;
	uint16_t ghost_until; /* the level at which it goes, or 0 */

	const struct levels *levels;
	struct speed (*gravity)(uint32_t level);
	/* In a config that asks for the first release's gravity, which rises under every goal. */
	struct speed (*steep_gravity)(uint32_t level);
	const struct margin_time *margin_time; /* or NULL */

	const struct frame_rules *frames; /* NULL: in milliseconds, by the player's handling */
	uint16_t lock_delay_ms;           /* 0: a piece locks when gravity next finds it resting */
	/* Shifts and rotations that restart it on one row, at least 1. In frames, none does. */
	uint8_t lock_resets;
	struct delays delays;

	const struct scoring *scoring;
	bool graded;        /* see grade.h */
	bool shows_drought; /* and the share of rows that quads cleared */

	bool ragged_garbage; /* each cell a coin toss; otherwise one hole */
	uint16_t garbage_delay_ms;
	uint8_t garbage_at_once;

	/* A settled cell at this y or above ends the game. */
	uint8_t ceiling;
};

extern const struct rules stack_rules[RULE_SETS];
extern const char *const stack_rule_names[RULE_SETS + 1];

void rules_score(const struct rules *rules, struct chain *chain, struct clear *clear);

/* Gravity, and a clear's `boost`, after `ms` of a match. */
struct speed margin_time_speed(const struct margin_time *margin, int64_t ms);
uint16_t margin_time_boost(const struct margin_time *margin, int64_t ms);

/* Whether it has any of these features. */
static inline bool rules_have(const struct rules *rules, unsigned features) {
	return (rules->features & features) != 0;
}

static inline bool rules_have_spins(const struct rules *rules) {
	return rules->scoring->clears[SPIN_FULL][1].points > 0;
}

/* How long a piece takes to fall one row, in microseconds. */
static inline int32_t speed_row_us(struct speed speed) {
	return speed.us / speed.rows;
}

static inline int32_t rules_row_us(const struct rules *rules, uint32_t level) {
	return speed_row_us(rules->gravity(level));
}

#endif
