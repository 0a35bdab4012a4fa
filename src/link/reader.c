#include "baudcade/link/reader.h"

#include <string.h>

void reader_init(struct reader *reader,
		 void (*handler)(void *context, const struct reading *reading), void *context) {
	*reader = (struct reader){.handler = handler, .context = context};
}

static void report(struct reader *reader, enum reading_kind kind, const uint8_t *bytes,
		   size_t size) {
	reader->handler(reader->context, &(struct reading){kind, bytes, size, NULL});
}

static void keep_loose(struct reader *reader, uint8_t byte) {
	if (reader->loose < READER_SAMPLE_MAX) {
		reader->sample[reader->loose] = byte;
	}
	reader->loose += reader->loose < UINT32_MAX;
}

/* All but the last `good` of the loose bytes have turned out to be rubbish. */
static void drop_loose(struct reader *reader, uint32_t good) {
	uint32_t bad = reader->loose - good;
	reader->loose = 0;
	reader->pairs = 0;
	if (bad > 0) {
		report(reader, READ_BAD_FRAME, reader->sample, bad);
	}
}

static void drop_packet(struct reader *reader) {
	size_t size = reader->packet_size;
	reader->packet_size = 0;
	if (size > 0) {
		report(reader, READ_BAD_MESSAGE, reader->packet, size);
	}
}

static void break_run(struct reader *reader, bool after_text) {
	reader->run = 0;
	reader->line_ends = 0;
	reader->seam = 0;
	reader->after_text = after_text;
	reader->marked = false;
}

static void take_half_row(struct reader *reader, uint8_t byte) {
	memmove(reader->well, reader->well + 1, WIRE_HALF_ROWS - 1);
	reader->well[WIRE_HALF_ROWS - 1] = byte;
	reader->run += reader->run < UINT32_MAX;
	/* The end of a line of text looks like half rows, and must not spoil a frame behind it. */
	reader->after_text &= byte == '\r' || byte == '\n';
	reader->line_ends += reader->after_text;
	keep_loose(reader, byte);
}

static bool has_all_half_rows(const struct reader *reader) {
	uint32_t extra = reader->run - WIRE_HALF_ROWS;
	return reader->run >= WIRE_HALF_ROWS &&
	       (extra <= reader->line_ends || extra == reader->seam);
}

static void take_count(struct reader *reader, uint8_t count) {
	bool whole = has_all_half_rows(reader) && count <= WIRE_COUNT_MAX;
	break_run(reader, false);
	keep_loose(reader, count);
	if (whole) {
		/* A frame may cut a packet short, which is no fault. */
		reader->packet_size = 0;
		drop_loose(reader, WIRE_FRAME_SIZE);
		reader->well[WIRE_HALF_ROWS] = count;
		report(reader, READ_FRAME, reader->well, WIRE_WELL_SIZE);
	} else if (count != 0) {
		drop_loose(reader, 0);
	} else if (++reader->pairs == WIRE_GREETING_SIZE / 2) {
		drop_loose(reader, WIRE_GREETING_SIZE);
		report(reader, READ_GREETING, NULL, 0);
	}
}

static void end_packet(struct reader *reader) {
	struct message message;
	if (!wire_unpack(&message, reader->packet, reader->packet_size)) {
		drop_packet(reader);
		return;
	}
	reader->packet_size = 0;
	reader->handler(reader->context, &(struct reading){READ_MESSAGE, .message = &message});
}

static void take_other(struct reader *reader, uint8_t byte) {
	break_run(reader, byte < WIRE_DIGIT);
	if (byte >= WIRE_START && byte < WIRE_END) {
		drop_packet(reader);
		drop_loose(reader, 0);
		reader->packet[reader->packet_size++] = byte;
	} else if (byte < WIRE_DIGIT || reader->packet_size == 0) {
		keep_loose(reader, byte);
	} else if (byte == WIRE_END) {
		end_packet(reader);
	} else if (reader->packet_size < WIRE_PACKET_MAX) {
		reader->packet[reader->packet_size++] = byte;
	} else {
		drop_packet(reader);
	}
}

/*
 * Nobody looked at the port in time, so this byte may go on with what has begun, or start afresh.
 * Both are tried, except where a half row could pass for a count and so for an attack.
 */
static void take_late(struct reader *reader) {
	reader->seam = reader->run;
	if (reader->marked) {
		reader_flush(reader);
	}
}

void reader_take(struct reader *reader, int64_t now, uint8_t byte) {
	if (now >= reader_deadline(reader)) {
		take_late(reader);
	}
	reader->last_byte = now;
	/* What might have been the start of a greeting was the end of a bad frame. */
	if (reader->pairs > 0 && byte != (reader->marked ? 0 : WIRE_MARK)) {
		drop_loose(reader, 0);
	}
	if (byte == WIRE_MARK) {
		if (reader->marked) {
			break_run(reader, false);
		}
		reader->marked = true;
		keep_loose(reader, byte);
	} else if (byte >= WIRE_HALF_ROW_LIMIT) {
		take_other(reader, byte);
	} else if (reader->marked) {
		take_count(reader, byte);
	} else {
		take_half_row(reader, byte);
	}
}

int64_t reader_deadline(const struct reader *reader) {
	bool begun = reader->loose > 0 || reader->packet_size > 0;
	return begun ? reader->last_byte + READER_STALL_MS : TIME_NEVER;
}

void reader_flush(struct reader *reader) {
	break_run(reader, false);
	drop_packet(reader);
	drop_loose(reader, 0);
}
