/* The terminal's flow control, on simulated links. */
#include "../../../src/platform/display/terminal/flow.h"
#include "baudcade/base/util.h"
#include "support/test.h"

#define FRAME_US 16000
#define FRAME_BYTES 1500
#define SETTLING_US 10000000
#define DURATION_US 30000000
#define QUEUE 256

struct route {
	int64_t bytes_per_s, round_trip_us;
	int64_t later_round_trip_us; /* from halfway through the settling, if not 0 */
	int lose_every;              /* answer */
};

struct outcome {
	int64_t worst_wait_us; /* from sending a frame until the link has carried it */
	int64_t bytes_per_s;
};

static struct outcome play(struct route route) {
	struct flow flow;
	flow_init(&flow);
	struct {
		int64_t due_us;
		int mark;
	} answers[QUEUE];
	int first = 0, last = 0;
	int64_t free_us = 0, carried = 0;
	struct outcome outcome = {0};
	for (int64_t now = 0; now < DURATION_US; now += FRAME_US) {
		for (; first < last && answers[first % QUEUE].due_us <= now; first++) {
			if (route.lose_every == 0 || first % route.lose_every != 1) {
				flow_acknowledge(&flow, answers[first % QUEUE].mark,
						 answers[first % QUEUE].due_us);
			}
		}
		if (now > SETTLING_US / 2 && route.later_round_trip_us != 0) {
			route.round_trip_us = route.later_round_trip_us;
		}
		int64_t size =
			flow_room(&flow) < 256 ? 0 : (int64_t)MIN(flow_room(&flow), FRAME_BYTES);
		if (size == 0 && first < last) {
			continue;
		}
		flow_send(&flow, (size_t)size);
		free_us = MAX(free_us, now) + size * 1000000 / route.bytes_per_s;
		answers[last % QUEUE].mark = flow_mark(&flow, now);
		answers[last++ % QUEUE].due_us = free_us + route.round_trip_us;
		if (now >= SETTLING_US) {
			outcome.worst_wait_us = MAX(outcome.worst_wait_us, free_us - now);
			carried += size;
		}
	}
	outcome.bytes_per_s = carried * 1000000 / (DURATION_US - SETTLING_US);
	return outcome;
}

TEST(a_slow_link_is_kept_busy_with_no_backlog) {
	static const struct route routes[] = {
		{3840, 1000},
		{11520, 1000},
		{11520, 120000},
		{40000, 60000},
		{11520, 1000, .lose_every = 7},
	};
	for (size_t i = 0; i < ARRAY_LENGTH(routes); i++) {
		struct outcome outcome = play(routes[i]);
		assert_in_range(outcome.worst_wait_us, 0, 500000);
		assert_in_range(outcome.bytes_per_s, routes[i].bytes_per_s * 8 / 10,
				routes[i].bytes_per_s * 11 / 10);
	}
}

TEST(a_fast_link_carries_every_frame_however_far_it_goes) {
	static const struct route routes[] = {
		{10000000, 100}, {10000000, 300000}, {10000000, 10000, 250000}};
	for (size_t i = 0; i < ARRAY_LENGTH(routes); i++) {
		assert_in_range(play(routes[i]).bytes_per_s, FRAME_BYTES * 62, FRAME_BYTES * 63);
	}
}

TEST(an_answer_to_no_question_opens_nothing) {
	struct flow flow;
	flow_init(&flow);
	flow_send(&flow, flow_room(&flow));
	int mark = flow_mark(&flow, 0);
	for (int other = -1; other <= FLOW_MARKS; other++) {
		flow_acknowledge(&flow, other == mark ? -1 : other, 1000);
	}
	assert_int_equal(flow_room(&flow), 0);
	flow_acknowledge(&flow, mark, 1000);
	assert_int_not_equal(flow_room(&flow), 0);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_slow_link_is_kept_busy_with_no_backlog),
		cmocka_unit_test(a_fast_link_carries_every_frame_however_far_it_goes),
		cmocka_unit_test(an_answer_to_no_question_opens_nothing),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
