/*
 * The seven pieces, and how they shift, fall and rotate among the cells of a bitboard. All that
 * differs between rotation systems is in their table, rotation.c, which the bot reads too.
 */
#ifndef GAMES_STACK_PIECE_H
#define GAMES_STACK_PIECE_H

#include "bitboard.h"

#define PIECE_CELLS 4
#define ORIENTATIONS 4
#define KICKS_MAX 6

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
enum rotation {
	ROTATE_CW = 1,
	ROTATE_180 = 2,
	ROTATE_CCW = 3,
};

/* The last successful movement, as far as spins care. */
enum movement {
	MOVED_STRAIGHT,
	MOVED_BY_ROTATION,
	MOVED_BY_SPIN_KICK,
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
	uint8_t orientation; /* quarters clockwise from the way it appears: states 0, R, 2 and L */
	int8_t x, y;         /* the bottom left corner of its box, which may be outside the well */
	uint8_t movement;    /* enum movement */
	uint8_t system;      /* index into rotation_systems */
};

struct kick {
	int8_t x, y;
	bool full_spin; /* a spin that it makes is never a mini */
};

/*
 * By the orientation rotated from, and then enum rotation less 1: the offsets to try in order,
 * which start with (0,0) and end before the next.
 */
typedef struct kick kick_table[ORIENTATIONS][ROTATE_CCW][KICKS_MAX + 1];

struct rotation_system {
	/* By kind: the cells, from the bottom left corner of a box of at most 4x4. */
	const struct offset (*shapes)[ORIENTATIONS][PIECE_CELLS];
	const struct offset *spawn; /* by kind: where that corner starts */
	int spawn_fall;             /* 1 if a new piece falls a row at once, where it can */
	const kick_table *kicks, *i_kicks;
	/* What locking a piece where it is would count as, if its last movement was a rotation. */
	enum spin (*spin)(const struct piece *piece, const struct bitboard *bitboard);
	/* Whether a rotated piece that does not fit may try the kicks. NULL if any may. */
	bool (*may_kick)(const struct piece *piece, const struct bitboard *bitboard);
};

enum {
	ROTATION_SRS,
	ROTATION_NO_KICKS,
	ROTATION_SRS_PLUS, /* symmetric I kicks, more for half turns, and spins by any piece */
	ROTATION_NRS,      /* Nintendo's, right-handed */
	ROTATION_ARS,      /* Arika's */
};

extern const struct rotation_system rotation_systems[];

/* A shape apart from its place: equal `cells` are the same shape, which starts at x, y of its box.
 */
struct outline {
	uint32_t cells;
	int x, y;
};

/* Takes either letter case. Returns PIECE_NONE for any other character. */
enum piece_kind piece_kind_of(char letter);

/* At its spawn position. */
struct piece piece_new(int system, enum piece_kind kind);

/* Brings a new piece into play. Returns false if there is no room for it. */
bool piece_enter(struct piece *piece, const struct bitboard *bitboard);

static inline const struct rotation_system *piece_system(const struct piece *piece) {
	return &rotation_systems[piece->system];
}

/* Its cells within its box. */
static inline const struct offset *piece_cells(const struct piece *piece) {
	return piece_system(piece)->shapes[piece->kind][piece->orientation];
}

/* Where one of its cells is in the well. */
static inline struct offset piece_cell(const struct piece *piece, int index) {
	struct offset cell = piece_cells(piece)[index];
	return (struct offset){(int8_t)(piece->x + cell.x), (int8_t)(piece->y + cell.y)};
}

struct outline piece_outline(struct piece piece, int orientation);

/* Whether rotating changes its shape. */
bool piece_can_rotate(struct piece piece);

/* The y of its lowest cells. */
int piece_bottom(const struct piece *piece);

/* Whether it would be inside the well and on empty cells after moving so far. */
bool piece_fits(const struct piece *piece, const struct bitboard *bitboard, int right, int up);

/* These leave the piece alone and return false, or 0 rows, if it cannot move. */
bool piece_shift(struct piece *piece, const struct bitboard *bitboard, int right, int up);
bool piece_rotate(struct piece *piece, const struct bitboard *bitboard, enum rotation rotation);
int piece_drop(struct piece *piece, const struct bitboard *bitboard);

static inline const struct kick *piece_kicks(const struct piece *piece, int from,
					     enum rotation rotation) {
	const struct rotation_system *system = piece_system(piece);
	return (*(piece->kind == PIECE_I ? system->i_kicks : system->kicks))[from][rotation - 1];
}

/* For any but the first of a list. */
static inline bool kick_exists(const struct kick *kick) {
	return (kick->x | kick->y) != 0;
}

static inline enum spin piece_spin(const struct piece *piece, const struct bitboard *bitboard) {
	return piece->movement == MOVED_STRAIGHT ? SPIN_NONE
						 : piece_system(piece)->spin(piece, bitboard);
}

void piece_add_to(const struct piece *piece, struct bitboard *bitboard);

#endif
