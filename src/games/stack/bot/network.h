/*
 * The learned evaluation: a neural network with one hidden layer, in whole numbers. Its inputs are
 * the few features that hold, so the first layer is a sum of that many rows of a table. Its output
 * is the attack still to come from a position, less the risk of losing, with SEARCH_ROW for a row.
 */
#ifndef GAMES_STACK_BOT_NETWORK_H
#define GAMES_STACK_BOT_NETWORK_H

#include "features.h"

#define NETWORK_UNITS 32

/* A weight of 1 in the first layer. */
#define NETWORK_ONE 128

/*
 * That layer's weights are stored plus this, from 0 to twice it. Then no sum of them carries into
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
	int16_t outputs[NETWORK_UNITS];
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

int32_t network_value(const struct network *network, const struct network_sum *shared,
		      const struct features *features);

#endif
