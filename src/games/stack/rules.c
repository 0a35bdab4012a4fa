#include "rules.h"

#include "baudcade/base/util.h"

#define COMBO_POINTS 50
#define PERFECT_ATTACK 10

const struct rules stack_rules[RULE_SETS] = {
	[RULES_CLASSIC] =
		{
			.preview = 1,
			.ragged_garbage = true,
			.garbage_at_once = WELL_HEIGHT,
			.ceiling = 18,
		},
	[RULES_MODERN] =
		{
			.bags = true,
			.preview = PREVIEW_MAX,
			.hold = true,
			.ghost = true,
			.kicks = true,
			.half_turns = true,
			.lock_delay_ms = 500,
			.bonuses = true,
			.cancelling = true,
			.garbage_delay_ms = 500,
			.garbage_at_once = 8,
			.ceiling = WELL_HEIGHT,
		},
};

/* By spin, then by rows cleared. */
static const struct {
	uint16_t points;
	uint8_t attack;
} clears[SPIN_KINDS][QUAD_ROWS + 1] = {
	[SPIN_NONE] = {{0, 0}, {100, 0}, {300, 1}, {500, 2}, {800, 4}},
	[SPIN_MINI] = {{100, 0}, {200, 0}, {400, 1}},
	[SPIN_FULL] = {{400, 0}, {800, 2}, {1200, 4}, {1600, 6}},
};

static const uint8_t combo_attacks[] = {0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5};
static const uint16_t perfect_points[QUAD_ROWS + 1] = {0, 800, 1200, 1800, 2000};

/* (0.8 - 0.007 (level - 1)) ^ (level - 1) seconds, until that passes 20 rows in 1/60 s. */
static const int32_t row_us[LEVEL_FASTEST] = {
	1000000, 793000, 617796, 472729, 355197, 262004, 189677, 134735, 93882, 64152,
	42976,   28218,  18153,  11439,  7059,   4264,   2520,   1457,   833,
};

static void add_bonuses(struct streak *streak, struct clear *clear) {
	bool difficult = clear->rows == QUAD_ROWS || clear->spin != SPIN_NONE;
	clear->back_to_back = difficult && streak->difficult;
	streak->difficult = difficult;
	if (clear->back_to_back) {
		clear->points += clear->points / 2;
		clear->attack++;
	}

	clear->combo = streak->clears;
	streak->clears += streak->clears < UINT8_MAX;
	clear->points += COMBO_POINTS * clear->combo;
	clear->attack += combo_attacks[MIN(clear->combo, ARRAY_LENGTH(combo_attacks) - 1)];

	if (clear->perfect) {
		clear->points += perfect_points[clear->rows];
		clear->attack += PERFECT_ATTACK;
	}
}

void rules_score(const struct rules *rules, struct streak *streak, struct clear *clear) {
	if (!rules->bonuses) {
		*clear = (struct clear){clear->rows, .attack = clear->rows, .points = clear->rows};
		return;
	}
	clear->points = clears[clear->spin][clear->rows].points;
	clear->attack = clears[clear->spin][clear->rows].attack;
	if (clear->rows > 0) {
		add_bonuses(streak, clear);
	} else {
		streak->clears = 0;
	}
}

int32_t rules_row_us(uint32_t level) {
	return row_us[MIN(level, LEVEL_FASTEST) - 1];
}
