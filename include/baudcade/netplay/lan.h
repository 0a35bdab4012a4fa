/*
 * The console's end of the LAN, as the shell sees it: one UDP socket, which carries both bare
 * datagrams and connections. Whom to answer, what to send and when to give up are decided here; the
 * shell only moves bytes. See docs/lan.md.
 */
#ifndef BAUDCADE_NETPLAY_LAN_H
#define BAUDCADE_NETPLAY_LAN_H

#include "baudcade/base/text.h"

/* More than a room has seats, so that one guest too many can be told why. */
#define LAN_CONNECTIONS_MAX 16
#define LAN_SUBNETS_MAX 16
#define LAN_SUBNETS_UNKNOWN (-1)
#define LAN_NAME_SIZE 254 /* the longest that DNS allows */

#define LAN_PACKET_MAX 1024
#define LAN_HEARTBEAT_MS 500
#define LAN_SILENCE_MS 4000

struct console;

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
	LAN_REASONS,
};

/* None of these blocks, or calls back into the console. All but the first need an open socket. */
struct lan_transport {
	void *context;
	/* Port 0 is any. On failure it adds the cause to `problem`. */
	bool (*open)(void *context, uint16_t port, struct text *problem);
	/* Tells whoever is still connected LAN_LEFT, once. */
	void (*close)(void *context);
	/* As last learnt, or LAN_SUBNETS_UNKNOWN. Each call has the shell look again. */
	int (*subnets)(void *context, struct lan_subnet subnets[LAN_SUBNETS_MAX]);
	/* A bare datagram, which may be a broadcast. Failing is the same as being lost. */
	void (*post)(void *context, struct lan_address to, const uint8_t *bytes, size_t size);
	/* Returns the number of the connection, or -1. */
	int (*connect)(void *context, struct lan_address to, uint32_t version);
	/* In order, and at most once. Once the connection is made, a reliable one is never lost. */
	void (*send)(void *context, int connection, const uint8_t *bytes, size_t size,
		     bool reliable);
	void (*disconnect)(void *context, int connection, enum lan_reason reason);
	/* All that was sent reliably has been acknowledged. */
	bool (*is_settled)(void *context);
	/* Leads to lan_name_found(). It does nothing while an earlier search goes on. */
	void (*look_up)(void *context, const char *name);
};

/* Reads "192.168.1.20" or "localhost", and after a colon perhaps a port. Without one it is 0. */
bool lan_parse_address(const char *string, struct lan_address *address);
void lan_format_address(struct lan_address address, struct text *text);

/* The same for a host name such as "pi.local". One that ends in a number is a mistyped address. */
bool lan_parse_name(const char *string, char name[LAN_NAME_SIZE], uint16_t *port);

/*
 * What the shell reports, at the console's present time. The bytes may be anything.
 *
 * Every datagram comes here first. Only if this returns true may the connections see it.
 */
bool lan_datagram(struct console *console, struct lan_address from, const uint8_t *bytes,
		  size_t size);
void lan_connected(struct console *console, int connection, uint32_t version);
void lan_received(struct console *console, int connection, const uint8_t *bytes, size_t size);
void lan_disconnected(struct console *console, int connection, uint32_t reason);
void lan_subnets_changed(struct console *console);
/* `host` is 0 if the name was not found. */
void lan_name_found(struct console *console, uint32_t host);

#endif
