/* Messages to standard error, one printable line each. Safe from any thread. */
#ifndef BAUDCADE_PLATFORM_LOG_H
#define BAUDCADE_PLATFORM_LOG_H

#include <stdbool.h>

#include "baudcade/base/util.h"

/* An error names the device or file, the cause and the remedy, once, where it happens. */
void log_error(const char *format, ...) PRINTF_LIKE(1);
void log_info(const char *format, ...) PRINTF_LIKE(1);

/*
 * While the game is drawn on the terminal that is also standard error, lines are held back, up to
 * 8 kB of them. They are written when the hold ends.
 */
void log_hold(bool hold);

#endif
