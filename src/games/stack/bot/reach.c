#include "reach.h"

#include <stddef.h>

#include "baudcade/base/util.h"

/* Positions are those of the piece's box, moved by this much so that none is negative. */
#define MARGIN 4
#define LANES 16
#define LANE_END (MARGIN + WELL_WIDTH - 1)
#define BOX_MAX 4

/* A lane is one state at one x. Each word has a bit for each y. */
struct flood {
	enum piece_kind kind;
	int states;
	bool kicks;
	uint64_t free[PIECE_TURNS][LANES];
	uint64_t reached[PIECE_TURNS][LANES];
	uint64_t turned[PIECE_TURNS][LANES];
	uint64_t waiting; /* a bit for each lane that has gained positions */
};

static uint64_t lift(uint64_t positions, int up) {
	return up >= 0 ? positions << up : positions >> -up;
}

static void find_free(struct flood *flood, const struct pile *pile) {
	uint64_t empty[LANES + BOX_MAX] = {0};
	for (int x = 0; x < WELL_WIDTH; x++) {
		empty[x + MARGIN] = (~pile->columns[x] & ROWS_BELOW(WELL_HEIGHT)) << MARGIN;
	}
	for (int state = 0; state < flood->states; state++) {
		const struct offset *cells = piece_shapes[flood->kind][state];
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

static void turn_lane(struct flood *flood, int state, int lane, enum turn turn) {
	const struct offset *kicks = NULL;
	int count = piece_kicks(flood->kind, state, turn, &kicks);
	int to = (state + (int)turn) % PIECE_TURNS;
	uint64_t unturned = flood->reached[state][lane];
	for (int i = 0; i < (flood->kicks ? count : 1) && unturned != 0; i++) {
		int to_lane = lane + kicks[i].x;
		uint64_t fitting = lift(unturned, kicks[i].y) & flood->free[to][to_lane];
		unturned &= ~lift(fitting, -kicks[i].y);
		flood->turned[to][to_lane] |= fitting;
		visit(flood, to, to_lane, fitting);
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
			turn_lane(flood, state, lane, TURN_CW);
			turn_lane(flood, state, lane, TURN_CCW);
		}
	}
}

/* Over a low pile, every lane is open from above. Returns whether that leaves any place unseen. */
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

/* An I, S or Z in state 2 is one in state 0 a row lower; in L it is one in R a column left. */
static uint64_t repeated(const struct flood *flood, int state, int lane) {
	if (flood->kind != PIECE_I && flood->kind != PIECE_S && flood->kind != PIECE_Z) {
		return 0;
	}
	return state == 2   ? resting(flood, 0, lane) << 1
	       : state == 3 ? resting(flood, 1, lane - 1)
			    : 0;
}

static void list_lane(const struct flood *flood, int state, int lane, struct landings *landings) {
	uint64_t positions = resting(flood, state, lane) & ~repeated(flood, state, lane);
	while (positions != 0 && landings->count < LANDINGS_MAX) {
		int y = rows_height(positions) - 1;
		positions &= ROWS_BELOW(y);
		bool turned = (flood->turned[state][lane] & ROW_BIT(y)) != 0;
		landings->pieces[landings->count++] = (struct piece){
			.kind = (uint8_t)flood->kind,
			.turns = (uint8_t)state,
			.x = (int8_t)(lane - MARGIN),
			.y = (int8_t)(y - MARGIN),
			.movement = turned ? MOVED_BY_TURN : MOVED_STRAIGHT,
		};
	}
}

void reach_landings(const struct pile *pile, enum piece_kind kind, bool kicks,
		    struct landings *landings) {
	struct flood flood = {kind, .states = kind == PIECE_O ? 1 : PIECE_TURNS, .kicks = kicks};
	find_free(&flood, pile);
	int height = pile_height(pile);
	if (height > WELL_SHOWN - BOX_MAX) {
		struct piece piece = piece_new(kind);
		visit(&flood, 0, piece.x + MARGIN, ROW_BIT(piece.y + MARGIN));
		spread(&flood);
	} else if (rain(&flood, height)) {
		spread(&flood);
	}

	landings->count = 0;
	for (int state = 0; state < flood.states; state++) {
		for (int lane = 1; lane < LANE_END; lane++) {
			list_lane(&flood, state, lane, landings);
		}
	}
}
