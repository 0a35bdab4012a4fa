/* The table of rotation systems, which piece.h describes, and their spin rules. */
#include "piece.h"

/* A cell of state 0, in each state of a box whose last column and row are at `end`. */
#define AT_0(end, x, y) \
	{ x, y }
#define AT_R(end, x, y) \
	{ y, (end) - (x) }
#define AT_2(end, x, y) \
	{ (end) - (x), (end) - (y) }
#define AT_L(end, x, y) \
	{ (end) - (y), x }
#define STATE(AT, end, x0, y0, x1, y1, x2, y2, x3, y3) \
	{ AT(end, x0, y0), AT(end, x1, y1), AT(end, x2, y2), AT(end, x3, y3) }
#define SHAPE(size, ...)                                                                       \
	{                                                                                      \
		STATE(AT_0, (size)-1, __VA_ARGS__), STATE(AT_R, (size)-1, __VA_ARGS__),        \
			STATE(AT_2, (size)-1, __VA_ARGS__), STATE(AT_L, (size)-1, __VA_ARGS__) \
	}

/* The size of the box, then x and y of each cell. */
static const struct offset srs_shapes[PIECE_KINDS][ORIENTATIONS][PIECE_CELLS] = {
	[PIECE_I] = SHAPE(4, 0, 2, 1, 2, 2, 2, 3, 2), [PIECE_O] = SHAPE(2, 0, 0, 1, 0, 0, 1, 1, 1),
	[PIECE_T] = SHAPE(3, 0, 1, 1, 1, 2, 1, 1, 2), [PIECE_S] = SHAPE(3, 0, 1, 1, 1, 1, 2, 2, 2),
	[PIECE_Z] = SHAPE(3, 1, 1, 2, 1, 0, 2, 1, 2), [PIECE_J] = SHAPE(3, 0, 1, 1, 1, 2, 1, 0, 2),
	[PIECE_L] = SHAPE(3, 0, 1, 1, 1, 2, 1, 2, 2),
};

/* The lowest cells are just above the shown rows. */
static const struct offset srs_spawn[PIECE_KINDS] = {
	[PIECE_I] = {3, 18}, [PIECE_O] = {4, 20}, [PIECE_T] = {3, 19}, [PIECE_S] = {3, 19},
	[PIECE_Z] = {3, 19}, [PIECE_J] = {3, 19}, [PIECE_L] = {3, 19},
};

/* These two list the cells of each state in reading order. The top cells appear at y 19. */
/* clang-format off */
static const struct offset nrs_shapes[PIECE_KINDS][ORIENTATIONS][PIECE_CELLS] = {
	[PIECE_I] = {{{0, 1}, {1, 1}, {2, 1}, {3, 1}}, {{2, 3}, {2, 2}, {2, 1}, {2, 0}},
		     {{0, 1}, {1, 1}, {2, 1}, {3, 1}}, {{2, 3}, {2, 2}, {2, 1}, {2, 0}}},
	[PIECE_O] = {{{0, 1}, {1, 1}, {0, 0}, {1, 0}}, {{0, 1}, {1, 1}, {0, 0}, {1, 0}},
		     {{0, 1}, {1, 1}, {0, 0}, {1, 0}}, {{0, 1}, {1, 1}, {0, 0}, {1, 0}}},
	[PIECE_T] = {{{0, 1}, {1, 1}, {2, 1}, {1, 0}}, {{1, 2}, {0, 1}, {1, 1}, {1, 0}},
		     {{1, 2}, {0, 1}, {1, 1}, {2, 1}}, {{1, 2}, {1, 1}, {2, 1}, {1, 0}}},
	[PIECE_S] = {{{1, 1}, {2, 1}, {0, 0}, {1, 0}}, {{1, 2}, {1, 1}, {2, 1}, {2, 0}},
		     {{1, 1}, {2, 1}, {0, 0}, {1, 0}}, {{1, 2}, {1, 1}, {2, 1}, {2, 0}}},
	[PIECE_Z] = {{{0, 1}, {1, 1}, {1, 0}, {2, 0}}, {{2, 2}, {1, 1}, {2, 1}, {1, 0}},
		     {{0, 1}, {1, 1}, {1, 0}, {2, 0}}, {{2, 2}, {1, 1}, {2, 1}, {1, 0}}},
	[PIECE_J] = {{{0, 1}, {1, 1}, {2, 1}, {2, 0}}, {{1, 2}, {1, 1}, {0, 0}, {1, 0}},
		     {{0, 2}, {0, 1}, {1, 1}, {2, 1}}, {{1, 2}, {2, 2}, {1, 1}, {1, 0}}},
	[PIECE_L] = {{{0, 1}, {1, 1}, {2, 1}, {0, 0}}, {{0, 2}, {1, 2}, {1, 1}, {1, 0}},
		     {{2, 2}, {0, 1}, {1, 1}, {2, 1}}, {{1, 2}, {1, 1}, {1, 0}, {2, 0}}},
};

static const struct offset ars_shapes[PIECE_KINDS][ORIENTATIONS][PIECE_CELLS] = {
	[PIECE_I] = {{{0, 2}, {1, 2}, {2, 2}, {3, 2}}, {{2, 3}, {2, 2}, {2, 1}, {2, 0}},
		     {{0, 2}, {1, 2}, {2, 2}, {3, 2}}, {{2, 3}, {2, 2}, {2, 1}, {2, 0}}},
	[PIECE_O] = {{{1, 2}, {2, 2}, {1, 1}, {2, 1}}, {{1, 2}, {2, 2}, {1, 1}, {2, 1}},
		     {{1, 2}, {2, 2}, {1, 1}, {2, 1}}, {{1, 2}, {2, 2}, {1, 1}, {2, 1}}},
	[PIECE_T] = {{{0, 1}, {1, 1}, {2, 1}, {1, 0}}, {{1, 2}, {0, 1}, {1, 1}, {1, 0}},
		     {{1, 1}, {0, 0}, {1, 0}, {2, 0}}, {{1, 2}, {1, 1}, {2, 1}, {1, 0}}},
	[PIECE_S] = {{{1, 1}, {2, 1}, {0, 0}, {1, 0}}, {{0, 2}, {0, 1}, {1, 1}, {1, 0}},
		     {{1, 1}, {2, 1}, {0, 0}, {1, 0}}, {{0, 2}, {0, 1}, {1, 1}, {1, 0}}},
	[PIECE_Z] = {{{0, 1}, {1, 1}, {1, 0}, {2, 0}}, {{2, 2}, {1, 1}, {2, 1}, {1, 0}},
		     {{0, 1}, {1, 1}, {1, 0}, {2, 0}}, {{2, 2}, {1, 1}, {2, 1}, {1, 0}}},
	[PIECE_J] = {{{0, 1}, {1, 1}, {2, 1}, {2, 0}}, {{1, 2}, {1, 1}, {0, 0}, {1, 0}},
		     {{0, 1}, {0, 0}, {1, 0}, {2, 0}}, {{1, 2}, {2, 2}, {1, 1}, {1, 0}}},
	[PIECE_L] = {{{0, 1}, {1, 1}, {2, 1}, {0, 0}}, {{0, 2}, {1, 2}, {1, 1}, {1, 0}},
		     {{2, 1}, {0, 0}, {1, 0}, {2, 0}}, {{1, 2}, {1, 1}, {1, 0}, {2, 0}}},
};
/* clang-format on */

static const struct offset nrs_spawn[PIECE_KINDS] = {
	[PIECE_I] = {3, 18}, [PIECE_O] = {4, 18}, [PIECE_T] = {4, 18}, [PIECE_S] = {4, 18},
	[PIECE_Z] = {4, 18}, [PIECE_J] = {4, 18}, [PIECE_L] = {4, 18},
};

static const struct offset ars_spawn[PIECE_KINDS] = {
	[PIECE_I] = {3, 17}, [PIECE_O] = {3, 17}, [PIECE_T] = {3, 18}, [PIECE_S] = {3, 18},
	[PIECE_Z] = {3, 18}, [PIECE_J] = {3, 18}, [PIECE_L] = {3, 18},
};

static const kick_table no_kicks;

static const kick_table srs_kicks = {
	{{{0, 0}, {-1, 0}, {-1, 1}, {0, -2}, {-1, -2, true}},
	 {{0, 0}, {0, 1}},
	 {{0, 0}, {1, 0}, {1, 1}, {0, -2}, {1, -2, true}}},
	{{{0, 0}, {1, 0}, {1, -1}, {0, 2}, {1, 2, true}},
	 {{0, 0}, {1, 0}},
	 {{0, 0}, {1, 0}, {1, -1}, {0, 2}, {1, 2, true}}},
	{{{0, 0}, {1, 0}, {1, 1}, {0, -2}, {1, -2, true}},
	 {{0, 0}, {0, -1}},
	 {{0, 0}, {-1, 0}, {-1, 1}, {0, -2}, {-1, -2, true}}},
	{{{0, 0}, {-1, 0}, {-1, -1}, {0, 2}, {-1, 2, true}},
	 {{0, 0}, {-1, 0}},
	 {{0, 0}, {-1, 0}, {-1, -1}, {0, 2}, {-1, 2, true}}},
};

static const kick_table srs_i_kicks = {
	{{{0, 0}, {-2, 0}, {1, 0}, {-2, -1}, {1, 2, true}},
	 {{0, 0}, {0, 1}},
	 {{0, 0}, {-1, 0}, {2, 0}, {-1, 2}, {2, -1, true}}},
	{{{0, 0}, {-1, 0}, {2, 0}, {-1, 2}, {2, -1, true}},
	 {{0, 0}, {1, 0}},
	 {{0, 0}, {2, 0}, {-1, 0}, {2, 1}, {-1, -2, true}}},
	{{{0, 0}, {2, 0}, {-1, 0}, {2, 1}, {-1, -2, true}},
	 {{0, 0}, {0, -1}},
	 {{0, 0}, {1, 0}, {-2, 0}, {1, -2}, {-2, 1, true}}},
	{{{0, 0}, {1, 0}, {-2, 0}, {1, -2}, {-2, 1, true}},
	 {{0, 0}, {-1, 0}},
	 {{0, 0}, {-2, 0}, {1, 0}, {-2, -1}, {1, 2, true}}},
};

/* The quarter turns are those of SRS, but only the kicks down from 0 and 2 make a spin full. */
static const kick_table srs_plus_kicks = {
	{{{0, 0}, {-1, 0}, {-1, 1}, {0, -2}, {-1, -2, true}},
	 {{0, 0}, {0, 1}, {1, 1}, {-1, 1}, {1, 0}, {-1, 0}},
	 {{0, 0}, {1, 0}, {1, 1}, {0, -2}, {1, -2, true}}},
	{{{0, 0}, {1, 0}, {1, -1}, {0, 2}, {1, 2}},
	 {{0, 0}, {1, 0}, {1, 2}, {1, 1}, {0, 2}, {0, 1}},
	 {{0, 0}, {1, 0}, {1, -1}, {0, 2}, {1, 2}}},
	{{{0, 0}, {1, 0}, {1, 1}, {0, -2}, {1, -2, true}},
	 {{0, 0}, {0, -1}, {-1, -1}, {1, -1}, {-1, 0}, {1, 0}},
	 {{0, 0}, {-1, 0}, {-1, 1}, {0, -2}, {-1, -2, true}}},
	{{{0, 0}, {-1, 0}, {-1, -1}, {0, 2}, {-1, 2}},
	 {{0, 0}, {-1, 0}, {-1, 2}, {-1, 1}, {0, 2}, {0, 1}},
	 {{0, 0}, {-1, 0}, {-1, -1}, {0, 2}, {-1, 2}}},
};

static const kick_table srs_plus_i_kicks = {
	{{{0, 0}, {1, 0}, {-2, 0}, {-2, -1}, {1, 2}},
	 {{0, 0}, {0, 1}},
	 {{0, 0}, {-1, 0}, {2, 0}, {2, -1}, {-1, 2}}},
	{{{0, 0}, {-1, 0}, {2, 0}, {-1, 2}, {2, -1}},
	 {{0, 0}, {1, 0}},
	 {{0, 0}, {-1, 0}, {2, 0}, {-1, -2}, {2, 1}}},
	{{{0, 0}, {2, 0}, {-1, 0}, {2, 1}, {-1, -2}},
	 {{0, 0}, {0, -1}},
	 {{0, 0}, {-2, 0}, {1, 0}, {-2, 1}, {1, -2}}},
	{{{0, 0}, {1, 0}, {-2, 0}, {1, -2}, {-2, 1}},
	 {{0, 0}, {-1, 0}},
	 {{0, 0}, {1, 0}, {-2, 0}, {1, 2}, {-2, -1}}},
};

#define RIGHT_THEN_LEFT                                \
	{                                              \
		{{0, 0}, {1, 0}, {-1, 0}}, {{0, 0}}, { \
			{0, 0}, {1, 0}, {              \
				-1, 0                  \
			}                              \
		}                                      \
	}

static const kick_table ars_kicks = {RIGHT_THEN_LEFT, RIGHT_THEN_LEFT, RIGHT_THEN_LEFT,
				     RIGHT_THEN_LEFT};

/* The centre column rule: a J, L or T that is first blocked in that column does not kick. */
static bool ars_may_kick(const struct piece *piece, const struct bitboard *bitboard) {
	if (piece->kind == PIECE_S || piece->kind == PIECE_Z) {
		return true;
	}
	for (int i = 0; i < PIECE_CELLS; i++) {
		struct offset cell = piece_cell(piece, i);
		if (bitboard_blocks(bitboard, cell.x, cell.y)) {
			return piece_cells(piece)[i].x != 1;
		}
	}
	return true;
}

/* The corners of a T's box, clockwise from the top left. It points between two neighbours. */
static const struct offset corners[ORIENTATIONS] = {{0, 2}, {2, 2}, {2, 0}, {0, 0}};

static int corner_filled(const struct piece *piece, const struct bitboard *bitboard,
			 int from_point) {
	struct offset corner = corners[(piece->orientation + from_point) % ORIENTATIONS];
	return bitboard_blocks(bitboard, piece->x + corner.x, piece->y + corner.y);
}

static enum spin three_corner_spin(const struct piece *piece, const struct bitboard *bitboard) {
	if (piece->kind != PIECE_T) {
		return SPIN_NONE;
	}
	int front = corner_filled(piece, bitboard, 0) + corner_filled(piece, bitboard, 1);
	int back = corner_filled(piece, bitboard, 2) + corner_filled(piece, bitboard, 3);
	if (front + back < 3) {
		return SPIN_NONE;
	}
	return front == 2 || piece->movement == MOVED_BY_SPIN_KICK ? SPIN_FULL : SPIN_MINI;
}

/* Any piece that cannot move has made at least a mini. */
static enum spin immobile_spin(const struct piece *piece, const struct bitboard *bitboard) {
	enum spin spin = three_corner_spin(piece, bitboard);
	if (spin != SPIN_NONE || piece_fits(piece, bitboard, 0, 1) ||
	    piece_fits(piece, bitboard, 0, -1) || piece_fits(piece, bitboard, -1, 0) ||
	    piece_fits(piece, bitboard, 1, 0)) {
		return spin;
	}
	return SPIN_MINI;
}

static enum spin no_spin(const struct piece *piece, const struct bitboard *bitboard) {
	(void)piece;
	(void)bitboard;
	return SPIN_NONE;
}

const struct rotation_system rotation_systems[] = {
	[ROTATION_SRS] = {srs_shapes, srs_spawn, 1, &srs_kicks, &srs_i_kicks,
			  .spin = three_corner_spin},
	[ROTATION_NO_KICKS] = {srs_shapes, srs_spawn, 1, &no_kicks, &no_kicks,
			       .spin = three_corner_spin},
	[ROTATION_SRS_PLUS] = {srs_shapes, srs_spawn, 1, &srs_plus_kicks, &srs_plus_i_kicks,
			       .spin = immobile_spin},
	[ROTATION_NRS] = {nrs_shapes, nrs_spawn, 0, &no_kicks, &no_kicks, .spin = no_spin},
	[ROTATION_ARS] = {ars_shapes, ars_spawn, 0, &ars_kicks, &no_kicks, no_spin, ars_may_kick},
};
