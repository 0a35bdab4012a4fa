#include "pathfinder.h"

#include <string.h>

/* The same for two pieces exactly if locking them has the same effect. */
static uint64_t outcome_of(struct piece piece, const struct bitboard *bitboard) {
	piece_drop(&piece, bitboard);
	int bottom = piece_bottom(&piece);
	uint64_t outcome = (uint64_t)(bottom * SPIN_KINDS) + piece_spin(&piece, bitboard);
	outcome <<= PIECE_CELLS * WELL_WIDTH;
	for (int i = 0; i < PIECE_CELLS; i++) {
		struct offset cell = piece_cell(&piece, i);
		outcome |= UINT64_C(1) << ((cell.y - bottom) * WELL_WIDTH + cell.x);
	}
	return outcome;
}

/* The columns that it is in: a quick way to tell most outcomes apart. */
static uint32_t columns_of(const struct piece *piece) {
	uint32_t columns = 0;
	for (int i = 0; i < PIECE_CELLS; i++) {
		columns |= BIT(piece_cell(piece, i).x);
	}
	return columns;
}

/* Lets the piece fall until the next tap can be made. */
static void fall_for_a_tap(const struct pathfinder *pathfinder, struct pathfinder_step *step) {
	const struct pathfinder_limits *limits = &pathfinder->limits;
	int64_t progress = limits->progress + (int64_t)step->taps++ * limits->progress_a_tap;
	int64_t rows = (progress + limits->progress_a_tap) / limits->row - progress / limits->row;
	for (; rows > 0 && piece_shift(&step->piece, pathfinder->bitboard, 0, -1); rows--) {
		step->rested = 0;
	}
	bool rests = limits->rest_max > 0 ? !piece_fits(&step->piece, pathfinder->bitboard, 0, -1)
					  : rows > 0;
	step->rested += rests ? limits->rest_a_tap : 0;
}

/* Whether it has nothing over it and is not resting. */
static bool in_open_air(const struct piece *piece, const struct bitboard *bitboard) {
	int rows = WELL_HEIGHT;
	for (int i = 0; i < PIECE_CELLS; i++) {
		struct offset cell = piece_cell(piece, i);
		int above = cell.y - rows_height(bitboard->columns[cell.x]);
		rows = MIN(rows, above);
	}
	return rows > 0;
}

static void add_step(struct pathfinder *pathfinder, struct piece piece, int from, int button) {
	struct pathfinder_step step = {.piece = piece, .rested = pathfinder->limits.rested};
	if (pathfinder->limits.heavy) {
		piece_drop(&step.piece, pathfinder->bitboard);
	} else if (pathfinder->limits.row > 0 && pathfinder->count > 0) {
		step.taps = pathfinder->steps[from].taps;
		step.rested = button == STACK_DOWN ? 0 : pathfinder->steps[from].rested;
		fall_for_a_tap(pathfinder, &step);
	}
	piece = step.piece;
	uint64_t *seen = &pathfinder->seen[piece_spin(&piece, pathfinder->bitboard)]
					  [piece.orientation][piece.x + BOX_OVERHANG];
	/* One height in the open is as good as another, and trying them all is most of the work. */
	bool open = pathfinder->roomy && in_open_air(&piece, pathfinder->bitboard);
	uint64_t bit = ROW_BIT((open ? WELL_HEIGHT : piece.y) + BOX_OVERHANG);
	if ((*seen & bit) == 0 && pathfinder->count < PATHFINDER_STEPS_MAX) {
		*seen |= bit;
		step.first_button =
			from == 0 ? (uint8_t)button : pathfinder->steps[from].first_button;
		pathfinder->steps[pathfinder->count++] = step;
	}
}

static void try_button(struct pathfinder *pathfinder, int from, int button) {
	struct piece piece = pathfinder->steps[from].piece;
	bool moved = false;
	if (pathfinder->steps[from].rested > pathfinder->limits.rest_max) {
		return;
	}
	if (button == STACK_DOWN) {
		moved = piece_drop(&piece, pathfinder->bitboard) > 0;
	} else if (button == STACK_LEFT || button == STACK_RIGHT) {
		moved = piece_shift(&piece, pathfinder->bitboard, button == STACK_LEFT ? -1 : 1, 0);
	} else if (pathfinder->rotates) {
		enum rotation rotation = button == STACK_CW ? ROTATE_CW : ROTATE_CCW;
		moved = piece_rotate(&piece, pathfinder->bitboard, rotation);
	}
	if (moved) {
		add_step(pathfinder, piece, from, button);
	}
}

static void begin(struct pathfinder *pathfinder, const struct bitboard *bitboard,
		  struct piece piece, struct pathfinder_limits limits) {
	pathfinder->bitboard = bitboard;
	pathfinder->limits = limits;
	pathfinder->rotates = piece_can_rotate(piece);
	pathfinder->roomy = !limits.heavy && limits.row == 0 &&
			    piece_bottom(&piece) >= bitboard_height(bitboard) + BOX_OVERHANG;
	pathfinder->count = pathfinder->moved = pathfinder->dropped = 0;
	memset(pathfinder->seen, 0, sizeof(pathfinder->seen));
	add_step(pathfinder, piece, 0, STACK_DROP);
}

/* Searches breadth first until there is such a step. Going down is slow, so it is tried last. */
static bool find_step(struct pathfinder *pathfinder, int index) {
	static const uint8_t sideways[] = {STACK_CW, STACK_CCW, STACK_LEFT, STACK_RIGHT};
	while (index == pathfinder->count) {
		if (pathfinder->moved < pathfinder->count) {
			for (size_t i = 0; i < ARRAY_LENGTH(sideways); i++) {
				try_button(pathfinder, pathfinder->moved, sideways[i]);
			}
			pathfinder->moved++;
		} else if (pathfinder->limits.tucks && pathfinder->dropped < pathfinder->count) {
			for (int end = pathfinder->count; pathfinder->dropped < end;
			     pathfinder->dropped++) {
				try_button(pathfinder, pathfinder->dropped, STACK_DOWN);
			}
		} else {
			return false;
		}
	}
	return true;
}

void pathfinder_landings(struct pathfinder *pathfinder, const struct bitboard *bitboard,
			 struct piece piece, struct pathfinder_limits limits,
			 struct landings *landings) {
	uint64_t outcomes[LANDINGS_MAX];
	begin(pathfinder, bitboard, piece, limits);
	landings->count = 0;
	for (int i = 0; landings->count < LANDINGS_MAX && find_step(pathfinder, i); i++) {
		outcomes[landings->count] = outcome_of(pathfinder->steps[i].piece, bitboard);
		int same = 0;
		while (outcomes[same] != outcomes[landings->count]) {
			same++;
		}
		if (same == landings->count) {
			landings->pieces[same] = pathfinder->steps[i].piece;
			piece_drop(&landings->pieces[landings->count++], bitboard);
		}
	}
}

void pathfinder_new_landings(struct pathfinder *pathfinder, const struct bitboard *bitboard,
			     struct piece piece, struct pathfinder_limits limits,
			     struct landings *landings) {
	landings->count = 0;
	if (!piece_fits(&piece, bitboard, 0, 0)) {
		return;
	}
	int rows = limits.progress_a_tap / limits.rest_a_tap / limits.row;
	while (rows > 0 && piece_shift(&piece, bitboard, 0, -1)) {
		rows--;
	}
	limits.progress = limits.rested = 0;
	pathfinder_landings(pathfinder, bitboard, piece, limits, landings);
}

int pathfinder_next_button(struct pathfinder *pathfinder, const struct bitboard *bitboard,
			   struct piece piece, struct pathfinder_limits limits,
			   const struct piece *target) {
	if (limits.heavy && piece_fits(&piece, bitboard, 0, -1)) {
		return STACK_DOWN;
	}
	uint32_t columns = columns_of(target);
	uint64_t wanted = outcome_of(*target, bitboard);
	begin(pathfinder, bitboard, piece, limits);
	for (int i = 0; find_step(pathfinder, i); i++) {
		const struct piece *step = &pathfinder->steps[i].piece;
		if (columns_of(step) == columns && outcome_of(*step, bitboard) == wanted) {
			return pathfinder->steps[i].first_button;
		}
	}
	return PATHFINDER_NONE;
}
