/*
 * Which cells of a well are filled. A column is one word with the floor at bit 0, so that a whole
 * column is tested, dropped through or measured at once. x runs from the left and y from the floor.
 */
#ifndef GAMES_STACK_PILE_H
#define GAMES_STACK_PILE_H

#include <stdbool.h>
#include <stdint.h>

#define WELL_WIDTH 10
#define WELL_HEIGHT 40
#define WELL_SHOWN 20

/* A row's cells are bits too, with x = 0 at bit 0. */
#define ROW_FULL ((1U << WELL_WIDTH) - 1)

#define ROW_BIT(y) (UINT64_C(1) << (y))
#define ROWS_BELOW(y) (ROW_BIT(y) - 1)

struct pile {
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
static inline int pile_gap_below(const struct pile *pile, int x, int y) {
	return y - rows_height(pile->columns[x] & ROWS_BELOW(y));
}

/* The walls and the floor count as filled, and the sky as empty. */
bool pile_blocks(const struct pile *pile, int x, int y);

uint32_t pile_row(const struct pile *pile, int y);
int pile_height(const struct pile *pile);

/* The set of rows that have no gap. */
uint64_t pile_full_rows(const struct pile *pile);

/* Takes a set of rows out and lets those above come down. Returns how many went. */
int pile_remove_rows(struct pile *pile, uint64_t rows);

#endif
