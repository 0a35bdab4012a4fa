/* Garbage that waits to enter a well, oldest first, and the rows that it makes. */
#ifndef GAMES_STACK_GARBAGE_H
#define GAMES_STACK_GARBAGE_H

#include "baudcade/base/rng.h"
#include "rules.h"

/* Any further attack joins the newest. */
#define GARBAGE_BATCHES_MAX 32

/* What is left of one attack. */
struct garbage_batch {
	int64_t ready_at;
	uint16_t rows;
	uint8_t hole;
};

struct garbage {
	struct rng rng;
	uint8_t count;
	struct garbage_batch batches[GARBAGE_BATCHES_MAX];
};

void garbage_add(struct garbage *garbage, uint32_t rows, int64_t ready_at);

/* Takes away up to so many rows. Returns how many of them found nothing to cancel. */
uint32_t garbage_cancel(struct garbage *garbage, uint32_t rows);

/* The rows that have waited long enough by `now`. TIME_NEVER counts them all. */
uint32_t garbage_ready(const struct garbage *garbage, int64_t now);

/* When that number next rises, or TIME_NEVER. */
int64_t garbage_next_ready(const struct garbage *garbage, int64_t now);

/* Takes the oldest row, which must exist, and returns its cells. */
uint32_t garbage_take_row(struct garbage *garbage, const struct rules *rules);

/* Makes a row to dig through, which never has the same cells as the one above it. */
uint32_t garbage_dig_row(struct garbage *garbage, const struct rules *rules, uint32_t above);

#endif
