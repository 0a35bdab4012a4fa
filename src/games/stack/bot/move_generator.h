/* Every place where a new piece can come to rest, found a whole column of positions at a time. */
#ifndef GAMES_STACK_BOT_MOVE_GENERATOR_H
#define GAMES_STACK_BOT_MOVE_GENERATOR_H

#include "../piece.h"

/* An empty well has 34. Any beyond this number are left out. */
#define LANDINGS_MAX 256

struct landings {
	int count;
	struct piece pieces[LANDINGS_MAX];
};

/*
 * Lists each set of cells once, by shifts, falls and quarter turns. Where a rotation can bring the
 * piece there as a spin, it has the movement of the best such spin. The list is empty if the piece
 * has no room to appear. Rows from 29 up are taken as filled.
 */
void move_generator_list(const struct bitboard *bitboard, struct piece piece,
			 struct landings *landings);

/* The same at 20G, where the piece falls all the way as it appears and after every move. */
void move_generator_list_heavy(const struct bitboard *bitboard, struct piece piece,
			       struct landings *landings);

#endif
