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
#define ALL_LANES (BIT(LANE_END) - BIT(FIRST_LANE))

/* In these, no box reaches the top of the word. */
#define UNDER_THE_SKY (UINT32_MAX >> BOX_MAX)

struct flood {
	const struct bitboard *bitboard;
	struct piece piece; /* as it spawns */
	bool heavy;
	int states;
	uint32_t waiting[ORIENTATIONS]; /* a bit for each lane that has gained positions */
	uint32_t useful[ORIENTATIONS];  /* lanes from which turning to a state may find something */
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
	if (fresh != 0) {
		fresh = fall(fresh, free) & ~flood->reached[state][lane];
		flood->reached[state][lane] |= fresh;
		if (!flood->heavy || resting(fresh, free) != 0) {
			flood->waiting[state] |= BIT(lane);
		}
	}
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

static void rotate_lane(struct flood *flood, int state, int lane, uint32_t positions, int to) {
	uint32_t fitting = positions & flood->free[to][lane];
	uint32_t blocked = positions & ~fitting & UNDER_THE_SKY;
	flood->rotated[to][lane] |= fitting;
	visit(flood, to, lane, fitting);
	if (blocked == 0) {
		return;
	}
	if (piece_system(&flood->piece)->may_kick != NULL) {
		blocked = allowed_to_kick(flood, to, lane, blocked);
	}
	const struct kick *kick = piece_kicks(&flood->piece, state, (to - state) & 3);
	while (blocked != 0 && kick_exists(++kick)) {
		int to_lane = lane + kick->x;
		fitting = lift(blocked, kick->y) & flood->free[to][to_lane];
		if (fitting != 0) {
			blocked &= ~lift(fitting, -kick->y);
			flood->rotated[to][to_lane] |= fitting;
			flood->kicked[to][to_lane] |= kick->full_spin ? fitting : 0;
			visit(flood, to, to_lane, fitting);
		}
	}
}

static void spread_state(struct flood *flood, int state) {
	const int cw = (state + ROTATE_CW) % ORIENTATIONS;
	const int ccw = (state + ROTATE_CCW) % ORIENTATIONS;
	while (flood->waiting[state] != 0) {
		int lane = 31 - __builtin_clz(flood->waiting[state]);
		flood->waiting[state] ^= BIT(lane);
		uint32_t positions = flood->reached[state][lane];
		if (flood->heavy) {
			positions = resting(positions, flood->free[state][lane]);
		}
		visit(flood, state, lane - 1, positions);
		visit(flood, state, lane + 1, positions);
		if ((flood->useful[cw] & BIT(lane)) != 0) {
			rotate_lane(flood, state, lane, positions, cw);
		}
		if ((flood->useful[ccw] & BIT(lane)) != 0) {
			rotate_lane(flood, state, lane, positions, ccw);
		}
	}
}

static void spread(struct flood *flood) {
	const uint32_t *waiting = flood->waiting;
	while ((waiting[0] | waiting[1] | waiting[2] | waiting[3]) != 0) {
		for (int state = 0; state < flood->states; state++) {
			spread_state(flood, state);
		}
	}
}

/* The positions in which three corners of a T's box are filled. */
static uint32_t cornered(const struct flood *flood, int lane) {
	uint32_t left = ~flood->empty[lane];
	uint32_t right = ~flood->empty[lane + 2];
	return (left & right & (left | right) >> 2) | ((left | right) & (left & right) >> 2);
}

/* Falls into each lane from above, and shifts under overhangs. Returns the lanes left in doubt. */
static uint32_t rain_on_state(struct flood *flood, int state) {
	const uint32_t *free = flood->free[state];
	uint32_t *reached = flood->reached[state];
	uint32_t sheltering = 0;
	for (int lane = FIRST_LANE; lane < LANE_END; lane++) {
		reached[lane] =
			free[lane] & ~(UINT32_MAX >> __builtin_clz(~free[lane] & UNDER_THE_SKY));
		sheltering |= (uint32_t)(reached[lane] != free[lane]) << lane;
	}
	for (uint32_t left = sheltering; left != 0; left &= left - 1) {
		int lane = __builtin_ctz(left);
		visit(flood, state, lane, reached[lane - 1] | reached[lane + 1]);
		sheltering ^= (uint32_t)(reached[lane] == free[lane]) << lane;
	}
	for (int lane = FIRST_LANE; flood->piece.kind == PIECE_T && lane < LANE_END; lane++) {
		sheltering |= (uint32_t)((free[lane] & cornered(flood, lane)) != 0) << lane;
	}
	return sheltering;
}

/*
 * Over a low stack every lane is open from above, which finds most places at once. That leaves a
 * few lanes with room that is not yet reached, or with a T-spin. Only their neighbours need to
 * spread.
 */
static void rain(struct flood *flood) {
	for (int state = 0; state < flood->states; state++) {
		uint32_t near = widen(rain_on_state(flood, state));
		flood->waiting[state] &= near;
		if (flood->states > 1) {
			flood->useful[state] = flood->piece.kind == PIECE_I ? widen(near) : near;
		}
	}
	for (int state = 0; state < flood->states; state++) {
		flood->waiting[state] |= flood->useful[(state + ROTATE_CW) % ORIENTATIONS] |
					 flood->useful[(state + ROTATE_CCW) % ORIENTATIONS];
		flood->waiting[state] &= ALL_LANES;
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
		for (int state = 0; state < ORIENTATIONS && flood.states > 1; state++) {
			flood.useful[state] = ALL_LANES;
		}
		visit(&flood, piece.orientation, piece.x + LEFT_MARGIN,
		      BIT(piece.y + FLOOR_MARGIN));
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
