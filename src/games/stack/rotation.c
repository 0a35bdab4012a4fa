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

const struct rotation_system rotation_systems[] = {
	[ROTATION_SRS] = {srs_shapes, srs_spawn, 1, &srs_kicks, &srs_i_kicks, three_corner_spin},
	[ROTATION_NO_KICKS] = {srs_shapes, srs_spawn, 1, &no_kicks, &no_kicks, three_corner_spin},
};
