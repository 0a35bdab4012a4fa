/*
 * The way to the terminal. It never waits, and takes bytes only as fast as the terminal shows them,
 * so that a slow link carries the latest picture and not a backlog.
 *
 * A mark of the flow control is a cursor movement and a request for the cursor's position: the
 * column in the answer is the mark's number. A terminal that never answers is taken to be fast
 * until the kernel's queue fills. From then on, that queue running empty stands for the answer.
 */
#ifndef PLATFORM_DISPLAY_SENDER_H
#define PLATFORM_DISPLAY_SENDER_H

#include "baudcade/platform/loop.h"
#include "flow.h"
#include "terminfo.h"

#define SENDER_BATCH_SIZE 4096

enum sender_pace {
	PACE_FREE,
	PACE_BY_QUEUE,
	PACE_BY_ANSWERS,
};

struct sender {
	struct loop *loop;
	const struct terminfo *terminfo;
	/* Adds at most `room` bytes. Returns false if it has more. */
	bool (*fill)(void *context, size_t room, struct text *out);
	void *context;

	struct loop_watch drained; /* an epoll of its own, on standard output */
	bool watching;
	bool full; /* the kernel's queue is, and gets no more until it has run empty */
	struct loop_timer reminder;
	int64_t patience_us;
	enum sender_pace pace;
	struct flow flow;

	char chars[SENDER_BATCH_SIZE];
	struct text batch;
	size_t written; /* of the batch */
};

/* Set the first four members beforehand. Returns false with errno set. */
bool sender_init(struct sender *sender);
void sender_finish(struct sender *sender);

/* Forgets all that is under way. Returns the empty batch, for what must go first. */
struct text *sender_reset(struct sender *sender);

/* Sends what there is room for now, and the rest as room comes. */
void sender_flush(struct sender *sender);

/* The terminal has reported where its cursor is. Flush afterwards. */
void sender_answer(struct sender *sender, int row, int column);

#endif
