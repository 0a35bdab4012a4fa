/*
 * What the cable, the LAN and their lobbies are given by whoever owns them: a runner to play on, a
 * few settings as values, and callbacks. They keep the runner's time, and know no screen.
 */
#ifndef BAUDCADE_NETPLAY_NETPLAY_H
#define BAUDCADE_NETPLAY_NETPLAY_H

#include "baudcade/match/runner.h"

#define NETPLAY_FIGURES_SIZE (GAME_STATS_MAX * sizeof((struct game_stat){0}.value) + 1)

enum netplay_event {
	NETPLAY_ENTERED,  /* this console is now in a lobby */
	NETPLAY_LEFT,     /* ...and now it is not */
	NETPLAY_JOINED,   /* someone else has come into that lobby */
	NETPLAY_STARTING, /* a match is about to start, with a seat for this console */
	NETPLAY_NOTICE,   /* the line is for the player */
	NETPLAY_LOG,      /* the line is for the log */
};

/* Why nothing is happening, and what to do about it. Either may be empty. */
struct netplay_notice {
	char notice[48];
	char remedy[128];
};

struct netplay_settings {
	const char *name; /* of the player */
	uint32_t baud;
	bool classic_only;
	uint16_t lan_port;
	bool any_subnet; /* may be spoken to, and not only this board's own */
	uint8_t look;    /* the player's face and colour, which only screens read */
};

/* What the latest match has had to do with other consoles. */
struct netplay_traffic {
	const char *peer; /* as the summary calls it, or NULL for a match on this board alone */
	uint32_t rows_sent;
	uint32_t rows_received;
	/* The values of each remote seat's stats, each ended by '|', once its console has sent
	 * them. */
	char figures[MATCH_SEATS_MAX][NETPLAY_FIGURES_SIZE];
};

struct netplay {
	struct runner *runner;
	uint32_t session; /* random, and never from the seed */

	void *context;
	/* Each call gives the seed for one more match. */
	uint32_t (*next_seed)(void *context);
	/* Gives the player's own values of a game's parameters, such as DAS and ARR. */
	void (*handling)(void *context, const struct game *game,
			 int32_t parameters[GAME_PARAMETERS_MAX]);
	/* `line` is NULL unless the event has one. */
	void (*event)(void *context, enum netplay_event event, const char *line);

	/* The owner keeps the first up to date, and clears the second when a match starts. */
	struct netplay_settings settings;
	struct netplay_traffic traffic;
};

static inline int64_t netplay_now(const struct netplay *netplay) {
	return netplay->runner->now;
}

/* No other match should start. */
static inline bool netplay_is_closing(const struct netplay *netplay) {
	return autopilot_is_done(&netplay->runner->autopilot);
}

static inline bool netplay_is_unattended(const struct netplay *netplay) {
	return autopilot_is_on(&netplay->runner->autopilot);
}

void netplay_tell(const struct netplay *netplay, enum netplay_event event);
void netplay_say(const struct netplay *netplay, enum netplay_event event, const char *format, ...)
	PRINTF_LIKE(3);

/* The game's stats for any seat of the runner's match. One that is not known has the value "-". */
int netplay_stats(const struct netplay *netplay, int seat, struct game_stat stats[GAME_STATS_MAX]);

/* Writes a seat's stats as they go on the wire. */
void netplay_write_figures(const struct netplay *netplay, int seat, struct text *text);

/* Either may be NULL. */
struct netplay_notice netplay_notice(const char *notice, const char *remedy);

#endif
