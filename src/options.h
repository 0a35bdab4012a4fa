/* The command line. */
#ifndef OPTIONS_H
#define OPTIONS_H

#include <limits.h>

#include "baudcade/console/console.h"

#define EXIT_USAGE 2

enum command {
	COMMAND_RUN,
	COMMAND_REPLAY,
	COMMAND_HISTORY,
	COMMAND_SETTINGS,
	COMMAND_DOCTOR,
	COMMAND_SNIFF,
	COMMAND_DUEL,
	COMMAND_TBP,
	COMMAND_HELP,
	COMMAND_VERSION,
};

/* A level or an outside bot. */
struct duellist {
	int rung;
	const char *command;
};

/* Strings point into the arguments, and are NULL where none was given. */
struct options {
	enum command command;
	const char *file; /* what the command works on */

	struct console_options console;
	bool seeded;
	bool mode_named;       /* by --play */
	int64_t exit_after_ms; /* or TIME_NEVER */

	struct duellist duellists[2];
	const char *cpu_command; /* of an outside bot */
	int think_ms;

	bool summary;
	char *display;     /* already in the settings, where it outranks --set */
	const char *rules; /* already in the settings */
	const char *position;
	const char *notation; /* to print a replay in */
	const char *screenshot;
	const char *record;
	const char *wav;
	const char *config;
	char state_dir[PATH_MAX];
};

/* Options that stand for settings go into the table. Returns false, having logged what is wrong. */
bool options_parse(struct options *options, struct settings *settings, int count, char **words);

void options_print_help(void);

#endif
