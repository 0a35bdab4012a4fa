#include "garbage.h"

#include <string.h>

#include "baudcade/base/util.h"

void garbage_add(struct garbage *garbage, uint32_t rows, int64_t ready_at) {
	if (garbage->count < GARBAGE_BATCHES_MAX) {
		uint8_t hole = (uint8_t)rng_below(&garbage->rng, WELL_WIDTH);
		garbage->batches[garbage->count++] = (struct garbage_batch){ready_at, .hole = hole};
	}
	struct garbage_batch *newest = &garbage->batches[garbage->count - 1];
	newest->rows = (uint16_t)MIN(newest->rows + rows, UINT16_MAX);
}

uint32_t garbage_cancel(struct garbage *garbage, uint32_t rows) {
	struct garbage_batch *oldest = garbage->batches;
	while (garbage->count > 0 && rows >= oldest->rows) {
		rows -= oldest->rows;
		garbage->count--;
		memmove(oldest, oldest + 1, garbage->count * sizeof(*oldest));
	}
	if (garbage->count == 0) {
		return rows;
	}
	oldest->rows = (uint16_t)(oldest->rows - rows);
	return 0;
}

uint32_t garbage_ready(const struct garbage *garbage, int64_t now) {
	uint32_t rows = 0;
	for (int i = 0; i < garbage->count && garbage->batches[i].ready_at <= now; i++) {
		rows += garbage->batches[i].rows;
	}
	return rows;
}

int64_t garbage_next_ready(const struct garbage *garbage, int64_t now) {
	for (int i = 0; i < garbage->count; i++) {
		if (garbage->batches[i].ready_at > now) {
			return garbage->batches[i].ready_at;
		}
	}
	return TIME_NEVER;
}

static uint32_t make_row(struct garbage *garbage, const struct rules *rules, uint32_t hole) {
	if (rules->ragged_garbage) {
		/* Every pattern but the empty and the full one. */
		return 1 + rng_below(&garbage->rng, ROW_FULL - 1);
	}
	return ROW_FULL & ~BIT(hole);
}

uint32_t garbage_take_row(struct garbage *garbage, const struct rules *rules) {
	uint32_t row = make_row(garbage, rules, garbage->batches[0].hole);
	garbage_cancel(garbage, 1);
	return row;
}

uint32_t garbage_dig_row(struct garbage *garbage, const struct rules *rules, uint32_t above) {
	uint32_t row = above;
	while (row == above) {
		row = make_row(garbage, rules, rng_below(&garbage->rng, WELL_WIDTH));
	}
	return row;
}
