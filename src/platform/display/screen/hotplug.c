#include "hotplug.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "baudcade/platform/log.h"
#include "baudcade/platform/uevent.h"

void hotplug_watch(struct loop *loop, struct loop_watch *watch) {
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

bool hotplug_heard(int fd) {
	return uevent_heard(fd, (const char *const[]){"drm", "graphics", NULL});
}
