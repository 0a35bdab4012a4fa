/*
 * What one console says to another, over the cable or a LAN. A message is its kind in one byte,
 * that kind's numbers, highest byte first, and for some kinds a tail of bytes. See
 * docs/protocol.md.
 */
#ifndef BAUDCADE_LINK_MESSAGE_H
#define BAUDCADE_LINK_MESSAGE_H

#include "baudcade/base/record.h"
#include "baudcade/base/text.h"

/* Raised whenever a message's fields or meaning change. Games have versions of their own. */
#define MESSAGE_PROTOCOL 2

#define MESSAGE_TAIL_MAX RECORD_SIZE_MAX
#define MESSAGE_SIZE_MAX (4 + MESSAGE_TAIL_MAX)
#define MESSAGE_STREAM_MAX 32 /* the tail of a status */
#define MESSAGE_PART_MAX 40
#define MESSAGE_LEADS_MAX 4 /* the tail of a step: a byte for each seat */

enum message_kind {
	/* These run the cable. */
	MESSAGE_HELLO,
	MESSAGE_STATUS,
	MESSAGE_CHECK,
	MESSAGE_PART,
	MESSAGE_MOTION,

	/* These run a lobby and its matches. On the cable they travel in the tails of statuses. */
	MESSAGE_MEMBER = 16,
	MESSAGE_CONFIG,
	MESSAGE_PROPOSAL,
	MESSAGE_START,
	MESSAGE_RECORD,
	MESSAGE_ATTACK,
	MESSAGE_TARGETING,
	MESSAGE_OUT,
	MESSAGE_PAUSE,
	MESSAGE_QUIT,
	MESSAGE_STEP,
	MESSAGE_INPUT,
	MESSAGE_CHECKSUM,
	MESSAGE_ANSWER,
	MESSAGE_FIGURES,
	MESSAGE_CLOCK,
	MESSAGE_GOODBYE,

	/* These run a LAN's connections. */
	MESSAGE_JOIN = 48,
	MESSAGE_ACK,
	MESSAGE_KINDS,
};

/* A number that its kind does not carry is 0 after decoding. Most are one byte wide on the wire. */
struct message {
	enum message_kind kind;
	uint32_t tag;   /* of the cable's session */
	uint32_t match; /* its number, so that nothing strays into the next */
	uint32_t seat;
	union {
		struct {
			uint32_t protocol, reserved, session, peer;
		} hello;
		struct {
			uint32_t serial, heard, shown, busy, received, offset, held;
		} status;
		struct {
			uint32_t picture, crc;
		} check;
		struct {
			uint32_t picture, total, index;
		} part;
		struct {
			uint32_t index, state, answer, rung, you, lost, look;
		} member;
		struct {
			uint32_t first;
		} config;
		struct {
			uint32_t revision, entering, version;
		} proposal;
		struct {
			uint32_t revision, kind;
		} answer;
		struct {
			uint32_t next_round, elapsed;
		} start;
		struct {
			uint32_t kind;
		} record;
		struct {
			uint32_t target, rows, number, seen;
		} attack;
		struct {
			uint32_t target, kind;
		} targeting;
		struct {
			uint32_t survived, time, score;
		} out;
		struct {
			uint32_t count;
		} pause;
		struct {
			uint32_t desynced, forfeit, time;
		} quit;
		struct {
			uint32_t time;
		} clock;
		struct {
			uint32_t received, again, key_high, key_low;
		} join; /* and ack */
		struct {
			uint32_t over, time, value;
		} checksum;
		struct {
			uint32_t time, button, pressed;
		} input; /* and step */
	};
	uint8_t size;
	uint8_t tail[MESSAGE_TAIL_MAX];
};

/* The tail must fit the kind. */
void message_set_tail(struct message *message, const void *bytes, size_t size);

/* Copies the tail as a string of printable ASCII, cut to fit. */
void message_get_text(const struct message *message, char *string, size_t size);

/* Returns the size. Each number is cut to its width. */
size_t message_encode(const struct message *message, uint8_t bytes[MESSAGE_SIZE_MAX]);

/* Fails on an unknown kind or a wrong size. What the numbers say is for the receiver to check. */
bool message_decode(struct message *message, const uint8_t *bytes, size_t size);

/* Adds one printable line, without its end: "attack match=1 seat=0 ...". */
void message_describe(const struct message *message, struct text *text);

#endif
