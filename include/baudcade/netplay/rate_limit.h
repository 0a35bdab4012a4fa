/* A limit on a rate, which lets through the burst that follows a stall. */
#ifndef BAUDCADE_NETPLAY_RATE_LIMIT_H
#define BAUDCADE_NETPLAY_RATE_LIMIT_H

#include "baudcade/netplay/lan_transport.h"

/* So much of the allowance can be saved up: all that the longest tolerated silence holds back. */
#define RATE_LIMIT_SAVED_MS LAN_SILENCE_MS

/* Zeroed, it is full. */
struct rate_limit {
	int64_t paid_until_us;
};

/* Returns false, and spends nothing, if that would go past the limit. */
bool rate_limit_spend(struct rate_limit *limit, int64_t now, size_t amount, uint32_t per_second);

#endif
