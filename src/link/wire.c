#include "baudcade/link/wire.h"

#include <assert.h>

#include "baudcade/base/crc.h"
#include "baudcade/link/number.h"

#define DIGIT_BITS 6
#define DIGIT_MASK (BIT(DIGIT_BITS) - 1)
#define CRC_SIZE 4

_Static_assert(WIRE_HALF_ROWS == 2 * WIRE_WELL_ROWS, "a well fills a frame");

const uint8_t wire_greeting[WIRE_GREETING_SIZE] = {WIRE_MARK, 0, WIRE_MARK, 0, WIRE_MARK, 0};

void wire_make_frame(const uint8_t well[WIRE_WELL_SIZE], uint8_t frame[WIRE_FRAME_SIZE]) {
	for (int i = 0; i < WIRE_HALF_ROWS; i++) {
		frame[i] = well[i] % WIRE_HALF_ROW_LIMIT;
	}
	frame[WIRE_HALF_ROWS] = WIRE_MARK;
	frame[WIRE_HALF_ROWS + 1] = MIN(well[WIRE_HALF_ROWS], WIRE_COUNT_MAX);
}

int wire_well_height(const uint8_t well[WIRE_WELL_SIZE]) {
	int half_rows = WIRE_HALF_ROWS;
	while (half_rows > 0 && well[half_rows - 1] == 0) {
		half_rows--;
	}
	return (half_rows + 1) / 2;
}

size_t wire_pack(const struct message *message, uint8_t packet[WIRE_PACKET_MAX]) {
	assert(message->kind < MESSAGE_MEMBER);
	uint8_t bytes[MESSAGE_SIZE_MAX + CRC_SIZE];
	size_t count = message_encode(message, bytes);
	number_put(bytes + count, CRC_SIZE, crc_bytes(0, bytes, count));
	count += CRC_SIZE;

	size_t size = 0;
	packet[size++] = WIRE_START + bytes[0];
	uint32_t bits = 0;
	int held = 0;
	for (size_t i = 1; i < count; i++) {
		bits = bits << 8 | bytes[i];
		for (held += 8; held >= DIGIT_BITS; held -= DIGIT_BITS) {
			packet[size++] = WIRE_DIGIT + (bits >> (held - DIGIT_BITS) & DIGIT_MASK);
		}
	}
	if (held > 0) {
		packet[size++] = WIRE_DIGIT + (bits << (DIGIT_BITS - held) & DIGIT_MASK);
	}
	packet[size++] = WIRE_END;
	return size;
}

bool wire_unpack(struct message *message, const uint8_t *packet, size_t size) {
	uint8_t bytes[WIRE_PACKET_MAX];
	size_t count = 0;
	bytes[count++] = packet[0] - WIRE_START;
	uint32_t bits = 0;
	int held = 0;
	for (size_t i = 1; i < size; i++) {
		bits = bits << DIGIT_BITS | (packet[i] & DIGIT_MASK);
		held += DIGIT_BITS;
		if (held >= 8) {
			held -= 8;
			bytes[count++] = (uint8_t)(bits >> held);
		}
	}
	bool padded = held < DIGIT_BITS && (bits & (BIT(held) - 1)) == 0;
	if (!padded || count <= CRC_SIZE || bytes[0] >= MESSAGE_MEMBER) {
		return false;
	}
	count -= CRC_SIZE;
	return number_get(bytes + count, CRC_SIZE) == crc_bytes(0, bytes, count) &&
	       message_decode(message, bytes, count);
}
