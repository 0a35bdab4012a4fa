/*
 * This console's end of the LAN: finding rooms, calling one or hosting one, and the connections of
 * its lobby. Whom to answer, what to send and when to give up are decided here; the platform only
 * moves bytes. Others may read the struct. See docs/lan.md.
 */
#ifndef BAUDCADE_NETPLAY_LAN_H
#define BAUDCADE_NETPLAY_LAN_H

#include "baudcade/netplay/lobby.h"
#include "baudcade/netplay/peer.h"
#include "baudcade/netplay/search.h"

enum lan_role {
	ROLE_CLOSED,     /* there is no socket */
	ROLE_BROWSING,   /* the list of rooms */
	ROLE_CALLING,    /* asking at one address, until a room answers */
	ROLE_CONNECTING, /* waiting to be let in */
	ROLE_GUEST,      /* connected, or cut off and looking for the room again */
	ROLE_HOST,
};

struct lan {
	struct netplay *netplay;
	const struct lan_transport *transport; /* NULL in a build without the LAN */
	uint32_t protocol;                     /* only consoles with the same can meet */
	enum lan_role role;
	struct address_book book;
	struct netplay_notice trouble; /* shown under the list */
	int64_t cut_off;               /* when the host was last lost in the middle of a match */

	struct search search;
	int64_t ask_due;
	bool picks_room; /* the autopilot joins the first that would have it */
	/* The room that is called, joined or hosted. A call knows only its address. */
	struct room room;
	char name[LAN_NAME_SIZE]; /* of the host that is called, until its address is known */
	int64_t called;

	struct rate_limit answers;
	bool other_version; /* the player has been told that such a board is looking */

	bool was_online;     /* this board has had an address, since it came into the room */
	bool locked;         /* the room takes nobody new */
	int64_t doubt_until; /* those who are lost before then may be so by our own fault */
	/* By connection: until when one that has yet to say who it is may stay, or 0. */
	int64_t knocks[LAN_CONNECTIONS_MAX];

	struct lobby lobby;
	struct peer peers[LOBBY_MEMBERS_MAX]; /* by member */
};

/* Takes zeroed memory. */
void lan_init(struct lan *lan, struct netplay *netplay, const struct lan_transport *transport);

/* Call after runner_advance() and the player's calls. The deadline is one of the wire's. */
void lan_tick(struct lan *lan);
int64_t lan_deadline(const struct lan *lan);

/* All that was sent has been acknowledged, so that no peer loses anything if we exit. */
bool lan_is_settled(const struct lan *lan);

/* On the way out: sends what is waiting, and does nothing else that lan_tick() would. */
void lan_flush(struct lan *lan);

/* Someone who is cut off may yet come back for what they have missed, such as a result. */
bool lan_awaits_return(const struct lan *lan);

/* The player's calls, which need a transport. To leave a room, leave its lobby. */

/* Goes to the list of rooms, from any role. */
void lan_browse(struct lan *lan);

/* While browsing: joins the room at this address as soon as there is one. Port 0 is lan.port. */
void lan_call(struct lan *lan, struct lan_address address);
/* The same for an address or a host name as --join takes it. */
void lan_call_named(struct lan *lan, const char *string);

/* Opens a room, and enters its lobby with this config. See lobby_connect() for the quorum. */
void lan_host(struct lan *lan, const struct match_config *config, int quorum);

/* For the host. A locked room still takes back those who were cut off. */
void lan_lock(struct lan *lan, bool locked);
/* For the host: sends a guest back to the list of rooms, and out of any match. */
void lan_remove(struct lan *lan, int member);

/* Ends all connections, and closes the socket. */
void lan_close(struct lan *lan);

/* LAN_FULL, LAN_LOCKED or LAN_OTHER_VERSION, or LAN_REASONS if nothing stands in the way. */
enum lan_reason lan_obstacle(const struct lan *lan, const struct room *room);

/*
 * The platform's calls, at the runner's present time. The bytes may be anything.
 *
 * Every datagram comes here first. Only if this returns true may the connections see it.
 */
bool lan_datagram(struct lan *lan, struct lan_address from, const uint8_t *bytes, size_t size);
void lan_connected(struct lan *lan, int connection, uint32_t protocol);
void lan_received(struct lan *lan, int connection, const uint8_t *bytes, size_t size);
void lan_disconnected(struct lan *lan, int connection, uint32_t reason);
void lan_subnets_changed(struct lan *lan);
/* `host` is 0 if the name was not found. */
void lan_name_found(struct lan *lan, uint32_t host);

#endif
