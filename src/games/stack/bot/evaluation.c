#include "evaluation.h"

#include "baudcade/base/util.h"

/* Deeper than these, one more makes no difference. */
#define PIT_MAX 5
#define COVER_MAX 6
#define READY_ROWS_MAX 8

const struct weights weights_tidy = {
	.height = -155,
	.bump = -258,
	.cliff = -7,
	.pit = -271,
	.deep_shaft = -166,
	.hole = -802,
	.overhang = -204,
	.holed_row = -2392,
	.cover = -52,
	.landing = -407,
	.attack = 100,
	.clears = {51, 326, -89, -173},
};

const struct weights weights_fierce = {
	.height = 25,
	.over_half = -102,
	.bump = -119,
	.cliff = -29,
	.pit = -71,
	.hole = -632,
	.overhang = -328,
	.holed_row = -521,
	.cover = -124,
	.ready_row = 98,
	.shaft = {51, -72, 95, 116, 14},
	.slot = {225, 602, 1168},
	.back_to_back = 467,
	.landing = -65,
	.attack = 400,
	.clears = {-414, -1344, -876, -263},
	.wasted_t = -536,
};

const struct weights weights_well = {
	.over_half = -110,
	.bump = -110,
	.cliff = -30,
	.pit = -120,
	.hole = -800,
	.overhang = -600,
	.holed_row = -700,
	.cover = -130,
	.ready_row = 150,
	.shaft = {350, -70, 0, 0, 0},
	.back_to_back = 400,
	.landing = -70,
	.attack = 400,
	.clears = {-700, -1200, -1000, 300},
};

const struct weights weights_combos = {
	.over_half = -100,
	.bump = -120,
	.cliff = -20,
	.pit = -70,
	.hole = -700,
	.overhang = -350,
	.holed_row = -600,
	.cover = -190,
	.ready_row = 70,
	.slot = {150, 450, 900},
	.back_to_back = 200,
	.landing = -65,
	.attack = 400,
	.clears = {-450, -900, -700, -200},
	.wasted_t = -250,
	.combo = 350,
};

const struct weights weights_spins = {
	.height = 25,
	.over_half = -100,
	.bump = -110,
	.cliff = -25,
	.pit = -70,
	.hole = -630,
	.overhang = -250,
	.holed_row = -500,
	.cover = -120,
	.ready_row = 50,
	.shaft = {-150, -70, 150, 180, 100},
	.slot = {400, 850, 1500},
	.back_to_back = 470,
	.landing = -65,
	.attack = 400,
	.clears = {-410, -1340, -880, -600},
	.wasted_t = -900,
};

const struct weights weights_quads = {
	.over_half = -317,
	.bump = -33,
	.cliff = -60,
	.pit = -218,
	.deep_shaft = -46,
	.hole = -673,
	.overhang = -854,
	.holed_row = -1002,
	.cover = -206,
	.ready_row = 183,
	.shaft = {541, -97, -60, -451, -40},
	.landing = -98,
	.clears = {-656, -929, -533, 2908},
};

const struct weights weights_mound = {
	.height = 25,
	.over_half = -83,
	.bump = -81,
	.cliff = -25,
	.pit = -431,
	.deep_shaft = -87,
	.hole = -2148,
	.overhang = -720,
	.holed_row = -1268,
	.cover = -65,
	.ready_row = 113,
	.shaft = {284, 29, -286, -621, -253},
	.climb = -213,
	.landing = -77,
	.clears = {-625, 84, -267, 4860},
};

const struct weights weights_learned = {
	.sent = 400,
	.finishing = 12,
};

struct surface {
	struct bitboard bitboard;
	int heights[WELL_WIDTH];
	int highest;
	int shaft; /* the lowest column */
};

static void measure(struct surface *surface) {
	int highest = 0;
	int lowest = WELL_HEIGHT;
	int shaft = 0;
	for (int x = 0; x < WELL_WIDTH; x++) {
		int height = rows_height(surface->bitboard.columns[x]);
		surface->heights[x] = height;
		highest = MAX(highest, height);
		shaft = height <= lowest ? x : shaft;
		lowest = MIN(lowest, height);
	}
	surface->highest = highest;
	surface->shaft = shaft;
}

/* Whether a T can rotate to point down column x, coming in over the `open` side. */
static bool is_slot(const struct surface *surface, int x, int open) {
	/* From the bottom up, the other side is filled, empty and filled. */
	const uint64_t side = 5, three_rows = 7;
	int floor = surface->heights[x + open] - 1;
	return surface->heights[x] <= floor &&
	       (surface->bitboard.columns[x - open] >> floor & three_rows) == side;
}

/* Plays a T into the first slot, so that the slot's roof does not count as a fault. */
static int32_t use_slot(const struct weights *weights, struct surface *surface) {
	for (int x = 1; x < WELL_WIDTH - 1; x++) {
		int open = is_slot(surface, x, -1) ? -1 : is_slot(surface, x, 1);
		if (open != 0) {
			int floor = surface->heights[x + open] - 1;
			struct piece t = {PIECE_T, ROTATE_180, (int8_t)(x - 1), .y = (int8_t)floor,
					  .system = ROTATION_SRS};
			piece_add_to(&t, &surface->bitboard);
			/* Any full rows further down are garbage whose holes are not known. */
			uint64_t full = bitboard_full_rows(&surface->bitboard) & ~ROWS_BELOW(floor);
			int rows = bitboard_remove_rows(&surface->bitboard, full);
			measure(surface);
			return weights->slot[rows];
		}
	}
	return 0;
}

static int32_t evaluate_bumps(const struct weights *weights, const struct surface *surface) {
	int bumps = 0;
	int cliffs = 0;
	int before = surface->heights[surface->shaft == 0];
	for (int x = 1; x < WELL_WIDTH; x++) {
		int height = x == surface->shaft ? before : surface->heights[x];
		int step = height - before;
		bumps += MAX(step, -step);
		cliffs += step * step;
		before = height;
	}
	return bumps * weights->bump + cliffs * weights->cliff;
}

static int32_t evaluate_pits(const struct weights *weights, const struct surface *surface) {
	int32_t score = 0;
	for (int x = 0; x < WELL_WIDTH; x++) {
		int left = x > 0 ? surface->heights[x - 1] : WELL_HEIGHT;
		int right = x < WELL_WIDTH - 1 ? surface->heights[x + 1] : WELL_HEIGHT;
		int depth = MAX(MIN(left, right) - surface->heights[x], 0);
		int capped = MIN(depth, PIT_MAX);
		score += x == surface->shaft ? depth * depth * weights->deep_shaft
					     : capped * capped * weights->pit;
	}
	return score;
}

static int32_t evaluate_shaft(const struct weights *weights, const struct surface *surface) {
	int shaft = surface->shaft;
	uint64_t ready = UINT64_MAX;
	for (int x = 0; x < WELL_WIDTH; x++) {
		ready &= x == shaft ? UINT64_MAX : surface->bitboard.columns[x];
	}
	ready >>= surface->heights[shaft];
	int rows = rows_height(ready & ~(ready + 1));
	return MIN(rows, READY_ROWS_MAX) * weights->ready_row +
	       (rows > 0) * weights->shaft[MIN(shaft, WELL_WIDTH - 1 - shaft)];
}

/* The height above which a piece can shift in under column x, from two columns beside it. */
static int lowest_way_in(const struct surface *surface, int x) {
	const int *heights = surface->heights;
	int left = x >= 2 ? MAX(heights[x - 1], heights[x - 2]) : WELL_HEIGHT;
	int right = x < WELL_WIDTH - 2 ? MAX(heights[x + 1], heights[x + 2]) : WELL_HEIGHT;
	return MIN(left, right);
}

static int32_t evaluate_holes(const struct weights *weights, const struct surface *surface) {
	int32_t score = 0;
	uint64_t holed_rows = 0;
	for (int x = 0; x < WELL_WIDTH; x++) {
		uint64_t gaps = ~surface->bitboard.columns[x] & ROWS_BELOW(surface->heights[x]);
		if (gaps != 0) {
			uint64_t shut = ROWS_BELOW(lowest_way_in(surface, x));
			int cover = surface->heights[x] - rows_height(gaps);
			score += rows_count(gaps & shut) * weights->hole +
				 rows_count(gaps & ~shut) * weights->overhang +
				 MIN(cover, COVER_MAX) * weights->cover;
			holed_rows |= gaps;
		}
	}
	return score + rows_count(holed_rows) * weights->holed_row;
}

static int count_climbs(const struct surface *surface) {
	const int middle = WELL_WIDTH / 2 - 1;
	int climbs = 0;
	for (int x = 0; x < WELL_WIDTH - 1; x++) {
		int step = surface->heights[x + 1] - surface->heights[x];
		climbs += MAX(x < middle ? -step : step, 0);
	}
	return climbs;
}

static int32_t evaluate_height(const struct weights *weights, int height, int room) {
	int over_half = MAX(height - room + WELL_SHOWN / 2, 0);
	return height * weights->height + over_half * over_half * weights->over_half;
}

int32_t evaluate_stack(const struct weights *weights, const struct bitboard *bitboard, int room) {
	struct surface surface;
	surface.bitboard = *bitboard;
	measure(&surface);
	int32_t score = evaluate_height(weights, surface.highest, room);
	if (weights->climb != 0) {
		score += count_climbs(&surface) * weights->climb;
	}
	if (weights->slot[0] != 0) {
		score += use_slot(weights, &surface);
	}
	return score + evaluate_bumps(weights, &surface) + evaluate_pits(weights, &surface) +
	       evaluate_shaft(weights, &surface) + evaluate_holes(weights, &surface);
}

int32_t evaluate_sending(const struct weights *weights, int rows, int burden) {
	int over_half = CLAMP(burden + rows - WELL_SHOWN / 2, 0, WELL_SHOWN / 2 + QUAD_ROWS);
	return weights->volley + rows * (weights->sent + over_half * weights->finishing);
}

int32_t evaluate_lock(const struct weights *weights, const struct piece *piece,
		      const struct clear *clear) {
	int32_t score = clear->attack * weights->attack + clear->combo * weights->combo;
	if (weights->landing != 0) {
		score += piece_bottom(piece) * weights->landing;
	}
	if (clear->rows > 0 && clear->spin == SPIN_FULL) {
		return score;
	}
	return score + (clear->rows > 0 ? weights->clears[clear->rows - 1] : 0) +
	       (piece->kind == PIECE_T ? weights->wasted_t : 0);
}
