/* What is made of the bytes that arrive. */
#include "baudcade/base/rng.h"
#include "baudcade/link/reader.h"
#include "support/test.h"

static struct reader reader;
static int counts[READ_KINDS];
static uint8_t well[WIRE_WELL_SIZE];
static struct message message;

static const uint8_t flat_i[WIRE_FRAME_SIZE] = {0x03, 0x18, [36] = 0xff, 0x02};

static void on_reading(void *unused, const struct reading *reading) {
	(void)unused;
	counts[reading->kind]++;
	if (reading->kind == READ_FRAME) {
		memcpy(well, reading->bytes, sizeof(well));
	} else if (reading->kind == READ_MESSAGE) {
		message = *reading->message;
	}
}

static void reset(void) {
	reader_init(&reader, on_reading, NULL);
	memset(counts, 0, sizeof(counts));
}

static void feed(int64_t now, const void *bytes, size_t size) {
	for (size_t i = 0; i < size; i++) {
		reader_take(&reader, now, ((const uint8_t *)bytes)[i]);
	}
}

static void assert_next_frame_is_good(int64_t now) {
	int before = counts[READ_FRAME];
	feed(now, flat_i, sizeof(flat_i));
	assert_int_equal(counts[READ_FRAME], before + 1);
	assert_memory_equal(well, flat_i, WIRE_HALF_ROWS);
	assert_int_equal(well[WIRE_HALF_ROWS], 2);
}

TEST(a_frame_that_lacks_its_start_is_dropped_and_the_next_is_good) {
	for (size_t lost = 1; lost <= WIRE_HALF_ROWS; lost++) {
		reset();
		feed(0, flat_i + lost, sizeof(flat_i) - lost);
		assert_int_equal(counts[READ_FRAME], 0);
		assert_int_equal(counts[READ_BAD_FRAME], 1);
		assert_next_frame_is_good(0);
	}
}

TEST(a_frame_that_stalls_is_dropped_and_the_next_is_good) {
	for (size_t size = 1; size < sizeof(flat_i); size++) {
		reset();
		feed(0, flat_i, size);
		assert_int_equal(reader_deadline(&reader), 250);
		assert_next_frame_is_good(250);
		assert_int_equal(counts[READ_BAD_FRAME], 1);

		feed(500, flat_i, size);
		reader_flush(&reader);
		feed(750, flat_i + size, sizeof(flat_i) - size);
		reader_flush(&reader);
		assert_int_equal(counts[READ_FRAME], 1);

		feed(1000, flat_i, size);
		feed(1249, flat_i + size, sizeof(flat_i) - size);
		assert_int_equal(counts[READ_FRAME], 2);
	}
}

TEST(a_frame_whose_rest_is_only_read_late_is_good) {
	for (size_t size = 1; size <= WIRE_HALF_ROWS; size++) {
		reset();
		feed(0, flat_i, size);
		feed(5000, flat_i + size, sizeof(flat_i) - size);
		assert_int_equal(counts[READ_FRAME], 1);
		assert_int_equal(counts[READ_BAD_FRAME], 0);
	}
}

TEST(a_frame_that_is_too_long_or_has_a_wrong_byte_is_dropped) {
	reset();
	feed(0, "\x01", 1);
	feed(0, flat_i, sizeof(flat_i));
	assert_int_equal(counts[READ_FRAME], 0);
	for (size_t at = 0; at < sizeof(flat_i); at++) {
		for (int wrong = at == 37 ? 5 : 0x20; wrong < 0xff; wrong++) {
			uint8_t frame[WIRE_FRAME_SIZE];
			memcpy(frame, flat_i, sizeof(frame));
			frame[at] = (uint8_t)wrong;
			reset();
			feed(0, frame, sizeof(frame));
			assert_int_equal(counts[READ_FRAME], 0);
			assert_next_frame_is_good(at < 36 || at == 37 ? 0 : 250);
		}
	}
}

TEST(a_frame_right_behind_a_line_of_text_is_good) {
	static const char *const lines[] = {"login: ", "Debian GNU/Linux 12 pi ttyS0\r\n\r\n"};
	for (size_t i = 0; i < ARRAY_LENGTH(lines); i++) {
		reset();
		feed(0, lines[i], strlen(lines[i]));
		assert_next_frame_is_good(0);
		assert_int_equal(counts[READ_BAD_FRAME], 1);
	}
}

TEST(a_greeting_is_heard_from_any_state_and_frames_never_make_one) {
	for (size_t size = 0; size < WIRE_HALF_ROWS; size++) {
		reset();
		feed(0, flat_i, size);
		feed(0, wire_greeting, sizeof(wire_greeting));
		assert_int_equal(counts[READ_GREETING], 1);
		assert_next_frame_is_good(0);
	}
	reset();
	for (int i = 0; i < 5; i++) {
		feed(0, (uint8_t[WIRE_FRAME_SIZE]){[36] = 0xff}, WIRE_FRAME_SIZE);
	}
	assert_int_equal(counts[READ_FRAME], 5);
	assert_int_equal(counts[READ_GREETING], 0);
}

static size_t pack_status(struct rng *rng, size_t tail, struct message *status, uint8_t *packet) {
	*status = (struct message){MESSAGE_STATUS, rng_below(rng, 65536), .size = (uint8_t)tail};
	for (size_t i = 0; i < tail; i++) {
		status->tail[i] = (uint8_t)rng_next(rng);
	}
	return wire_pack(status, packet);
}

TEST(a_packet_of_any_length_comes_back_and_uses_only_extension_bytes) {
	struct rng rng;
	rng_init(&rng, 1, 0);
	reset();
	for (size_t tail = 0; tail <= MESSAGE_STREAM_MAX; tail++) {
		struct message status;
		uint8_t packet[WIRE_PACKET_MAX];
		size_t size = pack_status(&rng, tail, &status, packet);
		for (size_t i = 0; i < size; i++) {
			assert_in_range(packet[i], 0x80, 0xfe);
		}
		feed(0, packet, size);
		assert_int_equal(counts[READ_MESSAGE], tail + 1);
		assert_int_equal(message.tag, status.tag);
		assert_int_equal(message.size, tail);
		assert_memory_equal(message.tail, status.tail, tail);
	}
}

TEST(no_one_wrong_byte_makes_another_message_or_spoils_the_next) {
	struct rng rng;
	rng_init(&rng, 2, 0);
	struct message status;
	uint8_t packet[WIRE_PACKET_MAX];
	size_t size = pack_status(&rng, 7, &status, packet);
	for (size_t at = 0; at < size; at++) {
		for (int flip = 1; flip <= UINT8_MAX; flip++) {
			reset();
			packet[at] ^= flip;
			feed(0, packet, size);
			packet[at] ^= flip;
			assert_int_equal(counts[READ_MESSAGE], 0);
			feed(0, packet, size);
			assert_int_equal(counts[READ_MESSAGE], 1);
		}
	}
}

TEST(a_frame_may_cut_a_packet_short) {
	struct rng rng;
	rng_init(&rng, 3, 0);
	struct message status;
	uint8_t packet[WIRE_PACKET_MAX];
	reset();
	feed(0, packet, pack_status(&rng, 7, &status, packet) / 2);
	assert_next_frame_is_good(0);
	assert_int_equal(counts[READ_BAD_FRAME] + counts[READ_BAD_MESSAGE], 0);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_frame_that_lacks_its_start_is_dropped_and_the_next_is_good),
		cmocka_unit_test(a_frame_that_stalls_is_dropped_and_the_next_is_good),
		cmocka_unit_test(a_frame_whose_rest_is_only_read_late_is_good),
		cmocka_unit_test(a_frame_that_is_too_long_or_has_a_wrong_byte_is_dropped),
		cmocka_unit_test(a_frame_right_behind_a_line_of_text_is_good),
		cmocka_unit_test(a_greeting_is_heard_from_any_state_and_frames_never_make_one),
		cmocka_unit_test(a_packet_of_any_length_comes_back_and_uses_only_extension_bytes),
		cmocka_unit_test(no_one_wrong_byte_makes_another_message_or_spoils_the_next),
		cmocka_unit_test(a_frame_may_cut_a_packet_short),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
