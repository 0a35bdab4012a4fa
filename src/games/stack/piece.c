#include "piece.h"

#include <stddef.h>

#include "baudcade/base/util.h"

/* Twice the widest box, so that no two shapes share an outline. */
#define OUTLINE_PITCH 8

enum piece_kind piece_kind_of(char letter) {
	enum piece_kind kind = 0;
	while (kind < PIECE_KINDS && PIECE_LETTERS[kind] != letter &&
	       PIECE_LETTERS[kind] - 'A' + 'a' != letter) {
		kind++;
	}
	return kind;
}

struct piece piece_new(int system, enum piece_kind kind) {
	struct offset at = rotation_systems[system].spawn[kind];
	return (struct piece){(uint8_t)kind, .x = at.x, .y = at.y, .system = (uint8_t)system};
}

bool piece_enter(struct piece *piece, const struct bitboard *bitboard) {
	if (!piece_fits(piece, bitboard, 0, 0)) {
		return false;
	}
	piece_shift(piece, bitboard, 0, -piece_system(piece)->spawn_fall);
	return true;
}

struct outline piece_outline(struct piece piece, int orientation) {
	uint32_t cells = 0;
	piece.orientation = (uint8_t)orientation;
	for (int i = 0; i < PIECE_CELLS; i++) {
		cells |= BIT(piece_cells(&piece)[i].y * OUTLINE_PITCH + piece_cells(&piece)[i].x);
	}
	int first = __builtin_ctz(cells);
	return (struct outline){cells >> first, first % OUTLINE_PITCH, first / OUTLINE_PITCH};
}

bool piece_can_rotate(struct piece piece) {
	return piece_outline(piece, 0).cells != piece_outline(piece, 1).cells;
}

int piece_bottom(const struct piece *piece) {
	const struct offset *cells = piece_cells(piece);
	return piece->y + MIN(MIN(cells[0].y, cells[1].y), MIN(cells[2].y, cells[3].y));
}

/* The engine and the bot spend much of their time here. Unsigned, one test finds both walls. */
bool piece_fits(const struct piece *piece, const struct bitboard *bitboard, int right, int up) {
	const struct offset *cells = piece_cells(piece);
	for (int i = 0; i < PIECE_CELLS; i++) {
		unsigned x = (unsigned)(piece->x + right + cells[i].x);
		unsigned y = (unsigned)(piece->y + up + cells[i].y);
		if (x >= WELL_WIDTH || y >= WELL_HEIGHT ||
		    (bitboard->columns[x] & ROW_BIT(y)) != 0) {
			return false;
		}
	}
	return true;
}

bool piece_shift(struct piece *piece, const struct bitboard *bitboard, int right, int up) {
	if (!piece_fits(piece, bitboard, right, up)) {
		return false;
	}
	piece->x = (int8_t)(piece->x + right);
	piece->y = (int8_t)(piece->y + up);
	piece->movement = MOVED_STRAIGHT;
	return true;
}

int piece_drop(struct piece *piece, const struct bitboard *bitboard) {
	int rows = WELL_HEIGHT;
	for (int i = 0; i < PIECE_CELLS; i++) {
		struct offset cell = piece_cell(piece, i);
		int gap = bitboard_gap_below(bitboard, cell.x, cell.y);
		rows = MIN(rows, gap);
	}
	if (rows > 0) {
		piece->y = (int8_t)(piece->y - rows);
		piece->movement = MOVED_STRAIGHT;
	}
	return rows;
}

bool piece_rotate(struct piece *piece, const struct bitboard *bitboard, enum rotation rotation) {
	struct piece rotated = *piece;
	rotated.orientation = (uint8_t)((piece->orientation + rotation) % ORIENTATIONS);
	const struct kick *kick = piece_kicks(piece, piece->orientation, rotation);
	const struct rotation_system *system = piece_system(piece);
	while (!piece_shift(&rotated, bitboard, kick->x, kick->y)) {
		if (!kick_exists(++kick) ||
		    (system->may_kick != NULL && !system->may_kick(&rotated, bitboard))) {
			return false;
		}
	}
	rotated.movement = kick->full_spin ? MOVED_BY_SPIN_KICK : MOVED_BY_ROTATION;
	*piece = rotated;
	return true;
}

void piece_add_to(const struct piece *piece, struct bitboard *bitboard) {
	const struct offset *cells = piece_cells(piece);
	uint64_t *columns = bitboard->columns;
	const struct offset box = {piece->x, piece->y};
	for (int i = 0; i < PIECE_CELLS; i++) {
		columns[box.x + cells[i].x] |= ROW_BIT(box.y + cells[i].y);
	}
}
