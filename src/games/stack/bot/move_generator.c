#include "move_generator.h"

#include <stddef.h>

#include "baudcade/base/util.h"

/*
 * A lane is one state of the piece at one x, and its word has a bit for each y. Positions are those
 * of the piece's box, moved so that no kick leaves the arrays and bit 0 is never free. The words
 * have 32 bits because the boards' registers do.
 */
#define LEFT_MARGIN 4
#define FLOOR_MARGIN 3
#define LANES 16
#define FIRST_LANE (LEFT_MARGIN - BOX_OVERHANG)
#define LANE_END (LEFT_MARGIN + WELL_WIDTH - 1)
#define BOX_MAX 4
#define ALL_LANES (BIT(LANES) - 1)

/* In these, no box reaches the top of the word. */
#define UNDER_THE_SKY (UINT32_MAX >> BOX_MAX)

struct flood {
	const struct bitboard *bitboard;
	struct piece piece; /* as it spawns */
	bool heavy;
	int states;
	uint64_t waiting;              /* a bit for each lane that has gained positions */
	uint32_t useful[ORIENTATIONS]; /* lanes from which turning to a state may find something */
	uint32_t empty[LANES + BOX_MAX];
	uint32_t free[ORIENTATIONS][LANES];
	uint32_t reached[ORIENTATIONS][LANES];
	uint32_t rotated[ORIENTATIONS][LANES];
	uint32_t kicked[ORIENTATIONS][LANES]; /* by a kick that makes a spin full */
};

/* No kick is longer than the margin, so the bits that wrap round are never free ones. */
static uint32_t lift(uint32_t positions, int up) {
	return positions << (up & 31) | positions >> (-up & 31);
}

static uint32_t widen(uint32_t lanes) {
	return lanes | lanes << 1 | lanes >> 1;
}

static uint32_t resting(uint32_t positions, uint32_t free) {
	return positions & ~(free << 1);
}

static void find_free(struct flood *flood) {
	for (int x = 0; x < WELL_WIDTH; x++) {
		flood->empty[x + LEFT_MARGIN] = ~(uint32_t)flood->bitboard->columns[x]
						<< FLOOR_MARGIN;
	}
	for (int state = 0; state < flood->states; state++) {
		const struct offset *cells =
			piece_system(&flood->piece)->shapes[flood->piece.kind][state];
		const struct offset a = cells[0], b = cells[1], c = cells[2], d = cells[3];
		for (int lane = FIRST_LANE; lane < LANE_END; lane++) {
			const uint32_t *empty = &flood->empty[lane];
			flood->free[state][lane] = empty[a.x] >> a.y & empty[b.x] >> b.y &
						   empty[c.x] >> c.y & empty[d.x] >> d.y;
		}
	}
}

/* Adds all that the positions can fall through, doubling the distance each time. */
static uint32_t fall(uint32_t positions, uint32_t free) {
#pragma GCC unroll 5
	for (int rows = 1; rows < 32; rows *= 2) {
		positions |= positions >> rows & free;
		free &= free >> rows;
	}
	return positions;
}

static inline void visit(struct flood *flood, int state, int lane, uint32_t positions) {
	uint32_t free = flood->free[state][lane];
	uint32_t fresh = positions & free & ~flood->reached[state][lane];
	if (fresh == 0) {
		return;
	}
	fresh = fall(fresh, free);
	if (flood->heavy) {
		fresh = resting(fresh, free) & ~flood->reached[state][lane];
	}
	flood->reached[state][lane] |= fresh;
	flood->waiting |= (uint64_t)(fresh != 0) << (state * LANES + lane);
}

static struct piece piece_at(const struct flood *flood, int state, int lane, int bit) {
	struct piece piece = flood->piece;
	piece.orientation = (uint8_t)state;
	piece.x = (int8_t)(lane - LEFT_MARGIN);
	piece.y = (int8_t)(bit - FLOOR_MARGIN);
	return piece;
}

/* Of the positions where a turned piece does not fit, those from which the rules let it kick. */
static uint32_t allowed_to_kick(const struct flood *flood, int to, int lane, uint32_t positions) {
	for (uint32_t left = positions; left != 0; left &= left - 1) {
		struct piece piece = piece_at(flood, to, lane, __builtin_ctz(left));
		if (!piece_system(&piece)->may_kick(&piece, flood->bitboard)) {
			positions &= ~(left & -left);
		}
	}
	return positions;
}

static void rotate_lane(struct flood *flood, int state, int lane, enum rotation rotation) {
	int to = (state + (int)rotation) % ORIENTATIONS;
	if ((flood->useful[to] & BIT(lane)) == 0) {
		return;
	}
	uint32_t fitting = flood->reached[state][lane] & flood->free[to][lane];
	uint32_t blocked = flood->reached[state][lane] & ~fitting;
	flood->rotated[to][lane] |= fitting;
	visit(flood, to, lane, fitting);
	if (piece_system(&flood->piece)->may_kick != NULL) {
		blocked = allowed_to_kick(flood, to, lane, blocked);
	}
	const struct kick *kick = piece_kicks(&flood->piece, state, rotation);
	while (blocked != 0 && kick_exists(++kick)) {
		int to_lane = lane + kick->x;
		fitting = lift(blocked & UNDER_THE_SKY, kick->y) & flood->free[to][to_lane];
		if (fitting != 0) {
			blocked &= ~lift(fitting, -kick->y);
			flood->rotated[to][to_lane] |= fitting;
			flood->kicked[to][to_lane] |= kick->full_spin ? fitting : 0;
			visit(flood, to, to_lane, fitting);
		}
	}
}

static void spread(struct flood *flood) {
	while (flood->waiting != 0) {
		int index = rows_height(flood->waiting) - 1;
		int state = index / LANES;
		int lane = index % LANES;
		flood->waiting &= ROWS_BELOW(index);
		visit(flood, state, lane - 1, flood->reached[state][lane]);
		visit(flood, state, lane + 1, flood->reached[state][lane]);
		if (flood->states > 1) {
			rotate_lane(flood, state, lane, ROTATE_CW);
			rotate_lane(flood, state, lane, ROTATE_CCW);
		}
	}
}

/* The positions in which three corners of a T's box are filled. */
static uint32_t cornered(const struct flood *flood, int lane) {
	uint32_t left = ~flood->empty[lane];
	uint32_t right = ~flood->empty[lane + 2];
	return (left & right & (left | right) >> 2) | ((left | right) & (left & right) >> 2);
}

/*
 * Over a low stack every lane is open from above, which finds most places at once. That leaves the
 * few lanes with room under an overhang, or with a T-spin: only their neighbours need to spread.
 */
static void rain(struct flood *flood) {
	uint32_t open[ORIENTATIONS] = {0};
	uint32_t unsure[ORIENTATIONS] = {0};
	for (int state = 0; state < flood->states; state++) {
		for (int lane = FIRST_LANE; lane < LANE_END; lane++) {
			uint32_t free = flood->free[state][lane];
			uint32_t sheltered = UINT32_MAX >> __builtin_clz(~free & UNDER_THE_SKY);
			uint32_t unseen = free & sheltered;
			if (flood->piece.kind == PIECE_T) {
				unseen |= free & cornered(flood, lane);
			}
			flood->reached[state][lane] = free & ~sheltered;
			open[state] |= (uint32_t)(free != 0) << lane;
			unsure[state] |= (uint32_t)(unseen != 0) << lane;
		}
		flood->useful[state] = widen(unsure[state]);
		if (flood->piece.kind == PIECE_I) {
			flood->useful[state] = widen(flood->useful[state]);
		}
	}
	for (int state = 0; state < flood->states; state++) {
		uint32_t near = widen(unsure[state]) |
				flood->useful[(state + ROTATE_CW) % ORIENTATIONS] |
				flood->useful[(state + ROTATE_CCW) % ORIENTATIONS];
		flood->waiting |= (uint64_t)(near & open[state]) << (state * LANES);
	}
}

static struct piece *list_lane(const struct flood *flood, int state, int lane, uint32_t positions,
			       struct piece *next, const struct piece *end) {
	/* A spin needs corners around the piece or a roof over it. */
	uint32_t spun = flood->rotated[state][lane] & positions;
	if (spun != 0) {
		spun &= ~(flood->free[state][lane] >> 1) |
			(flood->piece.kind == PIECE_T ? cornered(flood, lane) : 0);
	}
	for (; positions != 0 && next < end; next++) {
		int bit = 31 - __builtin_clz(positions);
		positions ^= BIT(bit);
		*next = piece_at(flood, state, lane, bit);
		if ((spun & BIT(bit)) != 0) {
			bool kicked = (flood->kicked[state][lane] & BIT(bit)) != 0;
			next->movement = kicked ? MOVED_BY_SPIN_KICK : MOVED_BY_ROTATION;
		}
	}
	return next;
}

/* An I, S or Z has the same shape in opposite states, and those places are listed only once. */
static void list_states(const struct flood *flood, struct landings *landings) {
	const int kind = flood->piece.kind;
	struct piece *next = landings->pieces;
	for (int state = 0; state < flood->states; state++) {
		bool repeats = state >= ROTATE_180 &&
			       (kind == PIECE_I || kind == PIECE_S || kind == PIECE_Z);
		struct outline own = {0};
		struct outline opposite = {0};
		if (repeats) {
			own = piece_outline(flood->piece, state);
			opposite = piece_outline(flood->piece, state - ROTATE_180);
		}
		for (int lane = FIRST_LANE; lane < LANE_END; lane++) {
			uint32_t positions =
				resting(flood->reached[state][lane], flood->free[state][lane]);
			if (repeats) {
				const uint32_t *listed = flood->reached[state - ROTATE_180];
				positions &= ~lift(listed[lane + own.x - opposite.x],
						   opposite.y - own.y);
			}
			if (positions != 0) {
				next = list_lane(flood, state, lane, positions, next,
						 landings->pieces + LANDINGS_MAX);
			}
		}
	}
	landings->count = (int)(next - landings->pieces);
}

static void generate(const struct bitboard *bitboard, struct piece piece, bool heavy,
		     struct landings *landings) {
	struct flood flood = {bitboard, piece, heavy, piece.kind == PIECE_O ? 1 : ORIENTATIONS};
	flood.piece.movement = MOVED_STRAIGHT;
	find_free(&flood);
	if (heavy || bitboard_height(bitboard) > WELL_SHOWN - BOX_MAX) {
		for (int state = 0; state < ORIENTATIONS; state++) {
			flood.useful[state] = ALL_LANES;
		}
		uint32_t start = BIT(piece.y + FLOOR_MARGIN);
		int lane = piece.x + LEFT_MARGIN;
		visit(&flood, piece.orientation, lane, start);
	} else {
		rain(&flood);
	}
	spread(&flood);
	list_states(&flood, landings);
}

void move_generator_list(const struct bitboard *bitboard, struct piece piece,
			 struct landings *landings) {
	generate(bitboard, piece, false, landings);
}

void move_generator_list_heavy(const struct bitboard *bitboard, struct piece piece,
			       struct landings *landings) {
	generate(bitboard, piece, true, landings);
}
