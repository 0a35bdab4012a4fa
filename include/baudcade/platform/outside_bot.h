/*
 * The frontend's side of the Tetris Bot Protocol: an outside bot, as a child process. Its calls
 * block, for a bounded time, so the event loop leaves them to a worker. SIGPIPE must be ignored.
 */
#ifndef BAUDCADE_PLATFORM_OUTSIDE_BOT_H
#define BAUDCADE_PLATFORM_OUTSIDE_BOT_H

#include "baudcade/tbp/seat.h"

#define OUTSIDE_BOT_PREFIX "tbp:"
#define OUTSIDE_BOT_CAUSE_SIZE 256

struct outside_bot_options {
	const char *command; /* borrowed */
	int think_ms;        /* between showing it a position and asking for its move */
	int cancel_fd;       /* once this can be read, no call waits any more */
	bool quiet;          /* discard its standard error */
	bool background;     /* let the console have the processor first */
};

enum outside_answer {
	OUTSIDE_MOVED,
	OUTSIDE_RESIGNED, /* it has no move to suggest, as happens at the top of the well */
	OUTSIDE_FAULTED,  /* it has been stopped, and the next question starts it again */
	OUTSIDE_CANCELLED,
};

struct outside_bot;

/* Starts it, and waits for nothing. Returns NULL, having logged why. */
struct outside_bot *outside_bot_create(const struct outside_bot_options *options);

/* Returns the processor time that it used, in microseconds. Takes NULL. */
int64_t outside_bot_destroy(struct outside_bot *bot);

/*
 * Gives the bot's favourite among the moves that are possible, and tells it that this was played.
 * Without a move, it adds the cause: "gave no answer in 5 s".
 */
enum outside_answer outside_bot_ask(struct outside_bot *bot, const struct tbp_question *question,
				    struct tbp_move *move, struct text *cause);

#endif
