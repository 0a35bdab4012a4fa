/* Taking moves back in a practice game: a ring of copies of the state, one for each move. */
#include <string.h>

#include "parts.h"

void undo_mark(struct match *match) {
	struct match_undo *undo = match->undo;
	undo->newest = (undo->newest + 1) % MATCH_UNDO_DEPTH;
	undo->count = MIN(undo->count + 1, MATCH_UNDO_DEPTH);
	struct match_snapshot *snapshot = &undo->snapshots[undo->newest];
	snapshot->time = match_game_time(match);
	snapshot->held = match->seats[0].held;
	memcpy(snapshot->state, match->seats[0].state, match->plan.game->state_size);
}

void undo_take_back(struct match *match) {
	struct match_undo *undo = match->undo;
	/* The newest copy is the start of the move under way. The oldest is never dropped. */
	if (undo->count > 1) {
		undo->newest = (undo->newest + MATCH_UNDO_DEPTH - 1) % MATCH_UNDO_DEPTH;
		undo->count--;
	}
	const struct match_snapshot *snapshot = &undo->snapshots[undo->newest];
	struct match_seat *seat = &match->seats[0];
	memcpy(seat->state, snapshot->state, match->plan.game->state_size);
	match->rewound = match->now - snapshot->time;
	seat->held = snapshot->held;
	seat->wanted = 0;
	for (int button = 0; button < match->plan.game->button_count; button++) {
		if ((seat->held & BIT(button)) != 0 && match_plays_here(match, 0)) {
			seat_input(match, 0, button, false);
		}
	}
}
