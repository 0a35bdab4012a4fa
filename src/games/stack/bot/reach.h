/* Every place where a new piece can come to rest, found a whole column of positions at a time. */
#ifndef GAMES_STACK_BOT_REACH_H
#define GAMES_STACK_BOT_REACH_H

#include "../piece.h"

/* An empty well has 34. Any beyond this number are left out. */
#define LANDINGS_MAX 256

struct landings {
	int count;
	struct piece pieces[LANDINGS_MAX];
};

/*
 * Lists each set of cells once, by slides, falls and quarter turns. A T is marked as turned if a
 * turn can bring it there. The list is empty if the piece has no room to appear.
 */
void reach_landings(const struct pile *pile, enum piece_kind kind, bool kicks,
		    struct landings *landings);

#endif
