/* Which taps of the buttons take the falling piece where, from wherever it is now. */
#ifndef GAMES_STACK_BOT_ROUTE_H
#define GAMES_STACK_BOT_ROUTE_H

#include "../state.h"
#include "reach.h"

#define ROUTE_STOPS_MAX 512
#define ROUTE_NONE STACK_BUTTONS

struct route_limits {
	bool kicks;
	bool tucks; /* it may go down to the pile, and move on from there */
	bool heavy; /* it falls so fast that it rests after every move */
};

struct route_stop {
	struct piece piece;
	uint8_t first_button;
};

/* Scratch memory. */
struct route {
	const struct pile *pile;
	struct route_limits limits;
	int count;
	int moved, dropped; /* how many stops have been left sideways, and downwards */
	struct route_stop stops[ROUTE_STOPS_MAX];
	uint64_t seen[SPIN_KINDS][PIECE_TURNS][WELL_WIDTH + 2];
};

/* Lists each outcome once, those that need the fewest taps first. */
void route_landings(struct route *route, const struct pile *pile, struct piece piece,
		    struct route_limits limits, struct landings *landings);

/* The next button to tap, STACK_DROP at the end, or ROUTE_NONE if the target is out of reach. */
int route_next_button(struct route *route, const struct pile *pile, struct piece piece,
		      struct route_limits limits, const struct piece *target);

#endif
