#include "baudcade/base/rng.h"

/* SplitMix64: a counter with an odd step, scrambled by two rounds of multiply and shift. */
static uint64_t scramble(uint64_t value) {
	value = (value ^ (value >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
	value = (value ^ (value >> 27)) * UINT64_C(0x94d049bb133111eb);
	return value ^ (value >> 31);
}

void rng_init(struct rng *rng, uint32_t seed, uint32_t stream) {
	rng->state = scramble((uint64_t)stream << 32 | seed);
}

uint32_t rng_next(struct rng *rng) {
	rng->state += UINT64_C(0x9e3779b97f4a7c15);
	return (uint32_t)(scramble(rng->state) >> 32);
}

uint32_t rng_below(struct rng *rng, uint32_t bound) {
	/* The lowest 2^32 mod bound values would make some results likelier than others. */
	uint32_t uneven = (0U - bound) % bound;
	uint32_t value = rng_next(rng);
	while (value < uneven) {
		value = rng_next(rng);
	}
	return value % bound;
}
