/* The seven pieces: their shapes, and how they slide, fall and turn among the cells of a pile. */
#ifndef GAMES_STACK_PIECE_H
#define GAMES_STACK_PIECE_H

#include "pile.h"

#define PIECE_CELLS 4
#define PIECE_TURNS 4
#define PIECE_KICKS_MAX 5

/* A piece's box can hang over the left wall and the floor by this much. */
#define BOX_OVERHANG 2

/* In the order of enum piece_kind. */
#define PIECE_LETTERS "IOTSZJL"

enum piece_kind {
	PIECE_I,
	PIECE_O,
	PIECE_T,
	PIECE_S,
	PIECE_Z,
	PIECE_J,
	PIECE_L,
	PIECE_KINDS,
	PIECE_NONE = PIECE_KINDS,
};

/* In quarters, clockwise. */
enum turn {
	TURN_CW = 1,
	TURN_HALF = 2,
	TURN_CCW = 3,
};

/* The last successful movement, as far as spins care. */
enum movement {
	MOVED_STRAIGHT,
	MOVED_BY_TURN,
	MOVED_BY_LAST_KICK,
};

enum spin {
	SPIN_NONE,
	SPIN_MINI,
	SPIN_FULL,
	SPIN_KINDS,
};

struct offset {
	int8_t x, y;
};

struct piece {
	uint8_t kind;
	uint8_t turns;    /* quarters clockwise from the way it appears: states 0, R, 2 and L */
	int8_t x, y;      /* the bottom left corner of its box, which may be outside the well */
	uint8_t movement; /* enum movement */
};

/* The cells of each kind in each state, from the bottom left corner of its box. */
extern const struct offset piece_shapes[PIECE_KINDS][PIECE_TURNS][PIECE_CELLS];

/* Takes either letter case. Returns PIECE_NONE for any other character. */
enum piece_kind piece_kind_of(char letter);

/* Just above the shown rows, before its first fall. */
struct piece piece_new(enum piece_kind kind);

/* Where one of its cells is in the well. */
static inline struct offset piece_cell(const struct piece *piece, int index) {
	struct offset cell = piece_shapes[piece->kind][piece->turns][index];
	return (struct offset){(int8_t)(piece->x + cell.x), (int8_t)(piece->y + cell.y)};
}

/* The y of its lowest cells. */
int piece_bottom(const struct piece *piece);

/* Whether it would be inside the well and on empty cells after moving so far. */
bool piece_fits(const struct piece *piece, const struct pile *pile, int right, int up);

/* These leave the piece alone and return false, or 0 rows, if it cannot move. */
bool piece_shift(struct piece *piece, const struct pile *pile, int right, int up);
bool piece_turn(struct piece *piece, const struct pile *pile, enum turn turn, bool kicks);
int piece_drop(struct piece *piece, const struct pile *pile);

/* The offsets that a turn from state `from` tries, in order, (0,0) first. Returns how many. */
int piece_kicks(enum piece_kind kind, int from, enum turn turn, const struct offset **offsets);

/* What locking it where it is would count as. */
enum spin piece_spin(const struct piece *piece, const struct pile *pile);

void piece_add_to(const struct piece *piece, struct pile *pile);

#endif
