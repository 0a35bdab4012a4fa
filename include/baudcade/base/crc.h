/* The CRC-32 of Ethernet and zlib, for messages, saved files and game checksums. */
#ifndef BAUDCADE_BASE_CRC_H
#define BAUDCADE_BASE_CRC_H

#include <stddef.h>
#include <stdint.h>

/* Start with 0, and pass the result back in to continue. */
uint32_t crc_bytes(uint32_t crc, const void *bytes, size_t size);

/* Adds one field as eight bytes, lowest first, so that layout and byte order never matter. */
uint32_t crc_number(uint32_t crc, int64_t number);

#endif
