/* Streams the replay of the game being played to the storage, a buffer at a time. */
#ifndef CONSOLE_RECORDER_H
#define CONSOLE_RECORDER_H

#include "baudcade/console/storage.h"
#include "replay/replay.h"

struct recorder {
	const struct storage *storage;
	bool active;
	bool full; /* it has reached a limit of the format, and has had its last line */
	int64_t size;
	uint32_t crc;
	struct text text;
	char buffer[2 * REPLAY_HEADER_SIZE];
};

void recorder_begin(struct recorder *recorder, const struct storage *storage,
		    const struct match_plan *plan);

/* Does nothing unless a recording is under way. */
void recorder_add(struct recorder *recorder, const struct match *match,
		  const struct match_event *event);

/* Writes the last lines, which makes `size` and `crc` final. */
void recorder_seal(struct recorder *recorder, const struct match *match);

/* Keeps the sealed recording under this name, or drops it if the name is empty. */
void recorder_end(struct recorder *recorder, const char *name);

#endif
