#include "rules.h"

#include "sounds.h"

#define SECOND_MS INT64_C(1000)
#define REPEAT_DELAY_MS 190
#define REPEAT_MS 60

const struct fit_shape *fit_chosen(const struct fit *fit) {
	return &fit_shapes[fit->tray[fit->slot]];
}

int fit_clock_ms(const struct fit *fit, int64_t now) {
	int64_t left = fit->time_up - (fit->ending == FIT_PLAYING ? now : fit->ended);
	return (int)CLAMP(left, 0, FIT_SECONDS_MAX * SECOND_MS);
}

void fit_confine(struct fit *fit) {
	const struct fit_shape *shape = fit_chosen(fit);
	fit->corner.x = CLAMP(fit->corner.x, 0, FIT_SIZE - shape->width);
	fit->corner.y = CLAMP(fit->corner.y, 0, FIT_SIZE - shape->height);
}

static void deal(struct fit *fit) {
	for (int slot = 0; slot < FIT_SLOTS; slot++) {
		fit->tray[slot] = (uint8_t)rng_below(&fit->shapes, FIT_SHAPES);
	}
	fit->slot = 0;
}

/* Chooses the next shape to the right (1) or left (-1), going round. Fails if there is none. */
static bool choose_next(struct fit *fit, int way) {
	for (int i = 1; i < FIT_SLOTS; i++) {
		int slot = (fit->slot + FIT_SLOTS + way * i) % FIT_SLOTS;
		if (fit->tray[slot] != FIT_EMPTY) {
			fit->slot = (uint8_t)slot;
			return true;
		}
	}
	return false;
}

static void set_clock(struct fit *fit, int64_t now, int64_t ms) {
	fit->time_up = now + MIN(ms, FIT_SECONDS_MAX * SECOND_MS);
	fit->tick_due = fit->time_up - FIT_HURRY_SECONDS * SECOND_MS;
}

void fit_start(void *state, const struct game_setup *setup, bool replica) {
	struct fit *fit = state;
	(void)replica;
	rng_init(&fit->shapes, setup->seed, 0);
	deal(fit);
	set_clock(fit, 0, FIT_START_SECONDS * SECOND_MS);
	fit->corner = (struct point){FIT_SIZE / 2 - 1, FIT_SIZE / 2 - 1};
	fit->repeating = DIRECTION_NONE;
	fit->placed_at = fit->refused_at = COMMON_LONG_AGO;
}

static void finish(struct fit *fit, int64_t now, enum fit_ending ending,
		   struct game_effects *effects) {
	fit->ending = ending;
	fit->ended = now;
	fit->in_hand = false;
	effects->sounds |= BIT(FIT_SOUND_END);
	effects->settled = true;
}

static bool anything_fits(const struct fit *fit) {
	for (int slot = 0; slot < FIT_SLOTS; slot++) {
		if (fit->tray[slot] != FIT_EMPTY &&
		    fit_grid_has_room(&fit->grid, &fit_shapes[fit->tray[slot]])) {
			return true;
		}
	}
	return false;
}

static void reward(struct fit *fit, int64_t now, struct game_effects *effects) {
	int lines = fit_lines_count(fit->cleared);
	if (lines == 0) {
		effects->sounds |= BIT(FIT_SOUND_PLACE);
		return;
	}
	fit->score = MIN(fit->score + (uint32_t)lines, FIT_SCORE_MAX);
	fit->best_clear = (uint8_t)MAX(fit->best_clear, lines);
	set_clock(fit, now, fit->time_up - now + SECOND_MS * FIT_LINE_SECONDS * lines);
	effects->sounds |= BIT(lines > 1 ? FIT_SOUND_COMBO : FIT_SOUND_CLEAR);
}

static void put_down(struct fit *fit) {
	fit->in_hand = false;
	fit->repeating = DIRECTION_NONE;
}

static void remember_landing(struct fit *fit, uint8_t shape) {
	for (int y = 0; y < FIT_SIZE; y++) {
		for (int x = 0; x < FIT_SIZE; x++) {
			if ((fit->landed.rows[y] & BIT(x)) != 0) {
				fit->filled_by[y][x] = shape;
			}
		}
	}
}

static void place(struct fit *fit, int64_t now, struct game_effects *effects) {
	if (!fit_grid_takes(&fit->grid, fit_chosen(fit), fit->corner)) {
		fit->refused_at = now;
		effects->sounds |= BIT(FIT_SOUND_REFUSE);
		return;
	}
	fit->landed = (struct fit_grid){0};
	fit_grid_place(&fit->landed, fit_chosen(fit), fit->corner);
	remember_landing(fit, fit->tray[fit->slot]);
	fit->cleared = fit_grid_place(&fit->grid, fit_chosen(fit), fit->corner);
	fit->placed_at = now;
	fit->placed++;
	reward(fit, now, effects);

	put_down(fit);
	fit->tray[fit->slot] = FIT_EMPTY;
	if (!choose_next(fit, 1)) {
		deal(fit);
	}
	effects->settled = true;
	if (!anything_fits(fit)) {
		finish(fit, now, FIT_OUT_OF_ROOM, effects);
	}
}

/* Fails at the edge of the grid. */
static bool shift(struct fit *fit, int direction, struct game_effects *effects) {
	struct point before = fit->corner;
	fit->corner = point_towards(before, direction, 1);
	fit_confine(fit);
	bool moved = !point_equal(fit->corner, before);
	effects->sounds |= moved ? BIT(FIT_SOUND_MOVE) : 0;
	return moved;
}

static void press_in_hand(struct fit *fit, int64_t now, int button, struct game_effects *effects) {
	if (button == FIT_PLACE) {
		place(fit, now, effects);
	} else if (shift(fit, button, effects)) {
		fit->repeating = (uint8_t)button;
		fit->repeat_due = now + REPEAT_DELAY_MS;
	} else if (button == DIRECTION_DOWN) {
		/* The tray lies below the grid, so five buttons can put a shape back. */
		put_down(fit);
		effects->sounds |= BIT(FIT_SOUND_PICK);
	}
}

static void press_at_tray(struct fit *fit, int button, struct game_effects *effects) {
	if (button == FIT_PLACE || button == DIRECTION_UP) {
		fit->in_hand = true;
		effects->sounds |= BIT(FIT_SOUND_PICK);
	} else if (button != DIRECTION_DOWN &&
		   choose_next(fit, button == DIRECTION_LEFT ? -1 : 1)) {
		effects->sounds |= BIT(FIT_SOUND_MOVE);
	}
}

void fit_input(void *state, int64_t now, int player, int button, bool pressed,
	       struct game_effects *effects) {
	struct fit *fit = state;
	(void)player;
	if (!pressed) {
		fit->repeating = button == fit->repeating ? DIRECTION_NONE : fit->repeating;
	} else if (button == FIT_SWAP) {
		effects->sounds |= choose_next(fit, 1) ? BIT(FIT_SOUND_PICK) : 0;
	} else if (fit->in_hand) {
		press_in_hand(fit, now, button, effects);
	} else {
		press_at_tray(fit, button, effects);
	}
	fit_confine(fit);
}

void fit_charge(void *state, int64_t now, int button, int ms) {
	struct fit *fit = state;
	if (button == fit->repeating) {
		fit->repeat_due = MIN(fit->repeat_due, now + MAX(REPEAT_DELAY_MS - ms, REPEAT_MS));
	}
}

int64_t fit_deadline(const void *state) {
	const struct fit *fit = state;
	if (fit->ending != FIT_PLAYING) {
		return TIME_NEVER;
	}
	return fit->repeating == DIRECTION_NONE ? fit->tick_due
						: MIN(fit->tick_due, fit->repeat_due);
}

void fit_step(void *state, int64_t now, struct game_effects *effects) {
	struct fit *fit = state;
	if (now >= fit->time_up) {
		finish(fit, now, FIT_OUT_OF_TIME, effects);
	} else if (now >= fit->tick_due) {
		fit->tick_due += SECOND_MS;
		effects->sounds |= BIT(FIT_SOUND_TICK);
	} else if (shift(fit, fit->repeating, effects)) {
		fit->repeat_due = now + REPEAT_MS;
	} else {
		fit->repeating = DIRECTION_NONE;
	}
}

uint32_t fit_checksum(const void *state) {
	const struct fit *fit = state;
	uint32_t crc = COMMON_CHECKSUM(0, fit->tray[0], fit->tray[1], fit->tray[2], fit->slot,
				       fit->in_hand, fit->corner.x, fit->corner.y, fit->time_up,
				       fit->ending, fit->score, fit->placed);
	for (int y = 0; y < FIT_SIZE; y++) {
		crc = COMMON_CHECKSUM(crc, fit->grid.rows[y]);
	}
	return crc;
}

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
		/* The shape has left its slot. If it was the last, the hand can only be on it. */
		int slot = fit->slot;
		for (int i = 0; i < FIT_SLOTS; i++) {
			slot = fit->tray[i] != FIT_EMPTY && seen.tray[i] == FIT_EMPTY ? i : slot;
		}
		remember_landing(&seen, fit->tray[slot]);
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
