/* What the files of the cable share. */
#ifndef BAUDCADE_NETPLAY_CABLE_PARTS_H
#define BAUDCADE_NETPLAY_CABLE_PARTS_H

#include "baudcade/console/state.h"
#include "baudcade/link/link.h"
#include "baudcade/netplay/cable_console.h"
#include "baudcade/netplay/party.h"

/* A match against an original board. */
struct classic {
	bool playing;     /* console->runner is that match, be it over or not */
	bool heard;       /* a frame has come in it */
	bool peer_full;   /* and the last reached the top row */
	int64_t last;     /* when that came, or the match began, on the console's clock */
	int64_t last_ms;  /* ...and in game time */
	bool own_leaving; /* it is we who close the play screen, not the player */
};

struct cable {
	struct cable_port port;
	int choice_count;
	struct cable_choice choices[CABLE_PORTS_MAX];

	/* Since when the cable screen has heard no baudcade on an open port. */
	int64_t unanswered;
	/* Until when the last frame outside a match, and the last damaged bytes, are news. */
	int64_t stranger_until;
	int64_t noisy_until;
	uint32_t damaged; /* frames and packets, as last counted */

	bool stalled; /* as the party was last told */
	struct classic classic;
	struct party party;
	struct link link;
};

/* Why the cable cannot be played on. */
struct trouble {
	const char *problem; /* NULL if nothing is known to be wrong */
	const char *remedy;
};

struct trouble cable_trouble(const struct console *console);

extern const struct screen cable_screen;
extern const struct screen ports_screen;
extern const struct screen counters_screen;

/* Adds the port, the baud rate and the protocol. */
void cable_list_settings(const struct ui *ui, struct menu *menu);
void counters_list(const struct ui *ui, struct menu *menu);

/* The top screen's menu at the foot of the page, with its help and its keys. */
void cable_draw_menu(const struct ui *ui, struct draw_list *list);

/* The session with another baudcade: its handlers, like classic_frame(), are the link's. */
void session_init(struct console *console);
void session_event(void *context, enum link_event event);
void session_message(void *context, const struct message *message);
void session_tick(struct console *console);

/* The first game that an original board can play, if `game` is NULL; else that one, or NULL. */
const struct game *classic_game(const struct game *game);
void classic_start(struct console *console, int countdown_ms);
void classic_frame(void *context, const uint8_t well[WIRE_WELL_SIZE]);
void classic_greeted(struct console *console);
void classic_tick(struct console *console);
int64_t classic_deadline(const struct console *console);

#endif
