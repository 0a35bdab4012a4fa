#include "baudcade/platform/checkup.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "baudcade/platform/log.h"
#include "baudcade/platform/thread.h"

/* The key that asked for the check makes a sound, which must not find the card in our hands. */
#define HEAD_START_MS 400

struct checkup {
	struct checkup_host host;
	struct loop_watch done; /* an eventfd that wakes the loop */
	enum {
		CHECKUP_IDLE,
		CHECKUP_RUNNING,
		CHECKUP_DONE
	} state;
	pthread_t thread;

	/* The thread's own, from its start until it is joined. */
	struct symptoms symptoms;
	struct patient patient;
	struct report report;
};

static void *run(void *context) {
	struct checkup *checkup = context;
	poll(NULL, 0, HEAD_START_MS);
	doctor_examine(&checkup->patient, &checkup->report);
	eventfd_write(checkup->done.fd, 1);
	return NULL;
}

static void on_done(void *context, uint32_t events) {
	(void)events;
	struct checkup *checkup = context;
	eventfd_t count;
	eventfd_read(checkup->done.fd, &count);
	pthread_join(checkup->thread, NULL);
	checkup->state = CHECKUP_DONE;
}

struct checkup *checkup_create(const struct checkup_host *host) {
	struct checkup *checkup = calloc(1, sizeof(*checkup));
	if (checkup == NULL) {
		log_error("there is not enough memory for the doctor");
		return NULL;
	}
	checkup->host = *host;
	checkup->done =
		(struct loop_watch){eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), on_done, checkup};
	if (checkup->done.fd < 0 || !loop_watch(host->loop, &checkup->done, EPOLLIN)) {
		log_error("cannot set up the doctor: %s; raise the limit on open files",
			  strerror(errno));
		checkup_destroy(checkup);
		return NULL;
	}
	return checkup;
}

void checkup_destroy(struct checkup *checkup) {
	if (checkup == NULL) {
		return;
	}
	if (checkup->state == CHECKUP_RUNNING) {
		pthread_join(checkup->thread, NULL);
	}
	loop_unwatch(checkup->host.loop, &checkup->done);
	close(checkup->done.fd);
	free(checkup);
}

static void start(struct checkup *checkup) {
	const struct checkup_host *host = &checkup->host;
	struct symptoms *symptoms = &checkup->symptoms;
	struct text screen = TEXT_IN(symptoms->screen);
	symptoms->has_picture = display_describe(host->display, &screen);
	symptoms->port_fd = serial_lend(host->serial, &symptoms->port);
	doctor_admit(&checkup->patient, &host->referral);
	checkup->patient.claim = *host->claim;
	checkup->patient.symptoms = symptoms;

	checkup->state = CHECKUP_RUNNING;
	if (!thread_start(&checkup->thread, "doctor", run, checkup)) {
		checkup->state = CHECKUP_DONE;
		checkup->report.count = 0;
		report_add(&checkup->report, TOPIC_PERMISSIONS, VERDICT_FAULT,
			   "The check cannot start a thread");
		report_advise(&checkup->report, "Raise the limit on tasks or memory.");
	}
}

bool checkup_follow(struct checkup *checkup) {
	if (checkup->state == CHECKUP_IDLE && doctor_is_wanted(checkup->host.console)) {
		start(checkup);
	}
	if (checkup->state != CHECKUP_DONE) {
		return false;
	}
	checkup->state = CHECKUP_IDLE;
	serial_take_back(checkup->host.serial);
	doctor_set_report(checkup->host.console, &checkup->report);
	return true;
}
