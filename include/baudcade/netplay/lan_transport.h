/*
 * What the LAN needs of the platform: one UDP socket, which carries both bare datagrams and
 * connections.
 */
#ifndef BAUDCADE_NETPLAY_LAN_TRANSPORT_H
#define BAUDCADE_NETPLAY_LAN_TRANSPORT_H

#include "baudcade/base/text.h"

/* More than a room has seats, so that one guest too many can be told why. */
#define LAN_CONNECTIONS_MAX 16
#define LAN_SUBNETS_MAX 16
#define LAN_SUBNETS_UNKNOWN (-1)
#define LAN_NAME_SIZE 254 /* the longest that DNS allows */

#define LAN_PACKET_MAX 1024
#define LAN_HEARTBEAT_MS 500

/* After so long a silence a console's game stands still, and after the next it connects again. */
#define LAN_GAP_MS 1200
#define LAN_SILENCE_MS 4000

/* A drop-out this long is ridden out. A seat is held for longer, to leave time to connect. */
#define LAN_DROP_OUT_MS 30000
#define LAN_HOLD_MS (LAN_DROP_OUT_MS + 5000)

/* IPv4, in the machine's own byte order. */
struct lan_address {
	uint32_t host;
	uint16_t port;
};

/* One of this board's own addresses. */
struct lan_subnet {
	uint32_t host;
	uint32_t mask;
};

/* Why a connection ends. These numbers travel, and mean the same in every version. */
enum lan_reason {
	LAN_VANISHED,
	LAN_LEFT,
	LAN_FULL,
	LAN_OTHER_VERSION,
	LAN_TOO_MUCH,
	LAN_NONSENSE,
	LAN_LOCKED,
	LAN_REMOVED,
	LAN_TOO_LATE, /* no seat is held for that key */
	LAN_REASONS,
};

/* None of these blocks, or calls back into the LAN. All but the first need an open socket. */
struct lan_transport {
	void *context;
	/* Port 0 is any. On failure it adds the cause to `problem`. */
	bool (*open)(void *context, uint16_t port, struct text *problem);
	/* Tells whoever is still connected LAN_LEFT, once. */
	void (*close)(void *context);
	/* As last learnt, or LAN_SUBNETS_UNKNOWN. Each call has the platform look again, as does
	 * any change while the socket is open. */
	int (*subnets)(void *context, struct lan_subnet subnets[LAN_SUBNETS_MAX]);
	/* A bare datagram, which may be a broadcast. Failing is the same as being lost. */
	void (*post)(void *context, struct lan_address to, const uint8_t *bytes, size_t size);
	/* Returns the number of the connection, or -1. */
	int (*connect)(void *context, struct lan_address to, uint32_t protocol);
	/* In order, and at most once. Once the connection is made, a reliable one is never lost. */
	void (*send)(void *context, int connection, const uint8_t *bytes, size_t size,
		     bool reliable);
	void (*disconnect)(void *context, int connection, enum lan_reason reason);
	/* All that was sent reliably has been acknowledged. */
	bool (*is_settled)(void *context);
	/* Leads to lan_name_found(). It does nothing while an earlier search goes on. */
	void (*look_up)(void *context, const char *name);
	/* A number that nobody can guess, or 0 if there is none to be had. */
	uint64_t (*secret)(void *context);
};

#endif
