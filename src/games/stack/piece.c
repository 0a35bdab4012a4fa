#include "piece.h"

#include <stddef.h>

#include "baudcade/base/util.h"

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
const struct offset piece_shapes[PIECE_KINDS][PIECE_TURNS][PIECE_CELLS] = {
	[PIECE_I] = SHAPE(4, 0, 2, 1, 2, 2, 2, 3, 2), [PIECE_O] = SHAPE(2, 0, 0, 1, 0, 0, 1, 1, 1),
	[PIECE_T] = SHAPE(3, 0, 1, 1, 1, 2, 1, 1, 2), [PIECE_S] = SHAPE(3, 0, 1, 1, 1, 1, 2, 2, 2),
	[PIECE_Z] = SHAPE(3, 1, 1, 2, 1, 0, 2, 1, 2), [PIECE_J] = SHAPE(3, 0, 1, 1, 1, 2, 1, 0, 2),
	[PIECE_L] = SHAPE(3, 0, 1, 1, 1, 2, 1, 2, 2),
};

/* By the state turned from; clockwise, then the other way. */
static const struct offset common_kicks[PIECE_TURNS][2][PIECE_KICKS_MAX] = {
	{{{0, 0}, {-1, 0}, {-1, 1}, {0, -2}, {-1, -2}}, {{0, 0}, {1, 0}, {1, 1}, {0, -2}, {1, -2}}},
	{{{0, 0}, {1, 0}, {1, -1}, {0, 2}, {1, 2}}, {{0, 0}, {1, 0}, {1, -1}, {0, 2}, {1, 2}}},
	{{{0, 0}, {1, 0}, {1, 1}, {0, -2}, {1, -2}}, {{0, 0}, {-1, 0}, {-1, 1}, {0, -2}, {-1, -2}}},
	{{{0, 0}, {-1, 0}, {-1, -1}, {0, 2}, {-1, 2}},
	 {{0, 0}, {-1, 0}, {-1, -1}, {0, 2}, {-1, 2}}},
};

static const struct offset i_kicks[PIECE_TURNS][2][PIECE_KICKS_MAX] = {
	{{{0, 0}, {-2, 0}, {1, 0}, {-2, -1}, {1, 2}}, {{0, 0}, {-1, 0}, {2, 0}, {-1, 2}, {2, -1}}},
	{{{0, 0}, {-1, 0}, {2, 0}, {-1, 2}, {2, -1}}, {{0, 0}, {2, 0}, {-1, 0}, {2, 1}, {-1, -2}}},
	{{{0, 0}, {2, 0}, {-1, 0}, {2, 1}, {-1, -2}}, {{0, 0}, {1, 0}, {-2, 0}, {1, -2}, {-2, 1}}},
	{{{0, 0}, {1, 0}, {-2, 0}, {1, -2}, {-2, 1}}, {{0, 0}, {-2, 0}, {1, 0}, {-2, -1}, {1, 2}}},
};

static const struct offset half_kicks[PIECE_TURNS][2] = {
	{{0, 0}, {0, 1}},
	{{0, 0}, {1, 0}},
	{{0, 0}, {0, -1}},
	{{0, 0}, {-1, 0}},
};

/* The corners of a T's box, clockwise from the top left. It points between two neighbours. */
static const struct offset corners[PIECE_TURNS] = {{0, 2}, {2, 2}, {2, 0}, {0, 0}};

enum piece_kind piece_kind_of(char letter) {
	enum piece_kind kind = 0;
	while (kind < PIECE_KINDS && PIECE_LETTERS[kind] != letter &&
	       PIECE_LETTERS[kind] - 'A' + 'a' != letter) {
		kind++;
	}
	return kind;
}

struct piece piece_new(enum piece_kind kind) {
	struct piece piece = {.kind = (uint8_t)kind, .x = kind == PIECE_O ? 4 : 3};
	piece.y = (int8_t)(WELL_SHOWN - piece_bottom(&piece));
	return piece;
}

int piece_bottom(const struct piece *piece) {
	int bottom = INT8_MAX;
	for (int i = 0; i < PIECE_CELLS; i++) {
		bottom = MIN(bottom, piece_cell(piece, i).y);
	}
	return bottom;
}

bool piece_fits(const struct piece *piece, const struct pile *pile, int right, int up) {
	for (int i = 0; i < PIECE_CELLS; i++) {
		struct offset cell = piece_cell(piece, i);
		if (cell.y + up >= WELL_HEIGHT || pile_blocks(pile, cell.x + right, cell.y + up)) {
			return false;
		}
	}
	return true;
}

bool piece_shift(struct piece *piece, const struct pile *pile, int right, int up) {
	if (!piece_fits(piece, pile, right, up)) {
		return false;
	}
	piece->x = (int8_t)(piece->x + right);
	piece->y = (int8_t)(piece->y + up);
	piece->movement = MOVED_STRAIGHT;
	return true;
}

int piece_drop(struct piece *piece, const struct pile *pile) {
	int rows = WELL_HEIGHT;
	for (int i = 0; i < PIECE_CELLS; i++) {
		struct offset cell = piece_cell(piece, i);
		int gap = pile_gap_below(pile, cell.x, cell.y);
		rows = MIN(rows, gap);
	}
	if (rows > 0) {
		piece->y = (int8_t)(piece->y - rows);
		piece->movement = MOVED_STRAIGHT;
	}
	return rows;
}

int piece_kicks(enum piece_kind kind, int from, enum turn turn, const struct offset **offsets) {
	if (turn == TURN_HALF) {
		*offsets = half_kicks[from];
		return ARRAY_LENGTH(half_kicks[from]);
	}
	*offsets = (kind == PIECE_I ? i_kicks : common_kicks)[from][turn == TURN_CCW];
	return PIECE_KICKS_MAX;
}

bool piece_turn(struct piece *piece, const struct pile *pile, enum turn turn, bool kicks) {
	const struct offset *offsets = NULL;
	int count = piece_kicks(piece->kind, piece->turns, turn, &offsets);
	struct piece turned = *piece;
	turned.turns = (uint8_t)((piece->turns + turn) % PIECE_TURNS);
	for (int i = 0; i < (kicks ? count : 1); i++) {
		if (piece_shift(&turned, pile, offsets[i].x, offsets[i].y)) {
			turned.movement =
				i == PIECE_KICKS_MAX - 1 ? MOVED_BY_LAST_KICK : MOVED_BY_TURN;
			*piece = turned;
			return true;
		}
	}
	return false;
}

static int corner_filled(const struct piece *piece, const struct pile *pile, int from_point) {
	struct offset corner = corners[(piece->turns + from_point) % PIECE_TURNS];
	return pile_blocks(pile, piece->x + corner.x, piece->y + corner.y);
}

enum spin piece_spin(const struct piece *piece, const struct pile *pile) {
	if (piece->kind != PIECE_T || piece->movement == MOVED_STRAIGHT) {
		return SPIN_NONE;
	}
	int front = corner_filled(piece, pile, 0) + corner_filled(piece, pile, 1);
	int back = corner_filled(piece, pile, 2) + corner_filled(piece, pile, 3);
	if (front + back < 3) {
		return SPIN_NONE;
	}
	return front == 2 || piece->movement == MOVED_BY_LAST_KICK ? SPIN_FULL : SPIN_MINI;
}

void piece_add_to(const struct piece *piece, struct pile *pile) {
	for (int i = 0; i < PIECE_CELLS; i++) {
		struct offset cell = piece_cell(piece, i);
		pile->columns[cell.x] |= ROW_BIT(cell.y);
	}
}
