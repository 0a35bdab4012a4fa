/* What the files of the match share among themselves. */
#ifndef MATCH_PARTS_H
#define MATCH_PARTS_H

#include "baudcade/match/match.h"

struct match_snapshot {
	int64_t time; /* on the game's own clock */
	uint32_t held;
	unsigned char state[GAME_STATE_SIZE_MAX];
};

struct match_undo {
	int newest;
	int count;
	struct match_snapshot snapshots[MATCH_UNDO_DEPTH];
};

/* The time that the game itself is told. */
static inline int64_t match_game_time(const struct match *match) {
	return match->now - match->rewound;
}

/* The seat's state is computed on this console, not mirrored from records. */
static inline bool match_runs_here(const struct match *match, int seat) {
	return match->plan.game->shared_world || match->plan.seats[seat].kind != SEAT_REMOTE;
}

static inline bool match_plays_here(const struct match *match, int seat) {
	return match_runs_here(match, seat) && match->seats[seat].fate == FATE_PLAYING;
}

/* Passes an event to the other consoles, if there are any. */
void match_announce(struct match *match, const struct match_event *event);
void match_announce_record(struct match *match, int seat, enum record_kind kind);

/* Each calls the game, and then sees to all that came of it. */
void seat_input(struct match *match, int seat, int button, bool pressed);
void seat_step(struct match *match, int seat);
void seat_attack(struct match *match, int seat, int target, uint32_t rows);

/* Runs the timers that are due now. */
void match_run_timers(struct match *match);

/* Ends a seat's part in the match, and the match with the last of them. */
void outcome_decide(struct match *match, int seat, enum seat_fate fate, int64_t ended,
		    uint32_t score);
/* As outcome_decide(), now, for a seat that runs here. Other consoles are told. */
void outcome_declare(struct match *match, int seat, enum seat_fate fate);
/* The seat that has won unless it too loses in this millisecond, or -1. */
int outcome_last_one_left(const struct match *match);

/* Brings every local seat's target up to date. One that aims at random and has `fired` moves on. */
void aim_update(struct match *match, int fired);

void undo_mark(struct match *match);
void undo_take_back(struct match *match);

#endif
