/*
 * Two to eight consoles that play together: who they are, what they will play, and the matches that
 * they start. One is the host, which settles the match config and passes each guest's messages on
 * to the others. The cable and the LAN each own a lobby, and only carry its messages.
 *
 * docs/match-messages.md has the messages and the state diagram. Others may read the struct.
 */
#ifndef BAUDCADE_NETPLAY_LOBBY_H
#define BAUDCADE_NETPLAY_LOBBY_H

#include "baudcade/netplay/sync.h"

#define LOBBY_MEMBERS_MAX MATCH_SEATS_MAX
#define LOBBY_HOST 0

/* Only the player who paused may resume, until they have stayed away this long. */
#define LOBBY_PAUSE_MS 30000

struct lobby_transport {
	const char *peer; /* in the summary */
	enum game_opponent opponent;
	/* There are only two, and they are equals: either may pause or change what is played. */
	bool head_to_head;
	void *context;
	/*
	 * Messages must arrive once and in order, except that records may overtake the others, and
	 * all but the newest of a seat and kind may be skipped. A guest sends only to LOBBY_HOST.
	 * This must not call back into the lobby.
	 */
	void (*send)(void *context, int member, const struct message *message);
};

enum lobby_role {
	LOBBY_UNCONNECTED,
	LOBBY_HOSTING,
	LOBBY_GUEST,
};

/* Where this console is. From LOBBY_WATCHING on, the runner's match is the lobby's. */
enum lobby_state {
	LOBBY_AWAY, /* in the menus, connected or not */
	LOBBY_WAITING,
	LOBBY_READY,
	LOBBY_WATCHING, /* a match in which it has no seat */
	LOBBY_PLAYING,  /* or looking at the result */
	LOBBY_REMATCH,  /* looking at the result, and ready for the next match */
	LOBBY_FINISHED, /* looking at the result of a match that can have no rematch */
	LOBBY_DESERTED, /* the same, and the connection has ended since */
	LOBBY_STATES,
};

/* What the others are told of that. These numbers go on the wire, as do the next. */
enum member_state {
	MEMBER_NONE,
	MEMBER_AWAY,
	MEMBER_WAITING,
	MEMBER_READY,
	MEMBER_PLAYING,
	MEMBER_STATES,
};

/* Whether a console can play the proposal. */
enum member_answer {
	ANSWER_PENDING,
	ANSWER_AGREED,
	ANSWER_NO_SUCH_GAME,
	ANSWER_OTHER_VERSION,
	ANSWER_KINDS,
};

struct member {
	enum member_state state;
	enum member_answer answer;
	uint8_t rung;         /* of a computer player that the host runs, or 0 */
	char name[NAME_SIZE]; /* empty until a newcomer has said it */
	bool cut_off;         /* its place is being held */
	uint8_t look;         /* its player's face and colour, or 0 */
};

struct lobby {
	struct netplay *netplay;
	struct lobby_transport transport;
	enum lobby_role role;
	enum lobby_state state;
	struct netplay_notice stall;    /* why the peer cannot be heard */
	bool unplugged;                 /* the transport knows that the fault is at this end */
	struct netplay_notice farewell; /* why the runner's match was cut short */

	int self; /* GAME_NOBODY until the host has said */
	struct member members[LOBBY_MEMBERS_MAX];
	struct member said; /* of ourselves */

	/* The proposal: what the next match will be, but for its seed and seats. */
	uint8_t revision;
	char game_name[NAME_SIZE];  /* empty until someone has entered the lobby */
	enum member_answer answer;  /* this console's */
	struct match_config config; /* its game is NULL unless that is ANSWER_AGREED */

	uint16_t pauses;   /* and resumptions: the match is paused while this is odd */
	bool paused_there; /* it was the peer who paused */
	int64_t paused_at;
	bool rival_forfeited; /* in a match of two */
	bool peer_has_quit;   /* its program has said goodbye, so its silence is no fault */
	bool clock_stood;     /* since the host was last told how far it has got */
	struct sync sync;

	/* The host's own. Its account of the match outlasts its part in it. */
	int quorum;
	int32_t handling[LOBBY_MEMBERS_MAX][GAME_PARAMETERS_MAX];
	int64_t started;                    /* the console's time at game time 0 */
	int64_t origins[LOBBY_MEMBERS_MAX]; /* the same by each guest's clock, which may have stood
					     */
	uint8_t owners[MATCH_SEATS_MAX];    /* the member whose console plays each seat */
	uint32_t undecided;  /* BIT() of each seat that has yet to say how it ended */
	uint8_t last_seated; /* the member whose turn it was last */
	bool in_series;      /* no one has come, gone or left the results since */

	char heard[MATCH_CONFIG_TEXT_SIZE]; /* a config's text, as it arrives */
};

/* Takes zeroed memory. */
void lobby_init(struct lobby *lobby, struct netplay *netplay, struct lobby_transport transport);

/* The transport's calls. */

/*
 * Starts afresh as the host, alone, or as a guest that a host has admitted. A `quorum` that is not
 * 0 starts the first match as soon as so many are in the lobby, and no sooner.
 */
void lobby_connect(struct lobby *lobby, enum lobby_role role, int quorum);

/* The others are gone. A match ends with no result. The player is told why, unless with NULLs. */
void lobby_disconnect(struct lobby *lobby, const char *notice, const char *remedy);

/* For the host. The member that a new guest would become, or -1 if people fill every seat. */
int lobby_vacancy(const struct lobby *lobby);
/* Admits that guest, and sends it all that it must know. One who comes late watches. */
void lobby_admit(struct lobby *lobby, int member);
/* A guest's connection is down, or is back. The next match waits for it meanwhile. */
void lobby_set_cut_off(struct lobby *lobby, int member, bool cut_off);
/* A guest has left, or has been lost. It is sent nothing more, and is out from when it was `heard`.
 */
void lobby_remove(struct lobby *lobby, int member, bool lost, int64_t heard);
/* It may be the host that is cut off from this guest: a match that it is still in has no result. */
void lobby_annul(struct lobby *lobby, int member);

/* The message may say anything. What makes no sense is ignored. */
void lobby_receive(struct lobby *lobby, int member, const struct message *message);

/* Says why the peer cannot be heard, which pauses a match; or with NULLs, that it can again. */
void lobby_stall(struct lobby *lobby, const char *notice, const char *remedy);

/* The match is standing still for that. */
bool lobby_is_stalled(const struct lobby *lobby);

/* Call after runner_advance() and the player's calls, and before sending. */
void lobby_tick(struct lobby *lobby);
int64_t lobby_deadline(const struct lobby *lobby);

/* The player's calls. Each does nothing in a state where it makes no sense. */

/* The first to enter brings the config. A guest in a room brings none, and may pass NULL. */
void lobby_enter(struct lobby *lobby, const struct match_config *config);
void lobby_leave(struct lobby *lobby);
void lobby_set_ready(struct lobby *lobby, bool ready);

/* Forfeits a match that this console is still in, as runner_stop() does. */
void lobby_concede(struct lobby *lobby);
/* The program is ending. */
void lobby_say_goodbye(struct lobby *lobby);

/* The config has no seats. A guest only proposes: what counts is what the host then sends. */
bool lobby_may_propose(const struct lobby *lobby);
void lobby_propose(struct lobby *lobby, const struct match_config *config);

/* For the host: adds a computer player of this rung, or with 0 takes one away, if it can. */
void lobby_change_bots(struct lobby *lobby, int rung);

/* For the host: starts a match between those who are ready, without waiting for the rest. */
bool lobby_can_start(const struct lobby *lobby);
void lobby_start(struct lobby *lobby);

/* What there is to show. */

/* The members, computer players included. */
int lobby_count(const struct lobby *lobby);

/* A member's name, with a number if another has the same. */
void lobby_name(const struct lobby *lobby, int member, char name[NAME_SIZE]);

/* Someone else who waits in the lobby, to play lobby->config.game, or NULL. */
const struct member *lobby_waiting(const struct lobby *lobby);

/* For the host: a match is under way. */
bool lobby_is_playing(const struct lobby *lobby);

/* The title of the proposal's game, or its bare name if this console does not have it. */
const char *lobby_game_title(const struct lobby *lobby);

/* What the next match is waiting for, if anything. */
struct netplay_notice lobby_status(const struct lobby *lobby);

#endif
