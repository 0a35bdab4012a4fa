/* The parts of the console, for the cable and the LAN, which still take the whole of it. */
#ifndef BAUDCADE_CONSOLE_STATE_H
#define BAUDCADE_CONSOLE_STATE_H

#include "baudcade/console/console.h"
#include "baudcade/ui/play_screen.h"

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
	struct traffic traffic;
	struct cable *cable;
	struct party *party; /* whose lobby was entered last */
	struct lan *lan;

	struct runner runner;
	struct scores scores;
	uint32_t settings_heard; /* the revision whose volumes were last cued */
	int64_t screen_due;
	int64_t closing_due;
	const struct game *game_in_use; /* as the controls were last told */
	int players_in_use;
	/* The latest game's part of the summary, kept while a casual one has its place. */
	char summary[CONSOLE_SUMMARY_SIZE];
	struct ui ui;
};

#endif
