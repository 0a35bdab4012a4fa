/*
 * The taps that make an outside bot's move. Our own bot's pathfinder tries only what that bot would
 * do. This tries all that the rules allow, since to find no way is to forfeit.
 */
#ifndef TBP_ROUTE_H
#define TBP_ROUTE_H

#include "../games/stack/state.h"

#define ROUTE_TAPS_MAX 255

struct route {
	int count;
	uint8_t buttons[ROUTE_TAPS_MAX]; /* a hard drop follows them */
};

/*
 * The fewest taps that bring a piece to rest on the target's cells: with that spin if there is a
 * way, and otherwise with any, since games differ on what counts as one. Returns false for none.
 */
bool route_find(const struct rules *rules, const struct bitboard *bitboard, struct piece piece,
		const struct piece *target, enum spin spin, struct route *route);

#endif
