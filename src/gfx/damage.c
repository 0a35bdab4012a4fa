#include "baudcade/gfx/damage.h"

#include <string.h>

_Static_assert(TILE_COLUMNS == 32, "a row of tiles is one word");

void damage_fill(struct damage *damage) {
	memset(damage->rows, UINT8_MAX, sizeof(damage->rows));
}

void damage_add(struct damage *damage, const struct damage *more) {
	for (int row = 0; row < TILE_ROWS; row++) {
		damage->rows[row] |= more->rows[row];
	}
}

bool damage_is_empty(const struct damage *damage) {
	uint32_t any = 0;
	for (int row = 0; row < TILE_ROWS; row++) {
		any |= damage->rows[row];
	}
	return any == 0;
}

struct area damage_take_run(uint32_t *columns, int row) {
	int first = __builtin_ctz(*columns);
	/* Adding the lowest bit carries through the run, and stops just past it. */
	uint32_t carried = *columns + BIT(first);
	int end = carried == 0 ? TILE_COLUMNS : __builtin_ctz(carried);
	*columns &= carried;
	return area_at(first * TILE_SIZE, row * TILE_SIZE, (end - first) * TILE_SIZE, TILE_SIZE);
}

bool damage_take_area(struct damage *damage, struct area *area) {
	int row = 0;
	while (damage->rows[row] == 0) {
		if (++row == TILE_ROWS) {
			return false;
		}
	}
	uint32_t run = damage->rows[row];
	*area = damage_take_run(&damage->rows[row], row);
	run ^= damage->rows[row];
	while (++row < TILE_ROWS && (damage->rows[row] & run) == run) {
		damage->rows[row] ^= run;
		area->bottom += TILE_SIZE;
	}
	return true;
}
