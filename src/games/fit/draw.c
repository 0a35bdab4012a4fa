#include "draw.h"

#include <inttypes.h>

#include "baudcade/games/standings.h"
#include "rules.h"

#define CELL 30
#define GRID_SIDE (FIT_SIZE * CELL)
#define GRID_TOP 50
#define GLASS_BARS 10

#define LANDING_MS 140
#define CLEAR_MS 320
#define RIPPLE_MS 14 /* from one cell of a cleared line to the next */
#define BONUS_MS 900
#define REFUSED_MS 200
#define CURTAIN_MS 600
#define RIM 4

/* The top left of a grid and the side of its cells, in pixels. */
struct fit_frame {
	int x, y;
	int cell;
};

/* The frame that starts at one of this frame's cells. */
static struct fit_frame frame_at(struct fit_frame frame, struct point cell) {
	frame.x += cell.x * frame.cell;
	frame.y += cell.y * frame.cell;
	return frame;
}

static struct point cell_number(int number) {
	return (struct point){number % FIT_SIZE, number / FIT_SIZE};
}

static bool is_filled(const struct fit_grid *grid, struct point cell) {
	return (grid->rows[cell.y] & BIT(cell.x)) != 0;
}

static void draw_block(struct draw_list *list, struct fit_frame frame, struct point cell,
		       enum hue hue, enum cell_style style) {
	frame = frame_at(frame, cell);
	draw_cell(list, frame.x, frame.y, frame.cell, hue, style);
}

/* Draws a shape with the top left of its box at the frame's. */
static void draw_shape(struct draw_list *list, const struct fit_shape *shape,
		       struct fit_frame frame, enum hue hue, enum cell_style style) {
	for (int y = 0; y < shape->height; y++) {
		for (int x = 0; x < shape->width; x++) {
			if ((shape->rows[y] & BIT(x)) != 0) {
				draw_block(list, frame, (struct point){x, y}, hue, style);
			}
		}
	}
}

static void draw_blocked(struct draw_list *list, const struct fit_shape *shape,
			 struct fit_frame frame) {
	draw_shape(list, shape, frame, HUE_GREY, CELL_DARK);
	draw_shape(list, shape, frame, HUE_GREY, CELL_HATCHED);
}

static void draw_board(struct draw_list *list, struct fit_frame frame, uint8_t edge) {
	int side = FIT_SIZE * frame.cell;
	draw_panel(list, frame.x - RIM, frame.y - RIM, side + 2 * RIM, side + 2 * RIM, edge);
	draw_rect(list, frame.x, frame.y, side, side, COLOUR_FIELD);
	for (int line = 1; line < FIT_SIZE; line++) {
		draw_rect(list, frame.x + line * frame.cell - 1, frame.y, 1, side, COLOUR_PANEL);
		draw_rect(list, frame.x, frame.y + line * frame.cell - 1, side, 1, COLOUR_PANEL);
	}
}

/* The lines that placing the shape in hand would clear. */
static struct fit_lines promised_lines(const struct fit *fit) {
	struct fit_grid grid = fit->grid;
	if (!fit->in_hand || !fit_grid_takes(&grid, fit_chosen(fit), fit->corner)) {
		return (struct fit_lines){0};
	}
	return fit_grid_place(&grid, fit_chosen(fit), fit->corner);
}

static void draw_cells(struct draw_list *list, const struct game_scene *scene,
		       const struct fit *fit, struct fit_frame frame) {
	struct fit_lines promised = promised_lines(fit);
	bool landing = common_effect(list, scene, fit->placed_at, LANDING_MS) >= 0;
	for (int i = 0; i < FIT_SIZE * FIT_SIZE; i++) {
		struct point cell = cell_number(i);
		bool lit = fit_lines_cross(promised, cell) ||
			   (landing && is_filled(&fit->landed, cell));
		if (is_filled(&fit->grid, cell)) {
			draw_block(list, frame, cell, HUE_RED, lit ? CELL_BRIGHT : CELL_SOLID);
		}
	}
}

/* Cleared cells turn gold and shrink away, in a ripple from the top left. */
static void draw_clear(struct draw_list *list, const struct game_scene *scene,
		       const struct fit *fit, struct fit_frame frame) {
	int lines = fit_lines_count(fit->cleared);
	int age = lines == 0 ? -1 : common_effect(list, scene, fit->placed_at, BONUS_MS);
	if (age < 0) {
		return;
	}
	for (int i = 0; i < FIT_SIZE * FIT_SIZE; i++) {
		struct point cell = cell_number(i);
		int own_age = MAX(age - RIPPLE_MS * (cell.x + cell.y), 0);
		int size = frame.cell * (CLEAR_MS - own_age) / CLEAR_MS;
		if (fit_lines_cross(fit->cleared, cell) && size >= frame.cell / 4) {
			struct fit_frame at = frame_at(frame, cell);
			int inset = (frame.cell - size) / 2;
			draw_cell(list, at.x + inset, at.y + inset, size, HUE_YELLOW, CELL_BRIGHT);
		}
	}
	struct point centre = {frame.x + FIT_SIZE * frame.cell / 2, frame.y + 3 * frame.cell};
	if (lines > 1) {
		common_draw_sparks(list, centre, 3 * frame.cell, HUE_YELLOW, age, BONUS_MS);
	}
	draw_banner(list, centre.x, centre.y - age / 20, ALIGN_CENTRE, MIN(2 + lines, 5),
		    HUE_YELLOW, "+%d SEC", lines * FIT_LINE_SECONDS);
}

static void draw_hand(struct draw_list *list, const struct game_scene *scene, const struct fit *fit,
		      struct fit_frame frame) {
	const struct fit_shape *shape = fit_chosen(fit);
	frame = frame_at(frame, fit->corner);
	if (fit_grid_takes(&fit->grid, shape, fit->corner)) {
		draw_shape(list, shape, frame, HUE_GREEN, CELL_SOLID);
		return;
	}
	int age = common_effect(list, scene, fit->refused_at, REFUSED_MS);
	if (age >= 0) {
		frame.x += age / 50 % 2 == 0 ? 3 : -3;
	}
	draw_blocked(list, shape, frame);
	/* A red dot shows each placed cell that is in the way. */
	for (int i = 0; i < shape->width * shape->height; i++) {
		struct point cell = {i % shape->width, i / shape->width};
		uint32_t under = fit->grid.rows[fit->corner.y + cell.y] >> fit->corner.x;
		if ((under & shape->rows[cell.y] & BIT(cell.x)) != 0) {
			struct fit_frame at = frame_at(frame, cell);
			int third = frame.cell / 3;
			draw_cell(list, at.x + third, at.y + third, third, HUE_RED, CELL_SOLID);
		}
	}
}

/* Three bands come down over the grid, and a sign says why. */
static void draw_curtain(struct draw_list *list, const struct game_scene *scene,
			 const struct fit *fit, struct fit_frame frame) {
	int age = scene->running ? common_effect(list, scene, fit->ended, CURTAIN_MS) : -1;
	int rows = age < 0 ? FIT_SIZE : FIT_SIZE * age / CURTAIN_MS;
	for (int i = 0; i < rows * FIT_SIZE; i++) {
		struct point cell = cell_number(i);
		enum hue hue = cell.y < 3 ? HUE_GREEN : cell.y < 7 ? HUE_GREY : HUE_RED;
		draw_block(list, frame, cell, hue, CELL_SOLID);
	}
	if (age < 0) {
		struct point centre = {frame.x + FIT_SIZE * frame.cell / 2,
				       frame.y + 5 * frame.cell / 2};
		common_draw_sign(list, centre, 4, HUE_YELLOW,
				 fit->ending == FIT_OUT_OF_TIME ? "TIME UP" : "NO ROOM");
	}
}

static void draw_slot(struct draw_list *list, const struct game_scene *scene, const struct fit *fit,
		      struct fit_frame frame, int slot) {
	int side = FIT_SIZE * frame.cell / FIT_SLOTS;
	int x = frame.x + slot * side;
	int y = frame.y + FIT_SIZE * frame.cell + 10;
	bool chosen = slot == fit->slot && fit->ending == FIT_PLAYING && !scene->hidden;
	uint8_t edge = !chosen ? COLOUR_EDGE : fit->in_hand ? COLOUR(HUE_GREEN, 2) : COLOUR_ACCENT;
	draw_panel(list, x + 2, y + 2, side - 4, side - 4, edge);
	if (chosen && !fit->in_hand) {
		draw_frame(list, x + 4, y + 4, side - 8, side - 8, 3, COLOUR_ACCENT);
	}
	if (fit->tray[slot] == FIT_EMPTY || scene->hidden) {
		return;
	}
	const struct fit_shape *shape = &fit_shapes[fit->tray[slot]];
	int cell = side / (FIT_SHAPE_SIZE_MAX + 1);
	struct fit_frame at = {x + (side - shape->width * cell) / 2,
			       y + (side - shape->height * cell) / 2, cell};
	if (!fit_grid_has_room(&fit->grid, shape)) {
		draw_blocked(list, shape, at);
	} else if (chosen) {
		draw_shape(list, shape, at, HUE_GREEN, fit->in_hand ? CELL_GHOST : CELL_SOLID);
	} else {
		draw_shape(list, shape, at, HUE_BLUE, CELL_SOLID);
	}
}

/* The tray adds a third to the height of the grid, and 10 pixels. */
static void draw_field(struct draw_list *list, const struct game_scene *scene,
		       const struct fit *fit, struct fit_frame frame) {
	draw_board(list, frame, fit->in_hand ? COLOUR_ACCENT : COLOUR_EDGE);
	for (int slot = 0; slot < FIT_SLOTS; slot++) {
		draw_slot(list, scene, fit, frame, slot);
	}
	if (scene->hidden) {
		return;
	}
	draw_cells(list, scene, fit, frame);
	if (fit->ending != FIT_PLAYING) {
		draw_curtain(list, scene, fit, frame);
		return;
	}
	draw_clear(list, scene, fit, frame);
	if (fit->in_hand) {
		draw_hand(list, scene, fit, frame);
	}
}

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
	const struct fit *fit = common_player(scene, 0)->state;
	int seconds = read_clock(list, scene, common_player(scene, 0));
	const char *advice =
		fit->in_hand ? "Place it, or move it down to the tray" : "Pick a shape";
	draw_field(list, scene, fit,
		   (struct fit_frame){(SCREEN_WIDTH - GRID_SIDE) / 2, GRID_TOP, CELL});
	if (fit->ending == FIT_PLAYING) {
		draw_text(list, SCREEN_COLUMNS / 2, 1, ALIGN_CENTRE, COLOUR_DIM, "%s", advice);
	}
	common_draw_figure(list, 8, 3, "SCORE", HUE_YELLOW, 4, fit->score);
	common_draw_figure(list, 8, 8, "SHAPES", HUE_GREY, 1, fit->placed);
	common_draw_figure(list, 8, 13, "BEST CLEAR", HUE_GREEN, 1, fit->best_clear);
	common_draw_figure(list, SCREEN_COLUMNS - 8, 3, "TIME", clock_hue(seconds), 3,
			   (uint32_t)seconds);
	draw_glass(list, SCREEN_WIDTH - 80, 150, seconds);
	common_draw_practice(list, scene, 8, 19);
}

/* A field under one line of score, name and clock. */
static void draw_racer(struct draw_list *list, const struct game_scene *scene, int place, int x) {
	const struct game_player *player = common_player(scene, place);
	const struct fit *fit = player->state;
	int seconds = read_clock(list, scene, player);
	draw_field(list, scene, fit, (struct fit_frame){x, GRID_TOP, CELL});
	draw_banner(list, x + 4, 12, ALIGN_LEFT, 4, HUE_YELLOW, "%04" PRIu32, fit->score);
	draw_banner(list, x + GRID_SIDE - 4, 12, ALIGN_RIGHT, 4, clock_hue(seconds), "%03d",
		    seconds);
	draw_text(list, (x + GRID_SIDE / 2) / FONT_WIDTH + 1, 1, ALIGN_CENTRE, COLOUR_TEXT, "%s",
		  player->name);
}

static uint32_t score_of(const void *state) {
	return ((const struct fit *)state)->score;
}

/* Beside the viewer's field: the standings, over a smaller field of the best rival's. */
static void draw_crowd(struct draw_list *list, const struct game_scene *scene) {
	struct game_scene duel = standings_duel(scene, score_of);
	draw_racer(list, &duel, 0, 10);
	standings_draw(list, scene, score_of, 41, 0);
	draw_text(list, 48, 9, ALIGN_CENTRE, COLOUR_DIM, "%s", duel.players[1].name);
	draw_field(list, &duel, duel.players[1].state, (struct fit_frame){390, 206, 18});
}

void fit_draw(struct draw_list *list, const struct game_scene *scene) {
	if (scene->count == 1) {
		draw_solo(list, scene);
	} else if (scene->count > 2) {
		draw_crowd(list, scene);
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
	draw_shape(list, &top, (struct fit_frame){x, y, cell}, HUE_RED, CELL_SOLID);
	draw_shape(list, &left, (struct fit_frame){x, y + 3 * cell, cell}, HUE_RED, CELL_SOLID);
	draw_shape(list, &right, (struct fit_frame){x + 3 * cell, y + 2 * cell, cell}, HUE_RED,
		   CELL_SOLID);
	draw_shape(list, &hand, (struct fit_frame){x + 2 * cell, y + 2 * cell, cell}, HUE_GREEN,
		   CELL_SOLID);
}
