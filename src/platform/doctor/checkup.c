#include "baudcade/platform/checkup.h"

#include <poll.h>
#include <stdlib.h>

#include "baudcade/platform/log.h"
#include "baudcade/platform/worker.h"

/* The key that asked for the check makes a sound, which must not find the card in our hands. */
#define HEAD_START_MS 400
/* A check that takes longer is stuck in some device. */
#define EXIT_PATIENCE_MS 3000

struct checkup {
	struct checkup_host host;
	enum {
		CHECKUP_IDLE,
		CHECKUP_RUNNING,
		CHECKUP_DONE
	} state;
	struct worker worker;
	struct worker_job job;

	/* The job's own while it runs. */
	struct device_state devices;
	struct check_context check;
	struct report report;
};

static void run(void *context) {
	struct checkup *checkup = context;
	poll(NULL, 0, HEAD_START_MS);
	doctor_run(&checkup->check, &checkup->report);
}

static void on_done(void *context) {
	struct checkup *checkup = context;
	checkup->state = CHECKUP_DONE;
	serial_take_back(checkup->host.serial);
}

struct checkup *checkup_create(const struct checkup_host *host) {
	struct checkup *checkup = calloc(1, sizeof(*checkup));
	if (checkup == NULL) {
		log_error("there is not enough memory for the doctor");
		return NULL;
	}
	checkup->host = *host;
	checkup->job = (struct worker_job){run, on_done, checkup};
	worker_init(&checkup->worker, host->loop, "doctor");
	return checkup;
}

void checkup_destroy(struct checkup *checkup) {
	if (checkup != NULL && worker_finish_within(&checkup->worker, EXIT_PATIENCE_MS)) {
		free(checkup);
	}
}

static void start(struct checkup *checkup) {
	const struct checkup_host *host = &checkup->host;
	struct device_state *devices = &checkup->devices;
	if (!serial_lend(host->serial, &devices->port, &devices->port_fd)) {
		return;
	}
	struct text display = TEXT_IN(devices->display);
	devices->has_picture = display_describe(host->display, &display);
	devices->sound = audio_stats(host->audio);
	check_context_init(&checkup->check, &host->options);
	checkup->check.claim = *host->claim;
	checkup->check.devices = devices;

	checkup->state = CHECKUP_RUNNING;
	if (!worker_submit(&checkup->worker, &checkup->job)) {
		on_done(checkup);
		checkup->report.count = 0;
		report_add(&checkup->report, TOPIC_PERMISSIONS, VERDICT_FAULT,
			   "The check cannot start a thread");
		report_advise(&checkup->report, "Raise the limit on tasks or memory.");
	}
}

bool checkup_follow(struct checkup *checkup) {
	if (checkup->state == CHECKUP_IDLE && console_wants_report(checkup->host.console)) {
		start(checkup);
	}
	if (checkup->state != CHECKUP_DONE) {
		return false;
	}
	checkup->state = CHECKUP_IDLE;
	console_set_report(checkup->host.console, &checkup->report);
	return true;
}
