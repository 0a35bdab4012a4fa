/*
 * How the consoles of a lobby keep one match the same. There are two strategies:
 *
 * - mirrored: each seat is played on its own console, and the others hold replicas of it;
 * - lockstep: all seats share one world, which every console computes from all their inputs.
 *
 * A strategy sees the runner's match and the messages about it. Who is connected to whom, who may
 * speak for a seat, pausing and leaving are the lobby's business.
 */
#ifndef BAUDCADE_NETPLAY_SYNC_H
#define BAUDCADE_NETPLAY_SYNC_H

#include "baudcade/link/message.h"
#include "baudcade/netplay/cancelling.h"
#include "baudcade/netplay/netplay.h"

#define LOCKSTEP_QUEUE 256

struct mirrored {
	uint32_t trial; /* the checksum of this console's trial run of the rules */
	struct cancelling attacks[MATCH_SEATS_MAX][MATCH_SEATS_MAX]; /* [seat here][seat there] */
};

struct lockstep_seat {
	int64_t clock; /* every input before this game time is known */
	uint32_t added, taken;
	struct lockstep_input {
		int64_t time;
		uint8_t button;
		bool pressed;
	} inputs[LOCKSTEP_QUEUE];
	/* The world as this seat's console last vouched for it. */
	struct lockstep_check {
		int64_t time;
		uint32_t checksum;
		bool over;
	} check;
};

struct sync {
	const struct sync_strategy *strategy;
	struct netplay *netplay;
	void *context;
	/* To one member, or with GAME_NOBODY to all the others. */
	void (*send)(void *context, int member, const struct message *message);

	uint8_t match; /* its number, which its messages carry */
	bool desynced; /* the consoles are no longer playing the same match */
	union {
		struct mirrored mirrored;
		struct lockstep_seat lockstep[2];
	};
};

struct sync_strategy {
	/* Called just before the runner starts this config. */
	void (*start)(struct sync *sync, const struct match_config *config);
	/* These two are the runner_driver's. */
	void (*announce)(struct sync *sync, const struct match_event *event);
	void (*advance)(struct sync *sync, int64_t time);
	/* A message about this match. Its numbers may be anything. */
	void (*receive)(struct sync *sync, const struct message *message);
	/* The game time at which a peer next needs advance(), or TIME_NEVER. */
	int64_t (*deadline)(const struct sync *sync);
	/* Shows the match so far to a member who comes late. NULL if that cannot be done. */
	void (*introduce)(struct sync *sync, int member);
};

extern const struct sync_strategy mirrored_strategy;
extern const struct sync_strategy lockstep_strategy;

/* The message for a record, an aim or a seat's end, or for an attack that has no number yet. */
struct message sync_message(const struct sync *sync, const struct match_event *event);

#endif
