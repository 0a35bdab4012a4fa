#include "well.h"

#include <string.h>

void well_fill(struct well *well, int x, int y, uint8_t colour) {
	well->pile.columns[x] |= ROW_BIT(y);
	well->colours[y][x] = colour;
}

void well_add_piece(struct well *well, const struct piece *piece) {
	for (int i = 0; i < PIECE_CELLS; i++) {
		struct offset cell = piece_cell(piece, i);
		well_fill(well, cell.x, cell.y, piece->kind);
	}
}

int well_remove_rows(struct well *well, uint64_t rows) {
	int height = pile_height(&well->pile);
	int kept = 0;
	for (int y = 0; y < height; y++) {
		if ((rows & ROW_BIT(y)) == 0) {
			memmove(well->colours[kept++], well->colours[y], WELL_WIDTH);
		}
	}
	return pile_remove_rows(&well->pile, rows);
}

bool well_raise(struct well *well, uint32_t row) {
	bool room = pile_height(&well->pile) < WELL_HEIGHT;
	for (int x = 0; x < WELL_WIDTH; x++) {
		uint64_t *column = &well->pile.columns[x];
		*column = (*column << 1 | (row >> x & 1)) & ROWS_BELOW(WELL_HEIGHT);
	}
	for (int y = WELL_HEIGHT - 1; y > 0; y--) {
		memcpy(well->colours[y], well->colours[y - 1], WELL_WIDTH);
	}
	memset(well->colours[0], COLOUR_OF_GARBAGE, WELL_WIDTH);
	return room;
}

static bool has_garbage(const struct well *well, int y) {
	for (int x = 0; x < WELL_WIDTH; x++) {
		if (pile_blocks(&well->pile, x, y) && well->colours[y][x] == COLOUR_OF_GARBAGE) {
			return true;
		}
	}
	return false;
}

int well_garbage_rows(const struct well *well) {
	int count = 0;
	for (int y = pile_height(&well->pile) - 1; y >= 0; y--) {
		count += has_garbage(well, y);
	}
	return count;
}
