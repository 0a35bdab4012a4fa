/*
 * The three things that travel on the cable: classic frames, greetings and packets. A packet is one
 * message and its CRC-32, in bytes that the other two never use.
 */
#ifndef BAUDCADE_LINK_WIRE_H
#define BAUDCADE_LINK_WIRE_H

#include "baudcade/link/message.h"

/* A frame is the half rows, WIRE_MARK, and the rows just cleared. */
/* A well: 18 rows from the floor up, two 5-bit half rows each, then the rows just cleared. */
#define WIRE_WELL_ROWS 18
#define WIRE_WELL_SIZE (2 * WIRE_WELL_ROWS + 1)

#define WIRE_HALF_ROWS 36
#define WIRE_HALF_ROW_LIMIT 0x20
#define WIRE_MARK 0xff
#define WIRE_COUNT_MAX 4
#define WIRE_FRAME_SIZE (WIRE_HALF_ROWS + 2)

#define WIRE_GREETING_SIZE 6
extern const uint8_t wire_greeting[WIRE_GREETING_SIZE];

/* A packet is WIRE_START plus the kind, digits of six bits each, and WIRE_END. */
#define WIRE_DIGIT 0x80
#define WIRE_START 0xc0
#define WIRE_END 0xfe
#define WIRE_PACKET_MAX 72

/* Makes the frame of a RECORD_CLASSIC. Whatever the record holds, the frame is a valid one. */
void wire_make_frame(const uint8_t well[WIRE_WELL_SIZE], uint8_t frame[WIRE_FRAME_SIZE]);

/* The rows in use, counted from the floor to the highest filled cell. */
int wire_well_height(const uint8_t well[WIRE_WELL_SIZE]);

/* Packs one of the messages that run the cable. Returns the size. */
size_t wire_pack(const struct message *message, uint8_t packet[WIRE_PACKET_MAX]);

/* Takes a start byte and its digits, without the end. Fails if they were damaged. */
bool wire_unpack(struct message *message, const uint8_t *packet, size_t size);

#endif
