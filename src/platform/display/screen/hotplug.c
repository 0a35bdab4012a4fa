#include "hotplug.h"

#include <errno.h>
#include <linux/netlink.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "baudcade/platform/log.h"

#define KERNEL_GROUP 1
#define UEVENT_SIZE_MAX 2048

void hotplug_watch(struct loop *loop, struct loop_watch *watch) {
	struct sockaddr_nl address = {.nl_family = AF_NETLINK, .nl_groups = KERNEL_GROUP};
	watch->fd = socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK,
			   NETLINK_KOBJECT_UEVENT);
	if (watch->fd >= 0 && bind(watch->fd, (struct sockaddr *)&address, sizeof(address)) == 0 &&
	    loop_watch(loop, watch, EPOLLIN)) {
		return;
	}
	log_error("cannot listen for screens being plugged in: %s. Allow the service AF_NETLINK.",
		  strerror(errno));
	if (watch->fd >= 0) {
		close(watch->fd);
	}
	watch->fd = -1;
}

/* A uevent is a series of terminated strings. */
static bool has_field(const char *uevent, ssize_t size, const char *field) {
	return memmem(uevent, (size_t)size, field, strlen(field) + 1) != NULL;
}

bool hotplug_heard(int fd) {
	bool heard = false;
	char uevent[UEVENT_SIZE_MAX];
	ssize_t size;
	while ((size = recv(fd, uevent, sizeof(uevent), 0)) > 0) {
		heard |= has_field(uevent, size, "SUBSYSTEM=drm") ||
			 has_field(uevent, size, "SUBSYSTEM=graphics");
	}
	/* After an overflow, anything may have been missed. */
	return heard || errno == ENOBUFS;
}
