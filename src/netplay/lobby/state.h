/* The lobby's state machine: its events, and the questions that the rest ask of its state. */
#ifndef NETPLAY_LOBBY_STATE_H
#define NETPLAY_LOBBY_STATE_H

#include "baudcade/netplay/lobby.h"

enum lobby_event {
	ON_ENTER,
	ON_LEAVE,
	ON_READY,
	ON_UNREADY,
	ON_PROPOSAL,   /* what is to be played has changed */
	ON_SEAT,       /* a match starts, with a seat for us */
	ON_WATCH,      /* ...or without */
	ON_CUT_SHORT,  /* it has ended with no result */
	ON_STOP,       /* the player has closed it */
	ON_DISCONNECT, /* the others are gone */
};

#define IN(state) BIT(LOBBY_##state)
#define SEATED (IN(PLAYING) | IN(REMATCH))
#define PRESENT (IN(WAITING) | IN(READY) | IN(WATCHING) | SEATED | IN(FINISHED))

/* The only place where the state changes. Returns false if the event means nothing in it. */
bool lobby_transition(struct lobby *lobby, enum lobby_event event);

static inline bool is_in(const struct lobby *lobby, uint32_t states) {
	return (states & BIT(lobby->state)) != 0;
}

static inline bool has_runner(enum lobby_state state) {
	return state >= LOBBY_WATCHING;
}

/* The runner's match is the one that the messages are about. */
static inline bool is_live(const struct lobby *lobby) {
	return is_in(lobby, SEATED | IN(WATCHING));
}

static inline bool is_hosting(const struct lobby *lobby) {
	return lobby->role == LOBBY_HOSTING;
}

/* A console other than this one, on the host's list. */
static inline bool is_guest(const struct lobby *lobby, int member) {
	return member > LOBBY_HOST && member < LOBBY_MEMBERS_MAX &&
	       lobby->members[member].state != MEMBER_NONE && lobby->members[member].rung == 0;
}

#endif
