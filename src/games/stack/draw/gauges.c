/* What stands beside a well: the held and the next pieces, the fall speed and the clock. */
#include "parts.h"

#define TENTH_MS 100
#define SECOND_MS 1000
#define SEGMENTS 10
#define SEGMENT_GAP 2
#define SEGMENT_HEIGHT_MIN 5
#define WORDS_COLUMNS 13 /* of the fastest fall, with its unit in full */

void gauge_piece(struct draw_list *list, int x, int y, int cell, enum piece_kind kind, bool dull) {
	if (kind == PIECE_NONE) {
		return;
	}
	struct piece piece = {.kind = (uint8_t)kind};
	int columns = kind == PIECE_I ? 4 : kind == PIECE_O ? 2 : 3;
	int rows = kind == PIECE_I ? 1 : 2;
	int top = piece_bottom(&piece) + rows - 1;
	for (int i = 0; i < PIECE_CELLS; i++) {
		struct offset at = piece_cell(&piece, i);
		draw_cell(list, x - columns * cell / 2 + at.x * cell,
			  y - rows * cell / 2 + (top - at.y) * cell, cell, field_hue_of(kind),
			  dull ? CELL_DARK : CELL_SOLID);
	}
}

void gauge_hold(const struct field *field, int x, int y, int cell) {
	if (!field->scene->hidden) {
		gauge_piece(field->list, x, y, cell, field->game->hold, field->game->hold_used);
	}
}

void gauge_next(const struct field *field, int x, int y, int first_cell, int cell) {
	for (int i = 0; i < stack_rules_of(field->game)->preview && !field->scene->hidden; i++) {
		int size = i == 0 ? first_cell : cell;
		int height = size * 11 / 4;
		gauge_piece(field->list, x, y + height / 2, size, field->game->next[i], false);
		y += height;
	}
}

void gauge_speed(struct draw_list *list, int column, int row, int columns, uint32_t level) {
	static const enum hue hues[SEGMENTS] = {
		HUE_GREEN,  HUE_GREEN,  HUE_GREEN,  HUE_YELLOW, HUE_YELLOW,
		HUE_YELLOW, HUE_ORANGE, HUE_ORANGE, HUE_RED,    HUE_RED,
	};
	int pitch = columns * FONT_WIDTH / SEGMENTS;
	int bottom = (row + 1) * FONT_HEIGHT - 3;
	for (int i = 0; i < SEGMENTS; i++) {
		bool lit = (uint32_t)i * 2 < level;
		int height = SEGMENT_HEIGHT_MIN + i;
		draw_rect(list, column * FONT_WIDTH + i * pitch + SEGMENT_GAP / 2, bottom - height,
			  pitch - SEGMENT_GAP, height, lit ? COLOUR(hues[i], 4) : COLOUR_FIELD);
	}

	int32_t row_us = rules_row_us(level);
	int tenths = (int)((10000000 + row_us / 2) / row_us);
	int middle = column + columns / 2;
	const char *unit = columns > WORDS_COLUMNS ? " rows/s" : "/s";
	if (tenths < 100) {
		draw_text(list, middle, row + 1, ALIGN_CENTRE, COLOUR_DIM, GLYPH_DOWN " %d.%d%s",
			  tenths / 10, tenths % 10, unit);
	} else {
		draw_text(list, middle, row + 1, ALIGN_CENTRE, COLOUR_DIM, GLYPH_DOWN " %d%s",
			  (tenths + 5) / 10, unit);
	}
}

int64_t gauge_time(const struct game_scene *scene) {
	int64_t longest = 0;
	for (int i = 0; i < scene->count; i++) {
		longest = MAX(longest, scene->players[i].ms);
	}
	return MIN(longest, scene->now);
}

void gauge_add_clock(const struct field *field, struct text *text) {
	int64_t now = gauge_time(field->scene);
	int mode = field->game->mode;
	/* Tenths cost ten frames a second, which is half of all that a person's game draws. */
	bool raced = mode == STACK_SPRINT || mode == STACK_ULTRA || mode == STACK_DIG;
	int step = raced ? TENTH_MS : SECOND_MS;
	int64_t shown = now - now % step;
	text_add_time(text, mode == STACK_ULTRA ? ULTRA_MS - shown : shown, raced ? 1 : 0);
	if (field->scene->running && now == field->scene->now) {
		draw_again_in(field->list, shown + step - now);
	}
}
