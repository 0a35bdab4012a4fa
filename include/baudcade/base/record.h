/*
 * Records: what a game says about one player, so that another console can show them. The cable, the
 * LAN and replays carry records without understanding them.
 */
#ifndef BAUDCADE_BASE_RECORD_H
#define BAUDCADE_BASE_RECORD_H

#include <stdint.h>

#define RECORD_SIZE_MAX 160
#define RECORD_MOTION_SIZE_MAX 12

/* Each record replaces the last of its kind, so a carrier may skip all but the newest. */
enum record_kind {
	/* The payload of the cable's classic frame, from a game that speaks that dialect. */
	RECORD_CLASSIC,
	/* All that has settled, such as cells with their colours, and the score. Stands alone. */
	RECORD_VIEW,
	/* What moves in between, such as the falling piece. May be lost. */
	RECORD_MOTION,
	RECORD_KINDS,
};

struct record {
	uint8_t kind;
	uint8_t size;
	uint8_t bytes[RECORD_SIZE_MAX];
};

#endif
