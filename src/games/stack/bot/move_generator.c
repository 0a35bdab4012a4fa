#include "move_generator.h"

#include "baudcade/base/util.h"

/* Positions are those of the piece's box, moved by this much so that none is negative. */
#define MARGIN 4
#define LANES 16
#define LANE_END (MARGIN + WELL_WIDTH - 1)
#define BOX_MAX 4

/* A lane is one state at one x. Each word has a bit for each y. */
struct flood {
	struct piece piece; /* as it spawns */
	int states;
	uint64_t free[ORIENTATIONS][LANES];
	uint64_t reached[ORIENTATIONS][LANES];
	uint64_t rotated[ORIENTATIONS][LANES];
	uint64_t waiting; /* a bit for each lane that has gained positions */
};

static uint64_t lift(uint64_t positions, int up) {
	return up >= 0 ? positions << up : positions >> -up;
}

static void find_free(struct flood *flood, const struct bitboard *bitboard) {
	uint64_t empty[LANES + BOX_MAX] = {0};
	for (int x = 0; x < WELL_WIDTH; x++) {
		empty[x + MARGIN] = (~bitboard->columns[x] & ROWS_BELOW(WELL_HEIGHT)) << MARGIN;
	}
	for (int state = 0; state < flood->states; state++) {
		const struct offset *cells =
			piece_system(&flood->piece)->shapes[flood->piece.kind][state];
		for (int lane = 0; lane < LANE_END; lane++) {
			uint64_t free = UINT64_MAX;
			for (int i = 0; i < PIECE_CELLS; i++) {
				free &= empty[lane + cells[i].x] >> cells[i].y;
			}
			flood->free[state][lane] = free;
		}
	}
}

/* Adds all that the positions can fall through, doubling the distance each time. */
static uint64_t fall(uint64_t positions, uint64_t free) {
	for (int rows = 1; rows < WELL_HEIGHT; rows *= 2) {
		positions |= positions >> rows & free;
		free &= free >> rows;
	}
	return positions;
}

static void visit(struct flood *flood, int state, int lane, uint64_t positions) {
	uint64_t free = flood->free[state][lane];
	uint64_t fresh = positions & free & ~flood->reached[state][lane];
	if (fresh != 0) {
		flood->reached[state][lane] |= fall(fresh, free);
		flood->waiting |= UINT64_C(1) << (state * LANES + lane);
	}
}

static void rotate_lane(struct flood *flood, int state, int lane, enum rotation rotation) {
	const struct kick *kick = piece_kicks(&flood->piece, state, rotation);
	int to = (state + (int)rotation) % ORIENTATIONS;
	uint64_t unrotated = flood->reached[state][lane];
	do {
		int to_lane = lane + kick->x;
		uint64_t fitting = lift(unrotated, kick->y) & flood->free[to][to_lane];
		unrotated &= ~lift(fitting, -kick->y);
		flood->rotated[to][to_lane] |= fitting;
		visit(flood, to, to_lane, fitting);
	} while (unrotated != 0 && kick_exists(++kick));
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

/* Over a low stack, every lane is open from above. Returns whether that leaves any place unseen. */
static bool rain(struct flood *flood, int height) {
	uint64_t unseen = 0;
	for (int state = 0; state < flood->states; state++) {
		for (int lane = 0; lane < LANE_END; lane++) {
			visit(flood, state, lane, ~ROWS_BELOW(height + MARGIN));
			unseen |= flood->free[state][lane] & ~flood->reached[state][lane];
		}
	}
	return unseen != 0;
}

static uint64_t resting(const struct flood *flood, int state, int lane) {
	return flood->reached[state][lane] & ~(flood->free[state][lane] << 1);
}

static void list_lane(const struct flood *flood, int state, int lane, uint64_t positions,
		      struct landings *landings) {
	while (positions != 0 && landings->count < LANDINGS_MAX) {
		int y = rows_height(positions) - 1;
		positions &= ROWS_BELOW(y);
		bool rotated = (flood->rotated[state][lane] & ROW_BIT(y)) != 0;
		landings->pieces[landings->count++] = (struct piece){
			.kind = flood->piece.kind,
			.system = flood->piece.system,
			.orientation = (uint8_t)state,
			.x = (int8_t)(lane - MARGIN),
			.y = (int8_t)(y - MARGIN),
			.movement = rotated ? MOVED_BY_ROTATION : MOVED_STRAIGHT,
		};
	}
}

/* An I, S or Z has the same shape in opposite states, and those places are listed only once. */
static void list_state(const struct flood *flood, int state, struct landings *landings) {
	struct outline own = {0};
	struct outline opposite = {0};
	if (state >= ROTATE_180) {
		own = piece_outline(flood->piece, state);
		opposite = piece_outline(flood->piece, state - ROTATE_180);
	}
	bool repeats = state >= ROTATE_180 && own.cells == opposite.cells;
	for (int lane = 1; lane < LANE_END; lane++) {
		uint64_t positions = resting(flood, state, lane);
		if (repeats && positions != 0) {
			positions &=
				~lift(resting(flood, state - ROTATE_180, lane + own.x - opposite.x),
				      opposite.y - own.y);
		}
		list_lane(flood, state, lane, positions, landings);
	}
}

void move_generator_list(const struct bitboard *bitboard, struct piece piece,
			 struct landings *landings) {
	struct flood flood = {piece, .states = piece_can_rotate(piece) ? ORIENTATIONS : 1};
	find_free(&flood, bitboard);
	int height = bitboard_height(bitboard);
	if (height > WELL_SHOWN - BOX_MAX) {
		visit(&flood, 0, piece.x + MARGIN, ROW_BIT(piece.y + MARGIN));
		spread(&flood);
	} else if (rain(&flood, height)) {
		spread(&flood);
	}

	landings->count = 0;
	for (int state = 0; state < flood.states; state++) {
		list_state(&flood, state, landings);
	}
}
