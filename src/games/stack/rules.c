#include "rules.h"

#define COMBO_POINTS 50
#define PERFECT_ATTACK 10

#define LEAGUE_PERFECT_ATTACK 5
#define LEAGUE_SURGE_MIN 4

#define FRAME_US 16667
#define NTSC_FRAME_US 16639

#define MASTER_LAST_LEVEL 999
#define MASTER_SECTION 100
#define MASTER_BRAVO 4

/* Gravity. After the last level of a curve, only the points still rise. */

/* (0.8 - 0.007 (level - 1)) ^ (level - 1) seconds, until that passes 20 rows in 1/60 s. */
static struct speed guideline_gravity(uint32_t level) {
	static const int32_t row_us[] = {
		1000000, 793000, 617796, 472729, 355197, 262004, 189677, 134735, 93882, 64152,
		42976,   28218,  18153,  11439,  7059,   4264,   2520,   1457,   833,
	};
	return (struct speed){1, row_us[CLAMP(level, 1, ARRAY_LENGTH(row_us)) - 1]};
}

/* With no lock delay, the fall is all the time that there is. */
static struct speed classic_gravity(uint32_t level) {
	static const int16_t row_ms[] = {1000, 850, 720, 610, 520, 440, 370, 315, 265, 225,
					 190,  160, 135, 115, 97,  82,  70,  59,  50};
	return (struct speed){1, row_ms[CLAMP(level, 1, ARRAY_LENGTH(row_ms)) - 1] * US_PER_MS};
}

static struct speed retro_gravity(uint32_t level) {
	static const uint8_t frames[] = {48, 43, 38, 33, 28, 23, 18, 13, 8, 6, 5, 5, 5, 4, 4,
					 4,  3,  3,  3,  2,  2,  2,  2,  2, 2, 2, 2, 2, 2, 1};
	return (struct speed){1, frames[MIN(level, ARRAY_LENGTH(frames) - 1)] * NTSC_FRAME_US};
}

static struct speed master_gravity(uint32_t level) {
	static const struct {
		uint16_t from_level, rows_in_256_frames;
	} steps[] = {
		{0, 4},     {30, 6},     {35, 8},     {40, 10},    {50, 12},   {60, 16},
		{70, 32},   {80, 48},    {90, 64},    {100, 80},   {120, 96},  {140, 112},
		{160, 128}, {170, 144},  {200, 4},    {220, 32},   {230, 64},  {233, 96},
		{236, 128}, {239, 160},  {243, 192},  {247, 224},  {251, 256}, {300, 512},
		{330, 768}, {360, 1024}, {400, 1280}, {420, 1024}, {450, 768}, {500, 5120},
	};
	size_t i = ARRAY_LENGTH(steps) - 1;
	while (steps[i].from_level > level) {
		i--;
	}
	return (struct speed){steps[i].rows_in_256_frames, 256 * FRAME_US};
}

static const struct margin_time league_margin_time = {
	.gravity_from_s = 120,
	.gravity = 200,
	.gravity_gain = 35,
	.attack_from_s = 180,
	.attack_gain = 8,
};

static int64_t seconds_after(int64_t ms, int32_t from_s) {
	return MAX(ms / SECOND_MS - from_s, 0);
}

struct speed margin_time_speed(const struct margin_time *margin, int64_t ms) {
	const int32_t frames = 10000;
	int64_t rows =
		margin->gravity + margin->gravity_gain * seconds_after(ms, margin->gravity_from_s);
	return (struct speed){(int32_t)MIN(rows, (int64_t)WELL_SHOWN * frames),
			      (int32_t)((int64_t)frames * SECOND_MS * US_PER_MS / 60)};
}

uint16_t margin_time_boost(const struct margin_time *margin, int64_t ms) {
	int64_t boost = margin->attack_gain * seconds_after(ms, margin->attack_from_s);
	return (uint16_t)MIN(boost, UINT16_MAX);
}

/* Levels. */

static uint32_t retro_level(uint32_t first, uint32_t level, uint32_t rows, uint32_t total) {
	(void)level;
	(void)rows;
	int start = (int)first;
	uint32_t transition = (uint32_t)MIN(10 * start + 10, MAX(100, 10 * start - 50));
	return total < transition ? first : first + 1 + (total - transition) / 10;
}

static uint32_t master_level(uint32_t first, uint32_t level, uint32_t rows, uint32_t total) {
	(void)first;
	(void)total;
	return MIN(level + rows, MASTER_LAST_LEVEL);
}

/* Only a clear ends a section. */
static uint32_t master_level_stop(uint32_t level) {
	bool stopped = (level + 1) % MASTER_SECTION == 0 || level + 1 == MASTER_LAST_LEVEL;
	return level + !stopped;
}

static const struct levels levels_by_goal = {1, 30, .step = 1};
static const struct levels retro_levels = {0, 29, .step = 1, .after_clear = retro_level};
static const struct levels master_levels = {
	0, 900, MASTER_SECTION, master_level, master_level_stop, MASTER_LAST_LEVEL};

/* Frames and delays. */

static const struct frame_rules retro_frames = {
	.per_10000_s = 600988,
	.frame_us = NTSC_FRAME_US,
	.das = 16,
	.arr = 6,
	.soft_drop = 2,
	.first_wait = 96,
	.wall_charge = true,
	.enters_overlapping = true,
};

static const struct frame_rules master_frames = {
	.per_10000_s = 600000,
	.frame_us = FRAME_US,
	.das = 16,
	.arr = 1,
	.soft_drop = 1,
	.charges_in_delays = true,
	.down_carries_over = true,
	.rotates_first = true,
	.initial_rotation = true,
};

#define RETRO_DELAYS \
	{ 18 * NTSC_FRAME_US, 10 * NTSC_FRAME_US, 2 * NTSC_FRAME_US, 8 * NTSC_FRAME_US }
#define MASTER_DELAYS \
	{ .clear_us = 41 * FRAME_US, .entry_us = 30 * FRAME_US }

/* Scoring and attack. */

static void count_combo(struct chain *chain, struct clear *clear) {
	clear->combo = chain->combo;
	chain->combo += chain->combo < UINT8_MAX;
}

static bool is_difficult(const struct clear *clear) {
	return clear->rows == QUAD_ROWS || clear->spin != SPIN_NONE;
}

static void add_guideline_points(struct chain *chain, struct clear *clear, bool difficult) {
	static const uint16_t perfect_points[QUAD_ROWS + 1] = {0, 800, 1200, 1800, 2000};
	clear->back_to_back = difficult && chain->back_to_back > 0;
	chain->back_to_back = difficult ? (uint8_t)MIN(chain->back_to_back + 1, UINT8_MAX) : 0;
	count_combo(chain, clear);
	clear->points += (clear->back_to_back ? clear->points / 2 : 0) +
			 COMBO_POINTS * clear->combo +
			 (clear->perfect ? perfect_points[clear->rows] : 0);
}

static void add_guideline_bonuses(struct chain *chain, struct clear *clear) {
	static const uint8_t combo_attacks[] = {0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5};
	add_guideline_points(chain, clear, is_difficult(clear));
	clear->attack += clear->back_to_back + (clear->perfect ? PERFECT_ATTACK : 0) +
			 combo_attacks[MIN(clear->combo, ARRAY_LENGTH(combo_attacks) - 1)];
}

/* Whole rows, from quarters of a row. */
static uint32_t boosted(const struct clear *clear, uint32_t quarters) {
	return quarters * (1000 + clear->boost) / 4000;
}

/* The clear, the surge and the perfect clear are each rounded down by themselves. */
static void add_league_bonuses(struct chain *chain, struct clear *clear) {
	uint32_t count = MAX(chain->back_to_back, 1) - 1;
	add_guideline_points(chain, clear, is_difficult(clear) || clear->perfect);
	uint32_t surge = chain->back_to_back == 0 && count >= LEAGUE_SURGE_MIN ? count : 0;
	uint32_t least = (clear->combo >= 2) + (clear->combo >= 6) + (clear->combo >= 16);
	uint32_t quarters = (clear->attack + clear->back_to_back) * (4 + clear->combo);
	uint32_t attack = boosted(clear, MAX(quarters, 4 * least)) + boosted(clear, 4 * surge) +
			  (clear->perfect ? boosted(clear, 4 * LEAGUE_PERFECT_ATTACK) : 0) +
			  (clear->garbage && is_difficult(clear));
	clear->attack = (uint8_t)MIN(attack, UINT8_MAX);
}

static void add_master_bonuses(struct chain *chain, struct clear *clear) {
	count_combo(chain, clear);
	int bonus = (clear->combo > 0 ? chain->combo_bonus : 0) + 2 * clear->rows - 2;
	chain->combo_bonus = (uint8_t)MIN(bonus, UINT8_MAX);
	clear->points *= (1 + chain->combo_bonus) * (clear->perfect ? MASTER_BRAVO : 1);
}

static uint32_t guideline_factor(const struct factors *factors) {
	return MAX(factors->level_before, 1);
}

static uint32_t retro_factor(const struct factors *factors) {
	return factors->level_after + 1;
}

static uint32_t master_factor(const struct factors *factors) {
	return (factors->level_before + factors->rows + 3) / 4 + factors->down_frames;
}

static const struct scoring one_a_row = {
	.clears[SPIN_NONE] = {{0, 0}, {1, 1}, {2, 2}, {3, 3}, {4, 4}},
};

/* Only a piece other than a T can clear more than two rows with a mini. */
#define GUIDELINE_SCORING(bonuses)                                                        \
	{                                                                                 \
		.clears[SPIN_NONE] = {{0, 0}, {100, 0}, {300, 1}, {500, 2}, {800, 4}},    \
		.clears[SPIN_MINI] = {{100, 0}, {200, 0}, {400, 1}, {800, 2}, {1600, 4}}, \
		.clears[SPIN_FULL] = {{400, 0}, {800, 2}, {1200, 4}, {1600, 6}},          \
		.add_bonuses = (bonuses), .factor = guideline_factor, .soft_drop = 1,     \
		.hard_drop = 2,                                                           \
	}

static const struct scoring guideline_scoring = GUIDELINE_SCORING(add_guideline_bonuses);
static const struct scoring league_scoring = GUIDELINE_SCORING(add_league_bonuses);

static const struct scoring retro_scoring = {
	.clears[SPIN_NONE] = {{0, 0}, {40, 0}, {100, 0}, {300, 0}, {1200, 0}},
	.factor = retro_factor,
	.soft_drop = 1,
};

static const struct scoring master_scoring = {
	.clears[SPIN_NONE] = {{0, 0}, {1, 0}, {2, 2}, {3, 3}, {4, 4}},
	.add_bonuses = add_master_bonuses,
	.factor = master_factor,
};

void rules_score(const struct rules *rules, struct chain *chain, struct clear *clear) {
	const struct scoring *scoring = rules->scoring;
	if (clear->spin != SPIN_NONE && !rules_have_spins(rules)) {
		clear->spin = SPIN_NONE;
	}
	clear->points = scoring->clears[clear->spin][clear->rows].points;
	clear->attack = scoring->clears[clear->spin][clear->rows].attack;
	if (clear->rows == 0) {
		chain->combo = 0;
	} else if (scoring->add_bonuses != NULL) {
		scoring->add_bonuses(chain, clear);
	} else {
		clear->perfect = false;
	}
}

#define NAME_OF(constant, name, ...) [constant] = (name),
#define RULES_OF(constant, name, with, ...) \
	[constant] = {.features = (with), .hold = ((with)&WITH_HOLD) != 0, __VA_ARGS__},

const char *const stack_rule_names[RULE_SETS + 1] = {RULE_SET_TABLE(NAME_OF)};
const struct rules stack_rules[RULE_SETS] = {RULE_SET_TABLE(RULES_OF)};
