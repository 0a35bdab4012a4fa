#include "debounce.h"

#include "baudcade/base/util.h"

void debounce_init(struct debounce *debounce) {
	*debounce = (struct debounce){.quiet_at = INT64_MIN};
}

void debounce_edge(struct debounce *debounce, int64_t now, bool closed) {
	if (closed == debounce->closed) {
		return;
	}
	if (now >= debounce->quiet_at) {
		debounce->pressed = closed;
	}
	debounce->closed = closed;
	debounce->quiet_at = now + DEBOUNCE_MS;
}

bool debounce_tick(struct debounce *debounce, int64_t now) {
	if (now < debounce_deadline(debounce)) {
		return false;
	}
	debounce->pressed = false;
	return true;
}

int64_t debounce_deadline(const struct debounce *debounce) {
	return debounce->pressed && !debounce->closed ? debounce->quiet_at : TIME_NEVER;
}
