/* One wire of a simulated cable: paced by its baud rate, and as faulty as a test wants. */
#ifndef TESTS_SUPPORT_FAKE_WIRE_H
#define TESTS_SUPPORT_FAKE_WIRE_H

#include <stdbool.h>
#include <stddef.h>

#include "baudcade/base/rng.h"
#include "baudcade/base/util.h"

#define FAKE_WIRE_FLIGHT_MAX 8192

struct fake_wire_faults {
	uint32_t errors;   /* bytes in a million that are dropped or changed, or gain another */
	uint32_t bursts;   /* bytes in a million that begin a run of up to 200 ruined ones */
	uint32_t delay_ms; /* at most; it wanders, but bytes keep their order */
};

struct fake_wire {
	/* A test sets these whenever it likes. */
	uint32_t baud;
	uint32_t latency_ms; /* the same for every byte */
	struct fake_wire_faults faults;
	bool pulled;
	/* Sees each byte as it is sent, before any fault. May be NULL. */
	void (*tap)(void *context, uint8_t byte);
	void *context;

	uint64_t bytes_sent;
	uint64_t bytes_harmed;

	struct rng rng;
	int64_t free_us;
	uint32_t delay_ms;
	uint32_t burst_left;
	size_t first, count;
	struct {
		int64_t arrival_us;
		uint8_t byte;
	} flight[FAKE_WIRE_FLIGHT_MAX];
};

/* Clean, at 115200 baud. */
void fake_wire_init(struct fake_wire *wire, uint32_t seed, uint32_t stream);

void fake_wire_put(struct fake_wire *wire, int64_t now, const uint8_t *bytes, size_t size);

/* When the next byte will have arrived, or TIME_NEVER. */
int64_t fake_wire_due(const struct fake_wire *wire);

/* Takes what has arrived, and returns how much that is. */
size_t fake_wire_take(struct fake_wire *wire, int64_t now, uint8_t *bytes, size_t size);

#endif
