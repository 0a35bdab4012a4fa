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

void debounce_tick(struct debounce *debounce, int64_t now) {
	if (now >= debounce_deadline(debounce)) {
		debounce->pressed = false;
	}
}

int64_t debounce_deadline(const struct debounce *debounce) {
	return debounce->pressed && !debounce->closed ? debounce->quiet_at : TIME_NEVER;
}
