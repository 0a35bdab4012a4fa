#include "baudcade/netplay/rate_limit.h"

bool rate_limit_spend(struct rate_limit *limit, int64_t now, size_t amount, uint32_t per_second) {
	int64_t until_us =
		MAX(limit->paid_until_us, now * 1000) + (int64_t)amount * 1000000 / per_second;
	if (until_us > (now + RATE_LIMIT_SAVED_MS) * 1000) {
		return false;
	}
	limit->paid_until_us = until_us;
	return true;
}
