/* Being a good service: signals that ask us to stop, and systemd's readiness and watchdog. */
#ifndef BAUDCADE_PLATFORM_SERVICE_H
#define BAUDCADE_PLATFORM_SERVICE_H

#include "baudcade/platform/loop.h"

struct service {
	bool stopping; /* SIGTERM, SIGINT or SIGHUP has come */

	struct loop *loop;
	struct loop_watch signals;
	struct loop_timer watchdog;
	int64_t watchdog_us;
};

/* Call before any thread starts, so that all have the signals blocked. Logs why if it fails. */
bool service_init(struct service *service, struct loop *loop);
void service_finish(struct service *service);

/* Tells systemd, if it is listening, and from then on feeds its watchdog from the loop. */
void service_ready(struct service *service);

#endif
