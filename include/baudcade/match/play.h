/*
 * A match on the console's clock: its countdown, pauses, series of wins, music and recording. The
 * play screen shows it. Whoever starts it supplies a driver, which answers the player's requests:
 * there is one for local games, one for replays, and one for each kind of remote peer.
 */
#ifndef BAUDCADE_MATCH_PLAY_H
#define BAUDCADE_MATCH_PLAY_H

#include "baudcade/match/match.h"

#define PLAY_PEOPLE_MAX 2
#define PLAY_BEAT_MS 500
#define PLAY_COUNTDOWN_MS (3 * PLAY_BEAT_MS)

/* A game's end stays in view this long: effects play out, and a key still hammered does nothing. */
#define PLAY_ENDING_MS 1500

struct console;
struct ui;
struct replay_reader;

/* Only `leave` is required. */
struct play_driver {
	/* See match_observer. Like it, this must not call into the match. */
	void (*announce)(struct console *console, const struct match_event *event);
	/*
	 * Stands in for match_advance(), to apply events on the way. If it stops short of `time`,
	 * the game's clock waits there.
	 */
	void (*advance)(struct console *console, int64_t time);
	/*
	 * The player asks to pause or to go on; answer with play_pause() or play_resume(). If this
	 * is NULL the game cannot be paused, and the menu opens over the running game.
	 */
	void (*pause)(struct console *console, bool paused);
	/* The player is ready for the next round or a rematch. Answer with play_start(). */
	void (*again)(struct console *console);
	/* The player wants to start this game over. Answer with play_start(). */
	void (*retry)(struct console *console);
	/* The play screen has closed: the player left, or play_stop() was called. */
	void (*leave)(struct console *console);
};

enum play_purpose {
	PLAY_FOR_REAL, /* recorded, summarised, and counted by --matches */
	/* These two open no screen: whoever starts them shows them, with play_draw(). */
	PLAY_REPLAY, /* summarised, but it sets no record */
	PLAY_CASUAL, /* a demonstration or a try-out, which is silent and leaves no trace */
};

struct play_request {
	const struct match_plan *plan;
	const struct play_driver *driver;
	enum play_purpose purpose;
	int countdown_ms;
	int first_to;    /* 0 counts as 1 */
	bool next_round; /* of the same series: keep the wins */
};

enum play_phase {
	PLAY_IDLE,
	PLAY_COUNTDOWN, /* before the start, or on the way out of a pause */
	PLAY_RUNNING,
	PLAY_PAUSED,
	PLAY_OVER,
};

struct play {
	struct match match;
	const struct play_driver *driver;
	enum play_purpose purpose;
	enum play_phase phase;
	bool begun;         /* the first countdown is behind us */
	int64_t origin;     /* the console's time at game time 0, while running */
	int64_t phase_time; /* when the countdown ends, or when the match ended */
	int beats_left;     /* of the countdown */
	int ending;         /* milliseconds since the match ended, up to PLAY_ENDING_MS */
	int tempo;
	bool restoring; /* from a recording, in silence */
	bool cut_short; /* set by a driver that has no more to show of an unfinished match */
	bool deserted;  /* set by a driver that has no one left to play again */
	bool menu_open; /* over a game that cannot be paused */

	/* When each person here last pressed each button, whether or not the game was running. */
	int64_t pressed_at[PLAY_PEOPLE_MAX][GAME_BUTTONS_MAX];

	uint8_t first_to;
	uint8_t wins[MATCH_SEATS_MAX];
	int finished; /* games played for real to their end, in this run */

	/* The driver's word on why nothing is happening, and what to do about it. */
	char notice[48];
	char remedy[128];
};

void play_init(struct console *console, void *memory);

/*
 * Starts a match, ending any that is under way, and opens the play screen if it is not up.
 * Seats of kind SEAT_PERSON go to the first and second player, in order, or to --bot.
 */
void play_start(struct console *console, const struct play_request *request);

/* Closes the play screen, back to the one beneath. An unfinished match has no result. */
void play_stop(struct console *console);

/* One person plays it alone. */
bool play_can_suspend(const struct match_plan *plan);

/* As play_stop(), but the game has no result yet: its recording is left to be restored. */
void play_suspend(struct console *console);

/* As play_start(), and then plays all that the reader has at once. The match is left paused. */
void play_restore(struct console *console, const struct play_request *request,
		  struct replay_reader *reader);

/* Ends the recording, and files the game among the scores as it stands. */
void play_keep(struct console *console);

/* Both do nothing in a phase where they make no sense. */
void play_pause(struct console *console);
void play_resume(struct console *console, int countdown_ms);

/* Applies an event from a peer now. The console's clock is always up to date by then. */
void play_apply(struct console *console, const struct match_event *event);

/* Shown in the pause and results panels, or over a running game. NULLs or a start clear it. */
void play_set_notice(struct console *console, const char *notice, const char *remedy);

/* Someone has won `first_to` matches, or there is no series to go on with. */
bool play_series_over(const struct play *play);

/* A person at this console presses a button of the game. */
void play_press(struct console *console, int player, int button, bool pressed);

/* Brings the match up to the console's clock. */
void play_advance(struct console *console);
int64_t play_deadline(const struct play *play);

/* Releases the buttons that people here no longer hold, or with `all` every one. */
void play_release(struct console *console, bool all);

/* The seats played by people here. */
int play_people(const struct play *play);

void play_scene(const struct play *play, struct game_scene *scene);

/* Draws the game, with its countdown or its result over it. */
void play_draw(const struct ui *ui, struct draw_list *list);
void play_draw_game(const struct play *play, struct draw_list *list);

/* The number that the countdown is at. */
int play_beats(const struct play *play, int64_t now);

/* The result in a word or two, such as "You win", and the hue that suits it. */
enum hue play_verdict(const struct play *play, struct text *text);

#endif
