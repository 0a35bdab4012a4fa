/* Short effects after a lock. They are worked out from its time, and play never waits for them. */
#include "parts.h"

#define STEP_MS 33
#define TRAIL_STEPS 3
#define FLASH_STEPS 2
#define CLEAR_STEPS 7
#define AWARD_MS 1200
#define AWARD_POP_MS 100

#define TRAIL_ROWS 8
#define SPARK 4

/* How many steps an effect has run for, or -1 if it is not showing. */
static int step_of(const struct field *field, int64_t since, int64_t step_ms, int steps) {
	const struct game_scene *scene = field->scene;
	int64_t age = scene->now - since;
	if (!scene->running || scene->hidden || field_is_lost(field) || age >= step_ms * steps) {
		return -1;
	}
	draw_again_in(field->list, step_ms - age % step_ms);
	return (int)(age / step_ms);
}

/* A streak in the air that a hard drop went through. */
void effects_draw_behind(const struct field *field) {
	const struct last_lock *last = &field->game->last;
	int step = last->rows_dropped > 0 ? step_of(field, last->at, STEP_MS, TRAIL_STEPS) : -1;
	if (step < 0) {
		return;
	}
	int length =
		MIN(last->rows_dropped, TRAIL_ROWS) * CELL * (TRAIL_STEPS - step) / TRAIL_STEPS;
	enum hue hue = field_hue_of(last->piece.kind);
	for (int shade = 0; shade < 2; shade++, length /= 2) {
		for (int i = 0; i < PIECE_CELLS; i++) {
			struct offset cell = piece_cell(&last->piece, i);
			int bottom = field_y(field, cell.y);
			int top = MAX(bottom - length, FIELD_TOP);
			draw_rect(field->list, field_x(field, cell.x) + 2, top, CELL - 4,
				  MAX(bottom - top, 0), COLOUR(hue, shade));
		}
	}
}

static void draw_lock_flash(const struct field *field) {
	const struct last_lock *last = &field->game->last;
	if (step_of(field, last->at, (int64_t)FLASH_STEPS * STEP_MS, 1) < 0) {
		return;
	}
	for (int i = 0; i < PIECE_CELLS; i++) {
		struct offset cell = piece_cell(&last->piece, i);
		draw_cell(field->list, field_x(field, cell.x),
			  field_y(field, cell.y + last->rows_raised), CELL,
			  field_hue_of(last->piece.kind), CELL_BRIGHT);
	}
	if (last->rows_raised > 0) {
		int rows = MIN(last->rows_raised, WELL_SHOWN);
		draw_frame(field->list, field->x, field_y(field, rows - 1), FIELD_WIDTH,
			   rows * CELL, 2, COLOUR_BAD);
	}
}

static enum hue hue_of_clear(const struct clear *clear) {
	if (clear->spin != SPIN_NONE) {
		return HUE_PURPLE;
	}
	return clear->rows == QUAD_ROWS ? HUE_CYAN : HUE_GREY;
}

/* The row is gone already. A beam in its place narrows, and breaks up into rising sparks. */
static void draw_cleared_row(const struct field *field, int y, int step) {
	enum hue hue = hue_of_clear(&field->game->last.clear);
	int middle = field_y(field, y) + CELL / 2;
	int thickness = CELL >> step;
	if (thickness > 1) {
		draw_rect(field->list, field->x, middle - thickness / 2, FIELD_WIDTH, thickness,
			  COLOUR(hue, 7 - step / 2));
	}
	for (int x = 0; x < WELL_WIDTH && step > 0; x++) {
		int speed = 2 + (x * 7 + y * 3) % 5;
		int size = SPARK - step / 3;
		draw_rect(field->list, field_x(field, x) + (x * 5 + y * 11) % (CELL - SPARK),
			  middle - step * speed, size, size, COLOUR(hue, 7 - step / 2));
	}
}

void effects_draw_in_front(const struct field *field) {
	const struct last_lock *last = &field->game->last;
	if (last->piece.kind == PIECE_NONE) {
		return;
	}
	if (last->cleared == 0) {
		draw_lock_flash(field);
		return;
	}
	int step = step_of(field, last->at, STEP_MS, CLEAR_STEPS);
	for (int y = 0; y < WELL_SHOWN && step >= 0; y++) {
		if ((last->cleared & ROW_BIT(y)) != 0) {
			draw_cleared_row(field, y, step);
		}
	}
}

/* Returns the y of the next line. */
static int say(const struct field *field, int x, int y, int scale, enum hue hue,
	       const char *words) {
	draw_banner(field->list, x, y, ALIGN_CENTRE, scale, hue, "%s", words);
	return y + BANNER_DOTS_HIGH * scale + 7;
}

static int say_name(const struct field *field, int x, int y, const struct clear *clear) {
	static const char *const names[QUAD_ROWS + 1] = {"", "SINGLE", "DOUBLE", "TRIPLE", "QUAD"};
	bool fresh = step_of(field, field->game->award.at, AWARD_POP_MS, 1) == 0;
	enum hue hue = fresh ? HUE_GREY : hue_of_clear(clear);
	if (clear->back_to_back) {
		y = say(field, x, y, 2, HUE_YELLOW, "BACK-TO-BACK");
	}
	if (clear->spin != SPIN_NONE) {
		y = say(field, x, y, 2, hue, clear->spin == SPIN_MINI ? "MINI T-SPIN" : "T-SPIN");
	}
	if (clear->rows > 0) {
		y = say(field, x, y, hue_of_clear(clear) == HUE_GREY ? 3 : 4, hue,
			names[clear->rows]);
	}
	return y;
}

void effects_draw_award(const struct field *field, int x, int y) {
	const struct last_award *award = &field->game->award;
	const struct clear *clear = &award->clear;
	if ((clear->rows == 0 && clear->spin == SPIN_NONE) ||
	    step_of(field, award->at, AWARD_MS, 1) < 0) {
		return;
	}
	y = say_name(field, x, y, clear);
	char words[24];
	if (clear->combo > 0) {
		TEXT_SET(words, "COMBO %d", clear->combo);
		y = say(field, x, y, 2, HUE_GREEN, words);
	}
	if (clear->perfect) {
		y = say(field, x, y, 2, HUE_PINK, "PERFECT CLEAR");
	}
	if (stack_is_match(field->game) && clear->attack > 0) {
		TEXT_SET(words, "ATTACK %d", clear->attack);
		say(field, x, y, 2, HUE_ORANGE, words);
	} else if (!stack_is_match(field->game)) {
		TEXT_SET(words, "+%u", (unsigned)award->points);
		say(field, x, y, 2, HUE_ORANGE, words);
	}
}
