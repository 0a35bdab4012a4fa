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

void outline_emit(const struct stack *game, struct record *record) {
	record->size = CLASSIC_SIZE;
	memset(record->bytes, 0, CLASSIC_SIZE);
	for (int y = 0; y < CLASSIC_ROWS; y++) {
		for (int x = 0; x < WELL_WIDTH; x++) {
			int filled = pile_blocks(&game->well.pile, x, y);
			record->bytes[byte_of(x, y)] |= (uint8_t)(filled << bit_of(x));
		}
	}
	record->bytes[CLEARED_BYTE] = game->last.clear.rows;
}

static struct pile unpack(const struct record *record) {
	struct pile pile = {0};
	for (int y = 0; y < CLASSIC_ROWS; y++) {
		for (int x = 0; x < WELL_WIDTH; x++) {
			uint64_t filled = record->bytes[byte_of(x, y)] >> bit_of(x) & 1;
			pile.columns[x] |= filled << y;
		}
	}
	return pile;
}

static int count_differences(const struct pile *pile, const struct pile *outline) {
	int count = 0;
	for (int x = 0; x < WELL_WIDTH; x++) {
		uint64_t rows = pile->columns[x] ^ outline->columns[x];
		count += rows_count(rows & ROWS_BELOW(CLASSIC_ROWS));
	}
	return count;
}

/* The well as it would be had the falling piece been dropped from where it was last seen. */
static struct well after_drop(const struct stack *mirror) {
	struct well well = mirror->well;
	struct piece piece = mirror->piece;
	if (piece.kind != PIECE_NONE && stack_can_move(mirror, 0, 0)) {
		piece_drop(&piece, &well.pile);
		well_add_piece(&well, &piece);
		well_remove_rows(&well, pile_full_rows(&well.pile));
	}
	return well;
}

/*
 * The colours come a moment after the outline. So that nothing flickers in between, they are
 * guessed: the piece was dropped, and as much garbage came in as best explains the outline.
 */
static struct well guess_well(const struct stack *mirror, const struct pile *outline) {
	struct well well = after_drop(mirror);
	struct well best = well;
	int fewest = count_differences(&well.pile, outline);
	for (int raised = 1; raised < MIN(fewest, CLASSIC_ROWS); raised++) {
		well_raise(&well, 0);
		for (int x = 0; x < WELL_WIDTH; x++) {
			well.pile.columns[x] &= ~ROWS_BELOW(raised);
			well.pile.columns[x] |= outline->columns[x] & ROWS_BELOW(raised);
		}
		/* Enough garbage explains any outline, so each row of it counts as an error. */
		int errors = count_differences(&well.pile, outline) + raised;
		if (errors < fewest) {
			fewest = errors;
			best = well;
		}
	}
	return best;
}

static void take_outline(struct stack *mirror, const struct pile *outline) {
	struct well guess = guess_well(mirror, outline);
	uint8_t colour = mirror->piece.kind == PIECE_NONE ? COLOUR_OF_GARBAGE : mirror->piece.kind;
	for (int x = 0; x < WELL_WIDTH; x++) {
		for (int y = 0; y < CLASSIC_ROWS; y++) {
			if (!pile_blocks(&guess.pile, x, y)) {
				guess.colours[y][x] = colour;
			}
		}
		guess.pile.columns[x] &= ~ROWS_BELOW(CLASSIC_ROWS);
		guess.pile.columns[x] |= outline->columns[x];
	}
	mirror->well = guess;
	mirror->piece.kind = PIECE_NONE;
}

/* With nothing else to go by, each frame is a lock and the counts are kept here. */
static void count_frame(struct stack *mirror, int64_t now, uint8_t rows) {
	mirror->tally.pieces++;
	mirror->tally.lines += rows;
	mirror->tally.attack += rows;
	mirror->tally.score = MIN(mirror->tally.lines, SCORE_MAX);
	if (rows > 0) {
		mirror->award = (struct last_award){now, {.rows = rows, .attack = rows}, rows};
	}
}

void outline_receive(struct stack *mirror, int64_t now, const struct record *record) {
	if (record->size != CLASSIC_SIZE || record->bytes[CLEARED_BYTE] > QUAD_ROWS) {
		return;
	}
	struct pile outline = unpack(record);
	if (mirror->outline_only) {
		mirror->well.pile = outline;
		count_frame(mirror, now, record->bytes[CLEARED_BYTE]);
	} else if (count_differences(&mirror->well.pile, &outline) > 0) {
		take_outline(mirror, &outline);
	}
}
