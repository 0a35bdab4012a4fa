#include "well.h"

#include <string.h>

void well_fill(struct well *well, int x, int y, uint8_t colour) {
	well->bitboard.columns[x] |= ROW_BIT(y);
	well->colours[y][x] = colour;
}

void well_add_piece(struct well *well, const struct piece *piece) {
	for (int i = 0; i < PIECE_CELLS; i++) {
		struct offset cell = piece_cell(piece, i);
		well_fill(well, cell.x, cell.y, piece->kind);
	}
}

int well_remove_rows(struct well *well, uint64_t rows) {
	int height = bitboard_height(&well->bitboard);
	int kept = 0;
	for (int y = 0; y < height; y++) {
		if ((rows & ROW_BIT(y)) == 0) {
			memmove(well->colours[kept++], well->colours[y], WELL_WIDTH);
		}
	}
	return bitboard_remove_rows(&well->bitboard, rows);
}

bool well_raise(struct well *well, uint32_t row) {
	bool room = bitboard_height(&well->bitboard) < WELL_HEIGHT;
	for (int x = 0; x < WELL_WIDTH; x++) {
		uint64_t *column = &well->bitboard.columns[x];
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
		if (bitboard_blocks(&well->bitboard, x, y) &&
		    well->colours[y][x] == COLOUR_OF_GARBAGE) {
			return true;
		}
	}
	return false;
}

bool well_has_garbage(const struct well *well, uint64_t rows) {
	while (rows != 0 && !has_garbage(well, rows_height(rows) - 1)) {
		rows &= ROWS_BELOW(rows_height(rows) - 1);
	}
	return rows != 0;
}

int well_garbage_rows(const struct well *well) {
	int count = 0;
	for (int y = bitboard_height(&well->bitboard) - 1; y >= 0; y--) {
		count += has_garbage(well, y);
	}
	return count;
}
