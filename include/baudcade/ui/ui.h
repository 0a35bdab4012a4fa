/*
 * What every screen is handed: the stack of screens, the player's selection, and the parts of the
 * console, which screens use through those parts' own headers.
 */
#ifndef BAUDCADE_UI_UI_H
#define BAUDCADE_UI_UI_H

#include "baudcade/match/lineup.h"
#include "baudcade/match/mode_file.h"
#include "baudcade/match/runner.h"
#include "baudcade/saves/profiles.h"
#include "baudcade/ui/coach.h"
#include "baudcade/ui/jukebox.h"
#include "baudcade/ui/pace.h"
#include "baudcade/ui/preview.h"
#include "baudcade/ui/screen.h"
#include "baudcade/ui/sounds.h"

/* After a key, the menus go on moving for this long. Then they stand still, and the console sleeps.
 */
#define UI_AWAKE_MS 8000

#define NOTICES_MAX 4
#define NOTICE_SIZE 232

/* What the command line asked for. Strings are borrowed. */
struct ui_options {
	const struct game *game; /* with `mode`: skip the menus. NULL for console.start */
	int mode;
	const char *position;         /* checked lines to start that game from, or NULL */
	const struct mode_file *file; /* to play in place of that mode, or NULL */
	const char *replay;           /* a file to watch and then exit, as a name for the storage */
	const char *replay_title;     /* that file as its user named it, for messages */
	bool fast_forward;            /* play it as fast as the clock is advanced */
	uint32_t seed;                /* of the next game */
	bool appliance;               /* the menu may offer to switch the board off */
	bool has_network;
	const struct outside_rival *outside_rival; /* or NULL */
	int seats;        /* of that game, at this board; 0 for the usual number */
	int host;         /* open a LAN room that starts when so many are in, or 0 */
	const char *join; /* or join this one, or NULL */
};

struct ui_host {
	void *context;
	void (*cue)(void *context, const struct cue *cue);
	/* Something went wrong that the log should keep. */
	void (*log)(void *context, const char *line);
};

enum ui_exit {
	UI_RUNNING,
	UI_DONE,
	UI_FAILED,
	UI_POWER_OFF,
};

struct ui;

/* What the player has picked on the way to a game. */
struct selection {
	const struct game *game;
	int mode;
	bool practice;
	int stage;
	char position[GAME_POSITION_SIZE]; /* of that stage; empty for a game without stages */
	enum game_opponent rival;          /* against whom a mode for one player is raced */
	bool new_seed;                     /* training starts again with other pieces */
	char queue[29];                    /* the first of them */
	bool from_file;                    /* the file is played, in place of the mode */
	struct mode_file file;
	int seats;            /* at this board; 0 for the usual number */
	struct lineup lineup; /* of the series that is played here */
	/* These are launch_series()'s. */
	struct series series;
	void (*on_round)(struct ui *ui);
};

/* Messages that are shown over any screen, one after another. */
struct notices {
	int count;
	int64_t until; /* when the first makes way */
	char texts[NOTICES_MAX][NOTICE_SIZE];
};

struct ui {
	/* The owner sets these, in zeroed memory. The parts are borrowed. */
	struct ui_options options;
	struct ui_host host;
	struct settings *settings;
	const struct storage *storage;
	struct controls *controls;
	struct scores *scores;
	struct profiles *profiles;
	struct runner *runner;
	struct timeline *timeline;
	struct cable *cable;
	struct lan *lan;
	int64_t now;

	enum ui_exit exit;
	int64_t last_activity;
	bool starting; /* on the way to the game that the command line asked for */
	int suspended; /* games that wait on the disk */
	struct selection selection;
	struct lineup lineup;              /* as the seats screen last had it */
	uint32_t best_splits[GAME_SPLITS]; /* see splits.h */
	char best_run[SCORES_REPLAY_SIZE]; /* that is loading; see best_run.h */
	struct notices notices;
	struct coach coach;
	struct jukebox jukebox;
	struct pace pace;
	struct preview preview;
	struct screen_stack screens;
};

/* One of the menus' effects, now. */
void ui_sound(struct ui *ui, enum ui_sound sound);

/* Shows a message for a few seconds. One that is waiting already, or finds no room, is dropped. */
void ui_notify(struct ui *ui, const char *format, ...) PRINTF_LIKE(2);

/* Drops the message that has had its time. The deadline is that of the one on show. */
void ui_tick_notices(struct ui *ui);
int64_t ui_notices_deadline(const struct ui *ui);

/* Sets a setting as a choice of the menus, and saves it. Returns false if the value is wrong. */
bool ui_choose(struct ui *ui, int id, const char *value);

/* The selected game, mode and stage, with the settings in force. No seed or seats yet. */
void ui_selected_config(const struct ui *ui, struct match_config *config);
int ui_selected_rules(const struct ui *ui);

/* Likewise for a mode file, which has the last word on all but the player's handling. */
void ui_file_config(const struct ui *ui, const struct mode_file *file, struct match_config *config);

/* The table of a mode under some rules, with the choices that are in force for it. */
void ui_table_name(const struct ui *ui, const struct game *game, int mode, int rules,
		   char table[SCORES_TABLE_SIZE]);

/* The current player's best in the table that a config's game would enter, or NULL. */
const struct score *ui_best_score(const struct ui *ui, const struct match_config *config);

/* Each call gives the seed for one more game. */
uint32_t ui_next_seed(struct ui *ui);

/* The `leave` of a screen that shows a match. */
void ui_stop_match(struct ui *ui);

/* When nobody will have touched it for as many seconds as the setting says, or TIME_NEVER. */
int64_t ui_idle_deadline(const struct ui *ui, enum setting_id id);
bool ui_is_blank(const struct ui *ui);

/* The computer is playing, or the command line has asked to skip the menus: ask nothing. */
bool ui_is_unattended(const struct ui *ui);

/* The game that someone is waiting to play at the other end of the cable, or NULL. */
const struct game *ui_invitation(const struct ui *ui);

#endif
