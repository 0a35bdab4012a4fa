/* Seeded random numbers that are the same on every machine. Replays depend on the sequence. */
#ifndef BAUDCADE_BASE_RNG_H
#define BAUDCADE_BASE_RNG_H

#include <stdint.h>

struct rng {
	uint64_t state;
};

/* Each stream of one seed is a sequence of its own, so drawing from one never shifts another. */
void rng_init(struct rng *rng, uint32_t seed, uint32_t stream);

uint32_t rng_next(struct rng *rng);

/* Returns 0 to bound - 1, each equally likely. The bound is at least 1. */
uint32_t rng_below(struct rng *rng, uint32_t bound);

#endif
