#include "records.h"

#include "baudcade/games/common.h"

#define KIND_BITS 3
#define LOCKS_BITS 8

/* Rows further up are never drawn, so they travel without their colours. */
#define COLOURED_ROWS (WELL_SHOWN + 2)

static void code_piece(struct coder *coder, struct piece *piece) {
	CODE(coder, piece->kind, KIND_BITS);
	CODE(coder, piece->orientation, 2);
	piece->x = (int8_t)((int)common_code(coder, (uint32_t)(piece->x + BOX_OVERHANG), 4) -
			    BOX_OVERHANG);
	piece->y = (int8_t)((int)common_code(coder, (uint32_t)(piece->y + BOX_OVERHANG), 6) -
			    BOX_OVERHANG);
	if (piece->kind != PIECE_NONE && !piece_fits(piece, &(struct bitboard){0}, 0, 0)) {
		coder->failed = true;
	}
}

static void code_clear(struct coder *coder, struct clear *clear) {
	CODE(coder, clear->rows, 3);
	CODE(coder, clear->spin, 2);
	CODE(coder, clear->perfect, 1);
	CODE(coder, clear->back_to_back, 1);
	CODE(coder, clear->combo, 5);
	CODE(coder, clear->attack, 5);
	if (clear->rows > QUAD_ROWS || clear->spin >= SPIN_KINDS) {
		coder->failed = true;
	}
}

/* A replica keeps all of its waiting garbage as one batch. */
static void code_waiting(struct coder *coder, struct garbage *garbage) {
	uint32_t rows = common_code(coder, garbage_ready(garbage, TIME_NEVER), 6);
	garbage->count = rows > 0;
	garbage->batches[0] = (struct garbage_batch){.rows = (uint16_t)rows};
}

/* Returns the low bits of the count of locks, by which a late record is known. */
static uint32_t code_motion(struct coder *coder, struct stack *game) {
	uint32_t locks = common_code(coder, game->tally.pieces % BIT(LOCKS_BITS), LOCKS_BITS);
	code_piece(coder, &game->piece);
	CODE(coder, game->hold, KIND_BITS);
	CODE(coder, game->hold_used, 1);
	CODE(coder, game->next[0], KIND_BITS);
	code_waiting(coder, &game->garbage);
	return locks;
}

static void code_well(struct coder *coder, struct well *well) {
	int height = (int)common_code(coder, (uint32_t)bitboard_height(&well->bitboard), 6);
	if (height > WELL_HEIGHT) {
		coder->failed = true;
		return;
	}
	struct well coded = {0};
	for (int y = 0; y < height; y++) {
		for (int x = 0; x < WELL_WIDTH; x++) {
			if (common_code(coder, bitboard_blocks(&well->bitboard, x, y), 1) != 0) {
				int bits = y < COLOURED_ROWS ? KIND_BITS : 0;
				well_fill(&coded, x, y,
					  (uint8_t)common_code(coder, well->colours[y][x], bits));
			}
		}
	}
	*well = coded;
}

/* What the figures of some rule sets need, and no other record would tell. */
static void code_figures(struct coder *coder, struct stack *game) {
	const struct rules *rules = stack_rules_of(game);
	if (game->levelling == LEVELS_BY_RULES) {
		CODE(coder, game->level, 10);
	}
	if (rules->shows_drought) {
		CODE(coder, game->tally.quads, 12);
		CODE(coder, game->tally.drought, 7);
	}
	if (rules->graded) {
		CODE(coder, game->tally.checkpoints, 2);
	}
	if (rules->margin_time != NULL) {
		CODE(coder, game->chain.back_to_back, 8);
	}
}

static void code_view(struct coder *coder, struct stack *game) {
	code_motion(coder, game);
	CODE(coder, game->tally.score, 30);
	CODE(coder, game->tally.lines, 16);
	CODE(coder, game->tally.pieces, 24);
	CODE(coder, game->tally.attack, 16);
	code_clear(coder, &game->last.clear);
	code_well(coder, &game->well);
	code_figures(coder, game);
	CODE(coder, game->dig_left, stack_goal_of(game)->dig_rows > 0 ? 8 : 0);
	coder->failed |= game->dig_left > stack_goal_of(game)->dig_rows;
}

bool stack_emit(const void *state, struct record *record) {
	if (record->kind == RECORD_CLASSIC) {
		classic_encode(state, record);
		return true;
	}
	struct stack copy = *(const struct stack *)state;
	struct coder coder = {.out = record};
	if (record->kind == RECORD_VIEW) {
		code_view(&coder, &copy);
	} else {
		code_motion(&coder, &copy);
	}
	return !coder.failed;
}

static void receive_motion(struct stack *replica, struct coder *coder) {
	struct stack copy = *replica;
	uint32_t locks_ahead =
		(code_motion(coder, &copy) - replica->tally.pieces) % BIT(LOCKS_BITS);
	/* The view comes only after a clear delay. Until then the piece stays where it locked. */
	bool clearing = locks_ahead > 0 && copy.piece.kind == PIECE_NONE &&
			stack_rules_of(replica)->delays.clear_us > 0;
	if (!coder->failed && locks_ahead < BIT(LOCKS_BITS - 1) && !clearing) {
		*replica = copy;
	}
}

static void receive_view(struct stack *replica, int64_t now, struct coder *coder) {
	struct stack copy = *replica;
	code_view(coder, &copy);
	if (coder->failed) {
		return;
	}
	const struct clear *clear = &copy.last.clear;
	if (copy.tally.pieces != replica->tally.pieces &&
	    (clear->rows > 0 || clear->spin != SPIN_NONE)) {
		copy.award = stack_award(replica, clear, now);
	}
	copy.level = stack_level_at(&copy, 0);
	copy.classic_only = false;
	*replica = copy;
}

void stack_receive(void *state, int64_t now, const struct record *record) {
	struct coder coder = {.in = record};
	if (record->kind == RECORD_CLASSIC) {
		classic_decode(state, now, record);
	} else if (record->kind == RECORD_VIEW) {
		receive_view(state, now, &coder);
	} else {
		receive_motion(state, &coder);
	}
}
