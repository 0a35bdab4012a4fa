/* One direction of a cable as lines of printable text, for someone debugging the other end. */
#ifndef BAUDCADE_LINK_TRANSCRIPT_H
#define BAUDCADE_LINK_TRANSCRIPT_H

#include "baudcade/link/reader.h"
#include "baudcade/link/stream.h"

struct transcript {
	struct reader reader; /* give it the bytes */
	void (*print)(void *context, const char *line);
	void *context;
	uint64_t counts[READ_KINDS];

	bool following; /* the stream of the session with this tag */
	uint32_t tag;
	struct stream stream;
};

void transcript_init(struct transcript *transcript, void (*print)(void *context, const char *line),
		     void *context);

/* Prints what was cut short by the end, and the totals. */
void transcript_finish(struct transcript *transcript);

#endif
