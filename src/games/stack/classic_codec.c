/* The well as the cable's classic frame has it. */
#include <string.h>

#include "records.h"

#define HALF_ROW (WELL_WIDTH / 2)
#define CLEARED_BYTE (CLASSIC_SIZE - 1)

/* The leftmost cell of a half row is its highest bit. */
static int byte_of(int x, int y) {
	return 2 * y + x / HALF_ROW;
}

static int bit_of(int x) {
	return HALF_ROW - 1 - x % HALF_ROW;
}

void classic_encode(const struct stack *game, struct record *record) {
	record->size = CLASSIC_SIZE;
	memset(record->bytes, 0, CLASSIC_SIZE);
	for (int y = 0; y < CLASSIC_ROWS; y++) {
		for (int x = 0; x < WELL_WIDTH; x++) {
			int filled = bitboard_blocks(&game->well.bitboard, x, y);
			record->bytes[byte_of(x, y)] |= (uint8_t)(filled << bit_of(x));
		}
	}
	record->bytes[CLEARED_BYTE] = game->last.clear.rows;
}

static struct bitboard unpack(const struct record *record) {
	struct bitboard bitboard = {0};
	for (int y = 0; y < CLASSIC_ROWS; y++) {
		for (int x = 0; x < WELL_WIDTH; x++) {
			uint64_t filled = record->bytes[byte_of(x, y)] >> bit_of(x) & 1;
			bitboard.columns[x] |= filled << y;
		}
	}
	return bitboard;
}

static int count_differences(const struct bitboard *bitboard, const struct bitboard *frame) {
	int count = 0;
	for (int x = 0; x < WELL_WIDTH; x++) {
		uint64_t rows = bitboard->columns[x] ^ frame->columns[x];
		count += rows_count(rows & ROWS_BELOW(CLASSIC_ROWS));
	}
	return count;
}

/* The well as it would be had the falling piece been dropped from where it was last seen. */
static struct well after_drop(const struct stack *replica) {
	struct well well = replica->well;
	struct piece piece = replica->piece;
	if (piece.kind != PIECE_NONE && stack_can_move(replica, 0, 0)) {
		piece_drop(&piece, &well.bitboard);
		well_add_piece(&well, &piece);
		well_remove_rows(&well, bitboard_full_rows(&well.bitboard));
	}
	return well;
}

/*
 * The colours come a moment after the frame. So that nothing flickers in between, they are
 * guessed: the piece was dropped, and as much garbage came in as best explains the frame.
 */
static struct well guess_well(const struct stack *replica, const struct bitboard *frame) {
	struct well well = after_drop(replica);
	struct well best = well;
	int fewest = count_differences(&well.bitboard, frame);
	for (int raised = 1; raised < MIN(fewest, CLASSIC_ROWS); raised++) {
		well_raise(&well, 0);
		for (int x = 0; x < WELL_WIDTH; x++) {
			well.bitboard.columns[x] &= ~ROWS_BELOW(raised);
			well.bitboard.columns[x] |= frame->columns[x] & ROWS_BELOW(raised);
		}
		/* Enough garbage explains any frame, so each row of it counts as an error. */
		int errors = count_differences(&well.bitboard, frame) + raised;
		if (errors < fewest) {
			fewest = errors;
			best = well;
		}
	}
	return best;
}

static void take_frame(struct stack *replica, const struct bitboard *frame) {
	struct well guess = guess_well(replica, frame);
	uint8_t colour =
		replica->piece.kind == PIECE_NONE ? COLOUR_OF_GARBAGE : replica->piece.kind;
	for (int x = 0; x < WELL_WIDTH; x++) {
		for (int y = 0; y < CLASSIC_ROWS; y++) {
			if (!bitboard_blocks(&guess.bitboard, x, y)) {
				guess.colours[y][x] = colour;
			}
		}
		guess.bitboard.columns[x] &= ~ROWS_BELOW(CLASSIC_ROWS);
		guess.bitboard.columns[x] |= frame->columns[x];
	}
	replica->well = guess;
	replica->piece.kind = PIECE_NONE;
}

/* With nothing else to go by, each frame is a lock and the counts are kept here. */
static void count_frame(struct stack *replica, int64_t now, uint8_t rows) {
	replica->tally.pieces++;
	replica->tally.lines += rows;
	replica->tally.attack += rows;
	replica->tally.score = MIN(replica->tally.lines, SCORE_MAX);
	if (rows > 0) {
		replica->award = (struct last_award){now, {.rows = rows, .attack = rows}, rows};
	}
}

void classic_decode(struct stack *replica, int64_t now, const struct record *record) {
	if (record->size != CLASSIC_SIZE || record->bytes[CLEARED_BYTE] > QUAD_ROWS) {
		return;
	}
	struct bitboard frame = unpack(record);
	if (replica->classic_only) {
		replica->well.bitboard = frame;
		count_frame(replica, now, record->bytes[CLEARED_BYTE]);
	} else if (count_differences(&replica->well.bitboard, &frame) > 0) {
		take_frame(replica, &frame);
	}
}
