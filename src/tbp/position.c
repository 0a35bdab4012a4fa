#include "baudcade/tbp/position.h"

#include <string.h>

#include "../games/stack/rules.h"
#include "pieces.h"

_Static_assert(TBP_ROWS == WELL_HEIGHT && TBP_COLUMNS == WELL_WIDTH, "the wells are the same");

/* Where the protocol's centre is in a piece's box. Only those of I and O move as they rotate. */
static struct offset centre_of(const struct piece *piece) {
	static const struct offset of_i[ORIENTATIONS] = {{1, 2}, {2, 2}, {2, 1}, {1, 1}};
	static const struct offset of_o[ORIENTATIONS] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
	return piece->kind == PIECE_I   ? of_i[piece->orientation]
	       : piece->kind == PIECE_O ? of_o[piece->orientation]
					: (struct offset){1, 1};
}

bool tbp_move_to_piece(const struct tbp_move *move, int rotation_system, struct piece *piece) {
	if (move->x < 0 || move->x >= TBP_COLUMNS || move->y < 0 || move->y >= TBP_ROWS) {
		return false;
	}
	*piece = piece_new(rotation_system, piece_kind_of(move->piece));
	piece->orientation = move->orientation;
	piece->x = (int8_t)(move->x - centre_of(piece).x);
	piece->y = (int8_t)(move->y - centre_of(piece).y);
	return piece_fits(piece, &(struct bitboard){0}, 0, 0);
}

struct tbp_move tbp_move_of_piece(const struct piece *piece, enum spin spin) {
	return (struct tbp_move){PIECE_LETTERS[piece->kind], piece->orientation, (uint8_t)spin,
				 piece->x + centre_of(piece).x, piece->y + centre_of(piece).y};
}

void tbp_board_to_well(const struct tbp_position *position, struct well *well) {
	well->bitboard = (struct bitboard){0};
	for (int y = 0; y < TBP_ROWS; y++) {
		for (int x = 0; x < TBP_COLUMNS; x++) {
			if (position->board[y][x] != 0) {
				enum piece_kind kind = piece_kind_of(position->board[y][x]);
				well_fill(well, x, y,
					  kind == PIECE_NONE ? COLOUR_OF_GARBAGE : kind);
			}
		}
	}
}

void tbp_board_of_well(struct tbp_position *position, const struct well *well) {
	memset(position->board, 0, sizeof(position->board));
	for (int y = 0; y < TBP_ROWS; y++) {
		for (int x = 0; x < TBP_COLUMNS; x++) {
			if (bitboard_blocks(&well->bitboard, x, y)) {
				position->board[y][x] = (PIECE_LETTERS "G")[well->colours[y][x]];
			}
		}
	}
}

void tbp_set_bag(struct tbp_position *position, uint32_t kinds) {
	char *end = position->bag;
	for (int kind = 0; kind < PIECE_KINDS; kind++) {
		if (kinds == 0 || (kinds & BIT(kind)) != 0) {
			*end++ = PIECE_LETTERS[kind];
		}
	}
	*end = '\0';
}

uint8_t tbp_bag_kinds(const struct tbp_position *position) {
	uint8_t kinds = 0;
	for (const char *piece = position->bag; *piece != '\0'; piece++) {
		kinds |= (uint8_t)BIT(piece_kind_of(*piece));
	}
	return kinds;
}

bool tbp_position_play(struct tbp_position *position, const struct tbp_move *move) {
	char *queue = position->queue;
	bool holds = move->piece != queue[0];
	bool borrows = holds && position->hold == 0;
	struct well well = {0};
	struct piece piece;
	tbp_board_to_well(position, &well);
	if (queue[0] == '\0' || (holds && move->piece != (borrows ? queue[1] : position->hold)) ||
	    !tbp_move_to_piece(move, ROTATION_SRS, &piece) ||
	    !piece_fits(&piece, &well.bitboard, 0, 0)) {
		return false;
	}
	if (holds) {
		position->hold = queue[0];
	}
	memmove(queue, queue + 1 + borrows, strlen(queue) - borrows);

	well_add_piece(&well, &piece);
	int rows = well_remove_rows(&well, bitboard_full_rows(&well.bitboard));
	tbp_board_of_well(position, &well);
	position->combo = rows > 0 ? MIN(position->combo, UINT8_MAX - 1) + 1 : 0;
	if (rows > 0) {
		position->back_to_back = rows == QUAD_ROWS || move->spin != SPIN_NONE;
	}
	return true;
}

bool tbp_position_add_piece(struct tbp_position *position, char piece) {
	size_t length = strlen(position->queue);
	if (length == TBP_QUEUE_MAX) {
		return false;
	}
	position->queue[length] = piece;
	position->queue[length + 1] = '\0';
	if (position->bag[0] != '\0') {
		tbp_set_bag(position, tbp_bag_kinds(position) & ~BIT(piece_kind_of(piece)));
	}
	return true;
}

bool tbp_position_leads_to(const struct tbp_position *position, const struct tbp_position *later) {
	return memcmp(position->board, later->board, sizeof(later->board)) == 0 &&
	       position->hold == later->hold && position->combo == later->combo &&
	       position->back_to_back == later->back_to_back &&
	       strncmp(position->queue, later->queue, strlen(position->queue)) == 0;
}
