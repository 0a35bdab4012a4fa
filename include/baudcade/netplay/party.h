/*
 * Two to eight consoles that play together: their lobby, and the matches that it starts. One is the
 * host, which settles what is played and passes each guest's messages on to the others. The cable
 * and the LAN each own a party, and only carry its messages. See docs/match-messages.md.
 */
#ifndef BAUDCADE_NETPLAY_PARTY_H
#define BAUDCADE_NETPLAY_PARTY_H

#include "baudcade/link/message.h"
#include "baudcade/match/match.h"
#include "baudcade/netplay/crossing.h"
#include "baudcade/netplay/lockstep.h"
#include "baudcade/ui/screen.h"

#define PARTY_MEMBERS_MAX MATCH_SEATS_MAX
#define PARTY_HOST 0

/* Neither `list` nor `describe` is required. */
struct party_transport {
	const char *title; /* of the lobby */
	const char *peer;  /* in the summary */
	enum game_opponent opponent;
	/*
	 * There are only two, and they are equals: either may pause or change what is played, and
	 * a match that one leaves has no result. Otherwise one who leaves is out.
	 */
	bool head_to_head;
	/*
	 * Messages must arrive once and in order, except that records may overtake the others, and
	 * all but the newest of a seat and kind may be skipped. A guest sends only to PARTY_HOST.
	 * This must not call back into the party.
	 */
	void (*send)(struct console *console, int member, const struct message *message);
	/* The player has backed out of the lobby, which has closed. */
	void (*leave)(struct console *console);
	/* Adds items to the end of the lobby's menu. */
	void (*list)(const struct ui *ui, struct menu *menu);
	/* Adds at most 60 characters to show in the lobby, such as the room's address. */
	void (*describe)(const struct console *console, struct text *line);
};

/* These numbers go on the wire. */
enum member_state {
	MEMBER_NONE,
	MEMBER_AWAY, /* connected, but not in the lobby */
	MEMBER_WAITING,
	MEMBER_READY,
	MEMBER_PLAYING, /* or looking at the result */
	MEMBER_STATES,
};

struct member {
	enum member_state state;
	uint8_t level;              /* of a computer player that the host runs, or 0 */
	char name[MATCH_NAME_SIZE]; /* empty until a newcomer has said it */
};

/* What the next match will be. */
struct terms {
	const struct game *game; /* NULL until someone has entered the lobby */
	uint8_t rules;
	uint8_t first_to;
	char layout[GAME_POSITION_SIZE];
};

struct party_notice {
	char notice[48];
	char remedy[128];
};

struct party {
	struct console *console;
	const struct party_transport *transport;
	struct party_notice farewell; /* why the match on the screen was cut short */

	/* The rest starts afresh with party_begin(). */
	bool active;
	bool hosting;
	int quorum;
	struct party_notice stall;

	int self;
	struct member members[PARTY_MEMBERS_MAX];
	struct member said; /* of ourselves */
	bool proposed;      /* terms, since entering the lobby */
	bool ready;

	struct terms terms;
	uint8_t revision; /* of the terms: being ready for older ones does not count */
	uint32_t layout_sent;
	char layout_heard[GAME_POSITION_SIZE];

	uint8_t match;     /* the number of the latest */
	bool joined;       /* console->runner is that match */
	uint16_t pauses;   /* and resumptions: the match is paused while this is odd */
	bool paused_there; /* it was the peer who paused */
	struct crossing crossings[MATCH_SEATS_MAX][MATCH_SEATS_MAX]; /* [seat here][seat there] */
	struct lockstep lockstep;

	/* The host's own account of the match, which outlasts its part in it. */
	struct message start;
	int64_t started;                 /* the console's time at game time 0 */
	uint8_t owners[MATCH_SEATS_MAX]; /* the member whose console plays each seat */
	uint32_t undecided;              /* BIT() of each seat that has yet to say how it ended */
	bool in_series;                  /* no one has come, gone or left the results since */
};

void party_init(struct party *party, struct console *console,
		const struct party_transport *transport);

/*
 * Starts afresh as the host, alone, or as a guest that a host has admitted. A `quorum` that is not
 * 0 starts the first match as soon as so many are in the lobby, and no sooner.
 */
void party_begin(struct party *party, bool hosting, int quorum);

/*
 * The others are gone. A match ends with no result, and the lobby closes as soon as it is on top.
 * The notice and its remedy, which may be NULL, are shown in either case.
 */
void party_end(struct party *party, const char *notice, const char *remedy);

/* For the host. The member that a new guest would become, or -1 if people fill every seat. */
int party_vacancy(const struct party *party);
/* Admits that guest, and sends it all that it must know. One who comes late watches. */
void party_admit(struct party *party, int member);
/* A guest has left, or has been lost. It is sent nothing more, and is out of any match. */
void party_remove(struct party *party, int member, bool lost);

/* Opens the lobby over the top screen. The first to enter brings the selected game. */
void party_enter(struct party *party);
bool party_is_entered(const struct party *party);

/* The message may say anything. What makes no sense is ignored. */
void party_receive(struct party *party, int member, const struct message *message);

/* Says why the peer cannot be heard, which pauses a match; or with NULLs, that it can again. */
void party_stall(struct party *party, const char *notice, const char *remedy);

/* Call after play_advance(), whatever the screen, and before sending. */
void party_tick(struct party *party);

/* When a shared world must next send its step. Only a head-to-head party can play in one. */
int64_t party_deadline(const struct party *party);

/* Someone else who waits in the lobby, to play party->terms.game, or NULL. */
const struct member *party_waiting(const struct party *party);

/* The members, computer players included. */
int party_count(const struct party *party);

/* For the host: a match is under way. */
bool party_is_playing(const struct party *party);

#endif
