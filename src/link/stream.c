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

static size_t window_size(const struct stream *stream) {
	return MIN(stream->size, STREAM_WINDOW);
}

bool stream_has_news(const struct stream *stream) {
	return stream->sent < window_size(stream);
}

void stream_write(struct stream *stream, struct message *status) {
	/* A short backlog goes whole every time, so that one lost status delays nothing. */
	if (!stream_has_news(stream) || stream->size <= MESSAGE_STREAM_MAX) {
		stream->sent = 0;
	}
	status->status.received = stream->received;
	status->status.offset = (uint16_t)(stream->acknowledged + stream->sent);
	message_set_tail(status, stream->backlog + stream->sent,
			 MIN(window_size(stream) - stream->sent, MESSAGE_STREAM_MAX));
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

static void take_byte(struct stream *stream, uint8_t byte,
		      void (*deliver)(void *context, const struct message *message),
		      void *context) {
	stream->partial[stream->partial_size++] = byte;
	if (stream->partial_size <= stream->partial[0]) {
		return;
	}
	stream->partial_size = 0;
	struct message message;
	if (message_decode(&message, stream->partial + 1, stream->partial[0])) {
		deliver(context, &message);
	}
}

void stream_read(struct stream *stream, const struct message *status,
		 void (*deliver)(void *context, const struct message *message), void *context) {
	take_acknowledgement(stream, (uint16_t)status->status.received);
	for (size_t i = 0; i < status->size; i++) {
		size_t offset = status->status.offset + i;
		/* Bytes that are long known wrap round to look far ahead. */
		if ((uint16_t)(offset - stream->received) < STREAM_WINDOW) {
			stream->early[offset % STREAM_WINDOW] = status->tail[i];
			stream->has_early[offset % STREAM_WINDOW] = true;
		}
	}
	while (stream->has_early[stream->received % STREAM_WINDOW]) {
		size_t place = stream->received++ % STREAM_WINDOW;
		stream->has_early[place] = false;
		take_byte(stream, stream->early[place], deliver, context);
	}
}
