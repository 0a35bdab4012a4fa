#include "records.h"

#include "hand.h"
#include "rules.h"

static void code_line(struct coder *coder, const struct fit *fit, uint16_t *line) {
	*line = common_code(coder, *line, fit->terms.arcade ? FIT_ARCADE_SIZE : 16) &
		fit_grid_full_row(&fit->grid);
}

/* Stored replays hold Classic's records, so what Arcade adds comes after. */
static void code_arcade_view(struct coder *coder, struct fit *fit) {
	for (int y = 0; y < fit->grid.size; y++) {
		code_line(coder, fit, &fit->last.landed.rows[y]);
		for (struct point cell = {0, y}; cell.x < fit->grid.size; cell.x++) {
			if (fit_grid_has(&fit->grid, cell) ||
			    fit_lines_cross(fit->last.cleared, cell)) {
				CODE(coder, fit->paint[y][cell.x], 4);
				coder->failed |= fit->paint[y][cell.x] >= FIT_PAINTS;
			}
		}
	}
	CODE(coder, fit->trays, 16);
	CODE(coder, fit->streak, 8);
	CODE(coder, fit->grace, 2);
	CODE(coder, fit->last.perfect, 1);
	CODE(coder, fit->last.points, 13);
	CODE(coder, fit->last.stones_sent, 8);
	CODE(coder, fit->tally.shapes, 16);
	CODE(coder, fit->tally.lines, 16);
	CODE(coder, fit->tally.stones_sent, 16);
	CODE(coder, fit->tally.best_streak, 8);
	CODE(coder, fit->tally.best_clear, 4);
	CODE(coder, fit->stone_hundredths, 7);
}

static void code_view(struct coder *coder, struct fit *fit) {
	for (int slot = 0; slot < FIT_SLOTS; slot++) {
		CODE(coder, fit->tray[slot], 8);
		coder->failed |= fit->tray[slot] > (fit->terms.arcade ? FIT_SHAPES - 1 : FIT_EMPTY);
	}
	for (int y = 0; y < fit->grid.size; y++) {
		code_line(coder, fit, &fit->grid.rows[y]);
	}
	code_line(coder, fit, &fit->last.cleared.rows);
	code_line(coder, fit, &fit->last.cleared.columns);
	CODE(coder, fit->tally.score, fit->terms.arcade ? 20 : 16);
	CODE(coder, fit->moves, 16);
	CODE(coder, fit->time_up, 32);
	CODE(coder, fit->ended, 32);
	CODE(coder, fit->ending, 7);
	CODE(coder, fit->encore, 1);
	if (fit->terms.arcade) {
		code_arcade_view(coder, fit);
	}
}

/* An attack is followed by no view, so the stones that wait, and their fuse, go here. */
static void code_motion(struct coder *coder, struct fit *fit) {
	CODE(coder, fit->hand.slot, 8);
	CODE(coder, fit->hand.lifted, 8);
	CODE(coder, fit->hand.corner.x, 8);
	CODE(coder, fit->hand.corner.y, 8);
	if (fit->terms.goal == FIT_GOAL_BATTLE) {
		CODE(coder, fit->stones, 7);
		CODE(coder, fit->timed, 1);
		if (fit->timed) {
			CODE(coder, fit->time_up, 32);
		}
	}
}

bool fit_emit(const void *state, struct record *record) {
	struct fit copy = *(const struct fit *)state;
	(record->kind == RECORD_VIEW ? code_view : code_motion)(&(struct coder){.out = record},
								&copy);
	return record->kind != RECORD_CLASSIC;
}

/* Classic's view leaves out what the one before it tells. */
static void infer_move(struct fit *seen, const struct fit *before) {
	seen->last.landed = seen->grid;
	for (int y = 0; y < seen->grid.size; y++) {
		seen->last.landed.rows[y] &= ~before->grid.rows[y];
	}
	/* The shape has left its slot. If it was the last, the hand can only be on it. */
	int slot = before->hand.slot;
	for (int i = 0; i < FIT_SLOTS; i++) {
		slot = before->tray[i] != FIT_EMPTY && seen->tray[i] == FIT_EMPTY ? i : slot;
	}
	fit_paint(seen, &seen->last.landed, fit_shapes[before->tray[slot]].hue);
	seen->last.perfect = fit_grid_count(&seen->grid) == 0;
	seen->tally.shapes = seen->encore ? seen->tally.shapes : seen->moves;
}

static void take_view(struct fit *fit, int64_t now, struct coder *coder) {
	struct fit seen = *fit;
	seen.last.landed.size = seen.grid.size;
	code_view(coder, &seen);
	seen.tally.score = MIN(seen.tally.score,
			       seen.terms.arcade ? FIT_ARCADE_SCORE_MAX : FIT_CLASSIC_SCORE_MAX);
	seen.ending %= FIT_ENDINGS;
	seen.timed &= !seen.encore;
	seen.hand.slot = 0;
	while (seen.hand.slot < FIT_SLOTS && seen.tray[seen.hand.slot] == FIT_EMPTY) {
		seen.hand.slot++;
	}
	if (!common_read_whole(coder) || seen.hand.slot == FIT_SLOTS) {
		return;
	}

	/* A view that comes a second time must not replay its effects, or drop the hand. */
	if (seen.moves != fit->moves) {
		seen.last.at = now;
		seen.hand.lifted = false;
		if (!seen.terms.arcade) {
			infer_move(&seen, fit);
		}
	} else if (seen.tray[fit->hand.slot] != FIT_EMPTY) {
		seen.hand.slot = fit->hand.slot;
	}
	*fit = seen;
}

static void take_motion(struct fit *fit, struct coder *coder) {
	struct fit seen = *fit;
	code_motion(coder, &seen);
	if (common_read_whole(coder) && seen.hand.slot < FIT_SLOTS &&
	    seen.tray[seen.hand.slot] != FIT_EMPTY && seen.stones <= FIT_STONES_MAX) {
		*fit = seen;
	}
}

void fit_receive(void *state, int64_t now, const struct record *record) {
	if (record->kind == RECORD_VIEW) {
		take_view(state, now, &(struct coder){.in = record});
	} else if (record->kind == RECORD_MOTION) {
		take_motion(state, &(struct coder){.in = record});
	}
	fit_hand_confine(state);
}
