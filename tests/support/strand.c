#include "support/strand.h"

#include "support/test.h"

#define MILLION 1000000
#define BITS_PER_BYTE 10
#define BURST_MAX 200
#define WRITES_PER_DELAY 50

void strand_init(struct strand *strand, uint32_t seed, uint32_t stream) {
	memset(strand, 0, offsetof(struct strand, flight));
	strand->baud = 115200;
	rng_init(&strand->rng, seed, stream);
}

static void launch(struct strand *strand, uint32_t byte) {
	assert_true(strand->count < STRAND_FLIGHT_MAX);
	size_t place = (strand->first + strand->count++) % STRAND_FLIGHT_MAX;
	strand->flight[place].arrival_us = strand->free_us + strand->delay_ms * 1000;
	strand->flight[place].byte = (uint8_t)byte;
}

static void launch_harmed(struct strand *strand, uint8_t byte) {
	enum {
		DROP,
		CHANGE,
		ADD
	} harm = rng_below(&strand->rng, 3);
	strand->bytes_harmed++;
	if (harm == CHANGE) {
		launch(strand, byte ^ (1 + rng_below(&strand->rng, UINT8_MAX)));
	} else if (harm == ADD) {
		launch(strand, rng_next(&strand->rng));
		launch(strand, byte);
	}
}

static void send_byte(struct strand *strand, uint8_t byte) {
	strand->bytes_sent++;
	strand->free_us += (BITS_PER_BYTE * MILLION + strand->baud - 1) / strand->baud;
	if (strand->tap != NULL) {
		strand->tap(strand->context, byte);
	}
	if (strand->pulled) {
		return;
	}
	uint32_t luck = rng_below(&strand->rng, MILLION);
	if (MILLION - luck <= strand->faults.bursts) {
		strand->burst_left = 1 + rng_below(&strand->rng, BURST_MAX);
	}
	if (strand->burst_left > 0 || luck < strand->faults.errors) {
		strand->burst_left -= strand->burst_left > 0;
		launch_harmed(strand, byte);
	} else {
		launch(strand, byte);
	}
}

void strand_put(struct strand *strand, int64_t now, const uint8_t *bytes, size_t size) {
	if (size > 0 && rng_below(&strand->rng, WRITES_PER_DELAY) == 0) {
		strand->delay_ms = rng_below(&strand->rng, strand->faults.delay_ms + 1);
	}
	strand->free_us = MAX(strand->free_us, now * 1000);
	for (size_t i = 0; i < size; i++) {
		send_byte(strand, bytes[i]);
	}
}

int64_t strand_due(const struct strand *strand) {
	return strand->count > 0 ? (strand->flight[strand->first].arrival_us + 999) / 1000
				 : TIME_NEVER;
}

size_t strand_take(struct strand *strand, int64_t now, uint8_t *bytes, size_t size) {
	size_t taken = 0;
	while (taken < size && strand_due(strand) <= now) {
		bytes[taken++] = strand->flight[strand->first].byte;
		strand->first = (strand->first + 1) % STRAND_FLIGHT_MAX;
		strand->count--;
	}
	return taken;
}
