/* Lines that carry less than the port's baud rate, as radio modems do, and lines that are long. */
#include "baudcade/netplay/cable.h"
#include "support/cable_pair.h"
#include "support/test.h"

static struct cable_pair *start(const char *mode, uint32_t true_baud, uint32_t delay_ms) {
	struct cable_pair *pair = cable_pair_create(1);
	for (int end = 0; end < 2; end++) {
		pair->wires[end].baud = true_baud;
		pair->wires[end].faults.delay_ms = delay_ms;
		console_fixture_set(pair->fixtures[end], "match.first_to", "3");
	}
	cable_pair_play(pair, mode, 5, 5);
	return pair;
}

/* The longest that a byte waits for either wire, over so long. */
static int64_t worst_queue(struct cable_pair *pair, int64_t ms) {
	int64_t worst = 0;
	for (int64_t end = pair->now + ms; pair->now < end; cable_pair_wait(pair, 20)) {
		for (int i = 0; i < 2; i++) {
			worst = MAX(worst, pair->wires[i].free_us / 1000 - pair->now);
		}
	}
	return worst;
}

static const struct link *link_of(const struct cable_pair *pair) {
	return &console_cable(pair->fixtures[0]->console)->link;
}

TEST(a_slow_line_is_not_flooded) {
	static const char *const modes[] = {"stack:cable", "tanks:cable", "dodge:cable"};
	static const uint32_t bauds[] = {4800, 9600, 19200};
	for (size_t i = 0; i < ARRAY_LENGTH(modes) * ARRAY_LENGTH(bauds); i++) {
		struct cable_pair *pair = start(modes[i % 3], bauds[i / 3], 0);
		int64_t first = worst_queue(pair, 10000);
		int64_t later = worst_queue(pair, 20000);
		assert_in_range(first, 0, 1000);
		assert_in_range(later, 0, 700);
		assert_int_equal(link_of(pair)->losses, 0);
		cable_pair_destroy(pair);
	}
}

TEST(the_pace_follows_a_line_that_slows_and_recovers) {
	struct cable_pair *pair = start("stack:cable", 115200, 0);
	worst_queue(pair, 5000);
	assert_false(line_is_slowed(&link_of(pair)->line));
	pair->wires[0].baud = 4800;
	worst_queue(pair, 15000);
	assert_in_range(worst_queue(pair, 5000), 0, 700);
	assert_true(line_is_slowed(&link_of(pair)->line));
	pair->wires[0].baud = 115200;
	worst_queue(pair, 45000);
	assert_false(line_is_slowed(&link_of(pair)->line));
	cable_pair_destroy(pair);
}

TEST(delay_alone_slows_nothing_and_is_shown) {
	struct cable_pair *pair = cable_pair_create(1);
	cable_pair_play(pair, "stack:cable", 5, 5);
	pair->wires[0].latency_ms = pair->wires[1].latency_ms = 200;
	for (int i = 0; i < 100; i++) {
		cable_pair_wait(pair, 200);
		assert_false(line_is_slowed(&link_of(pair)->line));
	}
	assert_in_range(link_of(pair)->congestion.round_trip_ms, 400, 409);
	assert_true(console_fixture_shows(pair->fixtures[0], "400 ms"));
	console_fixture_save(pair->fixtures[0], "cable-delay");
	cable_pair_destroy(pair);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_slow_line_is_not_flooded),
		cmocka_unit_test(the_pace_follows_a_line_that_slows_and_recovers),
		cmocka_unit_test(delay_alone_slows_nothing_and_is_shown),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
