#include "randomizer.h"

#include "baudcade/base/util.h"

enum piece_kind randomizer_uniform(struct randomizer *randomizer) {
	return (enum piece_kind)rng_below(&randomizer->rng, PIECE_KINDS);
}

enum piece_kind randomizer_seven_bag(struct randomizer *randomizer) {
	if (randomizer->bag == 0) {
		randomizer->bag = BIT(PIECE_KINDS) - 1;
	}
	enum piece_kind kind = randomizer_uniform(randomizer);
	while ((randomizer->bag & BIT(kind)) == 0) {
		kind = randomizer_uniform(randomizer);
	}
	randomizer->bag &= (uint8_t)~BIT(kind);
	return kind;
}
