/* The event loop: descriptors through epoll, and timers that share one timerfd. */
#ifndef BAUDCADE_PLATFORM_LOOP_H
#define BAUDCADE_PLATFORM_LOOP_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/epoll.h>

#include "baudcade/base/util.h"

#define LOOP_BATCH 32

/* The caller owns a watch, and keeps it in place until it is removed. */
struct loop_watch {
	int fd;
	void (*handler)(void *context, uint32_t events);
	void *context;
};

/* The caller owns a timer too. It fires once, and costs nothing while it is not set. */
struct loop_timer {
	void (*handler)(void *context); /* NULL just wakes the loop */
	void *context;
	int64_t due_us;
	struct loop_timer *next;
};

struct loop {
	int epoll_fd;
	struct loop_watch clock;
	int64_t armed_us;
	struct loop_timer *timers; /* those that are set, soonest first */
	struct epoll_event ready[LOOP_BATCH];
	int ready_count;
};

/* CLOCK_MONOTONIC. The console's clock is this in whole milliseconds. */
int64_t loop_now_us(void);
int64_t loop_now_ms(void);

/* Returns false, having logged why. */
bool loop_init(struct loop *loop);
void loop_finish(struct loop *loop);

/* Starts to watch for EPOLL* events, or changes which. Returns false with errno set. */
bool loop_watch(struct loop *loop, struct loop_watch *watch, uint32_t events);

/* Call before closing the descriptor. Safe inside any handler. */
void loop_unwatch(struct loop *loop, struct loop_watch *watch);

/* Sets or moves a timer. TIME_NEVER cancels it. */
void loop_set_timer(struct loop *loop, struct loop_timer *timer, int64_t due_us);

/* Sleeps until something happens, and runs its handlers. */
void loop_dispatch(struct loop *loop);

#endif
