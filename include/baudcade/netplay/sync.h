/*
 * How the consoles of a lobby keep one match the same. There are two strategies:
 *
 * - mirrored: each seat is played on its own console, and the others hold replicas of it;
 * - rollback: all seats share one world, which every console computes from all their inputs.
 *
 * A strategy sees the runner's match and the messages about it. Who is connected to whom, who may
 * speak for a seat, pausing and leaving are the lobby's business.
 */
#ifndef BAUDCADE_NETPLAY_SYNC_H
#define BAUDCADE_NETPLAY_SYNC_H

#include "baudcade/link/message.h"
#include "baudcade/netplay/cancelling.h"
#include "baudcade/netplay/netplay.h"

#define ROLLBACK_SEATS_MAX 4

/* A shared world runs this far past the seat that has been heard least, and then waits. */
#define ROLLBACK_WINDOW_MS 750

struct mirrored {
	uint32_t trial; /* the checksum of this console's trial run of the rules */
	struct cancelling attacks[MATCH_SEATS_MAX][MATCH_SEATS_MAX]; /* [seat here][seat there] */
	uint32_t ahead; /* BIT() of each remote seat whose end our own clock has yet to reach */
	struct match_event ends[MATCH_SEATS_MAX];
};

/* Enough to judge messages by, even for a host that has left. The rest is in the match's memory. */
struct rollback {
	uint8_t seat_count;
	uint32_t own; /* BIT() of each seat that is played here */
	struct rollback_clock {
		int64_t time;   /* every input before this game time is known */
		uint8_t inputs; /* lately */
		bool closed;    /* there will be no more */
	} clocks[ROLLBACK_SEATS_MAX];
};

enum sync_role {
	SYNC_PEER, /* one of two equals */
	SYNC_HOST, /* of a room: it may put any seat out */
	SYNC_GUEST,
};

struct sync {
	const struct sync_strategy *strategy;
	struct netplay *netplay;
	void *context;
	/* To one member, or with GAME_NOBODY to all the others. */
	void (*send)(void *context, int member, const struct message *message);

	enum sync_role role;
	uint8_t awaited; /* the seat that the match has stopped to wait for, or GAME_NOBODY */
	uint8_t match;   /* its number, which its messages carry */
	bool desynced;   /* the consoles are no longer playing the same match */
	union {
		struct mirrored mirrored;
		struct rollback rollback;
	};
};

struct sync_strategy {
	/* Called just before the runner starts this config. */
	void (*start)(struct sync *sync, const struct match_config *config);
	/* These two are the runner_driver's. */
	void (*announce)(struct sync *sync, const struct match_event *event);
	void (*advance)(struct sync *sync, int64_t time);
	/*
	 * Sees each message about a seat before it is passed on or received, even at a host that
	 * has left the match. Returns false if no honest console could have sent it. May be NULL.
	 */
	bool (*admit)(struct sync *sync, const struct message *message);
	/*
	 * A message about this match, whose numbers may be anything that admit() lets through. In a
	 * shared world an out takes effect when its seat was last heard, whatever time it gives.
	 */
	void (*receive)(struct sync *sync, const struct message *message);
	/* The game time at which a peer next needs advance(), or TIME_NEVER. */
	int64_t (*deadline)(const struct sync *sync);
	/* Shows the match so far to a member who comes late. NULL if that cannot be done. */
	void (*introduce)(struct sync *sync, int member);
	/* The host of a room sends what a guest says of its seat back to that guest as well. */
	bool echoes;
};

extern const struct sync_strategy mirrored_strategy;
extern const struct sync_strategy rollback_strategy;

/* The message for a record, an aim or a seat's end, or for an attack that has no number yet. */
struct message sync_message(const struct sync *sync, const struct match_event *event);

#endif
