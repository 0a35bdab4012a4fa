#include "route.h"

#include <string.h>

/* The same for two pieces exactly if locking them has the same effect. */
static uint64_t outcome_of(struct piece piece, const struct pile *pile) {
	piece_drop(&piece, pile);
	int bottom = piece_bottom(&piece);
	uint64_t outcome = (uint64_t)(bottom * SPIN_KINDS) + piece_spin(&piece, pile);
	outcome <<= PIECE_CELLS * WELL_WIDTH;
	for (int i = 0; i < PIECE_CELLS; i++) {
		struct offset cell = piece_cell(&piece, i);
		outcome |= UINT64_C(1) << ((cell.y - bottom) * WELL_WIDTH + cell.x);
	}
	return outcome;
}

static void add_stop(struct route *route, struct piece piece, int from, int button) {
	if (route->limits.heavy) {
		piece_drop(&piece, route->pile);
	}
	uint64_t *seen =
		&route->seen[piece_spin(&piece, route->pile)][piece.turns][piece.x + BOX_OVERHANG];
	uint64_t bit = ROW_BIT(piece.y + BOX_OVERHANG);
	if ((*seen & bit) == 0 && route->count < ROUTE_STOPS_MAX) {
		*seen |= bit;
		int first = from == 0 ? button : route->stops[from].first_button;
		route->stops[route->count++] = (struct route_stop){piece, (uint8_t)first};
	}
}

static void try_button(struct route *route, int from, int button) {
	struct piece piece = route->stops[from].piece;
	bool moved = false;
	if (button == STACK_DOWN) {
		moved = piece_drop(&piece, route->pile) > 0;
	} else if (button == STACK_LEFT || button == STACK_RIGHT) {
		moved = piece_shift(&piece, route->pile, button == STACK_LEFT ? -1 : 1, 0);
	} else if (piece.kind != PIECE_O) {
		enum turn turn = button == STACK_CW ? TURN_CW : TURN_CCW;
		moved = piece_turn(&piece, route->pile, turn, route->limits.kicks);
	}
	if (moved) {
		add_stop(route, piece, from, button);
	}
}

static void begin(struct route *route, const struct pile *pile, struct piece piece,
		  struct route_limits limits) {
	route->pile = pile;
	route->limits = limits;
	route->count = route->moved = route->dropped = 0;
	memset(route->seen, 0, sizeof(route->seen));
	add_stop(route, piece, 0, STACK_DROP);
}

/* Searches breadth first until there is such a stop. Going down is slow, so it is tried last. */
static bool find_stop(struct route *route, int index) {
	static const uint8_t sideways[] = {STACK_CW, STACK_CCW, STACK_LEFT, STACK_RIGHT};
	while (index == route->count) {
		if (route->moved < route->count) {
			for (size_t i = 0; i < ARRAY_LENGTH(sideways); i++) {
				try_button(route, route->moved, sideways[i]);
			}
			route->moved++;
		} else if (route->limits.tucks && route->dropped < route->count) {
			for (int end = route->count; route->dropped < end; route->dropped++) {
				try_button(route, route->dropped, STACK_DOWN);
			}
		} else {
			return false;
		}
	}
	return true;
}

void route_landings(struct route *route, const struct pile *pile, struct piece piece,
		    struct route_limits limits, struct landings *landings) {
	uint64_t outcomes[LANDINGS_MAX];
	begin(route, pile, piece, limits);
	landings->count = 0;
	for (int i = 0; landings->count < LANDINGS_MAX && find_stop(route, i); i++) {
		outcomes[landings->count] = outcome_of(route->stops[i].piece, pile);
		int same = 0;
		while (outcomes[same] != outcomes[landings->count]) {
			same++;
		}
		if (same == landings->count) {
			landings->pieces[same] = route->stops[i].piece;
			piece_drop(&landings->pieces[landings->count++], pile);
		}
	}
}

int route_next_button(struct route *route, const struct pile *pile, struct piece piece,
		      struct route_limits limits, const struct piece *target) {
	if (limits.heavy && piece_fits(&piece, pile, 0, -1)) {
		return STACK_DOWN;
	}
	uint64_t wanted = outcome_of(*target, pile);
	begin(route, pile, piece, limits);
	for (int i = 0; find_stop(route, i); i++) {
		if (outcome_of(route->stops[i].piece, pile) == wanted) {
			return route->stops[i].first_button;
		}
	}
	return ROUTE_NONE;
}
