#include "records.h"

#include "rules.h"

static void code_line(struct coder *coder, uint16_t *line) {
	*line = common_code(coder, *line, 16) & FIT_FULL_ROW;
}

static void code_view(struct coder *coder, struct fit *fit) {
	for (int slot = 0; slot < FIT_SLOTS; slot++) {
		CODE(coder, fit->tray[slot], 8);
		coder->failed |= fit->tray[slot] > FIT_EMPTY;
	}
	for (int y = 0; y < FIT_SIZE; y++) {
		code_line(coder, &fit->grid.rows[y]);
	}
	code_line(coder, &fit->cleared.rows);
	code_line(coder, &fit->cleared.columns);
	CODE(coder, fit->score, 16);
	CODE(coder, fit->placed, 16);
	CODE(coder, fit->time_up, 32);
	CODE(coder, fit->ended, 32);
	CODE(coder, fit->ending, 8);
}

static void code_motion(struct coder *coder, struct fit *fit) {
	CODE(coder, fit->slot, 8);
	CODE(coder, fit->in_hand, 8);
	CODE(coder, fit->corner.x, 8);
	CODE(coder, fit->corner.y, 8);
}

bool fit_emit(const void *state, struct record *record) {
	struct fit copy = *(const struct fit *)state;
	(record->kind == RECORD_VIEW ? code_view : code_motion)(&(struct coder){.out = record},
								&copy);
	return record->kind != RECORD_CLASSIC;
}

static void take_view(struct fit *fit, int64_t now, struct coder *coder) {
	struct fit seen = *fit;
	code_view(coder, &seen);
	seen.score = MIN(seen.score, FIT_SCORE_MAX);
	seen.ending %= FIT_ENDINGS;
	seen.slot = 0;
	while (seen.slot < FIT_SLOTS && seen.tray[seen.slot] == FIT_EMPTY) {
		seen.slot++;
	}
	if (!common_read_whole(coder) || seen.slot == FIT_SLOTS) {
		return;
	}

	/* A view that comes a second time must not replay its effects, or drop the hand. */
	if (seen.placed != fit->placed) {
		seen.placed_at = now;
		seen.in_hand = false;
		for (int y = 0; y < FIT_SIZE; y++) {
			seen.landed.rows[y] = seen.grid.rows[y] & ~fit->grid.rows[y];
		}
	} else if (seen.tray[fit->slot] != FIT_EMPTY) {
		seen.slot = fit->slot;
	}
	*fit = seen;
}

static void take_motion(struct fit *fit, struct coder *coder) {
	struct fit seen = *fit;
	code_motion(coder, &seen);
	if (common_read_whole(coder) && seen.slot < FIT_SLOTS &&
	    seen.tray[seen.slot] != FIT_EMPTY) {
		*fit = seen;
	}
}

void fit_receive(void *state, int64_t now, const struct record *record) {
	if (record->kind == RECORD_VIEW) {
		take_view(state, now, &(struct coder){.in = record});
	} else if (record->kind == RECORD_MOTION) {
		take_motion(state, &(struct coder){.in = record});
	}
	fit_confine(state);
}
