/* What the files of the LAN share. */
#ifndef BAUDCADE_NETPLAY_LAN_PARTS_H
#define BAUDCADE_NETPLAY_LAN_PARTS_H

#include "baudcade/console/state.h"
#include "baudcade/netplay/lan_console.h"
#include "baudcade/netplay/party.h"
#include "baudcade/netplay/peer.h"
#include "baudcade/netplay/search.h"

/* An address is entered as its octets and its port. */
#define LAN_FIELDS (ADDRESS_OCTETS + 1)

enum lan_role {
	ROLE_CLOSED,     /* there is no socket */
	ROLE_BROWSING,   /* the list of rooms */
	ROLE_CALLING,    /* asking at one address, until a room answers */
	ROLE_CONNECTING, /* waiting to be let in */
	ROLE_GUEST,
	ROLE_HOST,
};

struct lan {
	const struct lan_transport *transport;
	enum lan_role role;
	uint32_t version; /* only consoles with the same can play each other */
	struct address_book book;
	struct party party;
	struct peer peers[PARTY_MEMBERS_MAX]; /* by member */
	struct party_notice trouble;          /* shown under the list */

	struct search search;
	int64_t ask_due;
	/* The room that is called, joined or hosted. A call knows only its address. */
	struct room room;
	char name[LAN_NAME_SIZE]; /* of the host that is called, until its address is known */
	int64_t called;
	struct budget answers;

	int64_t deaf_until; /* keys meant for a match that was cut short must not work the list */
	uint16_t fields[LAN_FIELDS];
	bool typing; /* digits add to the field, rather than replace it */
};

extern const struct screen rooms_screen;
extern const struct screen address_screen;
extern const struct party_transport lan_party_transport;

/* Ends all connections, and closes the socket. */
void lan_close(struct console *console);

/* Shows what went wrong and what to do about it, and has the log keep both. */
void lan_complain(struct console *console, const char *notice, const char *remedy);

/* Whether the settings let us speak to this address. */
bool lan_may_speak(struct console *console, uint32_t host);

/* The connection with this member is over. */
void lan_lose(struct console *console, int member, enum lan_reason reason);

/* Goes to the list of rooms, from any role. */
void guest_browse(struct console *console);
/* Joins the room at this address as soon as there is one. Port 0 is lan.port. */
void guest_call(struct console *console, struct lan_address address);
/* The same for an address or a host name as --join takes it. */
void guest_call_named(struct console *console, const char *string);
void guest_hear_answer(struct console *console, const struct room *room);
void guest_enter(struct console *console);
void guest_lose_host(struct console *console, enum lan_reason reason);
void guest_tick(struct console *console);
int64_t guest_deadline(const struct lan *lan);

/* LAN_FULL or LAN_OTHER_VERSION, or LAN_REASONS if nothing stands in the way. */
enum lan_reason guest_obstacle(const struct lan *lan, const struct room *room);

/* See party_begin() for the quorum. */
void host_open(struct console *console, int quorum);
void host_tick(struct console *console);
int64_t host_deadline(const struct lan *lan);
void host_answer(struct console *console, struct lan_address to, uint32_t search);
void host_admit(struct console *console, int connection, uint32_t version);
void host_lose_guest(struct console *console, int member, enum lan_reason reason);

#endif
