#include "pile.h"

bool pile_blocks(const struct pile *pile, int x, int y) {
	return x < 0 || x >= WELL_WIDTH || y < 0 || (pile->columns[x] & ROW_BIT(y)) != 0;
}

uint32_t pile_row(const struct pile *pile, int y) {
	uint32_t row = 0;
	for (int x = 0; x < WELL_WIDTH; x++) {
		row |= (uint32_t)(pile->columns[x] >> y & 1) << x;
	}
	return row;
}

int pile_height(const struct pile *pile) {
	uint64_t used = 0;
	for (int x = 0; x < WELL_WIDTH; x++) {
		used |= pile->columns[x];
	}
	return rows_height(used);
}

uint64_t pile_full_rows(const struct pile *pile) {
	uint64_t full = pile->columns[0];
	for (int x = 1; x < WELL_WIDTH; x++) {
		full &= pile->columns[x];
	}
	return full;
}

int pile_remove_rows(struct pile *pile, uint64_t rows) {
	int count = 0;
	for (; rows != 0; count++) {
		uint64_t below = ROWS_BELOW(rows_height(rows) - 1);
		for (int x = 0; x < WELL_WIDTH; x++) {
			uint64_t column = pile->columns[x];
			pile->columns[x] = (column & below) | (column >> 1 & ~below);
		}
		rows &= below;
	}
	return count;
}
