#include "draw_field.h"

#include "art/fit_field.h"
#include "deal.h"

#define LANDING_MS 140
#define STONE_MS 420
#define CLEAR_MS 320
#define RIPPLE_MS 14 /* from one cell of a cleared line to the next */
#define REFUSED_MS 200
#define ORNAMENT_DOTS 12 /* of a gem or a stone */
#define SMALL_CELL 20    /* below this, a grid has no detail */

/* The frame that starts at one of this frame's cells. */
static struct fit_frame frame_at(struct fit_frame frame, struct point cell) {
	frame.x += cell.x * frame.cell;
	frame.y += cell.y * frame.cell;
	return frame;
}

static struct point middle_of(struct fit_frame frame, struct point cell) {
	frame = frame_at(frame, cell);
	return (struct point){frame.x + frame.cell / 2, frame.y + frame.cell / 2};
}

/* A block with so many pixels left bare on each side. */
static void draw_block(struct draw_list *list, struct fit_frame frame, struct point cell, int inset,
		       enum hue hue, enum cell_style style) {
	frame = frame_at(frame, cell);
	draw_cell(list, frame.x + inset, frame.y + inset, frame.cell - 2 * inset, hue, style);
}

static struct fit_grid cells_of(const struct fit_shape *shape, struct point corner) {
	struct fit_grid cells = {.size = FIT_SIZE_MAX};
	fit_grid_place(&cells, shape, corner);
	return cells;
}

void fit_draw_shape(struct draw_list *list, const struct fit_shape *shape, struct fit_frame frame,
		    enum hue hue, enum cell_style style) {
	struct fit_grid cells = cells_of(shape, (struct point){0});
	for (struct point cell = FIT_BEFORE_FIRST; fit_grid_next(&cells, &cell);) {
		draw_block(list, frame, cell, 0, hue, style);
	}
}

struct fit_frame fit_frame_within(struct area area, const struct fit_shape *shape, int cell) {
	return (struct fit_frame){(area.left + area.right - shape->width * cell) / 2,
				  (area.top + area.bottom - shape->height * cell) / 2, cell};
}

static void draw_blocked(struct draw_list *list, const struct fit_shape *shape,
			 struct fit_frame frame) {
	fit_draw_shape(list, shape, frame, HUE_GREY, CELL_DARK);
	fit_draw_shape(list, shape, frame, HUE_GREY, CELL_HATCHED);
}

static enum hue cell_hue(const struct fit *fit, struct point cell) {
	uint8_t paint = fit->paint[cell.y][cell.x];
	return paint == FIT_GEM ? HUE_BROWN : (enum hue)paint;
}

struct area fit_field_grid(const struct fit_field *field) {
	int side = field->fit->grid.size * field->frame.cell;
	return area_at(field->frame.x, field->frame.y, side, side);
}

struct area fit_field_meter(const struct fit_field *field) {
	struct area grid = fit_field_grid(field);
	return area_at(grid.left, grid.bottom + FIT_RIM, grid.right - grid.left, FIT_METER_HEIGHT);
}

/* A dark chequerboard in a wooden frame, whose inner edge has the given colour. */
static void draw_board(struct draw_list *list, const struct fit_field *field, uint8_t edge) {
	struct fit_frame frame = field->frame;
	int size = field->fit->grid.size;
	int side = size * frame.cell;
	int wood = FIT_RIM - 2;
	struct area rim = area_at(frame.x - wood, frame.y - wood, side + 2 * wood, side + 2 * wood);
	bool was = draw_decorate(list, true);
	draw_rect(list, rim.left - 2, rim.top - 2, side + 2 * FIT_RIM, side + 2 * FIT_RIM,
		  COLOUR(HUE_RUST, 0));
	draw_rect(list, rim.left, rim.top, side + 2 * wood, side + 2 * wood, COLOUR(HUE_RUST, 3));
	draw_rect(list, rim.left, rim.top, side + 2 * wood, 2, COLOUR(HUE_RUST, 5));
	draw_rect(list, rim.left, rim.top, 2, side + 2 * wood, COLOUR(HUE_RUST, 4));
	for (int corner = 0; corner < 4; corner++) {
		struct point at = {corner % 3 == 0 ? rim.left + 5 : rim.right - 5,
				   corner < 2 ? rim.top + 5 : rim.bottom - 5};
		hud_sprite(list, at, 2, &corner_plate, HUE_GOLD, corner);
	}
	draw_decorate(list, was);
	draw_frame(list, frame.x - 2, frame.y - 2, side + 4, side + 4, 2, edge);
	draw_rect(list, frame.x, frame.y, side, side, COLOUR_FIELD);
	for (int y = 0; y < size && frame.cell >= SMALL_CELL; y++) {
		for (struct point cell = {y % 2, y}; cell.x < size; cell.x += 2) {
			struct fit_frame at = frame_at(frame, cell);
			draw_rect(list, at.x, at.y, frame.cell, frame.cell, COLOUR_BACKGROUND);
		}
	}
}

/* Before play it would lie under the countdown, or spoil the picture of a puzzle. */
static bool shows_hand(const struct game_scene *scene, const struct fit *fit) {
	return fit->hand.lifted && (scene->running || scene->now > 0);
}

/* The lines that placing the shape in hand would clear. */
static struct fit_lines promised_lines(const struct game_scene *scene, const struct fit *fit) {
	struct fit_grid grid = fit->grid;
	if (!shows_hand(scene, fit) || !fit_grid_takes(&grid, fit_chosen(fit), fit->hand.corner)) {
		return (struct fit_lines){0};
	}
	return fit_grid_place(&grid, fit_chosen(fit), fit->hand.corner);
}

static void draw_ornament(struct draw_list *list, struct fit_frame frame, struct point cell,
			  const struct sprite *sprite, enum hue hue) {
	if (frame.cell >= ORNAMENT_DOTS) {
		hud_sprite(list, middle_of(frame, cell), frame.cell / ORNAMENT_DOTS, sprite, hue,
			   0);
	}
}

static void draw_cells(struct draw_list *list, const struct game_scene *scene,
		       const struct fit *fit, struct fit_frame frame) {
	struct fit_lines promised = promised_lines(scene, fit);
	enum hue promise = fit->terms.arcade ? (enum hue)fit_chosen(fit)->hue : HUE_GREEN;
	for (struct point cell = FIT_BEFORE_FIRST; fit_grid_next(&fit->grid, &cell);) {
		uint8_t paint = fit->paint[cell.y][cell.x];
		bool is_new = !list->calm && fit_grid_has(&fit->last.landed, cell) &&
			      common_effect(list, scene, fit->last.at,
					    paint == FIT_STONE ? STONE_MS : LANDING_MS) >= 0;
		bool lit = fit_lines_cross(promised, cell);
		bool plain = paint != FIT_STONE && paint != FIT_GEM;
		draw_block(list, frame, cell, 0, lit ? promise : cell_hue(fit, cell),
			   lit || is_new ? CELL_BRIGHT
			   : plain       ? CELL_SOLID
					 : CELL_DARK);
		if (paint == FIT_GEM) {
			draw_ornament(list, frame, cell, &gem, HUE_ICE);
		} else if (paint == FIT_STONE && !lit && frame.cell >= SMALL_CELL) {
			draw_ornament(list, frame, cell, &stone, is_new ? HUE_RED : HUE_STONE);
		}
	}
}

int fit_clear_age(struct draw_list *list, const struct game_scene *scene, const struct fit *fit) {
	bool lost = fit->ending != FIT_PLAYING && fit->ending != FIT_SOLVED;
	return fit_lines_count(fit->last.cleared) == 0 || lost || scene->hidden
		       ? -1
		       : common_effect(list, scene, fit->last.at, FIT_REWARD_MS);
}

/* Cleared cells shrink away in their own colours, in a ripple from the top left. */
static void draw_clear(struct draw_list *list, const struct fit *fit, struct fit_frame frame,
		       int age) {
	struct fit_grid hand = cells_of(fit_chosen(fit), fit->hand.corner);
	for (int i = 0; i < fit->grid.size * fit->grid.size && age >= 0; i++) {
		struct point cell = {i % fit->grid.size, i / fit->grid.size};
		int own_age = MAX(age - RIPPLE_MS * (cell.x + cell.y), 0);
		int size = frame.cell * (CLEAR_MS - own_age) / CLEAR_MS;
		bool hidden = fit->hand.lifted && fit_grid_has(&hand, cell);
		if (fit_lines_cross(fit->last.cleared, cell) && !hidden &&
		    size >= MAX(frame.cell / 4, 6)) {
			draw_block(list, frame, cell, (frame.cell - size) / 2, cell_hue(fit, cell),
				   list->calm ? CELL_DARK : CELL_BRIGHT);
		}
	}
}

static void draw_classic_hand(struct draw_list *list, const struct game_scene *scene,
			      const struct fit *fit, struct fit_frame frame) {
	const struct fit_shape *shape = fit_chosen(fit);
	if (fit_grid_takes(&fit->grid, shape, fit->hand.corner)) {
		fit_draw_shape(list, shape, frame_at(frame, fit->hand.corner), HUE_GREEN,
			       CELL_SOLID);
		return;
	}
	int age = common_effect(list, scene, fit->refused_at, REFUSED_MS);
	frame.x += effect_shake(list, 4, age, REFUSED_MS).x;
	draw_blocked(list, shape, frame_at(frame, fit->hand.corner));
	/* A red dot shows each placed cell that is in the way. */
	struct fit_grid cells = cells_of(shape, fit->hand.corner);
	for (struct point cell = FIT_BEFORE_FIRST; fit_grid_next(&cells, &cell);) {
		if (fit_grid_has(&fit->grid, cell)) {
			draw_block(list, frame, cell, frame.cell / 4 + frame.cell / 12, HUE_RED,
				   CELL_SOLID);
		}
	}
}

/* Arcade's hand keeps its own colour, and floats on a white plate. A terminal shows the plate. */
static void draw_arcade_hand(struct draw_list *list, const struct fit *fit,
			     struct fit_frame frame) {
	struct fit_grid cells = cells_of(fit_chosen(fit), fit->hand.corner);
	for (struct point cell = FIT_BEFORE_FIRST; fit_grid_next(&cells, &cell);) {
		struct fit_frame at = frame_at(frame, cell);
		draw_rect(list, at.x, at.y, frame.cell, frame.cell, COLOUR(HUE_GREY, 7));
		bool was = draw_decorate(list, true);
		draw_block(list, frame, cell, frame.cell / 8, fit_chosen(fit)->hue, CELL_SOLID);
		draw_decorate(list, was);
	}
}

static struct area slot_of(struct area tray, int slot) {
	int width = tray.right - tray.left;
	int height = tray.bottom - tray.top;
	return width > height ? area_at(tray.left + slot * width / FIT_SLOTS, tray.top,
					width / FIT_SLOTS, height)
			      : area_at(tray.left, tray.top + slot * height / FIT_SLOTS, width,
					height / FIT_SLOTS);
}

static void draw_slot(struct draw_list *list, const struct game_scene *scene, const struct fit *fit,
		      struct area area, int slot) {
	int width = area.right - area.left - 4;
	int height = area.bottom - area.top - 4;
	int side = MIN(width, height);
	bool filled = fit->tray[slot] != FIT_EMPTY && !scene->hidden && fit->ending != FIT_SOLVED;
	bool chosen = slot == fit->hand.slot && fit->ending == FIT_PLAYING && filled;
	bool emptied = chosen && fit->hand.lifted && !fit->terms.arcade;
	uint8_t edge = COLOUR(HUE_RUST, 3);
	if (chosen) {
		edge = emptied ? COLOUR(HUE_GREEN, 2) : COLOUR_ACCENT;
	} else if (filled && fit->ending == FIT_OUT_OF_ROOM) {
		edge = COLOUR(HUE_RED, 4);
	}
	draw_rect(list, area.left + 2, area.top + 2, width, height, COLOUR_FIELD);
	draw_frame(list, area.left + 2, area.top + 2, width, height, chosen && side > 60 ? 4 : 2,
		   edge);
	if (!filled) {
		return;
	}
	const struct fit_shape *shape = &fit_shapes[fit->tray[slot]];
	int longest = MAX(shape->width, shape->height);
	int cell = MIN((side + 4) / FIT_SHAPE_SIZE_MAX, (side - 10) / longest) / 2 * 2;
	struct fit_frame at = fit_frame_within(area, shape, cell);
	if (fit_can_place(fit, slot)) {
		fit_draw_shape(list, shape, at, shape->hue, emptied ? CELL_GHOST : CELL_SOLID);
	} else {
		draw_blocked(list, shape, at);
	}
}

/* A pip for each stone that waits. Each tray takes one part of the meter, and the last is red. */
static void draw_meter(struct draw_list *list, const struct fit_field *field) {
	static const enum hue hues[] = {HUE_YELLOW, HUE_ORANGE, HUE_RED};
	_Static_assert(ARRAY_LENGTH(hues) * FIT_STONES_TO_A_TRAY == FIT_METER_FULL, "a hue a part");
	struct area meter = fit_field_meter(field);
	int width = meter.right - meter.left;
	draw_rect(list, meter.left - 2, meter.top, width + 4, FIT_METER_HEIGHT, COLOUR_BLACK);
	for (int i = 0; i < FIT_METER_FULL; i++) {
		int left = i * width / FIT_METER_FULL;
		bool waits = i < field->fit->stones;
		bool was = draw_decorate(list, !waits);
		draw_rect(list, meter.left + left + 1, meter.top + 2,
			  MAX((i + 1) * width / FIT_METER_FULL - left - 2, 2), FIT_METER_HEIGHT - 4,
			  COLOUR(hues[i / FIT_STONES_TO_A_TRAY], waits ? 5 : 1));
		draw_decorate(list, was);
	}
}

static uint8_t edge_of(const struct fit *fit) {
	if (fit->ending != FIT_PLAYING) {
		return COLOUR(fit->ending == FIT_SOLVED ? HUE_GREEN : HUE_RED, 4);
	}
	if (fit->stones >= FIT_METER_FULL) {
		return COLOUR(HUE_RED, 5);
	}
	return fit->hand.lifted && !fit->terms.arcade ? COLOUR_ACCENT : COLOUR(HUE_RUST, 2);
}

void fit_draw_field(struct draw_list *list, const struct game_scene *scene,
		    const struct fit_field *field) {
	const struct fit *fit = field->fit;
	draw_board(list, field, edge_of(fit));
	draw_protect(list, fit_field_grid(field));
	if (fit->terms.goal == FIT_GOAL_BATTLE) {
		draw_meter(list, field);
	}
	if (!area_is_empty(field->tray)) {
		for (int slot = 0; slot < FIT_SLOTS; slot++) {
			draw_slot(list, scene, fit, slot_of(field->tray, slot), slot);
		}
		draw_protect(list, field->tray);
	}
	if (scene->hidden) {
		return;
	}
	draw_clear(list, fit, field->frame, fit_clear_age(list, scene, fit));
	draw_cells(list, scene, fit, field->frame);
	if (!shows_hand(scene, fit)) {
		return;
	}
	if (fit->terms.arcade) {
		draw_arcade_hand(list, fit, field->frame);
	} else {
		draw_classic_hand(list, scene, fit, field->frame);
	}
}

int fit_feat(const struct fit *fit) {
	return fit->last.perfect ? 5 : MIN(fit_lines_count(fit->last.cleared), 4);
}

/* Each cleared line spills out of its ends. Greater feats add rings, and then confetti. */
void fit_draw_reward(struct draw_list *list, const struct game_scene *scene,
		     const struct fit_field *field) {
	const struct fit *fit = field->fit;
	struct area grid = fit_field_grid(field);
	int age = fit_clear_age(list, scene, fit);
	int feat = fit_feat(fit);
	for (int i = 0; i < 2 * fit->grid.size && age >= 0; i++) {
		int line = i / 2;
		int end = i % 2 * (fit->grid.size - 1);
		struct point middle = middle_of(field->frame, (struct point){line, line});
		struct burst burst = {.count = 6 + 2 * feat + MIN(fit->streak, 6),
				      .radius = 30 + 10 * feat,
				      .size = 10,
				      .seed = (uint32_t)i,
				      .fall = 30};
		if ((fit->last.cleared.rows & BIT(line)) != 0) {
			burst.centre = (struct point){end == 0 ? grid.left : grid.right, middle.y};
			burst.drift = (struct point){end == 0 ? -70 : 70, 0};
			burst.hue = cell_hue(fit, (struct point){end, line});
			effect_burst(list, &burst, age, FIT_REWARD_MS);
		}
		if ((fit->last.cleared.columns & BIT(line)) != 0) {
			burst.centre = (struct point){middle.x, end == 0 ? grid.top : grid.bottom};
			burst.drift = (struct point){0, end == 0 ? -50 : 30};
			burst.hue = cell_hue(fit, (struct point){line, end});
			effect_burst(list, &burst, age, FIT_REWARD_MS);
		}
	}
	struct point centre = {(grid.left + grid.right) / 2, (grid.top + grid.bottom) / 2};
	if (feat >= 2) {
		effect_ring(list, centre, (grid.right - grid.left) * (20 + 3 * feat) / 30, HUE_GOLD,
			    age, FIT_REWARD_MS);
	}
	if ((feat >= 3 || fit->ending == FIT_SOLVED) && scene->count <= 2) {
		effect_confetti(list, area_at(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT - FONT_HEIGHT),
				20 * MAX(feat, 3), age, FIT_REWARD_MS);
	}
}
