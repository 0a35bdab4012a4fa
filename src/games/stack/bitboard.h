/*
 * Which cells of a well are filled. A column is one word with the floor at bit 0, so that a whole
 * column is tested, dropped through or measured at once. x runs from the left and y from the floor.
 */
#ifndef GAMES_STACK_BITBOARD_H
#define GAMES_STACK_BITBOARD_H

#include <stdbool.h>
#include <stdint.h>

#define WELL_WIDTH 10
#define WELL_HEIGHT 40
#define WELL_SHOWN 20

/* A row's cells are bits too, with x = 0 at bit 0. */
#define ROW_FULL ((1U << WELL_WIDTH) - 1)

#define ROW_BIT(y) (UINT64_C(1) << (y))
#define ROWS_BELOW(y) (ROW_BIT(y) - 1)

struct bitboard {
	uint64_t columns[WELL_WIDTH];
};

/* The number of rows up to and including the highest of a set. */
static inline int rows_height(uint64_t rows) {
	return rows == 0 ? 0 : 64 - __builtin_clzll(rows);
}

static inline int rows_count(uint64_t rows) {
	int count = 0;
	for (; rows != 0; rows &= rows - 1) {
		count++;
	}
	return count;
}

/* The empty cells between a cell and whatever is under it. */
static inline int bitboard_gap_below(const struct bitboard *bitboard, int x, int y) {
	return y - rows_height(bitboard->columns[x] & ROWS_BELOW(y));
}

/* The walls and the floor count as filled, and the sky as empty. */
static inline bool bitboard_blocks(const struct bitboard *bitboard, int x, int y) {
	return x < 0 || x >= WELL_WIDTH || y < 0 || (bitboard->columns[x] & ROW_BIT(y)) != 0;
}

uint32_t bitboard_row(const struct bitboard *bitboard, int y);
int bitboard_height(const struct bitboard *bitboard);

/* The set of rows that have no gap. */
uint64_t bitboard_full_rows(const struct bitboard *bitboard);

/* Takes a set of rows out and lets those above come down. Returns how many went. */
int bitboard_remove_rows(struct bitboard *bitboard, uint64_t rows);

#endif
