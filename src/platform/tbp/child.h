/* A program that is spoken to in lines, on its standard input and output. Every call may block. */
#ifndef PLATFORM_TBP_CHILD_H
#define PLATFORM_TBP_CHILD_H

#include <sys/types.h>

#include "baudcade/tbp/message.h"

enum child_status {
	CHILD_OK,
	CHILD_LATE,
	CHILD_GONE, /* it has closed its end */
	CHILD_TOO_LONG,
	CHILD_CANCELLED,
};

struct child {
	int cancel_fd; /* the caller's: every wait ends once this can be read */
	bool quiet;    /* the caller's: discard its standard error */

	pid_t pid; /* 0 when it is not running */
	int to, from;
	int64_t cpu_us; /* of all the runs that have been stopped */
	size_t length, taken;
	char buffer[TBP_LINE_MAX + 1];
};

/*
 * Splits a command at blanks outside quotes, and runs it with no shell, in a process group of its
 * own. Returns false, having added why.
 */
bool child_start(struct child *child, const char *command, struct text *problem);

/* Deadlines are by loop_now_ms(). A line lasts until the next read, and has no line end. */
enum child_status child_write(struct child *child, const struct text *text, int64_t deadline);
enum child_status child_read_line(struct child *child, int64_t deadline, const char **line,
				  size_t *length);

/* Lets it think. Returns false if that was cancelled. */
bool child_wait(const struct child *child, int ms);

/*
 * Closes its input, and after a moment kills it and all that it started. Adds how it ended, if that
 * was of its own accord.
 */
void child_stop(struct child *child, struct text *ending);

#endif
