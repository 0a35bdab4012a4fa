/*
 * A player's records on the cable. Only the newest of each kind matters. A well is a classic frame
 * and a check that vouches for it, a view comes in parts, and a motion is sent once or not at all.
 *
 * Wells and views are sent again only on proof of loss: the peer has heard a later status of ours
 * and still shows an older picture. So a clean cable carries one frame per lock, however slow it
 * is.
 */
#ifndef BAUDCADE_LINK_PICTURES_H
#define BAUDCADE_LINK_PICTURES_H

#include "baudcade/link/wire.h"

struct picture {
	bool waiting; /* for its acknowledgement; a motion, for an idle line */
	uint8_t number;
	uint8_t match;
	struct record record;
};

/* Starts zeroed. */
struct pictures {
	uint8_t number; /* of the newest well or view */
	struct picture newest[RECORD_KINDS];
	bool well_due;
	uint8_t parts_due; /* as BIT()s */
	uint8_t proof;     /* the serial of the first status to follow them */
	uint32_t repeats;

	uint8_t shown; /* the number of the peer's newest that has come whole */
	uint8_t gathering;
	uint8_t parts_gathered;
	uint8_t view[RECORD_SIZE_MAX];
};

/* Takes a MESSAGE_RECORD. */
void pictures_add(struct pictures *pictures, const struct message *record);

/* Makes a well or a view that has not been acknowledged due again. */
void pictures_repeat(struct pictures *pictures);

/* Learns from the peer's status what has arrived and what has not. */
void pictures_read_status(struct pictures *pictures, const struct message *status);

/*
 * Each makes the next of its kind, which must be due. `serial` is that of our next status. Only the
 * first frame of a well says how many rows were cleared.
 */
void pictures_write_well(struct pictures *pictures, uint8_t serial, uint8_t frame[WIRE_FRAME_SIZE],
			 struct message *check);
void pictures_write_part(struct pictures *pictures, uint8_t serial, struct message *part);
void pictures_write_motion(struct pictures *pictures, struct message *motion);

/*
 * Takes a check, a part or a motion; `well` is the latest frame heard. Returns true if that
 * completes a MESSAGE_RECORD, whose seat is left to the caller.
 */
bool pictures_read(struct pictures *pictures, const struct message *message,
		   const uint8_t well[WIRE_WELL_SIZE], struct message *record);

#endif
