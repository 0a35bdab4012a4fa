#include "baudcade/platform/uevent.h"

#include <errno.h>
#include <linux/netlink.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "baudcade/base/text.h"

#define KERNEL_GROUP 1
#define UEVENT_SIZE_MAX 2048

int uevent_open(void) {
	struct sockaddr_nl address = {.nl_family = AF_NETLINK, .nl_groups = KERNEL_GROUP};
	int fd = socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK,
			NETLINK_KOBJECT_UEVENT);
	if (fd >= 0 && bind(fd, (struct sockaddr *)&address, sizeof(address)) < 0) {
		close(fd);
		return -1;
	}
	return fd;
}

/* A uevent is a series of terminated strings. */
static bool is_about(const char *uevent, ssize_t size, const char *subsystem) {
	char field[64];
	TEXT_SET(field, "SUBSYSTEM=%s", subsystem);
	return memmem(uevent, (size_t)size, field, strlen(field) + 1) != NULL;
}

bool uevent_heard(int fd, const char *const *subsystems) {
	bool heard = false;
	char uevent[UEVENT_SIZE_MAX];
	ssize_t size;
	while ((size = recv(fd, uevent, sizeof(uevent), 0)) > 0) {
		for (const char *const *subsystem = subsystems; *subsystem != NULL; subsystem++) {
			heard |= is_about(uevent, size, *subsystem);
		}
	}
	/* After an overflow, anything may have been missed. */
	return heard || errno == ENOBUFS;
}
