#include "baudcade/platform/service.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "baudcade/base/text.h"
#include "baudcade/platform/log.h"
#include "baudcade/platform/signals.h"

/* The protocol of sd_notify(3) is one datagram, and some boards have no libsystemd. */
static void notify(const char *state) {
	const char *path = getenv("NOTIFY_SOCKET");
	struct sockaddr_un address = {.sun_family = AF_UNIX};
	if (path == NULL || (path[0] != '/' && path[0] != '@') ||
	    strlen(path) >= sizeof(address.sun_path)) {
		return;
	}
	TEXT_SET(address.sun_path, "%s", path);
	if (path[0] == '@') {
		address.sun_path[0] = '\0';
	}
	socklen_t size = (socklen_t)(offsetof(struct sockaddr_un, sun_path) + strlen(path));
	int fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
	if (fd < 0 || sendto(fd, state, strlen(state), 0, (struct sockaddr *)&address, size) < 0) {
		log_error("cannot tell systemd %s: %s", state, strerror(errno));
	}
	if (fd >= 0) {
		close(fd);
	}
}

static void feed_watchdog(void *context) {
	struct service *service = context;
	notify("WATCHDOG=1");
	loop_set_timer(service->loop, &service->watchdog, loop_now_us() + service->watchdog_us / 2);
}

static void take_signal(void *context, uint32_t events) {
	(void)events;
	struct service *service = context;
	service->stopping |= signals_next(&service->signals) != 0;
}

bool service_init(struct service *service, struct loop *loop) {
	/* A closed pipe and a file size limit are errors to report, not reasons to die. */
	signal(SIGPIPE, SIG_IGN);
	signal(SIGXFSZ, SIG_IGN);
	*service = (struct service){
		.loop = loop,
		.signals = {-1, take_signal, service},
		.watchdog = {feed_watchdog, .context = service},
	};
	if (!signals_watch(loop, &service->signals, (const int[]){SIGTERM, SIGINT, SIGHUP, 0})) {
		log_error("cannot watch for signals: %s", strerror(errno));
		return false;
	}
	return true;
}

void service_finish(struct service *service) {
	loop_set_timer(service->loop, &service->watchdog, TIME_NEVER);
	signals_unwatch(service->loop, &service->signals);
}

/* As sd_watchdog_enabled(3): the variables may have been inherited from another service. */
static bool is_watched(int64_t *period_us) {
	const char *period = getenv("WATCHDOG_USEC");
	const char *owner = getenv("WATCHDOG_PID");
	int64_t pid = getpid();
	return period != NULL && text_to_number(period, 1000, INT64_MAX / 4, period_us) &&
	       (owner == NULL || text_to_number(owner, pid, pid, &pid));
}

void service_ready(struct service *service) {
	notify("READY=1");
	if (is_watched(&service->watchdog_us)) {
		feed_watchdog(service);
	}
}
