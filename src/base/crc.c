#include "baudcade/base/crc.h"

/* The table is worked out by the compiler, for four bits at a time. */
#define SHIFT(crc) ((crc) >> 1 ^ ((crc)&1U ? 0xedb88320U : 0U))
#define ENTRY(nibble) SHIFT(SHIFT(SHIFT(SHIFT(nibble))))
#define FOUR_ENTRIES(first) ENTRY(first), ENTRY((first) + 1), ENTRY((first) + 2), ENTRY((first) + 3)

static const uint32_t table[16] = {
	FOUR_ENTRIES(0U),
	FOUR_ENTRIES(4U),
	FOUR_ENTRIES(8U),
	FOUR_ENTRIES(12U),
};

uint32_t crc_bytes(uint32_t crc, const void *bytes, size_t size) {
	const uint8_t *byte = bytes;
	crc = ~crc;
	for (size_t i = 0; i < size; i++) {
		crc ^= byte[i];
		crc = crc >> 4 ^ table[crc & 15];
		crc = crc >> 4 ^ table[crc & 15];
	}
	return ~crc;
}

uint32_t crc_number(uint32_t crc, int64_t number) {
	uint8_t bytes[8];
	for (size_t i = 0; i < sizeof(bytes); i++) {
		bytes[i] = (uint8_t)((uint64_t)number >> (8 * i));
	}
	return crc_bytes(crc, bytes, sizeof(bytes));
}
