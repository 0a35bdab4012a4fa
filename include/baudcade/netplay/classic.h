/*
 * A match against a classic peer: the original FPGA board, or anything else that speaks only its
 * dialect. That has no start, pause or result, only a frame at each lock, so the rest is inferred.
 */
#ifndef BAUDCADE_NETPLAY_CLASSIC_H
#define BAUDCADE_NETPLAY_CLASSIC_H

#include "baudcade/link/link.h"
#include "baudcade/netplay/netplay.h"

struct classic {
	/* The cable sets these. */
	struct netplay *netplay;
	struct link *link;
	bool port_open;
	struct match_config config; /* what the player has picked, with no seats */

	bool playing;     /* the runner's match is this one, be it over or not */
	bool walked_out;  /* the player has left it; the cable clears this */
	bool heard;       /* a frame has come in it */
	bool peer_full;   /* and the last reached the top row */
	int64_t last;     /* when that came, or the match began, on the console's clock */
	int64_t last_ms;  /* ...and in game time */
	bool gone_silent; /* so the next match waits for a frame; the cable clears this */

	/* The original keeps only the latest frame's count until its own next lock. */
	uint8_t well[WIRE_WELL_SIZE];
	bool well_is_new;
	uint32_t rows_owed;   /* and never sent */
	uint8_t rows_pending; /* sent, and waiting there for a lock */
	bool crossed;         /* a frame came too soon to tell whether it has taken them */
	int64_t rows_arrived; /* when they did */
};

/* The first game that has the classic hook, or NULL. */
const struct game *classic_game(void);

/* The config's game must have that hook. */
void classic_start(struct classic *classic, int countdown_ms);

/* While it is playing: a frame has come, or a baudcade has spoken. */
void classic_frame(struct classic *classic, const uint8_t well[WIRE_WELL_SIZE]);
void classic_greeted(struct classic *classic);

/* `trouble` is what is known to be wrong with the cable. */
void classic_tick(struct classic *classic, struct netplay_notice trouble);
int64_t classic_deadline(const struct classic *classic);

#endif
