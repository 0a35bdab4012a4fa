/*
 * Trains the network of Stack's computer player from nothing, by temporal-difference learning.
 * docs/bot.md has the method. Usage: train [PERCENT_OF_THE_STEPS] >network_trained.c
 *
 * Many games run side by side under random garbage. In each step a game is shown a few pieces,
 * searches them, and plays the whole of the best line. The value of that line is the target for
 * the position that the step began in. Only ends of lines are learned from: a position on the way
 * was chosen for pieces that its features do not show, and would seem better than it is.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../../src/games/stack/bot/search.h"

#define RUNS 256
#define RUN_PIECES_MAX 500
#define PRESSURE_MAX 0.85F /* rows of garbage a piece */
#define WIDTH 3
#define MARGIN (3 * SEARCH_ROW)
#define ONE_DETOUR_IN 10

/* The best line and the next best meet the same luck, so most of it can be taken out again. */
#define SIBLINGS 3
#define LUCK_REMOVED 0.8F

#define MEMORIES_MIN 16384
#define MEMORIES_MAX 262144
#define LESSONS_A_STEP 8
#define REPORTS_A_STAGE 5

/* Short lines are cheap, and long ones are more like the real search. */
static const struct stage {
	int thousands; /* of steps */
	int pieces;    /* in a line */
	float loss;    /* what topping out costs in rows, beside all the attack that it forgoes */
	float first_rate, last_rate;
	float averaging;
} stages[] = {
	{600, 1, 15, 1.5e-4F, 1e-4F, 0.05F},
	{2400, 2, 4, 1e-4F, 6e-5F, 0.01F},
	{2800, 3, 0, 6e-5F, 1.5e-5F, 0.003F},
};

/* The network in floating point, and in rows of attack. */
struct pupil {
	float inputs[FEATURES][NETWORK_UNITS];
	float averaged[FEATURES][NETWORK_UNITS];
	double seen[FEATURES]; /* in so many of the lessons */
	double lessons;
};

struct example {
	struct features features;
	float target;
};

struct memory {
	struct example siblings[SIBLINGS];
};

/* All that does not depend on how the pieces are played. */
struct luck {
	struct randomizer randomizer;
	uint8_t known; /* pieces that have been shown */
	uint8_t queue[SEARCH_DEPTH_MAX];
	/* For each row of garbage that has waited since the last step began, and then the new. */
	uint8_t holes[2 * WELL_SHOWN];
	uint8_t old_rows, new_rows, late_rows;
};

struct run {
	struct luck luck;
	struct sight sight; /* its rules, and the pieces as the last search saw them */
	float pressure;     /* rows of garbage a piece */
	int pieces;
	struct node ends[SIBLINGS]; /* of the last search; the game goes on from the first */
	struct memory memory;       /* their features */
};

static struct pupil pupil;
static struct network network;
static struct memory memories[MEMORIES_MAX];
static struct run runs[RUNS];
static struct search search;
static struct rng rng;
static const struct stage *stage;
static long steps_taken, remembered;
static struct { double pieces, sent, losses; } tally;

static float uniform(void) {
	return (float)(rng_next(&rng) >> 8) / (float)BIT(24);
}

static bool one_in(uint32_t odds) {
	return rng_below(&rng, odds) == 0;
}

/* Learning. */

static float sign_of(int unit) {
	return unit < NETWORK_UNITS / 2 ? 1 : -1;
}

/* The search plays by an average of recent weights, which is much steadier than the latest. */
static void publish(float share) {
	for (int feature = 0; feature < FEATURES; feature++) {
		for (int i = 0; i < NETWORK_UNITS; i++) {
			float *weight = &pupil.averaged[feature][i];
			*weight += share * (pupil.inputs[feature][i] - *weight);
			network.inputs[feature].units[i] =
				(uint16_t)(int)(*weight * NETWORK_ONE + NETWORK_ZERO + 0.5F);
		}
	}
}

static float find_error(const struct example *example, float units[NETWORK_UNITS]) {
	memset(units, 0, NETWORK_UNITS * sizeof(*units));
	for (int held = 0; held < example->features.count; held++) {
		const float *row = pupil.inputs[example->features.held[held]];
		for (int i = 0; i < NETWORK_UNITS; i++) {
			units[i] += row[i];
		}
	}
	float error = example->target;
	for (int i = 0; i < NETWORK_UNITS; i++) {
		error -= fmaxf(units[i], 0) * sign_of(i);
	}
	return error;
}

static void correct(const struct features *features, const float units[NETWORK_UNITS], float by) {
	const float limit = (float)(NETWORK_ZERO - 1) / NETWORK_ONE;
	const float leak = 0.02F, rarity_max = 20;
	float steps[NETWORK_UNITS];
	for (int i = 0; i < NETWORK_UNITS; i++) {
		steps[i] = by * sign_of(i) * (units[i] > 0 ? 1 : leak);
	}
	pupil.lessons++;
	for (int held = 0; held < features->count; held++) {
		/* A rare feature has few lessons, so it takes longer steps. */
		int feature = features->held[held];
		float rarity =
			fminf(sqrtf((float)(pupil.lessons / ++pupil.seen[feature])), rarity_max);
		float *row = pupil.inputs[feature];
		for (int i = 0; i < NETWORK_UNITS; i++) {
			row[i] = fminf(fmaxf(row[i] + rarity * steps[i], -limit), limit);
		}
	}
}

static void learn(const struct memory *memory, float rate) {
	float units[SIBLINGS][NETWORK_UNITS];
	float errors[SIBLINGS];
	float shared = 0;
	for (int i = 0; i < SIBLINGS; i++) {
		errors[i] = find_error(&memory->siblings[i], units[i]);
		shared += errors[i] / SIBLINGS;
	}
	for (int i = 0; i < SIBLINGS; i++) {
		correct(&memory->siblings[i].features, units[i],
			rate * (errors[i] - LUCK_REMOVED * shared));
	}
}

/* Playing. */

static void start_run(struct run *run) {
	*run = (struct run){.pressure = PRESSURE_MAX * (0.1F + 0.9F * sqrtf(uniform()))};
	run->sight.rule_set = one_in(5) ? RULES_LEAGUE : RULES_MODERN;
	run->sight.heavy = one_in(8);
	rng_init(&run->luck.randomizer.rng, rng_next(&rng), 0);
	run->ends[0].spare = (uint8_t)randomizer_seven_bag(&run->luck.randomizer);
}

/* The search meets positions with any number of pieces still known, and so must the pupil. */
static void deal(struct run *run, int pieces) {
	struct luck *luck = &run->luck;
	int wanted = pieces + (one_in(2) ? 0 : (int)rng_below(&rng, PREVIEW_MAX));
	while (luck->known < MIN(wanted, SEARCH_DEPTH_MAX)) {
		luck->queue[luck->known++] = (uint8_t)randomizer_seven_bag(&luck->randomizer);
	}
	run->sight.queue_length = luck->known - 1;
	memcpy(run->sight.queue, luck->queue + 1, run->sight.queue_length);
	run->sight.bag = luck->randomizer.bag;
}

static void attack(struct run *run, int pieces) {
	static const uint8_t sizes[] = {1, 1, 1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5, 5, 5, 6, 8};
	const float mean_size = 3.4F;
	struct luck *luck = &run->luck;
	luck->new_rows = luck->late_rows = 0;
	for (int chances = 2 * pieces; chances > 0; chances--) {
		int rows = sizes[rng_below(&rng, sizeof(sizes))];
		if (uniform() < run->pressure / mean_size / 2 &&
		    luck->new_rows + rows < WELL_SHOWN) {
			memset(luck->holes + luck->old_rows + luck->new_rows,
			       (int)rng_below(&rng, WELL_WIDTH), (size_t)rows);
			luck->new_rows += rows;
			luck->late_rows += chances <= 2 ? rows : 0;
		}
	}
}

static bool has_lost(void) {
	return search.counts[stage->pieces - 1] == 0 || search_outcome(&search)->lost;
}

/* Searches on from the end of a line, now that its garbage has holes. Returns what it was worth. */
static float search_from(const struct run *run, const struct node *end, int pieces) {
	static const struct weights rewards = {.sent = SEARCH_ROW};
	const struct luck *luck = &run->luck;
	struct sight sight = run->sight;
	sight.bitboard = end->bitboard;
	for (int y = 0; y < end->risen; y++) {
		sight.bitboard.columns[luck->holes[luck->old_rows - end->waiting - 1 - y]] &=
			~ROW_BIT(y);
	}
	sight.chain = end->chain;
	sight.waiting = (uint8_t)MIN(end->waiting + luck->new_rows, WELL_SHOWN);
	sight.late = luck->late_rows;
	struct search_skill skill = {&rewards, (uint8_t)pieces, WIDTH, .network = &network, MARGIN};
	search_init(&search, 0);
	search_begin(&search, skill, &sight);
	search_offer_all(&search, luck->queue[0], end->spare);
	search_continue(&search, INT32_MAX);
	if (has_lost()) {
		return -stage->loss;
	}
	float discount = powf(1 + 1.0F / SEARCH_HORIZON, (float)-pieces);
	return fmaxf((float)search_value(&search) / SEARCH_ROW * discount, -stage->loss);
}

/* Takes the ends of the search that has just finished. */
static void move_on(struct run *run, int pieces) {
	struct luck *luck = &run->luck;
	int first = (pieces - 1) * WIDTH;
	uint32_t count = (uint32_t)search.counts[pieces - 1];
	uint32_t pick = one_in(ONE_DETOUR_IN) ? rng_below(&rng, count) : 0;
	for (uint32_t i = 0; i < SIBLINGS; i++) {
		const struct node *end =
			&search.nodes[first + search.ranks[first + (pick + i) % count].node];
		run->ends[i] = end->lost ? *search_outcome(&search) : *end;
		struct features *features = &run->memory.siblings[i].features;
		features->count = 0;
		features_add_pieces(features, &search.sight, pieces, run->ends[i].spare);
		features_add_node(features, &search.sight, &run->ends[i]);
	}
	memmove(luck->holes, luck->holes + luck->old_rows + luck->new_rows - search.sight.waiting,
		search.sight.waiting);
	luck->old_rows = search.sight.waiting;
	luck->known -= pieces;
	memmove(luck->queue, luck->queue + pieces, luck->known);
	run->pieces += pieces;
	attack(run, pieces);
	tally.pieces += pieces;
	tally.sent += run->ends[0].sent;
}

static void step_run(struct run *run) {
	bool begun = run->pieces > 0;
	deal(run, stage->pieces);
	for (int i = begun ? SIBLINGS - 1 : 0; i >= 0; i--) {
		run->memory.siblings[i].target = search_from(run, &run->ends[i], stage->pieces);
	}
	if (begun) {
		memories[remembered++ % MEMORIES_MAX] = run->memory;
	}
	tally.losses += has_lost();
	if (has_lost() || run->pieces > RUN_PIECES_MAX) {
		start_run(run);
	} else {
		move_on(run, stage->pieces);
	}
}

/* Early targets soon go out of date, so it looks further back as time goes on. */
static const struct memory *recall(void) {
	long span = CLAMP(remembered / 10, MEMORIES_MIN, MEMORIES_MAX);
	long age = rng_below(&rng, (uint32_t)MIN(span, remembered));
	return &memories[(remembered - 1 - age) % MEMORIES_MAX];
}

static void run_stage(long steps) {
	for (long step = 1; step <= steps; step++) {
		if (steps_taken % RUNS == 0) {
			publish(steps_taken == 0 ? 1 : stage->averaging);
		}
		step_run(&runs[steps_taken++ % RUNS]);
		float rate = stage->first_rate *
			     powf(stage->last_rate / stage->first_rate, (float)step / (float)steps);
		for (int i = 0; i < LESSONS_A_STEP && remembered >= RUNS; i++) {
			learn(recall(), rate);
		}
		if (step % (steps / REPORTS_A_STAGE) == 0) {
			fprintf(stderr, "Step %ld: %.3f rows sent a piece, %.0f pieces a life\n",
				steps_taken, tally.sent / tally.pieces,
				tally.pieces / MAX(tally.losses, 1));
			memset(&tally, 0, sizeof(tally));
		}
	}
}

static void print_network(void) {
	printf("/* Written by tools/bot/train.c: see docs/bot.md. A row for each feature. */\n"
	       "#include \"network.h\"\n\n"
	       "_Static_assert(FEATURES == %d, \"the network must be trained again\");\n\n"
	       "/* clang-format off */\n"
	       "const struct network network_trained = {{\n",
	       FEATURES);
	for (int feature = 0; feature < FEATURES; feature++) {
		for (int i = 0; i < NETWORK_UNITS; i++) {
			printf("%s%d", i == 0 ? "{{" : ",", network.inputs[feature].units[i]);
		}
		printf("}},\n");
	}
	printf("}};\n");
}

int main(int argc, char **argv) {
	int64_t percent = 100;
	if (argc > 2 || (argc == 2 && !text_to_number(argv[1], 1, 10000, &percent))) {
		fprintf(stderr, "Usage: train [PERCENT_OF_THE_STEPS] >network_trained.c\n");
		return 2;
	}
	rng_init(&rng, 1, 0);
	for (int feature = 0; feature < FEATURES; feature++) {
		for (int i = 0; i < NETWORK_UNITS; i++) {
			pupil.inputs[feature][i] = (uniform() - 0.5F) / 5;
		}
	}
	for (int i = 0; i < RUNS; i++) {
		start_run(&runs[i]);
	}
	for (stage = stages; stage < stages + ARRAY_LENGTH(stages); stage++) {
		run_stage(stage->thousands * percent * 10);
	}
	print_network();
	return fflush(stdout) == 0 ? 0 : 1;
}
