/* Checksums, records and stats. */
#include <inttypes.h>

#include "baudcade/base/crc.h"
#include "baudcade/games/kit.h"

uint32_t kit_checksum(uint32_t crc, const int64_t *fields, size_t count) {
	for (size_t i = 0; i < count; i++) {
		crc = crc_number(crc, fields[i]);
	}
	return crc;
}

void kit_put(struct record *record, uint32_t number, int bytes) {
	for (int i = 0; i < bytes; i++) {
		record->bytes[record->size++] = (uint8_t)(number >> (8 * i));
	}
}

uint32_t kit_take(const struct record *record, int *offset, int bytes) {
	uint32_t number = 0;
	for (int i = 0; i < bytes; i++) {
		number |= (uint32_t)record->bytes[(*offset)++] << (8 * i);
	}
	return number;
}

struct game_stat kit_fact(const char *label, uint32_t number) {
	struct game_stat fact = {.label = label};
	TEXT_SET(fact.value, "%" PRIu32, number);
	return fact;
}

struct game_stat kit_fact_time(const char *label, int64_t ms) {
	struct game_stat fact = {.label = label};
	struct text text = TEXT_IN(fact.value);
	text_add_time(&text, ms, 3);
	return fact;
}
