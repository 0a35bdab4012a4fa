#include "baudcade/platform/stall.h"

#include <time.h>

#include "baudcade/platform/loop.h"

/* A terminal or a window stamps a key when it is read, which is just after the stall. */
#define BACKLOG_MS 100

static int64_t boot_time_ms(void) {
	struct timespec now;
	clock_gettime(CLOCK_BOOTTIME, &now);
	return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

void stall_start(struct stall_watch *watch) {
	*watch = (struct stall_watch){.started = true, .checked = boot_time_ms()};
}

bool stall_check(struct stall_watch *watch, bool watching) {
	int64_t before = watch->checked;
	watch->checked = boot_time_ms();
	bool stalled = watching && watch->started && watch->checked - before > STALL_MS;
	if (stalled) {
		watch->stale_until = loop_now_ms() + BACKLOG_MS;
	}
	return stalled;
}

bool stall_covers(const struct stall_watch *watch, const struct input_report *report) {
	return report->type == EV_KEY && report->value != 0 && report->time < watch->stale_until;
}
