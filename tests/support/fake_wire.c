#include "support/fake_wire.h"

#include "support/test.h"

#define MILLION 1000000
#define BITS_PER_BYTE 10
#define BURST_MAX 200
#define WRITES_PER_DELAY 50

void fake_wire_init(struct fake_wire *wire, uint32_t seed, uint32_t stream) {
	memset(wire, 0, offsetof(struct fake_wire, flight));
	wire->baud = 115200;
	rng_init(&wire->rng, seed, stream);
}

static void launch(struct fake_wire *wire, uint32_t byte) {
	assert_true(wire->count < FAKE_WIRE_FLIGHT_MAX);
	size_t place = (wire->first + wire->count++) % FAKE_WIRE_FLIGHT_MAX;
	wire->flight[place].arrival_us = wire->free_us + (wire->latency_ms + wire->delay_ms) * 1000;
	wire->flight[place].byte = (uint8_t)byte;
}

static void launch_harmed(struct fake_wire *wire, uint8_t byte) {
	enum {
		DROP,
		CHANGE,
		ADD
	} harm = rng_below(&wire->rng, 3);
	wire->bytes_harmed++;
	if (harm == CHANGE) {
		launch(wire, byte ^ (1 + rng_below(&wire->rng, UINT8_MAX)));
	} else if (harm == ADD) {
		launch(wire, rng_next(&wire->rng));
		launch(wire, byte);
	}
}

static void send_byte(struct fake_wire *wire, uint8_t byte) {
	wire->bytes_sent++;
	wire->free_us += (BITS_PER_BYTE * MILLION + wire->baud - 1) / wire->baud;
	if (wire->tap != NULL) {
		wire->tap(wire->context, byte);
	}
	if (wire->pulled) {
		return;
	}
	uint32_t luck = rng_below(&wire->rng, MILLION);
	if (MILLION - luck <= wire->faults.bursts) {
		wire->burst_left = 1 + rng_below(&wire->rng, BURST_MAX);
	}
	if (wire->burst_left > 0 || luck < wire->faults.errors) {
		wire->burst_left -= wire->burst_left > 0;
		launch_harmed(wire, byte);
	} else {
		launch(wire, byte);
	}
}

void fake_wire_put(struct fake_wire *wire, int64_t now, const uint8_t *bytes, size_t size) {
	if (size > 0 && rng_below(&wire->rng, WRITES_PER_DELAY) == 0) {
		wire->delay_ms = rng_below(&wire->rng, wire->faults.delay_ms + 1);
	}
	wire->free_us = MAX(wire->free_us, now * 1000);
	for (size_t i = 0; i < size; i++) {
		send_byte(wire, bytes[i]);
	}
}

int64_t fake_wire_due(const struct fake_wire *wire) {
	return wire->count > 0 ? (wire->flight[wire->first].arrival_us + 999) / 1000 : TIME_NEVER;
}

size_t fake_wire_take(struct fake_wire *wire, int64_t now, uint8_t *bytes, size_t size) {
	size_t taken = 0;
	while (taken < size && fake_wire_due(wire) <= now) {
		bytes[taken++] = wire->flight[wire->first].byte;
		wire->first = (wire->first + 1) % FAKE_WIRE_FLIGHT_MAX;
		wire->count--;
	}
	return taken;
}
