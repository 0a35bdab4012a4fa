#include "baudcade/link/line.h"

#include <string.h>

#define US_PER_MS 1000
#define US_PER_SECOND 1000000
#define BITS_PER_BYTE 10 /* with its start and stop bits */

/* With a frame and its check behind these, the three take under 6 ms at 115200 baud. */
#define BYTES_AHEAD 12

/* A port that has left this much untaken is stuck, and what is left is kept for frames. */
#define STUCK_SIZE (LINE_OUTPUT_MAX / 4)

void line_reset(struct line *line, uint32_t baud) {
	line->byte_us = ((int64_t)BITS_PER_BYTE * US_PER_SECOND + baud - 1) / baud;
	line->port_byte_us = line->byte_us;
	line->free_us = INT64_MIN / 2;
	line->size = 0;
	line_cut(line);
}

int line_rate(const struct line *line) {
	return (int)(US_PER_SECOND / line->byte_us);
}

void line_set_rate(struct line *line, int rate) {
	line->byte_us = MAX(US_PER_SECOND / MAX(rate, 1), line->port_byte_us);
}

bool line_is_slowed(const struct line *line) {
	return line->byte_us > line->port_byte_us;
}

static void hand_over(struct line *line, const uint8_t *bytes, size_t size) {
	memcpy(line->output + line->size, bytes, size);
	line->size += size;
	line->free_us += (int64_t)size * line->byte_us;
}

void line_put(struct line *line, int64_t now, const uint8_t *bytes, size_t size) {
	line_cut(line);
	if (size <= LINE_OUTPUT_MAX - line->size) {
		line->free_us = MAX(line->free_us, now * US_PER_MS);
		hand_over(line, bytes, size);
	}
}

void line_begin(struct line *line, int64_t now, const struct message *message) {
	line->free_us = MAX(line->free_us, now * US_PER_MS);
	line->packet_size = wire_pack(message, line->packet);
	line->packet_sent = 0;
}

void line_cut(struct line *line) {
	line->packet_size = 0;
	line->packet_sent = 0;
}

static size_t packet_left(const struct line *line) {
	return line->packet_size - line->packet_sent;
}

uint32_t line_bytes_begun(const struct line *line) {
	return line->bytes_sent + (uint32_t)(line->size + packet_left(line));
}

/* A late call finds more room, so that a slow machine still gets whole packets out. */
static int64_t room(const struct line *line, int64_t now) {
	return BYTES_AHEAD + (now * US_PER_MS - line->free_us) / line->byte_us;
}

bool line_feed(struct line *line, int64_t now) {
	if (line->size >= STUCK_SIZE) {
		return false;
	}
	int64_t left = (int64_t)packet_left(line);
	size_t size = (size_t)CLAMP(room(line, now), 0, left);
	hand_over(line, line->packet + line->packet_sent, size);
	line->packet_sent += size;
	return packet_left(line) == 0 && room(line, now) > 0;
}

void line_taken(struct line *line, size_t size) {
	line->size -= size;
	line->bytes_sent += (uint32_t)size;
	memmove(line->output, line->output + size, line->size);
}

int64_t line_idle_time(const struct line *line) {
	return (line->free_us + (int64_t)packet_left(line) * line->byte_us + US_PER_MS - 1) /
	       US_PER_MS;
}

int64_t line_deadline(const struct line *line, int64_t wanted) {
	if (line->size >= STUCK_SIZE) {
		return TIME_NEVER;
	}
	/* Just before the wire runs dry, but not before there is room. */
	int64_t roomy = (line->free_us - (BYTES_AHEAD - 1) * line->byte_us) / US_PER_MS + 1;
	int64_t hungry = MAX(line->free_us / US_PER_MS, roomy);
	return packet_left(line) > 0 ? hungry : MAX(wanted, hungry);
}

int64_t line_duration(const struct line *line, int bytes) {
	return bytes * line->byte_us / US_PER_MS;
}
