#include "baudcade/netplay/budget.h"

bool budget_spend(struct budget *budget, int64_t now, size_t amount, uint32_t per_second) {
	int64_t until_us =
		MAX(budget->paid_until_us, now * 1000) + (int64_t)amount * 1000000 / per_second;
	if (until_us > (now + BUDGET_SAVED_MS) * 1000) {
		return false;
	}
	budget->paid_until_us = until_us;
	return true;
}
