/* This board's own IPv4 addresses. */
#ifndef PLATFORM_LAN_SUBNETS_H
#define PLATFORM_LAN_SUBNETS_H

#include "baudcade/netplay/lan.h"

/* Lists those of the interfaces that are up, loopback included, and returns how many. */
int subnets_list(struct lan_subnet subnets[LAN_SUBNETS_MAX]);

#endif
