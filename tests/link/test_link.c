/* Two links on a simulated cable, without their consoles. */
#include "baudcade/link/link.h"
#include "support/fake_wire.h"
#include "support/test.h"

struct end {
	struct link link;
	struct fake_wire wire;
	int events[LINK_ENDED + 1];
	uint32_t received; /* of the numbered messages */
	struct message records[RECORD_KINDS];
};

static struct end ends[2];
static int64_t now;

static void on_event(void *context, enum link_event event) {
	((struct end *)context)->events[event]++;
}

static void on_message(void *context, const struct message *message) {
	struct end *end = context;
	if (message->kind == MESSAGE_RECORD) {
		end->records[message->record.kind] = *message;
	} else {
		assert_int_equal(message->out.score, end->received++);
	}
}

static void on_frame(void *context, const uint8_t well[WIRE_WELL_SIZE]) {
	(void)context;
	(void)well;
	fail_msg("a baudcade was taken for an original board");
}

static void boot(struct end *end, uint32_t session) {
	memset(&end->link, 0, sizeof(end->link));
	link_init(&end->link, &(struct link_host){end, on_event, on_message, on_frame}, session);
	link_restart(&end->link, 115200);
	end->link.calling = true;
}

static void pass(int64_t ms) {
	for (int64_t limit = now + ms; now < limit; now++) {
		for (int i = 0; i < 2; i++) {
			struct link *link = &ends[i].link;
			uint8_t bytes[256];
			link_receive(link, now, bytes,
				     fake_wire_take(&ends[1 - i].wire, now, bytes, sizeof(bytes)));
			link_tick(link, now);
			fake_wire_put(&ends[i].wire, now, link->line.output, link->line.size);
			line_taken(&link->line, link->line.size);
			assert_true(link_deadline(link) > now);
		}
	}
}

static void join(struct fake_wire_faults faults) {
	memset(ends, 0, sizeof(ends));
	now = 0;
	for (uint32_t i = 0; i < 2; i++) {
		boot(&ends[i], 1000 + 1000 * i);
		fake_wire_init(&ends[i].wire, 1, i);
	}
	pass(100);
	for (int i = 0; i < 2; i++) {
		assert_int_equal(ends[i].events[LINK_BEGAN], 1);
		ends[i].wire.faults = faults;
	}
}

static void send_number(int end, uint32_t number) {
	link_send(&ends[end].link, now, &(struct message){MESSAGE_OUT, .out.score = number});
}

static void settle(void) {
	int64_t limit = now + 60000;
	while (!link_is_settled(&ends[0].link) || !link_is_settled(&ends[1].link)) {
		assert_true(now < limit);
		pass(1);
	}
}

TEST(exactly_one_end_leads) {
	join((struct fake_wire_faults){0});
	assert_true(link_leads(&ends[0].link) != link_leads(&ends[1].link));
}

/* As over a pseudo-terminal, where an answer comes while a hello is still being metered out. */
TEST(a_meeting_on_a_clean_cable_damages_nothing) {
	memset(ends, 0, sizeof(ends));
	boot(&ends[0], 1000);
	boot(&ends[1], 2000);
	ends[1].link.calling = false;
	for (now = 0; now < 1000; now++) {
		for (int i = 0; i < 2; i++) {
			struct line *line = &ends[i].link.line;
			link_tick(&ends[i].link, now);
			link_receive(&ends[1 - i].link, now, line->output, line->size);
			line_taken(line, line->size);
		}
	}
	for (int i = 0; i < 2; i++) {
		assert_int_equal(ends[i].link.state, LINK_UP);
		assert_int_equal(ends[i].link.counts[READ_BAD_MESSAGE], 0);
	}
}

/* There are enough of them for the stream's offsets to wrap round. */
TEST(messages_arrive_once_and_in_order_through_noise) {
	join((struct fake_wire_faults){.errors = 10000, .bursts = 100, .delay_ms = 50});
	for (uint32_t number = 0; number < 5200; number++) {
		send_number(0, number);
		send_number(1, number);
		pass(30);
	}
	settle();
	assert_int_equal(ends[0].received, 5200);
	assert_int_equal(ends[1].received, 5200);
}

static struct message random_record(struct rng *rng, enum record_kind kind) {
	struct message record = {MESSAGE_RECORD, .record = {kind}};
	record.size = kind == RECORD_CLASSIC ? WIRE_WELL_SIZE : 1 + rng_below(rng, RECORD_SIZE_MAX);
	for (int i = 0; i < record.size - 1; i++) {
		record.tail[i] = (uint8_t)rng_below(rng, WIRE_HALF_ROW_LIMIT);
	}
	return record;
}

TEST(the_newest_picture_gets_through_noise_unharmed) {
	join((struct fake_wire_faults){.errors = 10000, .delay_ms = 20});
	struct rng rng;
	rng_init(&rng, 1, 2);
	for (int round = 0; round < 300; round++) {
		struct message record;
		for (uint32_t count = 1 + rng_below(&rng, 3); count > 0; count--) {
			record = random_record(&rng, round % 2 == 0 ? RECORD_CLASSIC : RECORD_VIEW);
			link_send(&ends[0].link, now, &record);
			pass(rng_below(&rng, 20));
		}
		settle();
		assert_int_equal(ends[1].records[record.record.kind].size, record.size);
		assert_memory_equal(ends[1].records[record.record.kind].tail, record.tail,
				    record.size);
	}
	assert_true(ends[0].link.pictures.repeats > 0);
}

TEST(a_well_is_verified_within_6_ms_whatever_is_on_the_line) {
	join((struct fake_wire_faults){0});
	struct rng rng;
	rng_init(&rng, 1, 2);
	for (int round = 0; round < 200; round++) {
		struct message view = random_record(&rng, RECORD_VIEW);
		struct message well = random_record(&rng, RECORD_CLASSIC);
		link_send(&ends[0].link, now, &view);
		send_number(0, (uint32_t)round);
		pass(round % 20);
		link_send(&ends[0].link, now, &well);
		pass(1 + 6);
		assert_memory_equal(ends[1].records[RECORD_CLASSIC].tail, well.tail, well.size);
		settle();
	}
}

TEST(an_idle_session_speaks_every_200_ms) {
	join((struct fake_wire_faults){0});
	for (int i = 0; i < 20; i++) {
		uint32_t heard = ends[1].link.counts[READ_MESSAGE];
		pass(200);
		assert_in_range(ends[1].link.counts[READ_MESSAGE] - heard, 1, 2);
	}
}

TEST(noise_alone_does_not_keep_a_session_up) {
	join((struct fake_wire_faults){.errors = 1000000});
	pass(LINK_SILENCE_MS);
	assert_int_equal(ends[0].link.state, LINK_QUIET);
	assert_true(ends[0].link.established);
}

static void assert_session_outlasts_a_lone_well(void) {
	uint8_t frame[WIRE_FRAME_SIZE] = {[WIRE_HALF_ROWS] = WIRE_MARK};
	link_receive(&ends[0].link, now, frame, sizeof(frame));
	assert_int_equal(ends[0].link.counts[READ_FRAME], 1);
	pass(5000);
	ends[1].wire.pulled = false;
	pass(2000);
	assert_int_equal(ends[0].link.state, LINK_UP);
	assert_int_equal(ends[0].events[LINK_BEGAN], 1);
}

/* The peer notices the silence later than we do, and until then it sends wells. */
TEST(a_well_that_loses_its_check_between_two_pulls_keeps_the_session) {
	for (int pull_ms = LINK_SILENCE_MS; pull_ms <= 2 * LINK_SILENCE_MS; pull_ms += 100) {
		join((struct fake_wire_faults){0});
		ends[1].wire.pulled = true;
		pass(pull_ms);
		assert_session_outlasts_a_lone_well();
	}
}

/* Our answer brings the peer back, and noise spares nothing of what it then sends but a well. */
TEST(a_well_soon_after_a_greeting_keeps_the_session) {
	join((struct fake_wire_faults){0});
	ends[1].wire.pulled = true;
	pass(5000);
	link_receive(&ends[0].link, now, wire_greeting, sizeof(wire_greeting));
	pass(500);
	assert_int_equal(ends[1].link.state, LINK_UP);
	assert_session_outlasts_a_lone_well();
}

TEST(nothing_of_an_old_session_reaches_a_new_one) {
	join((struct fake_wire_faults){0});
	ends[0].wire.pulled = true;
	send_number(0, 99);
	pass(100);
	boot(&ends[1], 3000);
	ends[0].wire.pulled = false;
	pass(2000);
	assert_int_equal(ends[0].events[LINK_REPLACED], 1);
	assert_int_equal(ends[0].events[LINK_BEGAN], 2);
	send_number(0, 0);
	settle();
	assert_int_equal(ends[1].received, 1);
}

TEST(a_backlog_that_overflows_ends_the_session_at_both_ends) {
	join((struct fake_wire_faults){0});
	ends[0].wire.pulled = true;
	for (uint32_t number = 0; number < STREAM_BACKLOG_MAX; number++) {
		send_number(0, number);
	}
	pass(10);
	assert_int_equal(ends[0].events[LINK_ENDED], 1);
	ends[0].wire.pulled = false;
	pass(2000);
	assert_int_equal(ends[1].events[LINK_REPLACED], 1);
	assert_int_equal(ends[1].received, 0);
}

TEST(a_flood_of_greetings_is_answered_twice_a_second) {
	join((struct fake_wire_faults){0});
	pass(1000);
	ends[1].wire.pulled = true;
	ends[0].link.calling = false;
	uint32_t heard = ends[1].link.counts[READ_GREETING];
	for (int i = 0; i < 200; i++) {
		link_receive(&ends[0].link, now, wire_greeting, sizeof(wire_greeting));
		pass(10);
	}
	assert_int_equal(ends[1].link.counts[READ_GREETING] - heard, 4);
}

TEST(a_port_that_takes_nothing_gets_only_whole_frames_later) {
	join((struct fake_wire_faults){0});
	struct link *link = &ends[0].link;
	link_forget(link);
	for (int i = 0; i < 100; i++) {
		link_send_frame(link, now, (uint8_t[WIRE_WELL_SIZE]){1});
	}
	assert_int_equal(link->line.size, LINE_OUTPUT_MAX / WIRE_FRAME_SIZE * WIRE_FRAME_SIZE);
	assert_int_equal(link_deadline(link), TIME_NEVER);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(exactly_one_end_leads),
		cmocka_unit_test(a_meeting_on_a_clean_cable_damages_nothing),
		cmocka_unit_test(messages_arrive_once_and_in_order_through_noise),
		cmocka_unit_test(the_newest_picture_gets_through_noise_unharmed),
		cmocka_unit_test(a_well_is_verified_within_6_ms_whatever_is_on_the_line),
		cmocka_unit_test(an_idle_session_speaks_every_200_ms),
		cmocka_unit_test(noise_alone_does_not_keep_a_session_up),
		cmocka_unit_test(a_well_that_loses_its_check_between_two_pulls_keeps_the_session),
		cmocka_unit_test(a_well_soon_after_a_greeting_keeps_the_session),
		cmocka_unit_test(nothing_of_an_old_session_reaches_a_new_one),
		cmocka_unit_test(a_backlog_that_overflows_ends_the_session_at_both_ends),
		cmocka_unit_test(a_flood_of_greetings_is_answered_twice_a_second),
		cmocka_unit_test(a_port_that_takes_nothing_gets_only_whole_frames_later),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
