/* This board's own IPv4 addresses. */
#ifndef PLATFORM_LAN_SUBNETS_H
#define PLATFORM_LAN_SUBNETS_H

#include "baudcade/netplay/lan.h"

/* Lists those of the interfaces that are up, loopback included, and returns how many. */
int subnets_list(struct lan_subnet subnets[LAN_SUBNETS_MAX]);

/* A netlink socket that is readable when a link or an IPv4 address has changed, or -1. */
int subnets_open_watch(void);

#endif
