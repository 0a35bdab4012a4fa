/*
 * Goes to any moment of a replay. It is played through once, leaving keyframes: snapshots of the
 * match, each with its place in the file. A seek loads the one before and plays on from there. When
 * they fill their memory every other one goes, so a replay of any length fits.
 */
#ifndef BAUDCADE_MATCH_TIMELINE_H
#define BAUDCADE_MATCH_TIMELINE_H

#include "baudcade/match/replay.h"

#define TIMELINE_KEYFRAMES_MAX 256
#define TIMELINE_MEMORY_SIZE ((size_t)4 * 1024 * 1024)

/* A step in a game that has no moves. */
#define TIMELINE_STEP_MS 1000

struct keyframe {
	int64_t time;
	size_t start, size; /* in the timeline's memory */
};

/* Its pages are touched only as they are needed. */
struct timeline {
	int64_t length; /* in ms, as far as it has been scanned */
	bool has_moves;

	struct replay_reader *reader;
	struct match *match;
	lines_seeker *seek;
	int64_t interval;
	int count;
	struct keyframe keyframes[TIMELINE_KEYFRAMES_MAX];
	unsigned char memory[TIMELINE_MEMORY_SIZE];
};

/*
 * Borrows a reader that has just been opened, and starts the match from its config. The match's
 * observer hears nothing of what any of these calls does.
 */
void timeline_start(struct timeline *timeline, struct replay_reader *reader, lines_seeker *seek,
		    struct match *match);

/* Plays on by at most so many steps. Returns true at the end, after which the rest can be used. */
bool timeline_scan(struct timeline *timeline, int steps);

/* Puts the match and the reader as they were at the end of that millisecond. */
void timeline_seek(struct timeline *timeline, int64_t time);

/* As they were before the first event. The match may have been used for other games meanwhile. */
void timeline_rewind(struct timeline *timeline);

/* Goes to the end of the viewer's next move (+1) or of the one before now (-1). */
void timeline_step(struct timeline *timeline, int direction);

#endif
