/*
 * Tunes the weights of one of Stack's computer players by the results of matches against itself.
 *
 * The method is SPSA. Each match is between two copies, with every term moved a step up for one
 * and down for the other, at random. The weights then move a little towards the winner's.
 */
#include <getopt.h>
#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../../src/games/stack/bot/bot.h"
#include "arena.h"
#include "baudcade/games/list.h"
#include "baudcade/games/rivals.h"
#include "baudcade/match/match.h"

#define USAGE                                                                            \
	"Usage: tune [--level 1-6] [--rules NAME] [--matches N] [--width N] [--seed N] " \
	"[TERM...]\n"

/* The share of a step that one result moves a weight by, at first. It falls to a fifth of that. */
#define RATE 0.03
#define HOUR_MS 3600000

#define TERM(name, step) \
	{ #name, offsetof(struct weights, name), step }

/* A step is about as much as changes the odds of a match by a few percent. */
static const struct term {
	const char *name;
	size_t offset;
	int step;
} terms[] = {
	TERM(height, 40),     TERM(over_half, 30),     TERM(bump, 40),       TERM(cliff, 12),
	TERM(pit, 40),        TERM(deep_shaft, 20),    TERM(hole, 200),      TERM(overhang, 150),
	TERM(holed_row, 200), TERM(cover, 50),         TERM(ready_row, 40),  TERM(shaft[0], 150),
	TERM(shaft[1], 150),  TERM(shaft[2], 150),     TERM(shaft[3], 150),  TERM(shaft[4], 150),
	TERM(slot[0], 150),   TERM(slot[1], 200),      TERM(slot[2], 250),   TERM(climb, 50),
	TERM(landing, 15),    TERM(back_to_back, 150), TERM(attack, 60),     TERM(clears[0], 100),
	TERM(clears[1], 150), TERM(clears[2], 200),    TERM(clears[3], 250), TERM(wasted_t, 150),
	TERM(sent, 80),       TERM(volley, 150),       TERM(finishing, 20),  TERM(combo, 50),
};

#define TERMS ((int)ARRAY_LENGTH(terms))

struct options {
	int32_t rung, rules, matches, width, seed;
	bool tuned[TERMS];
};

static struct arena_player players[2];
static struct weights trials[2];

static int16_t *weight_of(struct weights *weights, int term) {
	return (int16_t *)((char *)weights + terms[term].offset);
}

/* Where the rules run in frames, gravity and tapping are the game, so it is played in full. */
static bool play_in_full(const struct options *options, uint32_t seed) {
	static struct match match;
	if (match.memory == NULL) {
		match_init(&match, calloc(1, match_memory_size()), (struct match_observer){0});
	}
	struct match_config config = {.game = game_find("stack"), .seat_count = 2};
	game_setup_init(&config.setup, config.game, game_mode_against(config.game, OPPONENT_CPU));
	config.setup.rules = (uint8_t)options->rules;
	config.setup.seed = seed;
	config.seats[0] = config.seats[1] =
		(struct seat_config){SEAT_BOT, .rung = (uint8_t)options->rung};
	match_start(&match, &config);
	for (uint32_t seat = 0; seat < 2; seat++) {
		struct stack_bot *bot = match.players[seat].bot;
		bot->on_trial = &trials[(seat + seed) % 2];
	}
	match_advance(&match, HOUR_MS);
	return match_result(&match, (int)(seed % 2)) == RESULT_WIN;
}

/* Returns whether the first of the trials won. */
static bool play(const struct options *options, uint32_t seed) {
	if (stack_rules[options->rules].frames != NULL) {
		return play_in_full(options, seed);
	}
	return arena_play((struct arena_player *[]){&players[0], &players[1]}, options->rules,
			  seed);
}

/* Leaves the mean of the second half of the run in the first of the trials. */
static void tune(const struct options *options) {
	double values[TERMS];
	double means[TERMS] = {0};
	struct rng rng;
	rng_init(&rng, (uint32_t)options->seed, 0);
	for (int term = 0; term < TERMS; term++) {
		values[term] = *weight_of(&trials[0], term);
	}
	int averaged = options->matches - options->matches / 2;
	for (int match = 0; match < options->matches; match++) {
		int steps[TERMS];
		for (int term = 0; term < TERMS; term++) {
			int sign = rng_below(&rng, 2) == 0 ? 1 : -1;
			steps[term] = options->tuned[term] ? sign * terms[term].step : 0;
			*weight_of(&trials[0], term) = (int16_t)lrint(values[term] + steps[term]);
			*weight_of(&trials[1], term) = (int16_t)lrint(values[term] - steps[term]);
		}
		double rate = RATE / (1 + 4.0 * match / options->matches);
		double result = play(options, (uint32_t)(options->seed + match)) ? rate : -rate;
		for (int term = 0; term < TERMS; term++) {
			values[term] += result * steps[term];
			means[term] += match >= options->matches / 2 ? values[term] / averaged : 0;
		}
	}
	for (int term = 0; term < TERMS; term++) {
		*weight_of(&trials[0], term) = (int16_t)lrint(means[term]);
	}
}

static void report(const struct options *options, const struct weights *before) {
	for (int term = 0; term < TERMS; term++) {
		if (*weight_of(&trials[0], term) != 0) {
			printf("\t.%s = %d,\n", terms[term].name, *weight_of(&trials[0], term));
		}
	}
	trials[1] = *before;
	int matches = MAX(options->matches / 5, 1);
	int wins = 0;
	for (int match = 0; match < matches; match++) {
		wins += play(options, (uint32_t)(options->seed + options->matches + match));
	}
	printf("On new seeds these won %d of %d against the weights that they started from.\n",
	       wins, matches);
}

static bool read_options(int argc, char **argv, struct options *options) {
	static const struct option names[] = {
		{"level", required_argument},   {"rules", required_argument},
		{"matches", required_argument}, {"width", required_argument},
		{"seed", required_argument},    {NULL},
	};
	const struct setting settings[] = {
		rival_levels,
		*game_find("stack")->rules,
		{"matches", .min = 1, .max = 10000000},
		{"width", .min = 1, .max = BEAM_WIDTH_MAX},
		{"seed", .max = 100000000},
	};
	int32_t *values[] = {&options->rung, &options->rules, &options->matches, &options->width,
			     &options->seed};
	int index = 0;
	for (int got = 0; (got = getopt_long(argc, argv, "", names, &index)) != -1;) {
		if (got != 0 || !setting_parse(&settings[index], optarg, values[index])) {
			return false;
		}
	}
	for (int i = optind; i < argc; i++) {
		int term = 0;
		while (term < TERMS && strcmp(terms[term].name, argv[i]) != 0) {
			term++;
		}
		if (term == TERMS) {
			fprintf(stderr, "There is no term %s in struct weights.\n", argv[i]);
			return false;
		}
		options->tuned[term] = true;
	}
	return true;
}

int main(int argc, char **argv) {
	struct options options = {GAME_RUNGS, RULES_MODERN, .matches = 4000};
	if (!read_options(argc, argv, &options)) {
		fputs(USAGE, stderr);
		return 2;
	}
	const struct stack game = {(uint8_t)options.rules,
				   .level = stack_rules[options.rules].levels->lowest};
	struct search_skill skill = ladder_skill(ladder_rung(options.rung), &game);
	skill.width = options.width > 0 ? (uint8_t)options.width : skill.width;
	for (int side = 0; side < 2; side++) {
		trials[side] = *skill.weights;
		players[side].choose = arena_search;
		players[side].skill = skill;
		players[side].skill.weights = &trials[side];
	}
	/* With no term named, it tunes those that are in use. */
	for (int term = 0; term < TERMS && optind == argc; term++) {
		options.tuned[term] = *weight_of(&trials[0], term) != 0;
	}
	tune(&options);
	report(&options, skill.weights);
	return 0;
}
