#include "draw.h"

#include "baudcade/games/common.h"
#include "draw_feats.h"
#include "draw_match.h"
#include "draw_row.h"

/* For one player: pieces and figures keep to the top, since most clears burst out lower down. */
#define WELL_X 220
#define COMPACT_WELL_X 60

#define WINDOW_TOP 42
#define WINDOW_WIDTH 96
#define WINDOW_HEIGHT 68
#define HOLD_X 112
#define NEXT_X 432
#define NEXT_CELL 14

#define FIGURES_COLUMN 2
#define FIGURES_COLUMNS 18
#define FIGURES_ROW 6
#define FIGURES_X (FIGURES_COLUMN * FONT_WIDTH)
#define FIGURES_WIDTH (FIGURES_COLUMNS * FONT_WIDTH)
#define PANEL_X (FIGURES_X - 8)
#define PANEL_WIDTH (FIGURES_WIDTH + 16)
#define HERO_SCALE 7
#define CLOCK_ROW 10
#define LINES_ROW 12
#define LINES 5

#define LEFT_X 110
#define RIGHT_X 532
#define AWARD_Y 284

#define COVER_CELL 15
#define COVER_CELLS (GAME_COVER_SIZE / COVER_CELL)

static void draw_pieces(const struct field *field) {
	const struct rules *rules = stack_rules_of(field->game);
	int top = WINDOW_TOP + GAUGE_TAB;
	if (rules->hold) {
		gauge_window(field->list, area_at(HOLD_X, WINDOW_TOP, WINDOW_WIDTH, WINDOW_HEIGHT),
			     "HOLD", field->hue);
		gauge_hold(field, HOLD_X + WINDOW_WIDTH / 2, top + 24, CELL);
	}
	int height = WINDOW_HEIGHT + (rules->preview - 1) * (NEXT_CELL * 11 / 4);
	gauge_window(field->list, area_at(NEXT_X, WINDOW_TOP, WINDOW_WIDTH, height), "NEXT",
		     field->hue);
	gauge_next(field, NEXT_X + WINDOW_WIDTH / 2, top - 3, CELL, NEXT_CELL);
}

/* The one that the player came for: what is left to do, or else the first in the list. */
static struct figure hero_of(const struct stack *game, const struct figure *first,
			     const struct figure *clock) {
	const struct goal *goal = stack_goal_of(game);
	bool endures = stack_goals[game->goal].best == BEST_ENDURANCE;
	struct figure hero = endures || first->kind == FIGURE_TIME ? *clock : *first;
	if (goal->dig_rows > 0) {
		hero = (struct figure){FIGURE_DUG, "ROWS TO DIG"};
		TEXT_SET(hero.value, "%d", game->dig_left);
	} else if (goal->rows > 0) {
		hero = (struct figure){FIGURE_ROWS, "ROWS LEFT"};
		TEXT_SET(hero.value, "%d", goal->rows - (int)MIN(game->tally.lines, goal->rows));
	} else if (goal->supply > 0) {
		hero = (struct figure){FIGURE_PIECES, "PIECES LEFT"};
		TEXT_SET(hero.value, "%d", goal->supply - (int)game->tally.pieces);
	} else if (goal->weightless) {
		hero = stack_figure(game, 0, FIGURE_PIECES);
	}
	return hero;
}

static void draw_hero(struct draw_list *list, const struct figure *hero) {
	int scale = draw_banner_fit(hero->value, FIGURES_WIDTH, HERO_SCALE);
	draw_text(list, FIGURES_COLUMN, FIGURES_ROW, ALIGN_LEFT, COLOUR_DIM, "%s", hero->label);
	draw_banner(list, FIGURES_X + FIGURES_WIDTH - 2,
		    (FIGURES_ROW + 1) * FONT_HEIGHT + 2 +
			    (HERO_SCALE - scale) * BANNER_DOTS_HIGH / 2,
		    ALIGN_RIGHT, scale, HUE_YELLOW, "%s", hero->value);
}

static void draw_clock(struct draw_list *list, const struct figure *clock) {
	int y = CLOCK_ROW * FONT_HEIGHT;
	draw_rect(list, FIGURES_X - 6, y + 2, FIGURES_WIDTH + 12, 2 * FONT_HEIGHT - 6,
		  COLOUR_BACKGROUND);
	draw_text_at(list, FIGURES_X, y + 9, ALIGN_LEFT, COLOUR_DIM, "%s", clock->label);
	draw_banner(list, FIGURES_X + FIGURES_WIDTH - 2, y + 8, ALIGN_RIGHT,
		    draw_banner_fit(clock->value, FIGURES_WIDTH - 5 * FONT_WIDTH, 3),
		    clock->alarming ? HUE_RED : HUE_GREY, "%s", clock->value);
}

static void draw_line(struct draw_list *list, int row, const struct figure *figure) {
	draw_text(list, FIGURES_COLUMN, row, ALIGN_LEFT, COLOUR_DIM, "%s", figure->label);
	draw_text(list, FIGURES_COLUMN + FIGURES_COLUMNS, row, ALIGN_RIGHT,
		  figure->alarming ? COLOUR_BAD : COLOUR_TEXT, "%s", figure->value);
}

static void draw_figures(const struct field *field) {
	struct draw_list *list = field->list;
	/* Rates are as of the latest lock, so that they hold still. */
	struct figure figures[FIGURES_MAX];
	int count = stack_figures(field->game, field->game->last.at, figures);
	struct figure clock = gauge_clock(field);
	struct figure hero = hero_of(field->game, figures, &clock);
	int lines = 0;
	for (int i = 0; i < count && lines < LINES; i++) {
		if (figures[i].kind != hero.kind && figures[i].kind != FIGURE_TIME) {
			figures[lines++] = figures[i];
		}
	}
	int top = FIGURES_ROW * FONT_HEIGHT - 4;
	int first_line = hero.kind == FIGURE_TIME ? CLOCK_ROW : LINES_ROW;
	int height = (first_line + lines - FIGURES_ROW) * FONT_HEIGHT + 8;
	draw_rect(list, PANEL_X, top, PANEL_WIDTH, height, COLOUR_FIELD);
	draw_protect(list, area_at(PANEL_X, top, PANEL_WIDTH, height));
	bool was = draw_decorate(list, true);
	draw_frame(list, PANEL_X, top, PANEL_WIDTH, height, 2, COLOUR(field->hue, 2));
	draw_decorate(list, was);
	draw_hero(list, &hero);
	if (hero.kind != FIGURE_TIME) {
		draw_clock(list, &clock);
	}
	for (int i = 0; i < lines; i++) {
		draw_line(list, first_line + i, &figures[i]);
	}
}

static void draw_speed(const struct field *field) {
	char words[16];
	struct text text = TEXT_IN(words);
	gauge_add_speed(field, &text);
	draw_rect(field->list, NEXT_X, 6, WINDOW_WIDTH, 32, COLOUR_FIELD);
	gauge_speed(field, NEXT_X + 4, 34, 90);
	draw_small(field->list, NEXT_X + 4, 9, ALIGN_LEFT, COLOUR_DIM, "%s", words);
}

/* Each goal starts somewhere else. */
static uint32_t scene_at_level(const struct stack *game, uint32_t level) {
	const struct levels *levels = stack_rules_of(game)->levels;
	return game->goal + (level - MIN(level, levels->lowest)) / levels->step;
}

static void draw_solo(struct draw_list *list, const struct game_scene *scene) {
	struct field field = field_of(list, scene, scene->viewer, WELL_X, HUE_CYAN);
	const struct stack *game = field.game;
	uint32_t place = scene_at_level(game, game->level);
	field.hue = feats_hue_of_scene(place);
	feats_draw_scenery(&field, area_at(WELL_X, 0, FIELD_WIDTH, FIELD_BOTTOM), place,
			   game->award.points > 0 ? scene_at_level(game, game->award.level)
						  : place);
	field_protect(&field);
	draw_pieces(&field);
	draw_figures(&field);
	feats_draw_award(&field, RIGHT_X, AWARD_Y, AWARD_PLATES);
	feats_draw_flying(&field);
	field_draw(&field, scene->practice ? "PRACTICE" : stack_goal_of(game)->label,
		   scene->practice ? HUE_YELLOW : HUE_NIGHT);
	if (!stack_goal_of(game)->weightless) {
		draw_speed(&field);
	}
	feats_draw_award(&field, RIGHT_X, AWARD_Y, AWARD_WORDS);
	feats_draw_combo(&field, LEFT_X, FIELD_BOTTOM + 10, FIELD_WIDTH);
}

static void draw_compact(struct draw_list *list, const struct game_scene *scene) {
	struct field field = field_of(list, scene, scene->viewer, COMPACT_WELL_X, HUE_CYAN);
	field_protect(&field);
	field_draw(&field,
		   field.game->goal != STACK_MARATHON ? stack_goal_of(field.game)->label : "TRY IT",
		   HUE_NIGHT);
	if (stack_rules_of(field.game)->hold) {
		gauge_window(list, area_at(2, WINDOW_TOP, 50, 54), "HOLD", field.hue);
		gauge_hold(&field, 27, 76, 10);
	}
	int height = GAUGE_TAB + 8 + stack_rules_of(field.game)->preview * 27;
	gauge_window(list, area_at(2, 102, 50, height), "NEXT", field.hue);
	gauge_next(&field, 27, 122, 10, 10);
}

void stack_draw(struct draw_list *list, const struct game_scene *scene) {
	if (scene->compact) {
		draw_compact(list, scene);
	} else if (scene->count == 1) {
		draw_solo(list, scene);
	} else if (scene->count > 2 &&
		   ((const struct stack *)scene->players[0].state)->side_by_side) {
		stack_draw_row(list, scene);
	} else {
		stack_draw_match(list, scene);
	}
}

void stack_draw_cover(struct draw_list *list, int x, int y) {
	/* Small letters are the ghost. */
	static const char cover[COVER_CELLS][COVER_CELLS + 1] = {
		"........", "..TTT...", "...T....", "I.......",
		"I......L", "IZtttLLL", "IZZtSSOO", "JJZSS.OO",
	};
	draw_rect(list, x, y, GAME_COVER_SIZE, GAME_COVER_SIZE, COLOUR_FIELD);
	for (int row = 0; row < COVER_CELLS; row++) {
		for (int column = 0; column < COVER_CELLS; column++) {
			char letter = cover[row][column];
			if (letter != '.') {
				draw_cell(list, x + column * COVER_CELL, y + row * COVER_CELL,
					  COVER_CELL, field_hue_of(piece_kind_of(letter)),
					  letter >= 'a' ? CELL_GHOST : CELL_SOLID);
			}
		}
	}
}
