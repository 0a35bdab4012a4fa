#include "rules.h"

#define COMBO_POINTS 50
#define PERFECT_ATTACK 10

static const uint8_t combo_attacks[] = {0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5};
static const uint16_t perfect_points[QUAD_ROWS + 1] = {0, 800, 1200, 1800, 2000};

/* (0.8 - 0.007 (level - 1)) ^ (level - 1) seconds, until that passes 20 rows in 1/60 s. */
static const int32_t guideline_row_us[] = {
	1000000, 793000, 617796, 472729, 355197, 262004, 189677, 134735, 93882, 64152,
	42976,   28218,  18153,  11439,  7059,   4264,   2520,   1457,   833,
};

static void add_guideline_bonuses(struct chain *chain, struct clear *clear) {
	bool difficult = clear->rows == QUAD_ROWS || clear->spin != SPIN_NONE;
	clear->back_to_back = difficult && chain->back_to_back;
	chain->back_to_back = difficult;
	if (clear->back_to_back) {
		clear->points += clear->points / 2;
		clear->attack++;
	}

	clear->combo = chain->combo;
	chain->combo += chain->combo < UINT8_MAX;
	clear->points += COMBO_POINTS * clear->combo;
	clear->attack += combo_attacks[MIN(clear->combo, ARRAY_LENGTH(combo_attacks) - 1)];

	if (clear->perfect) {
		clear->points += perfect_points[clear->rows];
		clear->attack += PERFECT_ATTACK;
	}
}

static const struct scoring one_a_row = {
	.clears[SPIN_NONE] = {{0, 0}, {1, 1}, {2, 2}, {3, 3}, {4, 4}},
};

static const struct scoring guideline_scoring = {
	.clears =
		{
			[SPIN_NONE] = {{0, 0}, {100, 0}, {300, 1}, {500, 2}, {800, 4}},
			[SPIN_MINI] = {{100, 0}, {200, 0}, {400, 1}},
			[SPIN_FULL] = {{400, 0}, {800, 2}, {1200, 4}, {1600, 6}},
		},
	.add_bonuses = add_guideline_bonuses,
	.times_level = true,
	.soft_drop = 1,
	.hard_drop = 2,
};

const char *const stack_rule_names[RULE_SETS + 1] = {
	[RULES_CLASSIC] = "classic",
	[RULES_MODERN] = "modern",
};

const struct rules stack_rules[RULE_SETS] = {
	[RULES_CLASSIC] =
		{
			.rotation_system = ROTATION_NO_KICKS,
			.randomizer = randomizer_uniform,
			.preview = 1,
			.gravity = {guideline_row_us, ARRAY_LENGTH(guideline_row_us)},
			.scoring = &one_a_row,
			.ragged_garbage = true,
			.garbage_at_once = WELL_HEIGHT,
			.ceiling = 18,
		},
	[RULES_MODERN] =
		{
			.rotation_system = ROTATION_SRS,
			.randomizer = randomizer_seven_bag,
			.preview = PREVIEW_MAX,
			.hold = true,
			.ghost = true,
			.half_turns = true,
			.gravity = {guideline_row_us, ARRAY_LENGTH(guideline_row_us)},
			.lock_delay_ms = 500,
			.lock_resets = 15,
			.scoring = &guideline_scoring,
			.cancelling = true,
			.garbage_delay_ms = 500,
			.garbage_at_once = 8,
			.ceiling = WELL_HEIGHT,
		},
};

void rules_score(const struct rules *rules, struct chain *chain, struct clear *clear) {
	const struct scoring *scoring = rules->scoring;
	if (!rules_have_bonuses(rules)) {
		*clear = (struct clear){.rows = clear->rows};
	}
	clear->points = scoring->clears[clear->spin][clear->rows].points;
	clear->attack = scoring->clears[clear->spin][clear->rows].attack;
	if (clear->rows == 0) {
		chain->combo = 0;
	} else if (rules_have_bonuses(rules)) {
		scoring->add_bonuses(chain, clear);
	}
}
