#include "features.h"

/* Only its layout matters: a feature's number is the offset of its member. */
static const struct feature_groups groups;
#define ADD(features, member) \
	((features)->held[(features)->count++] = (uint16_t)(&groups.member - (const char *)&groups))

/* Anything higher is left out, so that a column and the shifts of it fit a 32-bit word. */
#define ROWS_SEEN 26
#define WALL_HEIGHT ROWS_SEEN
#define STEP_MAX 4
#define SLOTS_MAX 2
#define COUNT_BITS 4

struct surface {
	/* Both have a wall of two columns on either side. */
	uint32_t walled_columns[WELL_WIDTH + 4];
	int walled_heights[WELL_WIDTH + 4];
	uint32_t holed_columns; /* BIT() of each that has an empty cell under a filled one */
};

#define COLUMN(surface, x) ((surface)->walled_columns[(x) + 2])
#define HEIGHT(surface, x) ((surface)->walled_heights[(x) + 2])

static int at_most(int number, int most) {
	return MIN(number, most);
}

static int within(int number, int most) {
	return CLAMP(number, -most, most) + most;
}

static int height_of(uint32_t rows) {
	return 31 - __builtin_clz(rows << 1 | 1);
}

static int count_bits(uint32_t bits) {
	bits -= bits >> 1 & 0x55555555;
	bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
	return (int)(((bits + (bits >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24);
}

static uint32_t gaps_of(const struct surface *surface, int x) {
	return ~COLUMN(surface, x) & (BIT(HEIGHT(surface, x)) - 1);
}

static void measure(struct surface *surface) {
	uint32_t holed = 0;
#pragma GCC unroll 10
	for (int x = 0; x < WELL_WIDTH; x++) {
		uint32_t column = COLUMN(surface, x);
		HEIGHT(surface, x) = height_of(column);
		holed |= (uint32_t)((column & (column + 1)) != 0) << x;
	}
	surface->holed_columns = holed;
}

/* T slots. */

static int count_lacking(const struct surface *surface, int y) {
	int filled = 0;
#pragma GCC unroll 10
	for (int x = 0; x < WELL_WIDTH; x++) {
		filled += (int)(COLUMN(surface, x) >> y & 1);
	}
	return WELL_WIDTH - filled;
}

/* Counts what three rows from y lack, and takes away those that are full. Returns if any was. */
static bool clear_slot(struct surface *surface, int y, int lacking[3]) {
	bool cleared = false;
	for (int row = 2; row >= 0; row--) {
		lacking[row] = count_lacking(surface, y + row);
		if (lacking[row] == 0) {
			uint32_t below = BIT(y + row) - 1;
			for (int x = 0; x < WELL_WIDTH; x++) {
				uint32_t column = COLUMN(surface, x);
				COLUMN(surface, x) = (column & below) | (column >> 1 & ~below);
			}
			cleared = true;
		}
	}
	measure(surface);
	return cleared;
}

/* A T points down the column beside x, and has come in over the next. Its roof is in column x. */
static bool fill_flat_slot(struct surface *surface, int x, int side, int *y) {
	*y = HEIGHT(surface, x + 2 * side) - 1;
	if (HEIGHT(surface, x + side) > *y || (COLUMN(surface, x) >> *y & 7) != 5) {
		return false;
	}
	COLUMN(surface, x) |= BIT(*y + 1);
	COLUMN(surface, x + side) |= 3U << *y;
	COLUMN(surface, x + 2 * side) |= BIT(*y + 1);
	return true;
}

/* A T stands in column x and points to one side. It has been kicked down from under a hook. */
static bool fill_upright_slot(struct surface *surface, int x, int side, int *y) {
	*y = HEIGHT(surface, x + side) - 3;
	if (*y < 0 || (COLUMN(surface, x) >> *y & 31) != 16 ||
	    HEIGHT(surface, x + 2 * side) > *y + 3) {
		return false;
	}
	uint32_t front = COLUMN(surface, x + side) >> *y;
	uint32_t back = COLUMN(surface, x - side) >> *y;
	if ((front & 2) != 0 || (front & 1) + (back & 1) + (back >> 2 & 1) < 2) {
		return false;
	}
	COLUMN(surface, x) |= 7U << *y;
	COLUMN(surface, x + side) |= BIT(*y + 1);
	return true;
}

/* Plays a T into the first slot. Returns whether that cleared a row, which may open another. */
static bool use_slot(struct features *features, struct surface *surface, int used) {
	int lacking[3];
	int y = 0;
	for (uint32_t left = surface->holed_columns; left != 0; left &= left - 1) {
		int x = __builtin_ctz(left);
		for (int side = -1; side <= 1; side += 2) {
			if (HEIGHT(surface, x) < HEIGHT(surface, x + side) + 2) {
				continue;
			}
			if (fill_flat_slot(surface, x, side, &y)) {
				bool cleared = clear_slot(surface, y, lacking);
				ADD(features,
				    flat_slot[used][MIN(lacking[0], 3)][MIN(lacking[1], 5)]);
				return cleared;
			}
			if (fill_upright_slot(surface, x, side, &y)) {
				bool cleared = clear_slot(surface, y, lacking);
				ADD(features, upright_slot[MIN(lacking[0], 2)][MIN(lacking[1], 2)]
							  [MIN(lacking[2], 2)]);
				return cleared;
			}
		}
	}
	return false;
}

/* The empty cells of every row at once: bit y of planes[i] is bit i of the count for row y. */
struct row_counts {
	uint32_t planes[COUNT_BITS];
};

static uint32_t add_three(uint32_t a, uint32_t b, uint32_t c, uint32_t *carry) {
	*carry = (a & b) | ((a ^ b) & c);
	return a ^ b ^ c;
}

static struct row_counts count_empty(const struct surface *surface) {
	const uint32_t *columns = &COLUMN(surface, 0);
	uint32_t twos[5], fours[2];
	uint32_t ones = ~columns[0];
#pragma GCC unroll 4
	for (int i = 0; i < 4; i++) {
		ones = add_three(ones, ~columns[2 * i + 1], ~columns[2 * i + 2], &twos[i]);
	}
	ones = add_three(ones, ~columns[WELL_WIDTH - 1], 0, &twos[4]);
	uint32_t two = add_three(twos[0], twos[1], twos[2], &fours[0]);
	two = add_three(two, twos[3], twos[4], &fours[1]);
	return (struct row_counts){{ones, two, fours[0] ^ fours[1], fours[0] & fours[1]}};
}

static uint32_t rows_lacking_one(const struct row_counts *counts) {
	return counts->planes[0] & ~(counts->planes[1] | counts->planes[2] | counts->planes[3]);
}

/* From 0 for one empty cell to 4 for five or more. */
static inline int lack_of(const struct row_counts *counts, int y) {
	const uint32_t *planes = counts->planes;
	uint32_t many = planes[3] | (planes[2] & planes[1]);
	uint32_t count = ((planes[0] | many) >> y & 1) + ((planes[1] & ~many) >> y & 1) * 2 +
			 ((planes[2] | many) >> y & 1) * 4;
	return (int)MAX(count, 1) - 1;
}

static void add_shaft(struct features *features, const struct surface *surface,
		      const struct row_counts *counts, int x) {
	int floor = HEIGHT(surface, x);
	int left = HEIGHT(surface, x - 1);
	int right = HEIGHT(surface, x + 1);
	int across = x > 0 && x < WELL_WIDTH - 1 ? right - left : 0;
	int ready = __builtin_ctz(~(rows_lacking_one(counts) >> floor));
	ADD(features, shaft[x][at_most(MIN(left, right) - floor, 8)]);
	ADD(features, rim[within(across, 3)][MIN(ready, 5)]);
#pragma GCC unroll 2
	for (int half = 0; half < 2; half++) {
		int y = floor + 3 * half;
		ADD(features, lacking[half][lack_of(counts, y)][lack_of(counts, y + 1)]
				     [lack_of(counts, y + 2)]);
	}
}

static void add_outline(struct features *features, const struct surface *surface,
			const struct row_counts *counts) {
	int area = HEIGHT(surface, 0);
	int lowest = HEIGHT(surface, 0) * 16;
	int before = 0;
#pragma GCC unroll 9
	for (int x = 1; x < WELL_WIDTH; x++) {
		int height = HEIGHT(surface, x);
		int step = within(height - HEIGHT(surface, x - 1), STEP_MAX);
		if (x > 1) {
			ADD(features, steps[x - 2][before][step]);
		}
		before = step;
		area += height;
		lowest = MIN(lowest, height * 16 + x);
	}
	/* A perfect clear needs an exact count, so the scale is finer at the bottom. */
	ADD(features, area[area < 40 ? area / 2 : at_most(15 + area / 8, 43)]);
	add_shaft(features, surface, counts, lowest % 16);
}

/* How many columns on one side, up to two, leave a way in under the row `top`. */
static int room_beside(const struct surface *surface, int x, int side, int top) {
	return HEIGHT(surface, x + side) >= top ? 0 : 1 + (HEIGHT(surface, x + 2 * side) < top);
}

static void add_top_hole(struct features *features, const struct surface *surface,
			 const struct row_counts *counts, int x, int top) {
	uint32_t cover = COLUMN(surface, x) & ~(BIT(top) - 1);
	int cells = 0;
	for (int i = 0; i < COUNT_BITS; i++) {
		cells += count_bits(counts->planes[i] & cover) << i;
	}
	ADD(features, top_hole[x][at_most(HEIGHT(surface, x) - top, 6) - 1]);
	ADD(features, digging[MIN(cells, 23)]);
}

/* Each column tells of its highest gap. The rest are only counted. */
static void add_holes(struct features *features, const struct surface *surface,
		      const struct row_counts *counts) {
	uint32_t holed = 0;
	uint32_t lids = 0;
	for (uint32_t left = surface->holed_columns; left != 0; left &= left - 1) {
		uint32_t gaps = gaps_of(surface, __builtin_ctz(left));
		holed |= gaps;
		lids |= gaps & ~(gaps >> 1);
	}
	int highest = 0;
	for (uint32_t left = surface->holed_columns; left != 0; left &= left - 1) {
		int x = __builtin_ctz(left);
		int top = height_of(gaps_of(surface, x));
		int gap = top - height_of(COLUMN(surface, x) & (BIT(top) - 1));
		int cover = HEIGHT(surface, x) - top;
		int on_left = room_beside(surface, x, -1, top);
		int on_right = room_beside(surface, x, 1, top);
		if (on_left + on_right > 0) {
			ADD(features,
			    overhang[on_left][on_right][MIN(cover, 3) - 1][MIN(gap, 3) - 1]);
		} else {
			ADD(features, hole[MIN(cover, 8) - 1][MIN(gap, 4) - 1][holed >> top != 0]
					  [rows_lacking_one(counts) >> (top - 1) & 1]);
			highest = MAX(highest, top * 16 + x);
		}
	}
	if (highest > 0) {
		add_top_hole(features, surface, counts, highest % 16, highest / 16);
	}
	ADD(features, holed_rows[at_most(count_bits(holed), 15)]);
	ADD(features, lids[at_most(count_bits(lids), 9)]);
}

static bool any_piece_spins(const struct sight *sight) {
	return stack_rules[sight->rule_set].rotation_system == ROTATION_SRS_PLUS;
}

static void add_exchange(struct features *features, const struct sight *sight,
			 const struct node *node) {
	int risen = node->risen < 5 ? node->risen : 5 + (node->risen > 6);
	ADD(features, combo[node->chain.back_to_back > 0][MIN(node->chain.combo, 9)]);
	if (node->waiting > 0 || risen > 0) {
		ADD(features, garbage[MIN(node->waiting, 12)][risen]);
	}
	if (any_piece_spins(sight)) {
		ADD(features, streak[MIN(node->chain.back_to_back, 11)]);
	}
}

void features_add_node(struct features *features, const struct sight *sight,
		       const struct node *node) {
	struct surface surface;
	uint32_t used = 0;
#pragma GCC unroll 10
	for (int x = 0; x < WELL_WIDTH; x++) {
		COLUMN(&surface, x) = (uint32_t)node->bitboard.columns[x] & (BIT(ROWS_SEEN) - 1);
		used |= COLUMN(&surface, x);
	}
	for (int i = 0; i < 2; i++) {
		COLUMN(&surface, -1 - i) = COLUMN(&surface, WELL_WIDTH + i) = UINT32_MAX;
		HEIGHT(&surface, -1 - i) = HEIGHT(&surface, WELL_WIDTH + i) = WALL_HEIGHT;
	}
	measure(&surface);
	uint32_t middle = COLUMN(&surface, 3) | COLUMN(&surface, 4) | COLUMN(&surface, 5) |
			  COLUMN(&surface, 6);
	ADD(features, height[at_most(height_of(used), 23)]);
	ADD(features, middle[at_most(height_of(middle) + node->waiting, 27)]);

	for (int slot = 0; slot < SLOTS_MAX && use_slot(features, &surface, slot); slot++) {
	}
	struct row_counts counts = count_empty(&surface);
	add_outline(features, &surface, &counts);
	if (surface.holed_columns != 0) {
		add_holes(features, &surface, &counts);
	}
	add_exchange(features, sight, node);
}

void features_add_pieces(struct features *features, const struct sight *sight, int placed,
			 enum piece_kind spare) {
	const uint8_t *queue = sight->queue + placed - 1;
	int known = sight->queue_length - (placed - 1);
	uint32_t bag = sight->bag != 0 ? sight->bag : BIT(PIECE_KINDS) - 1;
	int in_bag = count_bits(bag);
	ADD(features, rules[any_piece_spins(sight)][sight->heavy]);
	ADD(features, choice[spare][known > 0 ? queue[0] : PIECE_NONE]);
	for (int kind = 0; kind < PIECE_KINDS; kind++) {
		int turn = 0;
		while (turn < known && queue[turn] != kind) {
			turn++;
		}
		bool soon = (bag & BIT(kind)) != 0;
		ADD(features, turn[kind][turn < known ? turn : PREVIEW_MAX + !soon]);
		if (turn == known && (kind == PIECE_T || kind == PIECE_I)) {
			int halves = 2 * known + (soon ? in_bag - 1 : 2 * in_bag + PIECE_KINDS - 1);
			ADD(features, wait[kind == PIECE_T][MIN(halves, 25)]);
		}
	}
}
