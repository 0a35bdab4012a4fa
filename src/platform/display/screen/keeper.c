#include "keeper.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "baudcade/platform/log.h"
#include "baudcade/platform/thread.h"
#include "hotplug.h"

/* Nothing announces new permissions or the end of a splash screen, so we look again and again. */
#define RETRY_FIRST_MS 50
#define RETRY_LAST_MS 2000

/* What the loop has asked of the thread. */
struct orders {
	enum keeper_wish wish;
	bool quit;
	bool lost;
	struct damage unflushed;
};

struct keeper {
	struct loop *loop;
	struct display_choice choice;
	void (*changed)(void *context);
	void *context;
	pthread_t thread;
	struct loop_watch news; /* an eventfd that wakes the loop */
	int orders_fd;          /* and one that wakes the thread */

	/* The thread never holds this lock while it blocks. */
	pthread_mutex_t lock;
	struct orders orders;
	enum keeper_state state;
	char report[DISPLAY_REPORT_SIZE];
	bool lent;

	/* The thread's own, but for the scanout while it is lent. */
	bool open, blanked;
	bool suspect; /* a screen has come or gone since this one was chosen */
	int hotplug_fd;
	int retry_ms;
	int64_t opened;
	struct scanout scanout;
};

static void publish(struct keeper *keeper, enum keeper_state state, const char *report) {
	pthread_mutex_lock(&keeper->lock);
	bool lent = keeper->open && !keeper->blanked;
	bool is_news = state != keeper->state || lent != keeper->lent;
	bool is_new_fault =
		state != KEEPER_OPEN && report != NULL && strcmp(report, keeper->report) != 0;
	keeper->state = state;
	keeper->lent = lent;
	if (report != NULL) {
		TEXT_SET(keeper->report, "%s", report);
	}
	pthread_mutex_unlock(&keeper->lock);
	if (is_new_fault) {
		log_error("%s", report);
	}
	if (is_news) {
		eventfd_write(keeper->news.fd, 1);
	}
}

static void take_back(struct keeper *keeper) {
	pthread_mutex_lock(&keeper->lock);
	keeper->lent = false;
	keeper->orders.lost = false;
	pthread_mutex_unlock(&keeper->lock);
}

static void open_screen(struct keeper *keeper) {
	char chars[DISPLAY_REPORT_SIZE];
	struct text report = TEXT_IN(chars);
	enum scanout_fault fault = scanout_find(&keeper->scanout, keeper->choice, &report);
	keeper->open = fault == SCANOUT_FINE && scanout_start(&keeper->scanout, &report);
	keeper->suspect = false;
	if (keeper->open) {
		keeper->opened = loop_now_ms();
		report = TEXT_IN(chars);
		scanout_describe(&keeper->scanout, &report);
		publish(keeper, KEEPER_OPEN, chars);
	} else {
		scanout_close(&keeper->scanout);
		publish(keeper, fault == SCANOUT_TAKEN ? KEEPER_TAKEN : KEEPER_MISSING, chars);
	}
}

static void set_blank(struct keeper *keeper, bool blank) {
	if (keeper->blanked != blank) {
		take_back(keeper);
		scanout_blank(&keeper->scanout, blank);
		keeper->blanked = blank;
	}
}

static void close_screen(struct keeper *keeper) {
	if (keeper->open) {
		take_back(keeper);
		set_blank(keeper, false);
		scanout_close(&keeper->scanout);
		keeper->open = false;
	}
}

/* Returns false if the screen is lost. */
static bool tend_screen(struct keeper *keeper, const struct orders *orders) {
	struct scanout *scanout = &keeper->scanout;
	if (orders->lost || (!damage_is_empty(&orders->unflushed) &&
			     !scanout->driver->flush(scanout, orders->unflushed))) {
		return false;
	}
	set_blank(keeper, orders->wish == WISH_BLANK);
	/* Many monitors unplug themselves when their signal stops. That must not wake them. */
	if (keeper->suspect && !keeper->blanked) {
		keeper->suspect = false;
		take_back(keeper);
		return scanout->driver->still_right(scanout);
	}
	return keeper->blanked || !scanout_is_second_best(scanout);
}

/* Returns how long to sleep, as poll() takes it. */
static int obey(struct keeper *keeper, const struct orders *orders) {
	if (orders->wish == WISH_SHUT) {
		close_screen(keeper);
		publish(keeper, KEEPER_SHUT, NULL);
		return -1;
	}
	if (!keeper->open && orders->wish == WISH_BLANK) {
		return -1;
	}
	if (!keeper->open) {
		open_screen(keeper);
	} else if (tend_screen(keeper, orders)) {
		publish(keeper, KEEPER_OPEN, NULL);
	} else {
		close_screen(keeper);
		/* A device that fails as soon as it is opened is tried ever more slowly too. */
		if (loop_now_ms() - keeper->opened > RETRY_LAST_MS) {
			keeper->retry_ms = 0;
		}
	}
	if (keeper->open && keeper->scanout.forbidden[0] == '\0') {
		return -1;
	}
	keeper->retry_ms = CLAMP(2 * keeper->retry_ms, RETRY_FIRST_MS, RETRY_LAST_MS);
	return keeper->retry_ms;
}

static struct orders take_orders(struct keeper *keeper) {
	pthread_mutex_lock(&keeper->lock);
	struct orders orders = keeper->orders;
	keeper->orders.unflushed = (struct damage){0};
	if (keeper->state == KEEPER_SHUT && orders.wish != WISH_SHUT) {
		keeper->state = KEEPER_OPENING;
	}
	pthread_mutex_unlock(&keeper->lock);
	return orders;
}

static void sleep_until_needed(struct keeper *keeper, int timeout_ms) {
	struct pollfd fds[] = {{.fd = keeper->orders_fd, .events = POLLIN},
			       {.fd = keeper->hotplug_fd, .events = POLLIN}};
	poll(fds, ARRAY_LENGTH(fds), timeout_ms);
	eventfd_t count;
	eventfd_read(keeper->orders_fd, &count);
	if (fds[1].revents != 0 && hotplug_heard(keeper->hotplug_fd)) {
		keeper->suspect = true;
		keeper->retry_ms = 0;
	}
}

static void *run(void *context) {
	struct keeper *keeper = context;
	keeper->hotplug_fd = hotplug_open();
	for (struct orders orders = take_orders(keeper); !orders.quit;
	     orders = take_orders(keeper)) {
		sleep_until_needed(keeper, obey(keeper, &orders));
	}
	close_screen(keeper);
	if (keeper->hotplug_fd >= 0) {
		close(keeper->hotplug_fd);
	}
	return NULL;
}

static void on_news(void *context, uint32_t events) {
	(void)events;
	struct keeper *keeper = context;
	eventfd_t count;
	eventfd_read(keeper->news.fd, &count);
	keeper->changed(keeper->context);
}

static void release(struct keeper *keeper) {
	loop_unwatch(keeper->loop, &keeper->news);
	close(keeper->news.fd);
	close(keeper->orders_fd);
	free(keeper);
}

struct keeper *keeper_create(struct loop *loop, struct display_choice choice,
			     void (*changed)(void *context), void *context) {
	struct keeper *keeper = display_allocate(sizeof(*keeper));
	if (keeper == NULL) {
		return NULL;
	}
	*keeper = (struct keeper){
		.loop = loop,
		.choice = choice,
		.changed = changed,
		.context = context,
		.news = {eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), on_news, keeper},
		.orders_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
		.lock = PTHREAD_MUTEX_INITIALIZER,
	};
	bool wired = keeper->orders_fd >= 0 && loop_watch(loop, &keeper->news, EPOLLIN);
	if (!wired) {
		log_error("cannot watch the screen: %s. Raise the limit on open files.",
			  strerror(errno));
	}
	if (!wired || !thread_start(&keeper->thread, "screen", run, keeper)) {
		release(keeper);
		return NULL;
	}
	return keeper;
}

void keeper_destroy(struct keeper *keeper) {
	pthread_mutex_lock(&keeper->lock);
	keeper->orders.quit = true;
	pthread_mutex_unlock(&keeper->lock);
	eventfd_write(keeper->orders_fd, 1);
	pthread_join(keeper->thread, NULL);
	release(keeper);
}

void keeper_wish(struct keeper *keeper, enum keeper_wish wish) {
	pthread_mutex_lock(&keeper->lock);
	bool is_news = keeper->orders.wish != wish;
	keeper->orders.wish = wish;
	pthread_mutex_unlock(&keeper->lock);
	if (is_news) {
		eventfd_write(keeper->orders_fd, 1);
	}
}

enum keeper_state keeper_state(struct keeper *keeper, struct text *report) {
	pthread_mutex_lock(&keeper->lock);
	enum keeper_state state = keeper->state;
	if (report != NULL) {
		text_add(report, "%s", keeper->report);
	}
	pthread_mutex_unlock(&keeper->lock);
	return state;
}

struct scanout *keeper_borrow(struct keeper *keeper) {
	pthread_mutex_lock(&keeper->lock);
	if (keeper->lent && !keeper->orders.lost) {
		return &keeper->scanout;
	}
	pthread_mutex_unlock(&keeper->lock);
	return NULL;
}

void keeper_return(struct keeper *keeper, const struct scanout_outcome *outcome) {
	keeper->orders.lost = outcome->lost;
	damage_add(&keeper->orders.unflushed, &outcome->unflushed);
	pthread_mutex_unlock(&keeper->lock);
	if (outcome->lost || !damage_is_empty(&outcome->unflushed)) {
		eventfd_write(keeper->orders_fd, 1);
	}
}
