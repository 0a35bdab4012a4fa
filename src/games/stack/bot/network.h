/*
 * The learned evaluation: a neural network with one hidden layer, in whole numbers. Its inputs are
 * the few features that hold, so that layer is a sum of so many rows of a table. Of the units that
 * come out positive, the first half add to the value and the second half take from it.
 */
#ifndef GAMES_STACK_BOT_NETWORK_H
#define GAMES_STACK_BOT_NETWORK_H

#include "features.h"

#define NETWORK_UNITS 32

/* A weight of 1, and a value of one row. */
#define NETWORK_ONE 128

/*
 * Weights are stored plus this, from 0 to twice it. Then no sum of them carries into
 * its neighbour, and a processor without vector instructions can add two in each word.
 */
#define NETWORK_ZERO 500

typedef uint32_t network_words __attribute__((vector_size(16)));

union network_row {
	uint16_t units[NETWORK_UNITS];
	network_words words[NETWORK_UNITS * sizeof(uint16_t) / sizeof(network_words)];
};

struct network {
	_Alignas(64) union network_row inputs[FEATURES];
};

/* The rows of some features, added up. */
struct network_sum {
	union network_row row;
	int count;
};

/* Made by tools/bot/train.c, for rules that have a bag, hold and spins. */
extern const struct network network_trained;

/* For features that many positions share. */
void network_sum(const struct network *network, const struct features *features,
		 struct network_sum *sum);

/* The rows of attack that are still to come from a position, times NETWORK_ONE. */
int32_t network_value(const struct network *network, const struct network_sum *shared,
		      const struct features *features);

#endif
