#include "route.h"

/* Each place in the well, and again for those where a rotation would make a spin. */
#define STEPS_MAX (2 * ORIENTATIONS * WELL_WIDTH * WELL_HEIGHT)

struct step {
	struct piece piece;
	uint16_t from;
	uint8_t button;
	uint8_t taps;
};

struct walk {
	const struct bitboard *bitboard;
	int count;
	struct step steps[STEPS_MAX];
	uint64_t seen[SPIN_KINDS][ORIENTATIONS][WELL_WIDTH + BOX_OVERHANG];
};

static void add_step(struct walk *walk, struct step step) {
	const struct piece *piece = &step.piece;
	uint64_t *seen = &walk->seen[piece_spin(piece, walk->bitboard)][piece->orientation]
				    [piece->x + BOX_OVERHANG];
	uint64_t bit = ROW_BIT(piece->y + BOX_OVERHANG);
	if ((*seen & bit) == 0 && walk->count < STEPS_MAX) {
		*seen |= bit;
		walk->steps[walk->count++] = step;
	}
}

static void expand(struct walk *walk, int from, const struct rules *rules) {
	static const struct {
		uint8_t button;
		int8_t right, up;
		enum rotation rotation;
	} taps[] = {
		{STACK_CW, .rotation = ROTATE_CW},
		{STACK_CCW, .rotation = ROTATE_CCW},
		{STACK_LEFT, -1},
		{STACK_RIGHT, 1},
		{STACK_HALF, .rotation = ROTATE_180},
		{STACK_DOWN, 0, -1},
	};
	for (size_t i = 0; i < ARRAY_LENGTH(taps) && walk->steps[from].taps < ROUTE_TAPS_MAX; i++) {
		struct step step = {walk->steps[from].piece, (uint16_t)from, taps[i].button,
				    (uint8_t)(walk->steps[from].taps + 1)};
		bool allowed = step.button != STACK_HALF || rules_have(rules, WITH_HALF_TURN);
		if (allowed && (taps[i].rotation != 0 ? piece_rotate(&step.piece, walk->bitboard,
								     taps[i].rotation)
						      : piece_shift(&step.piece, walk->bitboard,
								    taps[i].right, taps[i].up))) {
			add_step(walk, step);
		}
	}
}

static bool same_cells(const struct piece *a, const struct piece *b) {
	struct outline of_a = piece_outline(*a, a->orientation);
	struct outline of_b = piece_outline(*b, b->orientation);
	return of_a.cells == of_b.cells && a->x + of_a.x == b->x + of_b.x &&
	       a->y + of_a.y == b->y + of_b.y;
}

bool route_find(const struct rules *rules, const struct bitboard *bitboard, struct piece piece,
		const struct piece *target, enum spin spin, struct route *route) {
	struct walk walk = {bitboard};
	add_step(&walk, (struct step){piece});
	int found = -1;
	for (int i = 0; i < walk.count; i++) {
		struct piece landed = walk.steps[i].piece;
		piece_drop(&landed, bitboard);
		if (same_cells(&landed, target)) {
			enum spin made = piece_spin(&landed, bitboard);
			found = found < 0 || made == spin || made != SPIN_NONE ? i : found;
			if (made == spin) {
				break;
			}
		}
		expand(&walk, i, rules);
	}
	if (found < 0) {
		return false;
	}
	route->count = walk.steps[found].taps;
	for (int i = found; i > 0; i = walk.steps[i].from) {
		route->buttons[walk.steps[i].taps - 1] = walk.steps[i].button;
	}
	return true;
}
