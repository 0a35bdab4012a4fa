#include "records.h"

#include "rules.h"

/* The tray, the grid, cleared rows and columns, score, shapes placed, two times and the ending. */
#define VIEW_BYTES (FIT_SLOTS + 2 * FIT_SIZE + 2 * 4 + 2 * 4 + 1)
#define MOTION_BYTES 4

static void put_view(const struct fit *fit, struct record *record) {
	for (int slot = 0; slot < FIT_SLOTS; slot++) {
		kit_put(record, fit->tray[slot], 1);
	}
	for (int y = 0; y < FIT_SIZE; y++) {
		kit_put(record, fit->grid.rows[y], 2);
	}
	kit_put(record, fit->cleared.rows, 2);
	kit_put(record, fit->cleared.columns, 2);
	kit_put(record, fit->score, 2);
	kit_put(record, fit->placed, 2);
	kit_put(record, (uint32_t)fit->time_up, 4);
	kit_put(record, (uint32_t)fit->ended, 4);
	kit_put(record, fit->ending, 1);
}

static void put_motion(const struct fit *fit, struct record *record) {
	kit_put(record, fit->slot, 1);
	kit_put(record, fit->in_hand, 1);
	kit_put(record, (uint32_t)fit->corner.x, 1);
	kit_put(record, (uint32_t)fit->corner.y, 1);
}

bool fit_emit(const void *state, struct record *record) {
	if (record->kind == RECORD_VIEW) {
		put_view(state, record);
	} else if (record->kind == RECORD_MOTION) {
		put_motion(state, record);
	}
	return record->kind != RECORD_CLASSIC;
}

/* Chooses the first shape. Fails on a tray that is empty, or has a shape that does not exist. */
static bool take_tray(struct fit *fit, const struct record *record, int *offset) {
	fit->slot = FIT_SLOTS;
	for (uint8_t slot = 0; slot < FIT_SLOTS; slot++) {
		fit->tray[slot] = (uint8_t)kit_take(record, offset, 1);
		if (fit->tray[slot] > FIT_EMPTY) {
			return false;
		}
		if (fit->tray[slot] != FIT_EMPTY) {
			fit->slot = MIN(fit->slot, slot);
		}
	}
	return fit->slot < FIT_SLOTS;
}

static uint16_t take_row(const struct record *record, int *offset) {
	return kit_take(record, offset, 2) & FIT_FULL_ROW;
}

static void take_view(struct fit *fit, int64_t now, const struct record *record) {
	struct fit seen = *fit;
	int offset = 0;
	if (!take_tray(&seen, record, &offset)) {
		return;
	}
	for (int y = 0; y < FIT_SIZE; y++) {
		seen.grid.rows[y] = take_row(record, &offset);
	}
	seen.cleared.rows = take_row(record, &offset);
	seen.cleared.columns = take_row(record, &offset);
	uint32_t score = kit_take(record, &offset, 2);
	seen.score = MIN(score, FIT_SCORE_MAX);
	seen.placed = kit_take(record, &offset, 2);
	seen.time_up = kit_take(record, &offset, 4);
	seen.ended = kit_take(record, &offset, 4);
	seen.ending = (enum fit_ending)(kit_take(record, &offset, 1) % FIT_ENDINGS);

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

static void take_motion(struct fit *fit, const struct record *record) {
	int offset = 0;
	uint32_t slot = kit_take(record, &offset, 1);
	if (slot < FIT_SLOTS && fit->tray[slot] != FIT_EMPTY) {
		fit->slot = (uint8_t)slot;
		fit->in_hand = kit_take(record, &offset, 1) != 0;
		fit->corner.x = (int)kit_take(record, &offset, 1);
		fit->corner.y = (int)kit_take(record, &offset, 1);
	}
}

void fit_receive(void *state, int64_t now, const struct record *record) {
	if (record->kind == RECORD_VIEW && record->size == VIEW_BYTES) {
		take_view(state, now, record);
	} else if (record->kind == RECORD_MOTION && record->size == MOTION_BYTES) {
		take_motion(state, record);
	}
	fit_confine(state);
}
