#include "sender.h"

#include <errno.h>
#include <unistd.h>

#include "tty.h"

#define MARK_ROW 1
#define MARK_BYTES_MAX 32

/* Less room than this would be spent on marks and on selecting colours. */
#define ROOM_MIN 256

/* How long to wait for an acknowledgement before marking again. It doubles each time. */
#define QUEUE_PATIENCE_US 4000
#define QUEUE_PATIENCE_MAX_US 600000
#define ANSWER_PATIENCE_US 500000
#define ANSWER_PATIENCE_MAX_US 4000000

/* A window that the kernel's queue could not hold anyway. */
#define QUEUE_WINDOW_MAX 16384

/*
 * A tty wakes its writers when its queue has run nearly empty, and tells that in no other way: on a
 * pseudo-terminal, TIOCOUTQ is always 0. So the wake-ups are taken as edges. Each write() makes one
 * too, which has to be discarded; a real one that is lost with it is made up for by the reminder.
 */
static bool take_edge(const struct sender *sender) {
	struct epoll_event event;
	return epoll_wait(sender->drained.fd, &event, 1, 0) > 0;
}

static void set_pace(struct sender *sender, enum sender_pace pace) {
	sender->pace = pace;
	sender->patience_us = pace == PACE_BY_ANSWERS ? ANSWER_PATIENCE_US : QUEUE_PATIENCE_US;
}

static void empty_batch(struct sender *sender) {
	sender->batch = TEXT_IN(sender->chars);
	sender->written = 0;
}

/* Returns false if some of it has to wait. What a dead terminal refuses is dropped. */
static bool write_batch(struct sender *sender) {
	bool wrote = false;
	while (!sender->full && sender->written < sender->batch.length) {
		ssize_t size = tty_write(sender->chars + sender->written,
					 sender->batch.length - sender->written);
		if (size < 0 && errno == EAGAIN) {
			sender->full = !take_edge(sender);
		} else {
			sender->written =
				size < 0 ? sender->batch.length : sender->written + (size_t)size;
		}
		wrote = true;
	}
	if (sender->full) {
		return false;
	}
	if (wrote && sender->pace == PACE_BY_QUEUE) {
		take_edge(sender);
	}
	empty_batch(sender);
	return true;
}

static void add_mark(struct sender *sender) {
	int mark = flow_mark(&sender->flow, loop_now_us());
	terminfo_add_move(sender->terminfo, MARK_ROW, mark, &sender->batch);
	terminfo_add(sender->terminfo, CAP_ASK_POSITION, &sender->batch);
}

static size_t room_for(const struct sender *sender) {
	size_t room = SENDER_BATCH_SIZE - MARK_BYTES_MAX;
	return sender->pace == PACE_FREE ? room : MIN(room, flow_room(&sender->flow));
}

static void wait_for(struct sender *sender, bool queue, bool acknowledgement) {
	if (queue && !sender->watching) {
		loop_watch(sender->loop, &sender->drained, EPOLLIN);
	} else if (!queue && sender->watching) {
		loop_unwatch(sender->loop, &sender->drained);
	}
	sender->watching = queue;
	/* Frames keep coming while it waits, and must not put the reminder off. */
	if (!acknowledgement || sender->reminder.due_us == TIME_NEVER) {
		loop_set_timer(sender->loop, &sender->reminder,
			       acknowledgement ? loop_now_us() + sender->patience_us : TIME_NEVER);
	}
}

void sender_flush(struct sender *sender) {
	bool done = false;
	bool flowing;
	while ((flowing = write_batch(sender)) && !done && room_for(sender) >= ROOM_MIN) {
		done = sender->fill(sender->context, room_for(sender), &sender->batch);
		flow_send(&sender->flow, sender->batch.length);
		if (sender->batch.length > 0 && sender->pace != PACE_FREE) {
			add_mark(sender);
		}
	}
	if (!flowing && sender->pace == PACE_FREE) {
		set_pace(sender, PACE_BY_QUEUE);
		flow_init(&sender->flow);
	}
	wait_for(sender, !flowing || sender->pace == PACE_BY_QUEUE, flowing && !done);
}

static void acknowledge(struct sender *sender, enum sender_pace pace, int mark) {
	flow_acknowledge(&sender->flow, mark, loop_now_us());
	bool is_fast = pace == PACE_BY_QUEUE && sender->flow.window >= QUEUE_WINDOW_MAX;
	set_pace(sender, is_fast ? PACE_FREE : pace);
	loop_set_timer(sender->loop, &sender->reminder, TIME_NEVER);
}

void sender_answer(struct sender *sender, int row, int column) {
	bool is_first = sender->pace != PACE_BY_ANSWERS;
	acknowledge(sender, PACE_BY_ANSWERS, row == MARK_ROW ? column : -1);
	/* What went out unmarked has to be acknowledged too. */
	if (is_first && sender->batch.length == 0) {
		add_mark(sender);
	}
}

static void on_drained(void *context, uint32_t events) {
	(void)events;
	struct sender *sender = context;
	if (!take_edge(sender)) {
		return;
	}
	sender->full = false;
	if (sender->pace == PACE_BY_QUEUE) {
		acknowledge(sender, PACE_BY_QUEUE, sender->flow.latest);
	}
	sender_flush(sender);
}

static void on_reminder(void *context) {
	struct sender *sender = context;
	sender->reminder.due_us = TIME_NEVER;
	sender->patience_us = MIN(sender->patience_us * 2, ANSWER_PATIENCE_MAX_US);
	if (sender->pace == PACE_BY_QUEUE && sender->patience_us > QUEUE_PATIENCE_MAX_US) {
		set_pace(sender, PACE_FREE);
	} else {
		add_mark(sender);
	}
	sender_flush(sender);
}

struct text *sender_reset(struct sender *sender) {
	wait_for(sender, false, false);
	sender->full = false;
	set_pace(sender, PACE_FREE);
	flow_init(&sender->flow);
	empty_batch(sender);
	return &sender->batch;
}

bool sender_init(struct sender *sender) {
	sender->drained = (struct loop_watch){epoll_create1(EPOLL_CLOEXEC), on_drained, sender};
	sender->reminder = (struct loop_timer){.handler = on_reminder, .context = sender};
	sender_reset(sender);
	return sender->drained.fd >= 0 &&
	       epoll_ctl(sender->drained.fd, EPOLL_CTL_ADD, STDOUT_FILENO,
			 &(struct epoll_event){.events = EPOLLOUT | EPOLLET}) == 0;
}

void sender_finish(struct sender *sender) {
	sender_reset(sender);
	close(sender->drained.fd);
}
