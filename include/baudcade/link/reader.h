/* Splits whatever arrives on the cable into frames, greetings, messages and rubbish. */
#ifndef BAUDCADE_LINK_READER_H
#define BAUDCADE_LINK_READER_H

#include "baudcade/link/wire.h"

#define READER_STALL_MS 250
#define READER_SAMPLE_MAX 48

enum reading_kind {
	READ_FRAME,
	READ_GREETING,
	READ_MESSAGE,
	READ_BAD_FRAME, /* or any other bytes outside a packet */
	READ_BAD_MESSAGE,
	READ_KINDS,
};

/* The pointers are good until the handler returns. */
struct reading {
	enum reading_kind kind;
	/* A frame as a RECORD_CLASSIC, or up to READER_SAMPLE_MAX of the `size` bad bytes. */
	const uint8_t *bytes;
	size_t size;
	const struct message *message;
};

struct reader {
	void (*handler)(void *context, const struct reading *reading);
	void *context;
	int64_t last_byte;

	uint8_t well[WIRE_WELL_SIZE]; /* the latest half rows */
	uint32_t run;                 /* how many have come in a row */
	uint32_t line_ends;           /* how many of the first may be the end of a line of text */
	uint32_t seam;                /* how many had come before what may have been a stall */
	bool after_text;
	bool marked; /* the last byte was WIRE_MARK */
	int pairs;   /* of a greeting */

	uint32_t loose; /* bytes outside a packet that have not been reported yet */
	uint8_t sample[READER_SAMPLE_MAX];

	size_t packet_size;
	uint8_t packet[WIRE_PACKET_MAX];
};

void reader_init(struct reader *reader,
		 void (*handler)(void *context, const struct reading *reading), void *context);
void reader_take(struct reader *reader, int64_t now, uint8_t byte);

/*
 * When what has begun will count as stalled, or TIME_NEVER. Call reader_flush() if the port is then
 * found empty. Bytes that wait in it may have come in time, while this process was held up.
 */
int64_t reader_deadline(const struct reader *reader);
void reader_flush(struct reader *reader);

#endif
