/* The screen for one player: the well in the middle, pieces above and figures below each side. */
#include <string.h>

#include "baudcade/games/kit.h"
#include "parts.h"

#define WELL_X 220
#define COMPACT_WELL_X 60

#define PANEL_TOP 32
#define PIECE_PANEL_WIDTH 120
#define HOLD_X 80
#define NEXT_X 440
#define AWARD_X 110
#define AWARD_Y 140

#define FIGURES_ROW 15
#define FIGURES_TOP (FIGURES_ROW * FONT_HEIGHT - 8)
#define FIGURES_HEIGHT 168
#define FIGURES_COLUMNS 16
#define LEFT_COLUMN 3
#define RIGHT_COLUMN 45
#define FIGURE_SCALE 3

#define HURRY_MS 10000

/* The walls change colour with each level. */
static enum hue hue_of_level(uint32_t level) {
	static const enum hue hues[] = {HUE_CYAN,   HUE_GREEN, HUE_YELLOW, HUE_PINK,
					HUE_PURPLE, HUE_BLUE,  HUE_TEAL};
	return hues[(level - 1) % ARRAY_LENGTH(hues)];
}

static void draw_piece_panel(struct draw_list *list, int x, int height, const char *label) {
	draw_panel(list, x, PANEL_TOP, PIECE_PANEL_WIDTH, height, COLOUR_EDGE);
	draw_rect(list, x + 8, 62, PIECE_PANEL_WIDTH - 16, height - 38, COLOUR_FIELD);
	draw_text(list, (x + PIECE_PANEL_WIDTH / 2) / FONT_WIDTH, 2, ALIGN_CENTRE, COLOUR_DIM, "%s",
		  label);
}

static void draw_pieces(const struct field *field) {
	const struct rules *rules = stack_rules_of(field->game);
	if (rules->hold) {
		draw_piece_panel(field->list, HOLD_X, 94, "HOLD");
		gauge_hold(field, HOLD_X + PIECE_PANEL_WIDTH / 2, 90, CELL);
	}
	draw_piece_panel(field->list, NEXT_X, rules->preview > 1 ? 250 : 94, "NEXT");
	gauge_next(field, NEXT_X + PIECE_PANEL_WIDTH / 2, 63, CELL, 14);
}

static void draw_figures_panel(struct draw_list *list, int column) {
	draw_panel(list, (column - 1) * FONT_WIDTH, FIGURES_TOP, (FIGURES_COLUMNS + 2) * FONT_WIDTH,
		   FIGURES_HEIGHT, COLOUR_EDGE);
}

/* A label, and under it large digits in a window. Together they take two and a half rows. */
static void draw_figure(struct draw_list *list, int column, int row, const char *label,
			enum hue hue, const char *digits) {
	int x = column * FONT_WIDTH;
	int y = (row + 1) * FONT_HEIGHT;
	int width = FIGURES_COLUMNS * FONT_WIDTH;
	int scale =
		strlen(digits) * BANNER_DOTS_WIDE * FIGURE_SCALE < (size_t)width ? FIGURE_SCALE : 2;
	draw_text(list, column, row, ALIGN_LEFT, COLOUR_DIM, "%s", label);
	draw_rect(list, x - 2, y + 1, width + 4, 33, COLOUR_FIELD);
	draw_banner(list, x + width - 2, y + 7, ALIGN_RIGHT, scale, hue, "%s", digits);
}

static void draw_line(struct draw_list *list, int column, int row, const char *label,
		      uint32_t number) {
	draw_text(list, column, row, ALIGN_LEFT, COLOUR_DIM, "%s", label);
	draw_text(list, column + FIGURES_COLUMNS, row, ALIGN_RIGHT, COLOUR_TEXT, "%u",
		  (unsigned)number);
}

static void draw_score_and_time(const struct field *field) {
	const struct stack *game = field->game;
	char digits[16];
	draw_figures_panel(field->list, LEFT_COLUMN);
	TEXT_SET(digits, "%u", (unsigned)game->tally.score);
	draw_figure(field->list, LEFT_COLUMN, FIGURES_ROW, "SCORE", HUE_YELLOW, digits);

	struct text clock = TEXT_IN(digits);
	gauge_add_clock(field, &clock);
	bool hurry = game->mode == STACK_ULTRA && field->player->ms >= ULTRA_MS - HURRY_MS;
	draw_figure(field->list, LEFT_COLUMN, FIGURES_ROW + 3, "TIME", hurry ? HUE_RED : HUE_GREY,
		    digits);
	draw_line(field->list, LEFT_COLUMN, FIGURES_ROW + 6, "PIECES", game->tally.pieces);
}

static void draw_rows_and_level(const struct field *field) {
	const struct stack *game = field->game;
	char digits[16];
	draw_figures_panel(field->list, RIGHT_COLUMN);
	if (game->mode == STACK_SPRINT) {
		TEXT_SET(digits, "%u/%d", (unsigned)MIN(game->tally.lines, SPRINT_ROWS),
			 SPRINT_ROWS);
	} else if (game->mode == STACK_DIG) {
		TEXT_SET(digits, "%d/%d", DIG_ROWS - game->dig_left, DIG_ROWS);
	} else {
		TEXT_SET(digits, "%u", (unsigned)game->tally.lines);
	}
	draw_figure(field->list, RIGHT_COLUMN, FIGURES_ROW,
		    game->mode == STACK_DIG ? "DUG" : "ROWS", field->hue, digits);
	if (game->mode == STACK_DIG) {
		draw_line(field->list, RIGHT_COLUMN, FIGURES_ROW + 3, "ROWS", game->tally.lines);
	} else {
		draw_line(field->list, RIGHT_COLUMN, FIGURES_ROW + 3, "QUADS", game->tally.quads);
	}
	draw_line(field->list, RIGHT_COLUMN, FIGURES_ROW + 4, "LEVEL", game->level);
	gauge_speed(field->list, RIGHT_COLUMN, FIGURES_ROW + 5, FIGURES_COLUMNS, game->level);
}

void solo_draw(struct draw_list *list, const struct game_scene *scene) {
	static const char *const titles[STACK_GOALS] = {"MARATHON", "SPRINT", "ULTRA", "DIG"};
	struct field field = field_of(list, scene, scene->viewer, WELL_X, HUE_CYAN);
	field.hue = hue_of_level(field.game->level);
	const char *title = stack_is_match(field.game) ? "" : titles[field.game->mode];
	field_draw(&field, scene->practice ? "PRACTICE" : title);
	draw_pieces(&field);
	draw_score_and_time(&field);
	draw_rows_and_level(&field);
	kit_draw_practice(list, scene, AWARD_X / FONT_WIDTH, FIGURES_ROW - 2);
	effects_draw_award(&field, AWARD_X, AWARD_Y);
}

void solo_draw_compact(struct draw_list *list, const struct game_scene *scene) {
	struct field field = field_of(list, scene, scene->viewer, COMPACT_WELL_X, HUE_CYAN);
	field_draw(&field, "TRY IT");
	if (stack_rules_of(field.game)->hold) {
		draw_text(list, 1, 2, ALIGN_LEFT, COLOUR_DIM, "HOLD");
		gauge_hold(&field, 29, 80, 10);
	}
	draw_text(list, 1, 6, ALIGN_LEFT, COLOUR_DIM, "NEXT");
	gauge_next(&field, 29, 145, 10, 10);
}
