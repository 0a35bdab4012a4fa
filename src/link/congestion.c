#include "baudcade/link/congestion.h"

#define INTERVAL_MS 300
#define WINDOW_MIN 384
/* A first round trip that is timed behind a burst would pass for the length of the line. */
#define WINDOW_FIRST 64
#define UNKNOWN INT32_MAX

/* A round trip that is longer by this, and by the time of so many bytes, shows a queue. */
#define QUEUE_MS 50
#define QUEUE_BYTES 48
#define LONG_QUEUE_MS 400

/* The base rises this much an interval, in case the line itself has become longer. */
#define BASE_CREEP_MS 5

/* What 2400 baud carries. Heartbeats alone need most of it, and are never to blame for a queue. */
#define RATE_MIN 240

void congestion_restart(struct congestion *congestion, const struct line *line,
			uint8_t next_serial) {
	congestion->heard = congestion->sent = (uint8_t)(next_serial - 1);
	congestion->statuses[congestion->heard].bytes = (uint16_t)line_bytes_begun(line);
	congestion->base_ms = UNKNOWN;
	congestion->interval_began = TIME_NEVER;
}

/* News of a flood is held up by the flood itself, so the window has to bound it meanwhile. */
bool congestion_is_full(const struct congestion *congestion, const struct line *line) {
	uint16_t in_flight =
		(uint16_t)(line_bytes_begun(line) - congestion->statuses[congestion->heard].bytes);
	if (congestion->base_ms == UNKNOWN) {
		return in_flight > WINDOW_FIRST;
	}
	int64_t window_ms = congestion->base_ms + INTERVAL_MS;
	return in_flight > WINDOW_MIN + congestion->peak_rate * window_ms / 1000;
}

void congestion_sent(struct congestion *congestion, const struct line *line, uint8_t serial) {
	congestion->sent = serial;
	congestion->statuses[serial].ms = (uint16_t)line_idle_time(line);
	congestion->statuses[serial].bytes = (uint16_t)line_bytes_begun(line);
}

static void set_pace(struct congestion *congestion, struct line *line, int delivered) {
	int round_trip = congestion->interval_round_trip_ms;
	int queue = round_trip - congestion->base_ms;
	bool queued = queue > QUEUE_MS + line_duration(line, QUEUE_BYTES);
	/* Only a line that is falling behind proves that it carries less than it did. */
	if (queued && round_trip > congestion->round_trip_ms) {
		congestion->peak_rate -= congestion->peak_rate / 8;
	}
	congestion->peak_rate = MAX(congestion->peak_rate, delivered);
	congestion->round_trip_ms = round_trip;
	congestion->base_ms = MIN(congestion->base_ms + BASE_CREEP_MS, round_trip);

	int rate = line_rate(line);
	if (queued && delivered > RATE_MIN) {
		int draining = congestion->peak_rate * (queue > LONG_QUEUE_MS ? 2 : 3) / 4;
		line_set_rate(line, MAX(MIN(rate, draining), RATE_MIN));
	} else {
		/* Quickly back to what the line is known to carry, and slowly beyond. */
		line_set_rate(line, MAX(rate + rate / 32, congestion->peak_rate * 3 / 4));
	}
}

void congestion_heard(struct congestion *congestion, struct line *line, int64_t now,
		      const struct message *status) {
	uint8_t serial = (uint8_t)status->status.heard;
	uint8_t news = (uint8_t)(serial - congestion->heard);
	if (status->status.held == CONGESTION_HELD_MAX || news == 0 ||
	    news > (uint8_t)(congestion->sent - congestion->heard)) {
		return;
	}
	int64_t arrived = now - status->status.held;
	int round_trip = MAX((int16_t)(arrived - congestion->statuses[serial].ms), 0);
	congestion->base_ms = MIN(congestion->base_ms, round_trip);
	congestion->interval_round_trip_ms = MIN(congestion->interval_round_trip_ms, round_trip);
	congestion->interval_bytes += (uint16_t)(congestion->statuses[serial].bytes -
						 congestion->statuses[congestion->heard].bytes);
	congestion->heard = serial;

	if (congestion->interval_began != TIME_NEVER) {
		int64_t elapsed = arrived - congestion->interval_began;
		if (elapsed < INTERVAL_MS) {
			return;
		}
		set_pace(congestion, line,
			 (int)(congestion->interval_bytes * INT64_C(1000) / elapsed));
	}
	congestion->interval_began = arrived;
	congestion->interval_bytes = 0;
	congestion->interval_round_trip_ms = UNKNOWN;
}
