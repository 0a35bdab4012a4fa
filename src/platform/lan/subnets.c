#include "subnets.h"

#include <ifaddrs.h>
#include <linux/rtnetlink.h>
#include <net/if.h>
#include <netinet/in.h>
#include <unistd.h>

static uint32_t host_of(const struct sockaddr *address) {
	return ntohl(((const struct sockaddr_in *)address)->sin_addr.s_addr);
}

static bool is_usable(const struct ifaddrs *entry) {
	const unsigned working = IFF_UP | IFF_RUNNING;
	return (entry->ifa_flags & working) == working && entry->ifa_addr != NULL &&
	       entry->ifa_addr->sa_family == AF_INET && entry->ifa_netmask != NULL;
}

int subnets_open_watch(void) {
	struct sockaddr_nl groups = {.nl_family = AF_NETLINK,
				     .nl_groups = RTMGRP_LINK | RTMGRP_IPV4_IFADDR};
	int fd = socket(AF_NETLINK, SOCK_RAW | SOCK_NONBLOCK | SOCK_CLOEXEC, NETLINK_ROUTE);
	if (fd >= 0 && bind(fd, (struct sockaddr *)&groups, sizeof(groups)) != 0) {
		close(fd);
		return -1;
	}
	return fd;
}

int subnets_list(struct lan_subnet subnets[LAN_SUBNETS_MAX]) {
	struct ifaddrs *entries;
	if (getifaddrs(&entries) != 0) {
		return 0;
	}
	int count = 0;
	for (const struct ifaddrs *entry = entries; entry != NULL; entry = entry->ifa_next) {
		if (is_usable(entry) && count < LAN_SUBNETS_MAX) {
			subnets[count++] = (struct lan_subnet){host_of(entry->ifa_addr),
							       host_of(entry->ifa_netmask)};
		}
	}
	freeifaddrs(entries);
	return count;
}
