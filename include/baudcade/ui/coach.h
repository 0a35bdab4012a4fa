/*
 * The console's side of a game's coach: the review of a replay, and hints in play. Both think a
 * slice at a time, from a screen's tick, and show their advice through the runner's scene.
 */
#ifndef BAUDCADE_UI_COACH_H
#define BAUDCADE_UI_COACH_H

#include "baudcade/match/runner.h"

struct coach {
	void *memory; /* coach_memory_size() bytes, untouched until they are needed */
	int64_t next_slice;

	const struct game_coach *reviewer; /* NULL if the replay has no review */
	bool reviewing;
	struct game_review review;

	enum game_hint hint_stage;
	struct game_advice hint;
};

size_t coach_memory_size(void);

/* Whether it can review the viewer's play in such a match. */
bool coach_reviews(const struct match_config *config);

/* A replay's match has started, and then has taken each step of its first play through. */
void coach_begin_review(struct coach *coach, const struct match *match);
void coach_watch(struct coach *coach, const struct match *match);

/* After that play through. Returns when to call again, or TIME_NEVER once the review is whole. */
int64_t coach_tick_review(struct coach *coach, int64_t now);

/* The index of the mark at that time of the replay, or -1. */
int coach_mark_at(const struct coach *coach, int64_t ms);

/* The nearest mark after (+1) or before (-1) that time, going round at the ends. NULL if none. */
const struct game_mark *coach_next_mark(const struct coach *coach, int64_t ms, int direction);

bool coach_gives_hints(const struct runner *runner);
void coach_ask_hint(struct coach *coach, const struct runner *runner);

/* Shows a hint once it is ready, until its piece locks. Returns when to call again. */
int64_t coach_tick_hint(struct coach *coach, struct runner *runner, int64_t now);

#endif
