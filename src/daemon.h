/* Runs the console: the wiring between the pure core and the board. */
#ifndef DAEMON_H
#define DAEMON_H

#include "baudcade/platform/config.h"
#include "options.h"

/* The unit switches the board off when the daemon exits with this status. */
#define EXIT_POWER_OFF 64

/* Returns the exit status. The problems are shown on the screen. */
int daemon_run(const struct options *options, struct settings *settings,
	       const struct config_problems *problems);

#endif
