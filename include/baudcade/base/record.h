/*
 * Records: what a game says about one player, so that another console can show them. The cable, the
 * LAN and replays carry records without understanding them.
 */
#ifndef BAUDCADE_BASE_RECORD_H
#define BAUDCADE_BASE_RECORD_H

#include <stdint.h>

#define RECORD_SIZE_MAX 160
#define RECORD_MOTION_SIZE_MAX 12

/* A well: 18 rows from the floor up, two 5-bit half rows each, then the rows just cleared. */
#define RECORD_WELL_ROWS 18
#define RECORD_WELL_SIZE (2 * RECORD_WELL_ROWS + 1)

/* Each record replaces the last of its kind, so a carrier may skip all but the newest. */
enum record_kind {
	/* The packed rows of the cable's classic frame. */
	RECORD_WELL,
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
