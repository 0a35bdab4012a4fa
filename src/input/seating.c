#include "seating.h"

void seating_clear(struct seating *seating) {
	for (int seat = 0; seat < SEATS; seat++) {
		seating->seats[seat].source = SOURCE_NONE;
		seating->seats[seat].kept = false;
	}
}

int seating_find(const struct seating *seating, int source) {
	for (int seat = 0; seat < SEATS; seat++) {
		if (seating->seats[seat].source == source) {
			return seat;
		}
	}
	return -1;
}

int seating_take(struct seating *seating, int source, int preferred) {
	int seat = seating_find(seating, source);
	if (seat >= 0) {
		return seat;
	}
	bool granted = seating->seats[preferred].source == SOURCE_NONE;
	seat = granted ? preferred : seating_find(seating, SOURCE_NONE);
	if (seat >= 0) {
		seating->seats[seat].source = source;
	}
	return seat;
}

void seating_pad_left(struct seating *seating, int source, struct identity identity) {
	int seat = seating_find(seating, source);
	if (seat >= 0) {
		seating->seats[seat].source = SOURCE_NONE;
		seating->seats[seat].kept = true;
		seating->seats[seat].kept_for = identity;
	}
}

static int find_kept(const struct seating *seating, struct identity identity, bool any_port) {
	for (int seat = 0; seat < SEATS; seat++) {
		const struct identity *missed = &seating->seats[seat].kept_for;
		if (seating->seats[seat].kept && missed->model == identity.model &&
		    (any_port || missed->port == identity.port)) {
			return seat;
		}
	}
	return -1;
}

void seating_pad_came(struct seating *seating, int source, struct identity identity) {
	int seat = find_kept(seating, identity, false);
	if (seat < 0) {
		seat = find_kept(seating, identity, true);
	}
	if (seat >= 0) {
		seating->seats[seat].source = source;
		seating->seats[seat].kept = false;
	}
}
