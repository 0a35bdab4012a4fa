#include "baudcade/link/stream.h"

#include <string.h>

void stream_reset(struct stream *stream) {
	memset(stream, 0, offsetof(struct stream, backlog));
}

bool stream_add(struct stream *stream, const struct message *message) {
	if (stream->size + 1 + MESSAGE_SIZE_MAX > STREAM_BACKLOG_MAX) {
		return false;
	}
	size_t size = message_encode(message, stream->backlog + stream->size + 1);
	stream->backlog[stream->size] = (uint8_t)size;
	stream->size += 1 + size;
	return true;
}

void stream_write(struct stream *stream, struct message *status) {
	/* A short backlog goes whole every time, so that one lost status delays nothing. */
	if (stream->sent == stream->size || stream->size <= MESSAGE_STREAM_MAX) {
		stream->sent = 0;
	}
	status->status.received = stream->received;
	status->status.offset = (uint16_t)(stream->acknowledged + stream->sent);
	message_set_tail(status, stream->backlog + stream->sent,
			 MIN(stream->size - stream->sent, MESSAGE_STREAM_MAX));
	stream->sent += status->size;
}

static void take_acknowledgement(struct stream *stream, uint16_t offset) {
	size_t size = (uint16_t)(offset - stream->acknowledged);
	if (size > stream->size) {
		return;
	}
	stream->acknowledged = offset;
	stream->size -= size;
	stream->sent -= MIN(stream->sent, size);
	memmove(stream->backlog, stream->backlog + size, stream->size);
}

static void split(struct stream *stream, const uint8_t *bytes, size_t size,
		  void (*deliver)(void *context, const struct message *message), void *context) {
	for (size_t i = 0; i < size; i++) {
		stream->received++;
		stream->partial[stream->partial_size++] = bytes[i];
		if (stream->partial_size <= stream->partial[0]) {
			continue;
		}
		stream->partial_size = 0;
		struct message message;
		if (message_decode(&message, stream->partial + 1, stream->partial[0])) {
			deliver(context, &message);
		}
	}
}

void stream_read(struct stream *stream, const struct message *status,
		 void (*deliver)(void *context, const struct message *message), void *context) {
	take_acknowledgement(stream, (uint16_t)status->status.received);
	/* Bytes beyond a gap wrap round to look long known, and wait for the next round. */
	size_t known = (uint16_t)(stream->received - status->status.offset);
	if (known < status->size) {
		split(stream, status->tail + known, status->size - known, deliver, context);
	}
}
