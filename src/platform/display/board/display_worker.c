#include "display_worker.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "baudcade/platform/log.h"
#include "baudcade/platform/uevent.h"
#include "baudcade/platform/worker.h"

/* Nothing announces new permissions or the end of a splash screen, so we look again and again. */
#define RETRY_FIRST_MS 50
#define RETRY_LAST_MS 2000

/* All that the apply job works on. It belongs to the worker's thread while that job is out. */
struct device {
	struct display_choice choice;
	enum monitor_power power;
	bool lost;
	bool suspect; /* a monitor has come or gone since this one was chosen */

	enum monitor_status status;
	char report[DISPLAY_REPORT_SIZE];
	bool open, blanked;
	bool moved;
	int retry_ms;
	int64_t opened;
	struct scanout scanout;
	/* The DRM port that the player was last looking at; 0 for none. */
	uint32_t connector;
	char card[SCANOUT_NODE_SIZE];
};

struct display_worker {
	struct loop *loop;
	display_worker_handler *changed; /* NULL once it is being destroyed */
	void *context;
	struct worker thread;
	struct loop_watch hotplug;
	struct loop_timer retry;

	/* What the next apply job is to be told. */
	struct requested_state requested;
	bool pending, lost, hotplugged;

	/* What the last one found. */
	enum monitor_status status;
	char report[DISPLAY_REPORT_SIZE];

	struct worker_job apply_job;
	bool applying;
	struct device device;

	/* A flush only reads the scanout, so the loop goes on drawing meanwhile. */
	struct worker_job flush_job;
	bool flushing, flush_failed;
	struct damage unflushed, being_flushed;
};

static void open_device(struct device *device) {
	struct scanout *scanout = &device->scanout;
	struct text report = TEXT_IN(device->report);
	enum scanout_fault fault = scanout_open(scanout, device->choice, &report);
	device->open = fault == SCANOUT_FINE;
	device->suspect = false;
	device->status = device->open             ? STATUS_OPEN
			 : fault == SCANOUT_TAKEN ? STATUS_TAKEN
						  : STATUS_MISSING;
	device->opened = loop_now_ms();

	/* With HDMI pulled out of a Pi, the picture goes on unseen at the composite socket. */
	uint32_t connector =
		device->open && scanout->driver == &drm_driver ? scanout->drm.connector : 0;
	device->moved = device->connector != 0 && (device->connector != connector ||
						   strcmp(device->card, scanout->node) != 0);
	device->connector = connector;
	TEXT_SET(device->card, "%s", scanout->node);
}

static void set_blank(struct device *device, bool blank) {
	if (device->blanked != blank) {
		scanout_blank(&device->scanout, blank);
		device->blanked = blank;
	}
}

static void close_device(struct device *device) {
	if (device->open) {
		set_blank(device, false);
		scanout_close(&device->scanout);
		device->open = false;
	}
}

/* Returns false if the device is lost, or is no longer the one to use. */
static bool update_device(struct device *device) {
	struct scanout *scanout = &device->scanout;
	if (device->lost) {
		return false;
	}
	set_blank(device, device->power == POWER_BLANK);
	/* Many monitors unplug themselves when their signal stops. That must not wake them. */
	if (device->blanked) {
		return true;
	}
	bool suspect = device->suspect;
	device->suspect = false;
	return (!suspect || scanout->driver->still_right(scanout)) &&
	       !scanout_is_second_best(scanout) &&
	       scanout_set_placement(scanout, device->choice.placement);
}

/* Brings the device to the requested state. On the worker's thread. */
static void apply(void *context) {
	struct device *device = &((struct display_worker *)context)->device;
	device->moved = false;
	if (device->power == POWER_CLOSED) {
		close_device(device);
		device->status = STATUS_CLOSED;
	} else if (device->open && !update_device(device)) {
		/* It is opened again by the next retry. One that fails at once waits ever longer.
		 */
		close_device(device);
		if (loop_now_ms() - device->opened > RETRY_LAST_MS) {
			device->retry_ms = 0;
		}
	} else if (!device->open && device->power == POWER_ON) {
		open_device(device);
	}
	if (device->open) {
		struct text report = TEXT_IN(device->report);
		scanout_describe(&device->scanout, &report);
	}
}

static void schedule_retry(struct display_worker *worker) {
	struct device *device = &worker->device;
	int64_t due_us = TIME_NEVER;
	if (device->power == POWER_ON && (!device->open || device->scanout.forbidden[0] != '\0')) {
		device->retry_ms = CLAMP(2 * device->retry_ms, RETRY_FIRST_MS, RETRY_LAST_MS);
		due_us = loop_now_us() + device->retry_ms * 1000LL;
	}
	loop_set_timer(worker->loop, &worker->retry, due_us);
}

static void submit_apply(struct display_worker *worker) {
	worker->pending = true;
	if (worker->applying) {
		return;
	}
	struct device *device = &worker->device;
	device->power = worker->requested.power;
	device->choice.placement = worker->requested.placement;
	device->lost = worker->lost;
	device->suspect |= worker->hotplugged;
	device->retry_ms = worker->hotplugged ? 0 : device->retry_ms;
	if (worker->status == STATUS_CLOSED && device->power != POWER_CLOSED) {
		worker->status = device->status = STATUS_OPENING;
	}
	worker->pending = worker->lost = worker->hotplugged = false;
	worker->applying = worker_submit(&worker->thread, &worker->apply_job);
	if (!worker->applying) {
		schedule_retry(worker);
	}
}

struct scanout *display_worker_scanout(struct display_worker *worker) {
	struct device *device = &worker->device;
	return !worker->applying && device->open && !device->blanked ? &device->scanout : NULL;
}

static void submit_flush(struct display_worker *worker) {
	if (!worker->flushing && !damage_is_empty(&worker->unflushed) &&
	    display_worker_scanout(worker) != NULL) {
		worker->being_flushed = worker->unflushed;
		worker->unflushed = (struct damage){0};
		worker->flushing = worker_submit(&worker->thread, &worker->flush_job);
	}
}

static void on_applied(void *context) {
	struct display_worker *worker = context;
	const struct device *device = &worker->device;
	worker->applying = false;
	if (!device->open && strcmp(device->report, worker->report) != 0) {
		log_error("%s", device->report);
	}
	bool moved = device->moved;
	bool is_news = device->status != worker->status || display_worker_scanout(worker) != NULL;
	worker->status = device->status;
	TEXT_SET(worker->report, "%s", device->report);

	schedule_retry(worker);
	if (worker->pending) {
		submit_apply(worker);
	}
	submit_flush(worker);
	if (is_news && worker->changed != NULL) {
		worker->changed(worker->context, moved);
	}
}

/* On the worker's thread. */
static void flush(void *context) {
	struct display_worker *worker = context;
	const struct scanout *scanout = &worker->device.scanout;
	worker->flush_failed = !scanout->driver->flush(scanout, worker->being_flushed);
}

static void on_flushed(void *context) {
	struct display_worker *worker = context;
	worker->flushing = false;
	display_worker_follow_up(worker, &(struct scanout_outcome){.lost = worker->flush_failed});
}

void display_worker_follow_up(struct display_worker *worker,
			      const struct scanout_outcome *outcome) {
	if (outcome->lost) {
		worker->lost = true;
		submit_apply(worker);
	}
	damage_add(&worker->unflushed, &outcome->unflushed);
	submit_flush(worker);
}

static void on_retry(void *context) {
	submit_apply(context);
}

/* Leaves the descriptor at -1 if it fails. */
static void watch_hotplug(struct loop *loop, struct loop_watch *watch) {
	watch->fd = uevent_open();
	if (watch->fd >= 0 && loop_watch(loop, watch, EPOLLIN)) {
		return;
	}
	log_error("cannot listen for screens being plugged in: %s. Allow the service AF_NETLINK.",
		  strerror(errno));
	if (watch->fd >= 0) {
		close(watch->fd);
	}
	watch->fd = -1;
}

static void on_hotplug(void *context, uint32_t events) {
	(void)events;
	struct display_worker *worker = context;
	if (uevent_heard(worker->hotplug.fd, (const char *const[]){"drm", "graphics", NULL})) {
		worker->hotplugged = true;
		submit_apply(worker);
	}
}

struct display_worker *display_worker_create(struct loop *loop, struct display_choice choice,
					     display_worker_handler *changed, void *context) {
	struct display_worker *worker = display_allocate(sizeof(*worker));
	if (worker == NULL) {
		return NULL;
	}
	*worker = (struct display_worker){
		.loop = loop,
		.changed = changed,
		.context = context,
		.hotplug = {-1, on_hotplug, worker},
		.retry = {on_retry, worker},
		.requested.placement = choice.placement,
		.apply_job = {apply, on_applied, worker},
		.flush_job = {flush, on_flushed, worker},
		.device.choice = choice,
	};
	worker_init(&worker->thread, loop, "screen");
	watch_hotplug(loop, &worker->hotplug);
	return worker;
}

void display_worker_destroy(struct display_worker *worker) {
	worker->changed = NULL;
	display_worker_request(worker,
			       (struct requested_state){POWER_CLOSED, worker->requested.placement});
	worker_finish(&worker->thread);
	loop_set_timer(worker->loop, &worker->retry, TIME_NEVER);
	if (worker->hotplug.fd >= 0) {
		loop_unwatch(worker->loop, &worker->hotplug);
		close(worker->hotplug.fd);
	}
	free(worker);
}

void display_worker_request(struct display_worker *worker, struct requested_state requested) {
	if (requested.power != worker->requested.power ||
	    !display_placement_equal(requested.placement, worker->requested.placement)) {
		worker->requested = requested;
		submit_apply(worker);
	}
}

enum monitor_status display_worker_status(const struct display_worker *worker,
					  struct text *report) {
	if (report != NULL) {
		text_add(report, "%s", worker->report);
	}
	return worker->status;
}
