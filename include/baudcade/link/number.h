/* Numbers as they travel, on the cable and the LAN alike: 1 to 4 bytes, highest first. */
#ifndef BAUDCADE_LINK_NUMBER_H
#define BAUDCADE_LINK_NUMBER_H

#include <stddef.h>
#include <stdint.h>

/* What does not fit the width is cut off. */
static inline void number_put(uint8_t *bytes, size_t width, uint32_t number) {
	for (size_t i = 0; i < width; i++) {
		bytes[i] = (uint8_t)(number >> 8 * (width - 1 - i));
	}
}

static inline uint32_t number_get(const uint8_t *bytes, size_t width) {
	uint32_t number = 0;
	for (size_t i = 0; i < width; i++) {
		number = number << 8 | bytes[i];
	}
	return number;
}

#endif
