#include "bitboard.h"

uint32_t bitboard_row(const struct bitboard *bitboard, int y) {
	uint32_t row = 0;
	for (int x = 0; x < WELL_WIDTH; x++) {
		row |= (uint32_t)(bitboard->columns[x] >> y & 1) << x;
	}
	return row;
}

int bitboard_height(const struct bitboard *bitboard) {
	uint64_t used = 0;
	for (int x = 0; x < WELL_WIDTH; x++) {
		used |= bitboard->columns[x];
	}
	return rows_height(used);
}

uint64_t bitboard_full_rows(const struct bitboard *bitboard) {
	uint64_t full = bitboard->columns[0];
	for (int x = 1; x < WELL_WIDTH; x++) {
		full &= bitboard->columns[x];
	}
	return full;
}

int bitboard_remove_rows(struct bitboard *bitboard, uint64_t rows) {
	int count = 0;
	for (; rows != 0; count++) {
		uint64_t below = ROWS_BELOW(rows_height(rows) - 1);
		for (int x = 0; x < WELL_WIDTH; x++) {
			uint64_t column = bitboard->columns[x];
			bitboard->columns[x] = (column & below) | (column >> 1 & ~below);
		}
		rows &= below;
	}
	return count;
}
