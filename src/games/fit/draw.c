#include "draw.h"

#include <inttypes.h>

#include "baudcade/games/kit.h"
#include "field.h"

#define CELL 30
#define GRID_SIDE (FIT_SIZE * CELL)
#define GRID_TOP 50
#define GLASS_BARS 10

/* Whole seconds, rounded up so that 0 is the end. Asks for a frame when they next change. */
static int read_clock(struct draw_list *list, const struct game_scene *scene,
		      const struct game_player *player) {
	const struct fit *fit = player->state;
	int ms = fit_clock_ms(fit, player->ms);
	if (scene->running && player->ms == scene->now && fit->ending == FIT_PLAYING && ms > 0) {
		draw_again_in(list, (ms - 1) % 1000 + 1);
	}
	return (ms + 999) / 1000;
}

static enum hue clock_hue(int seconds) {
	if (seconds <= FIT_HURRY_SECONDS) {
		return HUE_RED;
	}
	return seconds <= 3 * FIT_HURRY_SECONDS ? HUE_ORANGE : HUE_CYAN;
}

/* The time as a column that drains, one bar to each line's worth. */
static void draw_glass(struct draw_list *list, int middle, int top, int seconds) {
	draw_panel(list, middle - 70, top, 140, 190, COLOUR_EDGE);
	for (int bar = 0; bar < GLASS_BARS; bar++) {
		int y = top + 165 - 17 * bar;
		int filled = CLAMP(seconds - bar * FIT_LINE_SECONDS, 0, FIT_LINE_SECONDS);
		draw_rect(list, middle - 55, y, 110, 13, COLOUR_FIELD);
		draw_rect(list, middle - 55, y, 110 * filled / FIT_LINE_SECONDS, 13,
			  COLOUR(clock_hue(seconds), 3));
	}
}

static void draw_solo(struct draw_list *list, const struct game_scene *scene) {
	const struct fit *fit = kit_player(scene, 0)->state;
	int seconds = read_clock(list, scene, kit_player(scene, 0));
	const char *advice =
		fit->in_hand ? "Place it, or move it down to the tray" : "Pick a shape";
	fit_draw_field(list, scene, fit,
		       (struct fit_frame){(SCREEN_WIDTH - GRID_SIDE) / 2, GRID_TOP, CELL});
	if (fit->ending == FIT_PLAYING) {
		draw_text(list, SCREEN_COLUMNS / 2, 1, ALIGN_CENTRE, COLOUR_DIM, "%s", advice);
	}
	kit_draw_figure(list, 8, 3, "SCORE", HUE_YELLOW, 4, fit->score);
	kit_draw_figure(list, 8, 8, "SHAPES", HUE_GREY, 1, fit->placed);
	kit_draw_figure(list, 8, 13, "BEST CLEAR", HUE_GREEN, 1, fit->best_clear);
	kit_draw_figure(list, SCREEN_COLUMNS - 8, 3, "TIME", clock_hue(seconds), 3,
			(uint32_t)seconds);
	draw_glass(list, SCREEN_WIDTH - 80, 150, seconds);
	kit_draw_practice(list, scene, 8, 19);
}

/* A field under one line of score, name and clock. */
static void draw_racer(struct draw_list *list, const struct game_scene *scene, int place, int x) {
	const struct game_player *player = kit_player(scene, place);
	const struct fit *fit = player->state;
	int seconds = read_clock(list, scene, player);
	fit_draw_field(list, scene, fit, (struct fit_frame){x, GRID_TOP, CELL});
	draw_banner(list, x + 4, 12, ALIGN_LEFT, 4, HUE_YELLOW, "%04" PRIu32, fit->score);
	draw_banner(list, x + GRID_SIDE - 4, 12, ALIGN_RIGHT, 4, clock_hue(seconds), "%03d",
		    seconds);
	draw_text(list, (x + GRID_SIDE / 2) / FONT_WIDTH + 1, 1, ALIGN_CENTRE, COLOUR_TEXT, "%s",
		  player->name);
}

void fit_draw(struct draw_list *list, const struct game_scene *scene) {
	if (scene->count == 1) {
		draw_solo(list, scene);
	} else {
		draw_racer(list, scene, 0, 10);
		draw_racer(list, scene, 1, SCREEN_WIDTH - 10 - GRID_SIDE);
	}
}

void fit_draw_cover(struct draw_list *list, int x, int y) {
	static const struct fit_shape top = {4, 3, {7, 1, 1}};
	static const struct fit_shape left = {3, 3, {1, 3, 7}};
	static const struct fit_shape right = {3, 4, {4, 4, 6, 7}};
	static const struct fit_shape hand = {2, 2, {3, 1}};
	const int cell = GAME_COVER_SIZE / 6;
	draw_rect(list, x, y, GAME_COVER_SIZE, GAME_COVER_SIZE, COLOUR_FIELD);
	fit_draw_shape(list, &top, (struct fit_frame){x, y, cell}, HUE_RED, CELL_SOLID);
	fit_draw_shape(list, &left, (struct fit_frame){x, y + 3 * cell, cell}, HUE_RED, CELL_SOLID);
	fit_draw_shape(list, &right, (struct fit_frame){x + 3 * cell, y + 2 * cell, cell}, HUE_RED,
		       CELL_SOLID);
	fit_draw_shape(list, &hand, (struct fit_frame){x + 2 * cell, y + 2 * cell, cell}, HUE_GREEN,
		       CELL_SOLID);
}
