/*
 * The whole console, pure: input, bytes and the time go in; a display list, cues, bytes and changes
 * to files come out. Its clock is in milliseconds, starts anywhere and never goes back.
 */
#ifndef BAUDCADE_CONSOLE_CONSOLE_H
#define BAUDCADE_CONSOLE_CONSOLE_H

#include "baudcade/base/report.h"
#include "baudcade/input/controls.h"
#include "baudcade/saves/display_settings.h"
#include "baudcade/saves/profiles.h"

#define CONSOLE_SUMMARY_SIZE 4096

/* What this run was asked to do. Strings are borrowed for the console's life. */
struct mode_file;

struct console_options {
	const struct game *game; /* with `mode`: skip the menus. NULL for console.start */
	int mode;
	const char *position;         /* checked lines to start that game from, or NULL */
	const struct mode_file *file; /* to play in place of that mode, or NULL */
	const char *replay;           /* a file to watch and then exit, as a name for the storage */
	const char *replay_title;     /* that file as its user named it, for messages */
	bool fast_forward; /* play it as fast as the clock is advanced, with no pause at its end */

	uint32_t seed; /* of the first game; each later one takes the next */
	int bot_rung;  /* of the bot that plays this console's seats, or 0 */
	int seats;     /* of that game, at this board; 0 for the usual number */
	int matches;   /* exit after so many, or 0 */

	int player_count; /* the first seats are these players', who may be new */
	char players[PROFILE_SEATS][NAME_SIZE];
	const struct outside_rival *outside_rival; /* or NULL */

	int host;         /* open a LAN room that starts when so many are in, or 0 */
	const char *join; /* or join this one, or NULL */

	uint32_t session; /* random, and never from the seed */
	bool appliance;   /* the menu may offer to switch the board off */
};

struct lan_transport;

struct console_host {
	struct storage storage;
	void *context;
	void (*cue)(void *context, const struct cue *cue);
	/* Something went wrong that the log should keep. */
	void (*log)(void *context, const char *line);
	/* Borrowed. NULL hides play on the LAN. */
	const struct lan_transport *network;
};

enum console_exit {
	CONSOLE_RUNNING,
	CONSOLE_DONE,
	CONSOLE_FAILED,
	CONSOLE_POWER_OFF,
};

/* When the console next needs console_advance(); each may be TIME_NEVER. */
struct console_deadlines {
	/* For the picture's sake. Being late changes no result, so the display may set the pace. */
	int64_t picture;
	/* For the sake of a peer. */
	int64_t wire;
};

struct console;

/*
 * The memory comes zeroed and aligned for anything; pages that are never needed are never touched.
 * The settings are borrowed, and already hold the file's and the command line's values.
 */
size_t console_size(void);
struct console *console_init(void *memory, struct settings *settings,
			     const struct console_options *options, const struct console_host *host,
			     int64_t now);

/* Tells peers that the program is ending. With `forfeit`, a match against them is lost. */
void console_say_goodbye(struct console *console, bool forfeit);

/* Ends the recording of a game that is under way. The summary and the picture stay as they are. */
void console_finish(struct console *console);

/* Moves the clock on, doing all that falls due on the way. */
void console_advance(struct console *console, int64_t now);

/* Moves the clock to the report's time, unless it is already past that, and applies the report. */
void console_input(struct console *console, const struct input_report *report);

/* A device has come, or with NULL has gone. */
void console_plug(struct console *console, int device, const struct input_device *description);

enum key_role console_key_role(const struct console *console, uint16_t code);

/* The screen is one that a name or an address is typed into. */
bool console_expects_text(const struct console *console);

/* A person here is playing a game that can be paused. */
bool console_can_pause(const struct console *console);

/* Pauses a game that can be paused: the player can no longer see it. */
void console_look_away(struct console *console);

/* Shows a message over whatever screen is up, for a few seconds. */
void console_notify(struct console *console, const char *format, ...) PRINTF_LIKE(2);

/* The player is waiting for a fresh report from the doctor. This stays true until one is set. */
bool console_wants_report(const struct console *console);
void console_set_report(struct console *console, const struct report *report);

/* The placement to show now: the one that the menu is trying out, or else that of the settings. */
struct display_placement console_display_placement(const struct console *console);

/* Nobody has touched it for long, and the display may be switched off. */
bool console_is_blank(const struct console *console);

/* Lists the picture as it is now. Add list->lifetime to the picture's deadline. */
void console_draw(const struct console *console, struct draw_list *list);

struct console_deadlines console_deadlines(const struct console *console);
enum console_exit console_exit(const struct console *console);

/* Adds the summary of the latest game as one line of JSON, at most CONSOLE_SUMMARY_SIZE bytes. */
void console_summarise(const struct console *console, struct text *json);

/* The parts that the serial port and the network carry bytes for. */
struct cable *console_cable(struct console *console);
struct lan *console_lan(struct console *console);

/* The screens and, through them, the parts: for tests and benchmarks that work the menus. */
struct ui *console_ui(struct console *console);

#endif
