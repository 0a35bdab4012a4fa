/* Attacks that pass each other on the wire. */
#include "baudcade/base/rng.h"
#include "baudcade/netplay/cancelling.h"
#include "support/test.h"

#define FLYING_MAX 16

struct flying {
	uint8_t rows;
	uint16_t seen;
};

struct end {
	struct cancelling cancelling;
	struct flying flying[FLYING_MAX]; /* by number */
	uint32_t sent, landed;
};

static void fire(struct end *end, uint8_t rows) {
	uint16_t number = cancelling_send(&end->cancelling, rows);
	end->flying[number % FLYING_MAX] = (struct flying){rows, end->cancelling.applied};
	end->sent += rows;
}

static uint8_t land(struct end *at, const struct end *from) {
	struct flying attack = from->flying[++at->cancelling.applied % FLYING_MAX];
	uint8_t rows = cancelling_receive(&at->cancelling, attack.rows, attack.seen);
	at->landed += rows;
	return rows;
}

static int count_flying(const struct end *from, const struct end *to) {
	return (uint16_t)(from->cancelling.sent - to->cancelling.applied);
}

TEST(only_what_crosses_cancels) {
	struct end a = {0};
	struct end b = {0};
	fire(&a, 4);
	assert_int_equal(land(&b, &a), 4);
	fire(&b, 3);
	fire(&a, 1);
	fire(&a, 5);
	assert_int_equal(land(&a, &b), 0);
	assert_int_equal(land(&b, &a), 0);
	assert_int_equal(land(&b, &a), 3);
}

/* Long enough for the numbers to wrap round. */
TEST(both_ends_cancel_the_same_rows_in_any_order_of_events) {
	struct end ends[2] = {0};
	struct rng rng;
	rng_init(&rng, 1, 0);
	for (int i = 0; i < 400000; i++) {
		uint32_t side = rng_below(&rng, 2);
		struct end *from = &ends[side];
		struct end *to = &ends[1 - side];
		if (rng_below(&rng, 5) < 2 && count_flying(from, to) < FLYING_MAX) {
			fire(from, (uint8_t)(1 + rng_below(&rng, 10)));
		} else if (count_flying(from, to) > 0) {
			land(to, from);
		}
		if (count_flying(from, to) + count_flying(to, from) == 0) {
			assert_int_equal(from->sent - to->landed, to->sent - from->landed);
		}
	}
	assert_true(ends[0].sent > ends[1].landed);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(only_what_crosses_cancels),
		cmocka_unit_test(both_ends_cancel_the_same_rows_in_any_order_of_events),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
