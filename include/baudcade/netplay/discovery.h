/*
 * The datagrams by which rooms are found: a question, and a room's answer. Both have one size, so
 * that a room can never be used to amplify traffic. The layout is the same in every version.
 */
#ifndef BAUDCADE_NETPLAY_DISCOVERY_H
#define BAUDCADE_NETPLAY_DISCOVERY_H

#include "baudcade/match/match.h"

#define DISCOVERY_SIZE 32

enum discovery_kind {
	DISCOVERY_QUESTION = '?',
	DISCOVERY_ANSWER = '!',
};

struct discovery {
	enum discovery_kind kind;
	uint32_t search;   /* the asker's number, which the answer repeats */
	uint32_t protocol; /* of the sender */

	/* Zero in a question. */
	uint32_t room; /* the same at each of the host's addresses */
	uint8_t players;
	bool playing;
	bool full; /* of people: a computer player makes way for a guest */
	bool locked;
	char name[NAME_SIZE]; /* printable */
};

void discovery_encode(const struct discovery *discovery, uint8_t bytes[DISCOVERY_SIZE]);
bool discovery_decode(struct discovery *discovery, const uint8_t *bytes, size_t size);

#endif
