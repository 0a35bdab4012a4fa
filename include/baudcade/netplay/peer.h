/*
 * One connection: messages gathered into packets, heartbeats, and limits on what comes in. A packet
 * is a run of messages, each after a byte that gives its size. A size of 0 is a heartbeat.
 */
#ifndef BAUDCADE_NETPLAY_PEER_H
#define BAUDCADE_NETPLAY_PEER_H

#include "baudcade/link/message.h"
#include "baudcade/match/match.h"
#include "baudcade/netplay/rate_limit.h"

/* What may come in a second for each player that the peer speaks for. */
#define PEER_PACKETS_PER_SECOND 250
#define PEER_BYTES_PER_SECOND 8000

/* Pictures wait for company this long for each player, which keeps a large room's traffic down. */
#define PEER_GATHER_MS 6

struct peer {
	const struct lan_transport *transport; /* NULL when there is no connection */
	int connection;
	uint32_t voices; /* a guest speaks for one player, and the host for them all */

	int64_t heard;
	struct rate_limit packets, bytes;

	int64_t sent;
	int64_t send_due;
	int64_t heartbeat_due;
	size_t size;
	uint8_t packet[LAN_PACKET_MAX];
	/* Only a seat's newest matters, and a packet of nothing else need not arrive. */
	uint32_t moved; /* BIT() of each seat */
	struct message motions[MATCH_SEATS_MAX];
};

void peer_begin(struct peer *peer, const struct lan_transport *transport, int connection,
		uint32_t voices, int64_t now);
bool peer_is_on(const struct peer *peer, int connection);

/* Tells the other end why, and drops what has not been sent. */
void peer_end(struct peer *peer, enum lan_reason reason);

/* Queues a message for peer_tick(), in a room of so many players. */
void peer_send(struct peer *peer, int64_t now, const struct message *message, int players);

/* Sends what is due. Returns false if the other end has been silent for too long. */
bool peer_tick(struct peer *peer, int64_t now);
int64_t peer_deadline(const struct peer *peer);
bool peer_has_unsent(const struct peer *peer);

/* Notes that a packet has come. Returns false if it is too large, or too soon. */
bool peer_hear(struct peer *peer, int64_t now, size_t size);

enum packet_step {
	PACKET_MESSAGE,
	PACKET_END,
	PACKET_BROKEN,
};

/* Takes the next message off the front of a packet. */
enum packet_step packet_next(const uint8_t **bytes, size_t *size, struct message *message);

#endif
