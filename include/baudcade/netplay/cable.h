/*
 * This console's end of the serial cable: a link, with a lobby of two for another baudcade and a
 * match in the classic dialect for anything else. The platform only moves bytes. Others may read
 * the struct. See docs/cable.md.
 */
#ifndef BAUDCADE_NETPLAY_CABLE_H
#define BAUDCADE_NETPLAY_CABLE_H

#include "baudcade/netplay/classic.h"
#include "baudcade/netplay/lobby.h"

#define CABLE_PORTS_MAX 12
#define CABLE_PATH_SIZE 256 /* as long as a setting's value */

enum cable_port_state {
	PORT_OFF,      /* link.port is "off" */
	PORT_UNCHOSEN, /* it is "auto", and no port here is known to be safe */
	PORT_OPENING,
	PORT_FAILED,
	PORT_OPEN,
};

struct cable_port {
	enum cable_port_state state;
	char name[40]; /* as people know it: "ttyUSB0" */
	/* Of a port that has failed, or is opening. */
	char problem[48];
	char remedy[128];
};

/* A port that the player may pick. */
struct cable_choice {
	char path[CABLE_PATH_SIZE]; /* its stable name, for link.port */
	char name[16];
	char kind[32]; /* the adapter's own name, or what else uses the port */
};

struct cable {
	struct netplay *netplay;
	struct cable_port port;

	/* The player sets this. While it is true, the platform keeps the list up to date. */
	bool wants_choices;
	int choice_count;
	struct cable_choice choices[CABLE_PORTS_MAX];

	bool calling;       /* the player wants a match, of classic.config */
	int64_t unanswered; /* since when that has been heard by no baudcade */
	/* Until when the last frame outside a match, and the last damaged bytes, are news. */
	int64_t classic_until;
	int64_t noisy_until;
	uint32_t damaged;   /* frames and packets, as last counted */
	bool stalled;       /* as the lobby was last told */
	bool other_version; /* the log has been told of it */

	struct link link;
	struct classic classic;
	struct lobby lobby;
};

/* Takes zeroed memory. */
void cable_init(struct cable *cable, struct netplay *netplay);

/* Call after runner_advance() and the player's calls. The deadline is one of the wire's. */
void cable_tick(struct cable *cable);
int64_t cable_deadline(const struct cable *cable);

/* All is acknowledged both ways and written, so that the peer loses nothing if we exit. */
bool cable_is_settled(const struct cable *cable);

/* On the way out, once the runner's clock has stopped. Returns true when all has been written. */
bool cable_flush(struct cable *cable, int64_t time);

/* Adds the summary's "link" key and its object, after a comma. */
void cable_summarise(const struct cable *cable, struct text *json);

/* The player's calls. */

/*
 * Greets the other end, and plays this config if a classic peer is there. It hangs up by itself
 * when the player leaves a classic match, since the next frame would start another.
 */
void cable_call(struct cable *cable, const struct match_config *config);
void cable_hang_up(struct cable *cable);

/* Whether classic_start() may be called. */
bool cable_can_play_classic(const struct cable *cable);

/* Why the cable cannot be played on. Empty if nothing is known to be wrong. */
struct netplay_notice cable_trouble(const struct cable *cable);

/* If someone is waiting at the other end, says so in at most 48 characters and returns the game. */
const struct game *cable_invitation(const struct cable *cable, struct text *line);

/* The platform's calls, at the runner's present time. */

/* The port is off until this says otherwise. A session outlasts a port that comes and goes. */
void cable_set_port(struct cable *cable, const struct cable_port *port);
void cable_set_choices(struct cable *cable, const struct cable_choice *choices, int count);

/* The bytes may be anything. */
void cable_receive(struct cable *cable, const uint8_t *bytes, size_t size);

/* The rest of a frame is overdue. Read the port now, and pass on what it has, even if nothing. */
bool cable_wants_read(const struct cable *cable);

/*
 * Points at the bytes to write now, and returns how many there are. Ask after everything that is
 * done to the console, and then say how many the port took.
 */
size_t cable_output(const struct cable *cable, const uint8_t **bytes);
void cable_sent(struct cable *cable, size_t size);

#endif
