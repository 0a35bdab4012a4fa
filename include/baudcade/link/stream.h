/*
 * Messages that must arrive, in order and exactly once. They are laid end to end, each after its
 * size, and statuses carry the bytes round and round until the peer has acknowledged them.
 */
#ifndef BAUDCADE_LINK_STREAM_H
#define BAUDCADE_LINK_STREAM_H

#include "baudcade/link/message.h"

#define STREAM_BACKLOG_MAX 8192

/*
 * Only so much of the backlog goes round, and the receiver keeps what comes of it beyond a gap. So
 * a long backlog gets through noise as fast as a short one.
 */
#define STREAM_WINDOW 256

struct stream {
	uint16_t received;            /* offsets wrap round */
	uint8_t early[STREAM_WINDOW]; /* by offset */
	bool has_early[STREAM_WINDOW];
	size_t partial_size;
	uint8_t partial[1 + UINT8_MAX];

	uint16_t acknowledged; /* the offset of backlog[0] */
	size_t sent;           /* of the backlog, in this round */
	size_t size;
	uint8_t backlog[STREAM_BACKLOG_MAX];
};

void stream_reset(struct stream *stream);

/* Fails if the backlog is full. */
bool stream_add(struct stream *stream, const struct message *message);

/* There are bytes in the window that this round has yet to send. */
bool stream_has_news(const struct stream *stream);

/* Fills in a status's `received`, `offset` and tail. */
void stream_write(struct stream *stream, struct message *status);

/* Takes the peer's status, and delivers each message that it completes. That may add others. */
void stream_read(struct stream *stream, const struct message *status,
		 void (*deliver)(void *context, const struct message *message), void *context);

#endif
