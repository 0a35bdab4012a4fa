/* Who sits where, among the people who share one board. */
#ifndef INPUT_SEATING_H
#define INPUT_SEATING_H

#include "device.h"

/*
 * A source is what one person plays with. Those below INPUT_DEVICES_MAX are pads, by their device's
 * number. All push buttons are one source, since the gpio-key overlay makes a device of each. So is
 * each set of keys, on whichever keyboard.
 */
enum {
	SOURCE_NONE = -1,
	SOURCE_PUSH_BUTTONS = INPUT_DEVICES_MAX,
	SOURCE_KEYS,
	SOURCE_SECOND_KEYS,
};

struct seating {
	int count;
	struct seat {
		int source;
		/* Its pad was unplugged. Another source may stand in until that comes back. */
		bool kept;
		struct identity kept_for;
	} seats[SEATS];
};

void seating_resize(struct seating *seating, int count);

/* The source's seat, or -1. SOURCE_NONE finds the first that is free. */
int seating_find(const struct seating *seating, int source);

/* The seat that the source has or now takes, or -1. */
int seating_take(struct seating *seating, int source);

/* Adds a seat for a source, and returns it. There must be room. */
int seating_add(struct seating *seating, int source);
void seating_remove(struct seating *seating, int seat);

/* Whether the keyboard is in halves: two seats are at it, or could yet be. */
bool seating_splits_keyboard(const struct seating *seating);

void seating_pad_left(struct seating *seating, int source, struct identity identity);
void seating_pad_came(struct seating *seating, int source, struct identity identity);

#endif
