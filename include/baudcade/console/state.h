/* The parts of the console, and the services that it gives its screens. */
#ifndef BAUDCADE_CONSOLE_STATE_H
#define BAUDCADE_CONSOLE_STATE_H

#include "baudcade/console/console.h"
#include "baudcade/match/play.h"
#include "baudcade/match/recorder.h"
#include "baudcade/saves/scores.h"
#include "baudcade/ui/doctor_screen.h"
#include "baudcade/ui/notices.h"
#include "baudcade/ui/screen.h"
#include "baudcade/ui/screens.h"
#include "baudcade/ui/ui.h"

/* What the latest game played for real has had to do with other consoles. */
struct traffic {
	const char *peer; /* as the summary calls it, or NULL for a game on this board alone */
	uint32_t rows_sent;
	uint32_t rows_received;
};

struct console {
	int64_t now;
	struct console_options options;
	struct console_host host;
	struct settings *settings;
	enum console_exit exit;

	struct play play;
	struct traffic traffic;
	struct recorder recorder;
	struct scores scores;
	struct screen_memory memory;
	struct doctor_memory doctor;

	bool starting; /* on the way to the game that the command line asked for */
	uint32_t games_started;
	uint32_t settings_heard; /* the revision whose volumes were last cued */
	int64_t last_activity;
	int64_t screen_due;
	int64_t closing_due;
	const struct game *game_in_use; /* as the controls were last told */
	int players_in_use;
	/* The latest game's part of the summary, kept while a casual one has its place. */
	char summary[CONSOLE_SUMMARY_SIZE];

	/* Each of these is known only to its own module. */
	struct controls *controls;
	struct cable *cable;
	struct party *party; /* whose lobby was entered last */
	struct lan *lan;
	struct ui ui;
};

/* One of the menus' effects, now; and any cue at all. */
void console_sound(struct console *console, enum console_sound sound);
void console_cue(struct console *console, struct cue cue);

/* Each call gives the seed for one more game. */
uint32_t console_next_seed(struct console *console);

/* Keeps the summary of the latest game, which a casual one is about to replace. */
void console_keep_summary(struct console *console);

/* When nobody will have touched it for as many seconds as the setting says, or TIME_NEVER. */
int64_t console_idle_deadline(const struct console *console, enum setting_id id);

/* The computer is playing, or the command line has asked to skip the menus: ask nothing. */
bool console_is_unattended(const struct console *console);

/* Someone is waiting at the other end of the cable. */
bool console_has_invitation(const struct console *console);

/* --matches has been reached, so that no other game should start. */
bool console_is_closing(const struct console *console);

#endif
