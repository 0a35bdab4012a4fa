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
 * 16 kB of them. They are written when the hold ends.
 */
void log_hold(bool hold);

/*
 * Between these, a thread does the writing, so that a stalled journal, pipe or terminal holds up no
 * caller. Lines past 16 kB are then dropped and counted. Each may be called once. The first returns
 * false, having logged why, and the second waits a second at most.
 */
bool log_start_thread(void);
void log_finish_thread(void);

#endif
