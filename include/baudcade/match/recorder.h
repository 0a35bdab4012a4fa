/* Streams the replay of the game being played to a sink, a buffer at a time. */
#ifndef BAUDCADE_MATCH_RECORDER_H
#define BAUDCADE_MATCH_RECORDER_H

#include "baudcade/match/replay.h"

/* What has been recorded is on its way to the disk within this long. */
#define RECORDER_FLUSH_MS 2000

/* The same steps, in the same order, as STORAGE_RECORD_BEGIN and those after it. */
enum recording_step {
	RECORDING_BEGIN,
	RECORDING_ADD,     /* the bytes */
	RECORDING_FLUSH,   /* make it, so far, outlast a power cut */
	RECORDING_END,     /* keep it as `name`, or drop it if that is empty */
	RECORDING_SUSPEND, /* leave it to be restored */
};

typedef void recorder_sink(void *context, enum recording_step step, const char *name,
			   const void *bytes, size_t size);

struct recorder {
	recorder_sink *sink;
	void *context;
	bool active;
	bool full; /* it has reached a limit of the format, and has had its last line */
	int64_t size;
	bool unflushed;
	int64_t flush_due; /* on the console's clock; 0 until recorder_tick() has seen the need */
	struct text text;
	char buffer[REPLAY_HEADER_SIZE + 2 * REPLAY_LINE_SIZE];
};

void recorder_begin(struct recorder *recorder, recorder_sink *sink, void *context,
		    const struct match_config *config);

/* Does nothing unless a recording is under way. */
void recorder_add(struct recorder *recorder, const struct match *match,
		  const struct match_event *event);

/* Has what was recorded flushed to the disk: when that is due by the console's clock, or now. */
void recorder_tick(struct recorder *recorder, int64_t now);
int64_t recorder_deadline(const struct recorder *recorder);
void recorder_flush(struct recorder *recorder);

/* Ends a recording without its last lines, and leaves it to be restored. */
void recorder_suspend(struct recorder *recorder);

/* Writes the last lines. */
void recorder_seal(struct recorder *recorder, const struct match *match);

/* Keeps the sealed recording under this name, or drops it if the name is empty. */
void recorder_end(struct recorder *recorder, const char *name);

#endif
