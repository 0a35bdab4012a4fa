/*
 * How much the line really carries. A radio or Bluetooth link may take bytes at the port's baud
 * rate and deliver them much more slowly, from a queue. The peer's statuses say which of ours it
 * has heard: when the round trip grows, the sender slows to a little under the rate of delivery.
 */
#ifndef BAUDCADE_LINK_CONGESTION_H
#define BAUDCADE_LINK_CONGESTION_H

#include "baudcade/link/line.h"

/* A status's `held` when it has heard none that is fresh enough to time. */
#define CONGESTION_HELD_MAX UINT8_MAX

struct congestion {
	int round_trip_ms; /* the shortest of the latest interval */
	int base_ms;       /* and what it would be with no queue */
	int peak_rate;     /* of delivery, in bytes a second */

	uint8_t heard; /* the serial of the latest status that the peer has heard */
	uint8_t sent;  /* and of the latest that we sent */
	int64_t interval_began;
	int interval_bytes;
	int interval_round_trip_ms;

	/* By serial: when each left, and the bytes up to its end. Both wrap round. */
	struct {
		uint16_t ms, bytes;
	} statuses[UINT8_MAX + 1];
};

/* After a silence, the statuses from before it say nothing of the line. */
void congestion_restart(struct congestion *congestion, const struct line *line,
			uint8_t next_serial);

/* So much has not been heard of yet that only heartbeats may follow it. */
bool congestion_is_full(const struct congestion *congestion, const struct line *line);

/* A status has just been begun on the line. */
void congestion_sent(struct congestion *congestion, const struct line *line, uint8_t serial);

/* Takes the peer's status, and sets the line's pace. */
void congestion_heard(struct congestion *congestion, struct line *line, int64_t now,
		      const struct message *status);

#endif
