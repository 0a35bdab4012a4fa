#include "randomizer.h"

#include <string.h>

#include "baudcade/base/util.h"

#define HISTORY_TRIES 4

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

static enum piece_kind remember(struct randomizer *randomizer, enum piece_kind kind) {
	memmove(randomizer->history + 1, randomizer->history, RANDOMIZER_HISTORY - 1);
	randomizer->history[0] = (uint8_t)kind;
	randomizer->has_drawn = true;
	return kind;
}

enum piece_kind randomizer_reroll(struct randomizer *randomizer) {
	enum piece_kind kind = (enum piece_kind)rng_below(&randomizer->rng, PIECE_KINDS + 1);
	if (kind == PIECE_NONE || (randomizer->has_drawn && kind == randomizer->history[0])) {
		kind = randomizer_uniform(randomizer);
	}
	return remember(randomizer, kind);
}

static bool is_recent(const struct randomizer *randomizer, enum piece_kind kind) {
	bool recent = false;
	for (int i = 0; i < RANDOMIZER_HISTORY; i++) {
		recent |= randomizer->history[i] == kind;
	}
	return recent;
}

enum piece_kind randomizer_history(struct randomizer *randomizer) {
	static const uint8_t firsts[] = {PIECE_I, PIECE_T, PIECE_J, PIECE_L};
	if (!randomizer->has_drawn) {
		memset(randomizer->history, PIECE_Z, RANDOMIZER_HISTORY);
		return remember(randomizer, firsts[rng_below(&randomizer->rng, sizeof(firsts))]);
	}
	enum piece_kind kind = randomizer_uniform(randomizer);
	for (int tries = 1; tries < HISTORY_TRIES && is_recent(randomizer, kind); tries++) {
		kind = randomizer_uniform(randomizer);
	}
	return remember(randomizer, kind);
}
