/* The keys of a game that is only watched: a replay, or a lesson's solution. */
#ifndef BAUDCADE_UI_PRESSES_H
#define BAUDCADE_UI_PRESSES_H

#include "baudcade/match/match.h"

/*
 * The viewer's latest presses, packed as a replay reader's are, at the right of the hints' row.
 * One that is still held is down.
 */
void presses_draw(struct draw_list *list, const struct match *match, uint64_t presses,
		  int first_column);

#endif
