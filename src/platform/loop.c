#include "baudcade/platform/loop.h"

#include <errno.h>
#include <string.h>
#include <sys/timerfd.h>
#include <time.h>
#include <unistd.h>

#include "baudcade/platform/log.h"

int64_t loop_now_us(void) {
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

int64_t loop_now_ms(void) {
	return loop_now_us() / 1000;
}

static void run_timers(struct loop *loop) {
	int64_t now = loop_now_us();
	while (loop->timers != NULL && loop->timers->due_us <= now) {
		struct loop_timer *timer = loop->timers;
		loop->timers = timer->next;
		if (timer->handler != NULL) {
			timer->handler(timer->context);
		}
	}
}

static void on_clock(void *context, uint32_t events) {
	(void)events;
	struct loop *loop = context;
	/* The timerfd is never read: setting it again, as the next sleep now will, clears it. */
	loop->armed_us = -1;
	run_timers(loop);
}

bool loop_init(struct loop *loop) {
	*loop = (struct loop){
		.epoll_fd = epoll_create1(EPOLL_CLOEXEC),
		.clock = {timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC), on_clock, loop},
		.armed_us = TIME_NEVER,
	};
	if (loop->epoll_fd < 0 || loop->clock.fd < 0 || !loop_watch(loop, &loop->clock, EPOLLIN)) {
		log_error("cannot make the event loop: %s", strerror(errno));
		loop_finish(loop);
		return false;
	}
	return true;
}

void loop_finish(struct loop *loop) {
	close(loop->clock.fd);
	close(loop->epoll_fd);
}

bool loop_watch(struct loop *loop, struct loop_watch *watch, uint32_t events) {
	struct epoll_event event = {.events = events, .data.ptr = watch};
	return epoll_ctl(loop->epoll_fd, EPOLL_CTL_MOD, watch->fd, &event) == 0 ||
	       epoll_ctl(loop->epoll_fd, EPOLL_CTL_ADD, watch->fd, &event) == 0;
}

void loop_unwatch(struct loop *loop, struct loop_watch *watch) {
	epoll_ctl(loop->epoll_fd, EPOLL_CTL_DEL, watch->fd, NULL);
	for (int i = 0; i < loop->ready_count; i++) {
		if (loop->ready[i].data.ptr == watch) {
			loop->ready[i].data.ptr = NULL;
		}
	}
}

void loop_set_timer(struct loop *loop, struct loop_timer *timer, int64_t due_us) {
	struct loop_timer **place = &loop->timers;
	while (*place != NULL && *place != timer) {
		place = &(*place)->next;
	}
	if (*place != NULL) {
		*place = timer->next;
	}
	timer->due_us = due_us;
	if (due_us == TIME_NEVER) {
		return;
	}
	place = &loop->timers;
	while (*place != NULL && (*place)->due_us <= due_us) {
		place = &(*place)->next;
	}
	timer->next = *place;
	*place = timer;
}

static void arm_clock(struct loop *loop, int64_t due_us) {
	if (due_us == loop->armed_us) {
		return;
	}
	struct itimerspec when = {0};
	if (due_us != TIME_NEVER) {
		when.it_value.tv_sec = (time_t)(due_us / 1000000);
		when.it_value.tv_nsec = (long)(due_us % 1000000 * 1000);
	}
	timerfd_settime(loop->clock.fd, TFD_TIMER_ABSTIME, &when, NULL);
	loop->armed_us = due_us;
}

void loop_dispatch(struct loop *loop) {
	int64_t due_us = loop->timers != NULL ? loop->timers->due_us : TIME_NEVER;
	/* The frame after a key is due at once, and need not wait for a timer's interrupt. */
	bool is_due = due_us <= loop_now_us();
	if (!is_due) {
		arm_clock(loop, due_us);
	}
	loop->ready_count = epoll_wait(loop->epoll_fd, loop->ready, LOOP_BATCH, is_due ? 0 : -1);
	for (int i = 0; i < loop->ready_count; i++) {
		struct loop_watch *watch = loop->ready[i].data.ptr;
		if (watch != NULL) {
			watch->handler(watch->context, loop->ready[i].events);
		}
	}
	loop->ready_count = 0;
	if (is_due) {
		run_timers(loop);
	}
}
