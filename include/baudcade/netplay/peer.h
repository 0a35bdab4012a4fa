/*
 * The host or one guest, as the other sees it: messages gathered into packets, heartbeats, and
 * limits on what comes in. A packet is a run of messages, each after a byte that gives its size. A
 * size of 0 is a heartbeat.
 *
 * A peer outlives its connections. Each end counts the messages that it has received, and keeps
 * those that it has sent until they are acknowledged. A new connection opens with the two counts,
 * so every message arrives once and in order however often the network fails. Records are neither
 * counted nor kept, but each seat's newest is sent again.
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

/* About twice what one who watches a shared world misses in LAN_HOLD_MS. */
#define PEER_BACKLOG_MAX 49152

enum peer_state {
	PEER_NONE,
	PEER_CUT_OFF,  /* there is no connection */
	PEER_GREETING, /* there is one, but the other end's count has yet to come */
	PEER_CONNECTED,
};

struct peer {
	enum peer_state state;
	const struct lan_transport *transport;
	int connection;
	uint32_t voices; /* a guest speaks for one player, and the host for them all */
	uint64_t key;    /* the guest's secret, by which it claims its seat again */

	int64_t heard;
	int64_t attached; /* when the connection was asked for */
	struct rate_limit packets, bytes;
	uint32_t received;
	uint32_t received_told;
	int64_t ack_due;

	int64_t sent;
	int64_t send_due;
	int64_t heartbeat_due;
	size_t size;
	uint32_t moved;  /* BIT() of each seat whose motion is waiting */
	uint32_t viewed; /* ...and of each that has a view */
	uint32_t acknowledged;
	size_t backlog_size;
	bool overflowed; /* a message could not be kept, so there is no going on */

	/* From here on, memory is touched only as it is used. */
	uint8_t packet[LAN_PACKET_MAX];
	/* Only a seat's newest matters, and a packet of nothing else need not arrive. */
	struct message motions[MATCH_SEATS_MAX];
	struct message views[MATCH_SEATS_MAX];
	uint8_t backlog[PEER_BACKLOG_MAX]; /* laid out as in a packet */
};

/* Starts afresh, cut off. */
void peer_begin(struct peer *peer, const struct lan_transport *transport, uint64_t key,
		uint32_t voices, int64_t now);

/* Gives it a connection, in place of any that it has. */
void peer_attach(struct peer *peer, int connection, int64_t now);
bool peer_is_on(const struct peer *peer, int connection);

/* Sends the join message, which is each end's first on a connection. */
void peer_greet(struct peer *peer, int64_t now, bool again);
uint64_t peer_key_in(const struct message *join);

/* Takes the other end's join, and sends all that it has missed. Fails if the count cannot be. */
bool peer_resume(struct peer *peer, int64_t now, const struct message *join);

/* Both tell the other end why the connection ends. After the second there is no coming back. */
void peer_detach(struct peer *peer, enum lan_reason reason);
void peer_end(struct peer *peer, enum lan_reason reason);

/* Queues a message for peer_tick(), in a room of so many players. */
void peer_send(struct peer *peer, int64_t now, const struct message *message, int players);

/* Sends what is due. Returns false if the connection has been silent for too long. */
bool peer_tick(struct peer *peer, int64_t now);
int64_t peer_deadline(const struct peer *peer, int64_t now);
bool peer_has_unsent(const struct peer *peer);

/* It has been heard within LAN_GAP_MS. */
bool peer_is_heard(const struct peer *peer, int64_t now);
/* It has been silent for LAN_HOLD_MS, or has missed more than can be kept for it. */
bool peer_is_lost(const struct peer *peer, int64_t now);

/* Notes that a packet has come. Returns false if it is too large, or too soon. */
bool peer_hear(struct peer *peer, int64_t now, size_t size);

/* Counts a message, or takes an ack. Fails on one that no baudcade would send now. */
bool peer_take(struct peer *peer, const struct message *message);

enum packet_step {
	PACKET_MESSAGE,
	PACKET_END,
	PACKET_BROKEN,
};

/* Takes the next message off the front of a packet. */
enum packet_step packet_next(const uint8_t **bytes, size_t *size, struct message *message);

#endif
