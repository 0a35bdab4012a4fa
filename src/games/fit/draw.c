#include "draw.h"

#include <inttypes.h>

#include "art/fit.h"
#include "baudcade/games/hud.h"
#include "rules.h"

#define CELL 30
#define GRID_SIDE (FIT_SIZE * CELL)
#define GRID_TOP 50
#define RIM 6
#define LINES_TO_A_SCENE 10

#define LANDING_MS 140
#define CLEAR_MS 320
#define RIPPLE_MS 14 /* from one cell of a cleared line to the next */
#define BONUS_MS 1000
#define REFUSED_MS 200

/* The hourglass, in dots. */
#define GLASS_SCALE 4
#define BULB_ROWS 18
#define BULB_HALF_WIDTH 10

enum mood {
	MOOD_AT_WORK,
	MOOD_PLEASED,
	MOOD_WORRIED,
	MOOD_BEATEN,
};

/* In the order of fit_shapes. Green is kept for the shape in hand. */
static const enum hue shape_hues[FIT_SHAPES] = {
	HUE_PINK, HUE_YELLOW, HUE_CYAN, HUE_ORANGE, HUE_RED,    HUE_PINK,   HUE_ORANGE,
	HUE_RED,  HUE_PINK,   HUE_BLUE, HUE_BLUE,   HUE_PURPLE, HUE_PURPLE, HUE_CYAN,
};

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

static enum hue cell_hue(const struct fit *fit, struct point cell) {
	return shape_hues[fit->filled_by[cell.y][cell.x]];
}

/* A dark chequerboard in a wooden frame, whose inner edge has the given colour. */
static void draw_board(struct draw_list *list, struct fit_frame frame, uint8_t edge) {
	int side = FIT_SIZE * frame.cell;
	struct area rim = area_at(frame.x - RIM, frame.y - RIM, side + 2 * RIM, side + 2 * RIM);
	bool was = draw_decorate(list, true);
	draw_rect(list, rim.left - 2, rim.top - 2, side + 2 * RIM + 4, side + 2 * RIM + 4,
		  COLOUR(HUE_RUST, 0));
	draw_rect(list, rim.left, rim.top, side + 2 * RIM, side + 2 * RIM, COLOUR(HUE_RUST, 3));
	draw_rect(list, rim.left, rim.top, side + 2 * RIM, 2, COLOUR(HUE_RUST, 5));
	draw_rect(list, rim.left, rim.top, 2, side + 2 * RIM, COLOUR(HUE_RUST, 4));
	for (int corner = 0; corner < 4; corner++) {
		struct point at = {corner % 3 == 0 ? rim.left + 5 : rim.right - 5,
				   corner < 2 ? rim.top + 5 : rim.bottom - 5};
		hud_sprite(list, at, 2, &corner_plate, HUE_GOLD, corner);
	}
	draw_decorate(list, was);
	draw_frame(list, frame.x - 2, frame.y - 2, side + 4, side + 4, 2, edge);
	draw_rect(list, frame.x, frame.y, side, side, COLOUR_FIELD);
	for (int i = 0; i < FIT_SIZE * FIT_SIZE && frame.cell == CELL; i++) {
		struct point cell = cell_number(i);
		struct fit_frame at = frame_at(frame, cell);
		if ((cell.x + cell.y) % 2 == 0) {
			draw_rect(list, at.x, at.y, CELL, CELL, COLOUR_BACKGROUND);
		}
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
	bool landing = !list->calm && common_effect(list, scene, fit->placed_at, LANDING_MS) >= 0;
	for (int i = 0; i < FIT_SIZE * FIT_SIZE; i++) {
		struct point cell = cell_number(i);
		if (!is_filled(&fit->grid, cell)) {
			continue;
		}
		if (fit_lines_cross(promised, cell)) {
			draw_block(list, frame, cell, HUE_GREEN, CELL_BRIGHT);
		} else {
			draw_block(list, frame, cell, cell_hue(fit, cell),
				   landing && is_filled(&fit->landed, cell) ? CELL_BRIGHT
									    : CELL_SOLID);
		}
	}
}

/* Milliseconds since lines were cleared, or -1. */
static int clear_age(struct draw_list *list, const struct game_scene *scene,
		     const struct fit *fit) {
	return fit_lines_count(fit->cleared) == 0 || fit->ending != FIT_PLAYING || scene->hidden
		       ? -1
		       : common_effect(list, scene, fit->placed_at, BONUS_MS);
}

/* Cleared cells shrink away in their own colours, in a ripple from the top left. */
static void draw_clear(struct draw_list *list, const struct fit *fit, struct fit_frame frame,
		       int age) {
	for (int i = 0; i < FIT_SIZE * FIT_SIZE && age >= 0; i++) {
		struct point cell = cell_number(i);
		int own_age = MAX(age - RIPPLE_MS * (cell.x + cell.y), 0);
		int size = frame.cell * (CLEAR_MS - own_age) / CLEAR_MS;
		if (fit_lines_cross(fit->cleared, cell) && size >= MAX(frame.cell / 4, 4)) {
			struct fit_frame at = frame_at(frame, cell);
			int inset = (frame.cell - size) / 2;
			draw_cell(list, at.x + inset, at.y + inset, size, cell_hue(fit, cell),
				  list->calm ? CELL_DARK : CELL_BRIGHT);
		}
	}
}

static void draw_hand(struct draw_list *list, const struct game_scene *scene, const struct fit *fit,
		      struct fit_frame frame) {
	const struct fit_shape *shape = fit_chosen(fit);
	frame = frame_at(frame, fit->corner);
	if (fit_grid_takes(&fit->grid, shape, fit->corner)) {
		draw_shape(list, shape, frame, HUE_GREEN, CELL_SOLID);
		return;
	}
	frame.x += effect_shake(list, 4, common_effect(list, scene, fit->refused_at, REFUSED_MS),
				REFUSED_MS)
			   .x;
	draw_blocked(list, shape, frame);
	/* A red dot shows each placed cell that is in the way. */
	for (int i = 0; i < shape->width * shape->height; i++) {
		struct point cell = {i % shape->width, i / shape->width};
		uint32_t under = fit->grid.rows[fit->corner.y + cell.y] >> fit->corner.x;
		if ((under & shape->rows[cell.y] & BIT(cell.x)) != 0) {
			struct fit_frame at = frame_at(frame, cell);
			int third = MAX(frame.cell / 3, 4);
			draw_cell(list, at.x + third, at.y + third, third, HUE_RED, CELL_SOLID);
		}
	}
}

static void draw_slot(struct draw_list *list, const struct game_scene *scene, const struct fit *fit,
		      struct fit_frame frame, int slot) {
	int side = GRID_SIDE / FIT_SLOTS;
	int x = frame.x + slot * side;
	int y = frame.y + GRID_SIDE + 10;
	bool held = fit->tray[slot] != FIT_EMPTY && !scene->hidden;
	bool chosen = slot == fit->slot && fit->ending == FIT_PLAYING && held;
	uint8_t edge = COLOUR(HUE_RUST, 3);
	if (chosen) {
		edge = fit->in_hand ? COLOUR(HUE_GREEN, 2) : COLOUR_ACCENT;
	} else if (held && fit->ending == FIT_OUT_OF_ROOM) {
		edge = COLOUR(HUE_RED, 4);
	}
	draw_rect(list, x + 2, y + 2, side - 4, side - 4, COLOUR_FIELD);
	draw_frame(list, x + 2, y + 2, side - 4, side - 4, chosen ? 4 : 2, edge);
	if (!held) {
		return;
	}
	const struct fit_shape *shape = &fit_shapes[fit->tray[slot]];
	int cell = side / (FIT_SHAPE_SIZE_MAX + 1);
	struct fit_frame at = {x + (side - shape->width * cell) / 2,
			       y + (side - shape->height * cell) / 2, cell};
	if (!fit_grid_has_room(&fit->grid, shape)) {
		draw_blocked(list, shape, at);
	} else {
		draw_shape(list, shape, at, shape_hues[fit->tray[slot]],
			   chosen && fit->in_hand ? CELL_GHOST : CELL_SOLID);
	}
}

/* A game that has ended is left as it was, so that one can see why. A rival's has no tray. */
static void draw_field(struct draw_list *list, const struct game_scene *scene,
		       const struct fit *fit, struct fit_frame frame) {
	int side = FIT_SIZE * frame.cell;
	bool whole = frame.cell == CELL;
	uint8_t edge = fit->in_hand ? COLOUR_ACCENT : COLOUR(HUE_RUST, 2);
	draw_board(list, frame, fit->ending == FIT_PLAYING ? edge : COLOUR(HUE_RED, 4));
	for (int slot = 0; slot < FIT_SLOTS && whole; slot++) {
		draw_slot(list, scene, fit, frame, slot);
	}
	draw_protect(list, area_at(frame.x, frame.y, side, whole ? side + side / 3 + 10 : side));
	if (scene->hidden) {
		return;
	}
	draw_clear(list, fit, frame, clear_age(list, scene, fit));
	draw_cells(list, scene, fit, frame);
	if (fit->in_hand) {
		draw_hand(list, scene, fit, frame);
	}
}

static bool is_empty(const struct fit_grid *grid) {
	uint16_t any = 0;
	for (int y = 0; y < FIT_SIZE; y++) {
		any |= grid->rows[y];
	}
	return any == 0;
}

/* How great the latest clear was: its lines, up to 4, or 5 for emptying the grid. */
static int feat_of(const struct fit *fit) {
	return is_empty(&fit->grid) ? 5 : MIN(fit_lines_count(fit->cleared), 4);
}

/* Each cleared line spills out of both ends. Greater feats add rings, and then confetti. */
static void draw_reward(struct draw_list *list, const struct game_scene *scene,
			const struct fit *fit, int left) {
	int age = clear_age(list, scene, fit);
	int feat = feat_of(fit);
	for (int i = 0; i < 2 * FIT_SIZE && age >= 0; i++) {
		int line = i / 2;
		int end = i % 2 * (FIT_SIZE - 1);
		int way = i % 2 * 2 - 1;
		struct burst burst = {.count = 6 + 2 * feat,
				      .radius = 30 + 10 * feat,
				      .size = 10,
				      .seed = (uint32_t)i,
				      .fall = 30};
		if ((fit->cleared.rows & BIT(line)) != 0) {
			burst.centre = (struct point){left + i % 2 * GRID_SIDE,
						      GRID_TOP + line * CELL + CELL / 2};
			burst.drift = (struct point){way * 70, 0};
			burst.hue = cell_hue(fit, (struct point){end, line});
			effect_burst(list, &burst, age, BONUS_MS);
		}
		if ((fit->cleared.columns & BIT(line)) != 0 && end == 0) {
			burst.centre = (struct point){left + line * CELL + CELL / 2, GRID_TOP};
			burst.drift = (struct point){0, -50};
			burst.hue = cell_hue(fit, (struct point){line, 0});
			effect_burst(list, &burst, age, BONUS_MS);
		}
	}
	struct point centre = {left + GRID_SIDE / 2, GRID_TOP + GRID_SIDE / 2};
	if (feat >= 2) {
		effect_ring(list, centre, 200 + 30 * feat, HUE_GOLD, age, BONUS_MS);
	}
	if (feat >= 3) {
		effect_confetti(list, area_at(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT - FONT_HEIGHT),
				20 * feat, age, BONUS_MS);
	}
}

/* Why the game ended, or praise for a clear, centred on a pixel. False if there is neither. */
static bool draw_news(struct draw_list *list, const struct game_scene *scene, const struct fit *fit,
		      struct point centre, int most) {
	static const char *const praise[] = {"LINE", "DOUBLE", "TRIPLE", "SUPERB", "PERFECT"};
	static const enum hue hues[] = {HUE_GREEN, HUE_CYAN, HUE_ORANGE, HUE_PINK, HUE_YELLOW};
	const char *words = fit->ending == FIT_OUT_OF_TIME ? "TIME UP" : "NO ROOM";
	enum hue hue = HUE_RED;
	int scale = most;
	if (clear_age(list, scene, fit) >= 0) {
		int feat = feat_of(fit);
		words = praise[feat - 1];
		hue = hues[feat - 1];
		scale = MIN(2 + (feat + 1) / 2 + (feat == 2), most);
	} else if (fit->ending == FIT_PLAYING) {
		return false;
	}
	draw_banner(list, centre.x, centre.y - BANNER_DOTS_HIGH * scale / 2, ALIGN_CENTRE, scale,
		    hue, "%s", words);
	return true;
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

/* The upper bulb is full at the time that a game starts with. */
static void draw_hourglass(struct draw_list *list, struct point neck, int seconds) {
	int rows = MIN((seconds * (BULB_ROWS - 2) + FIT_START_SECONDS - 1) / FIT_START_SECONDS,
		       BULB_ROWS - 2);
	int fallen = (BULB_ROWS - 2 - rows) * 3 / 4;
	enum hue sand = seconds <= FIT_HURRY_SECONDS ? HUE_RED : HUE_GOLD;
	for (int row = 0; row < BULB_ROWS; row++) {
		int half = GLASS_SCALE * MIN(1 + row * 9 / 10, BULB_HALF_WIDTH);
		int heap = MIN(half, 2 * GLASS_SCALE * (row + 1 + fallen - BULB_ROWS));
		int above = neck.y - (row + 1) * GLASS_SCALE;
		int below = neck.y + row * GLASS_SCALE;
		draw_rect(list, neck.x - half, above, 2 * half, GLASS_SCALE,
			  row < rows ? COLOUR(sand, row + 1 == rows ? 6 : 4) : COLOUR(HUE_NAVY, 1));
		draw_rect(list, neck.x - half, below, 2 * half, GLASS_SCALE, COLOUR(HUE_NAVY, 1));
		heap = MAX(heap, seconds > 0 ? GLASS_SCALE / 2 : 0);
		draw_rect(list, neck.x - heap, below, 2 * heap, GLASS_SCALE, COLOUR(sand, 4));
	}
	hud_sprite(list, neck, GLASS_SCALE, &hourglass, sand, 0);
}

static enum mood mood_of(const struct fit *fit, int seconds, bool cleared) {
	if (fit->ending != FIT_PLAYING) {
		return MOOD_BEATEN;
	}
	bool stuck = false;
	for (int slot = 0; slot < FIT_SLOTS; slot++) {
		stuck |= fit->tray[slot] != FIT_EMPTY &&
			 !fit_grid_has_room(&fit->grid, &fit_shapes[fit->tray[slot]]);
	}
	if (cleared) {
		return MOOD_PLEASED;
	}
	return stuck || seconds <= FIT_HURRY_SECONDS ? MOOD_WORRIED : MOOD_AT_WORK;
}

/* The time of day moves on with the score. */
static void draw_harbour(struct draw_list *list, uint32_t score) {
	static const struct backdrop *const scenes[] = {&evening_harbour, &night_harbour,
							&aurora_harbour, &morning_harbour};
	draw_scenery(list, area_at(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT - FONT_HEIGHT),
		     scenes[score / LINES_TO_A_SCENE % ARRAY_LENGTH(scenes)]);
}

static void draw_solo(struct draw_list *list, const struct game_scene *scene) {
	const int left = (SCREEN_WIDTH - GRID_SIDE) / 2;
	const int right = SCREEN_WIDTH - 80;
	const struct fit *fit = common_player(scene, 0)->state;
	int seconds = read_clock(list, scene, common_player(scene, 0));
	int age = clear_age(list, scene, fit);
	int hop = list->calm || age < 0 ? 0 : effect_sine(age * feat_of(fit) / 8 % 128, 16);
	draw_harbour(list, fit->score);
	draw_field(list, scene, fit, (struct fit_frame){left, GRID_TOP, CELL});
	bool was = draw_decorate(list, true);
	draw_hourglass(list, (struct point){right, 252}, seconds);
	draw_decorate(list, was);
	hud_sprite(list, (struct point){90, 392 - hop}, 4,
		   &packer_moods[mood_of(fit, seconds, age >= 0)], HUE_ORANGE, 0);
	hud_figure(list, area_at(6, 20, 152, 80), HUE_YELLOW, "SCORE", 4, fit->score);
	hud_figure(list, area_at(6, 120, 70, 52), HUE_CYAN, "SHAPES", 1, fit->placed);
	hud_figure(list, area_at(88, 120, 70, 52), HUE_GREEN, "BEST", 1, fit->best_clear);
	hud_figure(list, area_at(right - 70, 20, 140, 72), clock_hue(seconds), "TIME", 3,
		   (uint32_t)seconds);
	struct area news = area_at(left - RIM, 0, GRID_SIDE + 2 * RIM, GRID_TOP - RIM - 2);
	draw_rect(list, news.left, 0, news.right - news.left, news.bottom, COLOUR_FIELD);
	draw_protect(list, news);
	draw_reward(list, scene, fit, left);
	if (age >= 0) {
		char bonus[16];
		TEXT_SET(bonus, "+%d SEC", fit_lines_count(fit->cleared) * FIT_LINE_SECONDS);
		common_draw_sign(
			list, (struct point){right, effect_ease(EASE_OUT, 136, 116, age, BONUS_MS)},
			2, HUE_GREEN, bonus);
	}
	if (!draw_news(list, scene, fit, (struct point){SCREEN_WIDTH / 2, 20}, 5)) {
		draw_text(list, SCREEN_COLUMNS / 2, 0, ALIGN_CENTRE, COLOUR_TEXT, "%s",
			  fit->in_hand ? "Place it," : "Pick a shape");
		draw_text(list, SCREEN_COLUMNS / 2, 1, ALIGN_CENTRE, COLOUR_DIM, "%s",
			  fit->in_hand ? "or move it down to the tray" : "from the tray");
	}
	common_draw_practice(list, scene, SCREEN_COLUMNS - 8, 21);
}

/* A field under a plate with the score, the name and the clock. */
static void draw_racer(struct draw_list *list, const struct game_scene *scene, int place, int x) {
	const struct game_player *player = common_player(scene, place);
	const struct fit *fit = player->state;
	const struct point below_name = {x + GRID_SIDE / 2 + 14, 30};
	enum hue hue = hud_place_hue(scene, place);
	int seconds = read_clock(list, scene, player);
	struct area plate = area_at(x - RIM - 2, 0, GRID_SIDE + 2 * RIM + 4, GRID_TOP - RIM - 2);
	draw_rect(list, plate.left, 0, plate.right - plate.left, plate.bottom, COLOUR(hue, 0));
	draw_field(list, scene, fit, (struct fit_frame){x, GRID_TOP, CELL});
	draw_banner(list, x, 6, ALIGN_LEFT, 4, hue, "%04" PRIu32, fit->score);
	draw_banner(list, x + GRID_SIDE - 2, 10, ALIGN_RIGHT, 3,
		    seconds > 3 * FIT_HURRY_SECONDS ? HUE_GREY : clock_hue(seconds), "%03d",
		    seconds);
	draw_text_at(list, below_name.x, 0, ALIGN_CENTRE, COLOUR(hue, 6), "%s", player->name);
	if (player->place == 1) {
		draw_banner(list, below_name.x, FONT_HEIGHT, ALIGN_CENTRE, 3, HUE_YELLOW, "FIRST");
	} else if (!draw_news(list, scene, fit, below_name, 3)) {
		hud_wins(list, scene, player, below_name);
	}
	draw_protect(list, plate);
}

/* The others' grids, as large as their number allows. */
static void draw_rivals(struct draw_list *list, const struct game_scene *scene) {
	int across = scene->count <= 5 ? 2 : 3;
	int cell = across == 2 ? 14 : 8;
	for (int place = 1; place < scene->count; place++) {
		const struct game_player *player = common_player(scene, place);
		const struct fit *fit = player->state;
		int middle = 320 + (2 * ((place - 1) % across) + 1) * 160 / across;
		int top = (place - 1) / across * (across == 2 ? 220 : 152) + 4;
		enum hue hue = fit->ending == FIT_PLAYING ? hud_place_hue(scene, place) : HUE_NIGHT;
		hud_figure(list, area_at(middle - 50, top, 100, 46), hue, player->name, 4,
			   fit->score);
		draw_field(list, scene, fit,
			   (struct fit_frame){middle - FIT_SIZE * cell / 2, top + 56, cell});
	}
}

void fit_draw(struct draw_list *list, const struct game_scene *scene) {
	static const int lefts[] = {10, SCREEN_WIDTH - 10 - GRID_SIDE};
	if (scene->count == 1) {
		draw_solo(list, scene);
		return;
	}
	int racers = scene->count == 2 ? 2 : 1;
	draw_harbour(list, 0);
	for (int place = 0; place < racers; place++) {
		draw_racer(list, scene, place, lefts[place]);
	}
	if (racers == 1) {
		draw_rivals(list, scene);
	}
	for (int place = 0; place < racers; place++) {
		draw_reward(list, scene, common_player(scene, place)->state, lefts[place]);
	}
}

void fit_draw_cover(struct draw_list *list, int x, int y) {
	static const struct {
		uint8_t shape;
		struct point corner;
	} cargo[] = {{13, {0, 3}}, {1, {1, 3}}, {8, {5, 2}}, {3, {3, 5}}};
	const struct fit_frame frame = {x, y, GAME_COVER_SIZE / 6};
	draw_gradient(list, area_at(x, y, GAME_COVER_SIZE, GAME_COVER_SIZE), COLOUR(HUE_DUSK, 3),
		      COLOUR(HUE_DUSK, 0));
	for (size_t i = 0; i < ARRAY_LENGTH(cargo); i++) {
		draw_shape(list, &fit_shapes[cargo[i].shape], frame_at(frame, cargo[i].corner),
			   shape_hues[cargo[i].shape], CELL_SOLID);
	}
	draw_shape(list, &fit_shapes[1], (struct fit_frame){x + 60, y + 16, frame.cell}, HUE_GREEN,
		   CELL_SOLID);
	draw_shape(list, &fit_shapes[1], frame_at(frame, (struct point){3, 3}), HUE_GREEN,
		   CELL_GHOST);
	draw_sprite(list, x + 4, y + 8, 2, &packer_moods[MOOD_PLEASED], HUE_ORANGE, 0);
}
