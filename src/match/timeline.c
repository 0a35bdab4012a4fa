#include "baudcade/match/timeline.h"

#include <string.h>

#define FIRST_INTERVAL_MS 2000

/* A keyframe is the reader's place, the match's snapshot and then what undo goes back through. */

static size_t memory_used(const struct timeline *timeline) {
	const struct keyframe *last = &timeline->keyframes[MAX(timeline->count - 1, 0)];
	return timeline->count > 0 ? last->start + last->size : 0;
}

static void thin_out(struct timeline *timeline) {
	int count = timeline->count;
	timeline->count = 0;
	for (int i = 0; i < count; i += 2) {
		struct keyframe kept = timeline->keyframes[i];
		size_t start = memory_used(timeline);
		memmove(timeline->memory + start, timeline->memory + kept.start, kept.size);
		kept.start = start;
		timeline->keyframes[timeline->count++] = kept;
	}
	timeline->interval *= 2;
}

static void add_keyframe(struct timeline *timeline) {
	const struct match *match = timeline->match;
	struct replay_place place = replay_tell(timeline->reader);
	size_t snapshot_size = match_snapshot_size(match);
	size_t size = sizeof(place) + snapshot_size + match_undo_size(match);
	while (timeline->count == TIMELINE_KEYFRAMES_MAX ||
	       memory_used(timeline) + size > TIMELINE_MEMORY_SIZE) {
		if (timeline->count <= 1) {
			return;
		}
		thin_out(timeline);
	}
	size_t start = memory_used(timeline);
	unsigned char *bytes = timeline->memory + start;
	memcpy(bytes, &place, sizeof(place));
	match_save(match, bytes + sizeof(place));
	memcpy(bytes + sizeof(place) + snapshot_size, match_scratch(match), match_undo_size(match));
	timeline->keyframes[timeline->count++] = (struct keyframe){match->now, start, size};
}

static void load_keyframe(struct timeline *timeline, int index) {
	const struct keyframe *keyframe = &timeline->keyframes[index];
	const unsigned char *bytes = timeline->memory + keyframe->start;
	struct replay_place place;
	memcpy(&place, bytes, sizeof(place));
	replay_seek(timeline->reader, &place, timeline->seek);
	match_load(timeline->match, bytes + sizeof(place));
	size_t undo_start = sizeof(place) + match_snapshot_size(timeline->match);
	memcpy(match_scratch(timeline->match), bytes + undo_start, keyframe->size - undo_start);
}

/* The latest that is not after the time, or else the first. */
static int find_keyframe(const struct timeline *timeline, int64_t time) {
	int index = timeline->count - 1;
	while (index > 0 && timeline->keyframes[index].time > time) {
		index--;
	}
	return index;
}

static bool play_step(struct timeline *timeline, int64_t until) {
	struct match *match = timeline->match;
	struct match_observer observer = match->observer;
	match->observer = (struct match_observer){0};
	bool stepped = replay_play_step(timeline->reader, match, until);
	match->observer = observer;
	return stepped;
}

static void start_match(struct timeline *timeline) {
	struct match *match = timeline->match;
	struct match_observer observer = match->observer;
	match->observer = (struct match_observer){0};
	match_start(match, &timeline->reader->config);
	match->observer = observer;
}

static uint32_t count_moves(const struct timeline *timeline) {
	return timeline->match->seats[timeline->match->config.viewer].moves;
}

void timeline_start(struct timeline *timeline, struct replay_reader *reader, lines_seeker *seek,
		    struct match *match) {
	timeline->length = 0;
	timeline->has_moves = false;
	timeline->reader = reader;
	timeline->match = match;
	timeline->seek = seek;
	timeline->interval = FIRST_INTERVAL_MS;
	timeline->count = 0;
	start_match(timeline);
	add_keyframe(timeline);
}

bool timeline_scan(struct timeline *timeline, int steps) {
	const struct match *match = timeline->match;
	for (; steps > 0; steps--) {
		if (!play_step(timeline, TIME_NEVER)) {
			return true;
		}
		timeline->length = match->now;
		timeline->has_moves |=
			count_moves(timeline) > 0 && !match_config_is_shared(&match->config);
		if (match->now >=
		    timeline->keyframes[timeline->count - 1].time + timeline->interval) {
			add_keyframe(timeline);
		}
	}
	return false;
}

void timeline_seek(struct timeline *timeline, int64_t time) {
	time = CLAMP(time, 0, timeline->length);
	int index = find_keyframe(timeline, time);
	int64_t now = timeline->match->now;
	if (now > time || now < timeline->keyframes[index].time) {
		load_keyframe(timeline, index);
	}
	while (play_step(timeline, time)) {
	}
}

void timeline_rewind(struct timeline *timeline) {
	start_match(timeline);
	load_keyframe(timeline, 0);
}

/* Plays until the count of moves changes, as it does by an undo too. Returns false if it did not.
 */
static bool play_move(struct timeline *timeline, int64_t until) {
	uint32_t moves = count_moves(timeline);
	while (count_moves(timeline) == moves && play_step(timeline, until)) {
	}
	return count_moves(timeline) != moves;
}

/* When the last move before now ended, or 0. Keyframes are searched from the latest. */
static int64_t find_last_move(struct timeline *timeline) {
	int64_t until = timeline->match->now - 1;
	int64_t found = -1;
	for (int index = find_keyframe(timeline, until); index >= 0 && found < 0; index--) {
		load_keyframe(timeline, index);
		while (play_move(timeline, until)) {
			found = timeline->match->now;
		}
		until = timeline->keyframes[index].time;
	}
	return MAX(found, 0);
}

void timeline_step(struct timeline *timeline, int direction) {
	const struct match *match = timeline->match;
	if (!timeline->has_moves) {
		timeline_seek(timeline, match->now + (int64_t)direction * TIMELINE_STEP_MS);
	} else if (direction < 0) {
		timeline_seek(timeline, find_last_move(timeline));
	} else {
		play_move(timeline, TIME_NEVER);
		timeline_seek(timeline, match->now);
	}
}
