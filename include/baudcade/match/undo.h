/*
 * The checkpoints that undo and redo walk through. Only the current one is kept whole. Each step
 * is the XOR of two neighbours with its zeros left out, so it serves both ways and is small.
 */
#ifndef BAUDCADE_MATCH_UNDO_H
#define BAUDCADE_MATCH_UNDO_H

#include "baudcade/games/game.h"

#define UNDO_CHECKPOINT_SIZE_MAX (GAME_STATE_SIZE_MAX + 512)

/* Hours of Stack. Its pages are untouched until they are needed. */
#define UNDO_STEPS_SIZE ((size_t)4 * 1024 * 1024)

struct undo_log {
	size_t size; /* of a checkpoint */
	int depth_max;
	int depth;      /* steps behind the current checkpoint */
	size_t at, end; /* in `steps`: where those stop, and where the steps ahead of it stop */
	unsigned char current[UNDO_CHECKPOINT_SIZE_MAX];
	unsigned char steps[UNDO_STEPS_SIZE];
};

void undo_log_start(struct undo_log *log, const void *checkpoint, size_t size, int depth_max);

/* Makes it current. The steps ahead are forgotten, and the oldest too if they must be. */
void undo_log_add(struct undo_log *log, const void *checkpoint);

/* Each moves `current` by one step, if there is one. */
void undo_log_back(struct undo_log *log);
void undo_log_forward(struct undo_log *log);

static inline bool undo_log_has_ahead(const struct undo_log *log) {
	return log->at < log->end;
}

#endif
