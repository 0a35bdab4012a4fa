/* The settled cells with their colours. */
#ifndef GAMES_STACK_WELL_H
#define GAMES_STACK_WELL_H

#include "piece.h"

/* A cell's colour is the kind of piece that it came from, or this. */
#define COLOUR_OF_GARBAGE PIECE_KINDS

struct well {
	struct bitboard bitboard;
	/* They mean nothing where the stack is empty. */
	uint8_t colours[WELL_HEIGHT][WELL_WIDTH];
};

void well_fill(struct well *well, int x, int y, uint8_t colour);
void well_add_piece(struct well *well, const struct piece *piece);

/* As bitboard_remove_rows(). */
int well_remove_rows(struct well *well, uint64_t rows);

/* Pushes a row of garbage in at the floor. Returns false if that pushed a cell out at the top. */
bool well_raise(struct well *well, uint32_t row);

/* Whether any of a set of rows has garbage in it. */
bool well_has_garbage(const struct well *well, uint64_t rows);

/* The number of rows that have garbage in them. */
int well_garbage_rows(const struct well *well);

#endif
