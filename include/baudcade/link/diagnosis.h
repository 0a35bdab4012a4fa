/* Works out from what arrives why there is no session, and says how to mend that. */
#ifndef BAUDCADE_LINK_DIAGNOSIS_H
#define BAUDCADE_LINK_DIAGNOSIS_H

#include "baudcade/link/reader.h"

enum link_fault {
	FAULT_NONE,
	FAULT_NOISE,   /* a wrong baud rate or a login prompt: the bytes cannot tell which */
	FAULT_LOGIN,   /* a login prompt or a kernel console */
	FAULT_ECHO,    /* we hear ourselves */
	FAULT_ONE_WAY, /* the peer greets, but never answers */
	FAULT_VERSION,
	FAULT_KINDS,
};

/* Starts zeroed. */
struct diagnosis {
	enum link_fault fault;
	int64_t until;
	char recent[8]; /* the latest bytes */
	uint32_t printable;
	bool spaced; /* that run of printable bytes has a space in it */

	/* Since the last thing that made sense. */
	uint32_t bytes;
	uint32_t rubbish;
	uint32_t greetings;
};

/* Sees each byte before the reader does, and then what the reader made of it. */
void diagnosis_take_byte(struct diagnosis *diagnosis, uint8_t byte);
void diagnosis_take_reading(struct diagnosis *diagnosis, int64_t now, enum reading_kind kind);

/* Notes a fault, which is forgotten a few seconds after the last sign of it. */
void diagnosis_set(struct diagnosis *diagnosis, int64_t now, enum link_fault fault);
enum link_fault diagnosis_fault(const struct diagnosis *diagnosis, int64_t now);

/* In words for the player: at most 47 and 127 characters. NULL for FAULT_NONE. */
const char *diagnosis_problem(enum link_fault fault);
const char *diagnosis_remedy(enum link_fault fault);

#endif
