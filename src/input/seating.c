#include "seating.h"

#include <string.h>

void seating_resize(struct seating *seating, int count) {
	for (int seat = seating->count; seat < count; seat++) {
		seating->seats[seat] = (struct seat){.source = SOURCE_NONE};
	}
	seating->count = count;
}

int seating_find(const struct seating *seating, int source) {
	for (int seat = 0; seat < seating->count; seat++) {
		if (seating->seats[seat].source == source) {
			return seat;
		}
	}
	return -1;
}

/* The right half of the keyboard leaves the first seat to the left half. */
int seating_take(struct seating *seating, int source) {
	int seat = seating_find(seating, source);
	if (seat >= 0) {
		return seat;
	}
	bool second = source == SOURCE_SECOND_KEYS && seating->count > 1 &&
		      seating->seats[1].source == SOURCE_NONE;
	seat = second ? 1 : seating_find(seating, SOURCE_NONE);
	if (seat >= 0) {
		seating->seats[seat].source = source;
	}
	return seat;
}

/* The left half of the keyboard goes to the left of the right half. */
int seating_add(struct seating *seating, int source) {
	int seat = source == SOURCE_KEYS ? seating_find(seating, SOURCE_SECOND_KEYS) : -1;
	seat = seat >= 0 ? seat : seating->count;
	memmove(seating->seats + seat + 1, seating->seats + seat,
		(size_t)(seating->count++ - seat) * sizeof(struct seat));
	seating->seats[seat] = (struct seat){.source = source};
	return seat;
}

void seating_remove(struct seating *seating, int seat) {
	memmove(seating->seats + seat, seating->seats + seat + 1,
		(size_t)(--seating->count - seat) * sizeof(struct seat));
}

bool seating_splits_keyboard(const struct seating *seating) {
	int count = 0;
	for (int seat = 0; seat < seating->count; seat++) {
		int source = seating->seats[seat].source;
		count += source == SOURCE_NONE || source >= SOURCE_KEYS;
	}
	return count > 1;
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
	for (int seat = 0; seat < seating->count; seat++) {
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
