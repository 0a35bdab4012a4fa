/*
 * The sending wire, metered from the baud rate. A packet is handed to the port a few bytes at a
 * time, so that a frame never finds more than a millisecond's worth queued in front of it at 115200
 * baud.
 */
#ifndef BAUDCADE_LINK_LINE_H
#define BAUDCADE_LINK_LINE_H

#include "baudcade/link/wire.h"

#define LINE_OUTPUT_MAX 1024

struct line {
	int64_t port_byte_us; /* at the baud rate */
	int64_t byte_us;      /* the pace, which is slower on a line that carries less */
	int64_t free_us;      /* when all that has been handed over will have left the wire */
	uint32_t bytes_sent;

	size_t packet_size, packet_sent;
	uint8_t packet[WIRE_PACKET_MAX];

	size_t size;
	uint8_t output[LINE_OUTPUT_MAX]; /* for the port to take now */
};

/* Forgets all that has not been written. */
void line_reset(struct line *line, uint32_t baud);

/* The pace, in bytes a second. It is never set above the baud rate. */
int line_rate(const struct line *line);
void line_set_rate(struct line *line, int rate);
bool line_is_slowed(const struct line *line);

/* Counts all that has been handed over or begun. */
uint32_t line_bytes_begun(const struct line *line);

/* Hands bytes over at once, cutting a packet short. If the port is stuck, it takes none of them. */
void line_put(struct line *line, int64_t now, const uint8_t *bytes, size_t size);

/* Begins a packet behind what has been handed over. The last one must be finished or cut. */
void line_begin(struct line *line, int64_t now, const struct message *message);
void line_cut(struct line *line);

/* Hands over as much of the packet as is due. Returns true if it is time to begin another. */
bool line_feed(struct line *line, int64_t now);

/* The port has taken so many bytes of the output. */
void line_taken(struct line *line, size_t size);

/* When all that has been begun will have left the wire. */
int64_t line_idle_time(const struct line *line);

/* When to feed it next, for a sender whose next packet is due at `wanted`. */
int64_t line_deadline(const struct line *line, int64_t wanted);

/* The milliseconds that so many bytes take. */
int64_t line_duration(const struct line *line, int bytes);

#endif
