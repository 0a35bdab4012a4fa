#include "draw_feats.h"

#include "art/stack_scenes.h"
#include "baudcade/gfx/effects.h"

/* A new scene comes in a band at a time, so that no one frame has the whole screen to paint. */
#define BAND 40
#define BANDS (SCREEN_HEIGHT / BAND)
#define WIPE_MS (BANDS * FIELD_STEP_MS)

#define PERFECT_MS 2000
#define CONFETTI 70
#define POP_MS 99
#define BEAM_MS 165
#define THROW_MS 264 /* and this much more for each row */
#define THROW_MS_A_ROW 99
#define RING_MS 462
#define RING_RADIUS 300
#define CRUMB_MS 462
#define PLATE_RIM 4

static const struct scene {
	const struct backdrop *backdrop;
	enum hue hue;
} scenes[] = {
	{&scene_valley, HUE_CYAN}, {&scene_city, HUE_PINK},     {&scene_desert, HUE_YELLOW},
	{&scene_seabed, HUE_TEAL}, {&scene_aurora, HUE_GREEN},  {&scene_volcano, HUE_ORANGE},
	{&scene_sky, HUE_PURPLE},  {&scene_circuit, HUE_GREEN}, {&scene_orbit, HUE_BLUE},
	{&scene_grid, HUE_PINK},
};

static const char *const row_names[QUAD_ROWS + 1] = {"", "SINGLE", "DOUBLE", "TRIPLE", "QUAD"};

static const struct scene *scene_at(uint32_t index) {
	return &scenes[index % ARRAY_LENGTH(scenes)];
}

enum hue feats_hue_of_scene(uint32_t scene) {
	return scene_at(scene)->hue;
}

const struct backdrop *feats_backdrop_of_scene(uint32_t scene) {
	return scene_at(scene)->backdrop;
}

/* How many bands a wipe has crossed, from the floor up. */
static int bands_wiped(const struct field *field, int64_t since) {
	int age = field_age(field, since, WIPE_MS);
	return age < 0 ? BANDS : age / FIELD_STEP_MS;
}

void feats_draw_scenery(const struct field *field, struct area gap, uint32_t scene,
			uint32_t before) {
	const struct last_award *award = &field->game->award;
	int changed = scene != before ? bands_wiped(field, award->at) : BANDS;
	int golden_from = 0;
	int golden_to = 0;
	if (award->clear.perfect && !field->list->calm &&
	    field_age(field, award->at, PERFECT_MS) >= 0) {
		int64_t leaves_at = award->at + PERFECT_MS - WIPE_MS;
		golden_to = bands_wiped(field, award->at);
		golden_from = field->scene->now < leaves_at ? 0 : bands_wiped(field, leaves_at);
	}
	for (int band = 0; band < BANDS; band++) {
		const struct backdrop *backdrop =
			scene_at(band < changed ? scene : before)->backdrop;
		if (band >= golden_from && band < golden_to) {
			backdrop = &scene_perfect;
		}
		int top = SCREEN_HEIGHT - (band + 1) * BAND;
		draw_scenery(field->list,
			     area_at(0, top, top + BAND > gap.bottom ? gap.right : gap.left, BAND),
			     backdrop);
		draw_scenery(field->list, area_at(gap.right, top, SCREEN_WIDTH, BAND), backdrop);
	}
}

/* Where a row meets the outside of the left wall (side -1) or the right (1). */
static struct point wall_at(const struct field *field, int side, int y) {
	return (struct point){field->x + FIELD_WIDTH / 2 + side * (FIELD_WIDTH / 2 + FIELD_WALL),
			      field_y(field, y) + CELL / 2};
}

/* Light spills through both walls at the height of the row, and never lies on the stack. */
static void draw_beams(const struct field *field, int y, int age) {
	const struct clear *clear = &field->game->award.clear;
	int reach = effect_ease(EASE_OUT, 16, 20 + 20 * clear->rows, age, BEAM_MS);
	int thickness = effect_ease(EASE_LINEAR, CELL - 4, 0, age, BEAM_MS) & ~1;
	for (int side = -1; side <= 1; side += 2) {
		struct point wall = wall_at(field, side, y);
		struct area beam = area_at(side < 0 ? wall.x - reach : wall.x,
					   wall.y - thickness / 2, reach, thickness);
		if (!draw_is_protected(field->list, beam)) {
			draw_rect(field->list, beam.left, beam.top, reach, thickness,
				  COLOUR(field_hue_of_clear(clear), 6));
		}
	}
}

/* Cells leave by the nearer wall. More rows throw more of them, further and higher. */
static void throw_row(const struct field *field, int y, const uint8_t *colours, int age,
		      int length) {
	const struct last_award *award = &field->game->award;
	uint32_t seed = (uint32_t)award->at + (uint32_t)y;
	/* Beside a well at the edge of the screen they all go outwards, and mostly up. */
	int room = MIN(field->x, SCREEN_WIDTH - field->x - FIELD_WIDTH);
	int reach = MIN(40 + 45 * award->clear.rows, room - FIELD_WALL);
	int size = effect_ease(EASE_IN, 10 + 2 * award->clear.rows, 4, age, length) & ~1;
	int every = field->list->calm || award->clear.rows == 1 ? 3
		    : award->clear.rows < QUAD_ROWS             ? 2
								: 1;
	for (int x = every == 2 ? y % 2 : 0; x < WELL_WIDTH; x += every) {
		int side = (room < FIELD_WIDTH ? field->x < SCREEN_WIDTH / 2 : x < WELL_WIDTH / 2)
				   ? -1
				   : 1;
		struct point at = wall_at(field, side, y);
		int far = reach *
				  (1 + (x < WELL_WIDTH / 2 ? WELL_WIDTH / 2 - 1 - x
							   : x - WELL_WIDTH / 2)) /
				  6 +
			  effect_random(seed, x, reach / 6 + 1);
		int high = effect_random(seed, WELL_WIDTH + x, 20 + 16 * award->clear.rows);
		at.x += side * effect_ease(EASE_OUT, size / 2, far, age, length);
		at.y += effect_ease(EASE_IN, 0, high / 2 + 50, age, length) -
			effect_ease(EASE_OUT, 0, high, age, length);
		struct area area =
			area_at((at.x - size / 2) & ~1, (at.y - size / 2) & ~1, size, size);
		if (!draw_is_protected(field->list, area)) {
			draw_cell(field->list, area.left, area.top, size, field_hue_of(colours[x]),
				  CELL_SOLID);
		}
	}
}

static void draw_cleared_rows(const struct field *field) {
	static const uint8_t unknown[WELL_WIDTH] = {0, 1, 2, 3, 4, 5, 6, 0, 1, 2};
	const struct last_award *award = &field->game->award;
	int length = THROW_MS + THROW_MS_A_ROW * award->clear.rows;
	int age = award->clear.rows > 0 ? field_age(field, award->at, length) : -1;
	/* A replica knows only how many rows went. */
	uint64_t rows = award->cleared != 0 ? award->cleared : ROWS_BELOW(award->clear.rows);
	for (int y = 0, row = 0; y < WELL_HEIGHT && row < QUAD_ROWS && age >= 0; y++) {
		if ((rows & ROW_BIT(y)) == 0) {
			continue;
		}
		if (age < BEAM_MS && award->clear.rows > 1 && !field->list->calm) {
			draw_beams(field, y, age);
		}
		throw_row(field, y, award->cleared != 0 ? award->colours[row] : unknown, age,
			  length);
		row++;
	}
}

static void draw_spin(const struct field *field) {
	const struct last_award *award = &field->game->award;
	int age = award->clear.spin != SPIN_NONE ? field_age(field, award->at, RING_MS) : -1;
	struct point centre = {field->x + FIELD_WIDTH / 2,
			       field_y(field, rows_height(award->cleared) + 1)};
	int radius = award->clear.spin == SPIN_FULL ? RING_RADIUS : RING_RADIUS * 2 / 3;
	int size = effect_ease(EASE_IN, 10, 2, age, RING_MS);
	for (int ring = 0; ring < CLAMP(award->clear.rows, 1, 2) && age >= 0; ring++) {
		int reach =
			effect_ease(EASE_OUT, FIELD_WIDTH / 2, radius - 80 * ring, age, RING_MS);
		uint8_t colour = COLOUR(ring % 2 == 0 ? HUE_PURPLE : HUE_PINK,
					effect_ease(EASE_LINEAR, 6, 3, age, RING_MS));
		for (int angle = age / 40; angle < EFFECT_TURN + age / 40;
		     angle += field->list->calm || award->clear.spin == SPIN_MINI ? 12 : 4) {
			effect_particle(
				field->list,
				(struct point){centre.x +
						       effect_sine(angle + EFFECT_TURN / 4, reach),
					       centre.y + effect_sine(angle, reach)},
				size, colour);
		}
	}
}

/* Grit pours out of the walls as the grey goes down the stack. */
static void draw_crumbs(const struct field *field) {
	int age = field_age(field, field->player->ms, FIELD_CRUMBLE_MS + CRUMB_MS);
	int height = MIN(bitboard_height(&field->game->well.bitboard), WELL_SHOWN);
	for (int i = 0; i < 2 * height && age >= 0; i++) {
		int side = i % 2 * 2 - 1;
		struct point at = wall_at(field, side, i / 2);
		at.x += side * 6;
		struct burst burst = {
			at, 4, 20, 12, HUE_GREY, (uint32_t)i, .drift = {side * 70, 0}, .fall = 80};
		effect_burst(field->list, &burst,
			     age - (WELL_SHOWN - i / 2) * FIELD_CRUMBLE_MS / WELL_SHOWN, CRUMB_MS);
	}
}

void feats_draw_flying(const struct field *field) {
	const struct last_award *award = &field->game->award;
	bool was = draw_decorate(field->list, true);
	if (field_is_lost(field)) {
		draw_crumbs(field);
	} else {
		draw_spin(field);
		draw_cleared_rows(field);
	}
	if (award->clear.perfect && !field->list->calm) {
		effect_confetti(field->list, AREA_SCREEN, CONFETTI,
				field_age(field, award->at, PERFECT_MS), PERFECT_MS);
	}
	draw_decorate(field->list, was);
}

const struct last_award *feats_award(const struct field *field) {
	const struct last_award *award = &field->game->award;
	bool named = award->clear.rows > 0 || award->clear.spin != SPIN_NONE;
	return named && !field_is_lost(field) && field_within(field, award->at, FEATS_AWARD_MS)
		       ? award
		       : NULL;
}

/* Under the rules that have margin time, any piece can spin. */
static const char *spin_name(const struct stack *game) {
	if (game->award.clear.spin == SPIN_MINI) {
		return "MINI SPIN";
	}
	return stack_rules_of(game)->margin_time != NULL ? "SPIN" : "T-SPIN";
}

void feats_add_name(const struct field *field, struct text *text) {
	const struct clear *clear = &field->game->award.clear;
	if (clear->perfect) {
		text_add(text, "PERFECT CLEAR");
	} else if (clear->spin != SPIN_NONE) {
		text_add(text, "%s%s%s", spin_name(field->game), clear->rows > 0 ? " " : "",
			 row_names[clear->rows]);
	} else {
		text_add(text, "%s", row_names[clear->rows]);
	}
}

/* Words land one size too large. */
static int pop_of(const struct field *field) {
	return !field->list->calm && field_within(field, field->game->award.at, POP_MS);
}

/* Where the next line of an award goes. */
struct pen {
	const struct field *field;
	struct point at;
	enum award_layer layer;
};

static void say(struct pen *pen, int scale, enum hue hue, const char *words) {
	struct draw_list *list = pen->field->list;
	bool large = scale > 2;
	int shown = draw_banner_fit(words, FIELD_WIDTH, scale + (large ? pop_of(pen->field) : 0));
	int top = pen->at.y - (shown - scale) * BANNER_DOTS_HIGH / 2;
	int width = text_width(words) * BANNER_DOTS_WIDE * shown + 2 * PLATE_RIM;
	/* Small words could not be read with cells behind them. */
	if (pen->layer == (large ? AWARD_PLATES : AWARD_WORDS)) {
		draw_rect(list, pen->at.x - width / 2, top - PLATE_RIM, width,
			  BANNER_DOTS_HIGH * shown + 2 * PLATE_RIM + 2, COLOUR(hue, 0));
	}
	if (pen->layer == AWARD_WORDS) {
		draw_banner(list, pen->at.x, top, ALIGN_CENTRE, shown, hue, "%s", words);
	}
	pen->at.y += BANNER_DOTS_HIGH * scale + 3 * PLATE_RIM + 2;
}

void feats_draw_award(const struct field *field, int x, int y, enum award_layer layer) {
	const struct last_award *award = feats_award(field);
	if (award == NULL) {
		return;
	}
	const struct clear *clear = &award->clear;
	enum hue hue = field_hue_of_clear(clear);
	struct pen pen = {field, {x, y}, layer};
	char words[24];
	if (clear->back_to_back) {
		TEXT_SET(words, "BACK-TO-BACK X%d", MIN(award->streak, 99));
		say(&pen, 2, HUE_YELLOW, words);
	}
	if (clear->perfect) {
		say(&pen, 4, hue, "PERFECT");
		say(&pen, 6, hue, "CLEAR");
	} else if (clear->spin == SPIN_NONE) {
		say(&pen, clear->rows == QUAD_ROWS ? 7 : 1 + clear->rows, hue,
		    row_names[clear->rows]);
	} else {
		say(&pen, clear->spin == SPIN_FULL ? 5 : 3, hue, spin_name(field->game));
		if (clear->rows > 0) {
			say(&pen, 4, HUE_PINK, row_names[clear->rows]);
		}
	}
	TEXT_SET(words, "+%u", (unsigned)award->points);
	say(&pen, 2, HUE_ORANGE, words);
}

void feats_draw_combo(const struct field *field, int x, int y, int width) {
	static const enum hue heat[] = {HUE_GREEN, HUE_YELLOW, HUE_ORANGE, HUE_RED, HUE_PINK};
	const struct last_award *award = feats_award(field);
	if (award == NULL || award->clear.combo == 0) {
		return;
	}
	int combo = award->clear.combo;
	char digits[4];
	TEXT_SET(digits, "%d", combo);
	int scale = draw_banner_fit(digits, width, MIN(3 + combo, 8) + pop_of(field));
	enum hue hue = heat[MIN(combo / 2, (int)ARRAY_LENGTH(heat) - 1)];
	bool wide = width >= FIELD_WIDTH / 2;
	int label = y - FONT_HEIGHT;
	int top = label - (BANNER_DOTS_HIGH + 1) * scale;
	int plate = wide ? MAX(text_width(digits) * BANNER_DOTS_WIDE * scale, 60) + 3 * PLATE_RIM
			 : width;
	draw_rect(field->list, x - plate / 2, top - PLATE_RIM, plate, y - top + PLATE_RIM,
		  COLOUR(hue, 0));
	draw_banner(field->list, x, top, ALIGN_CENTRE, scale, hue, "%s", digits);
	if (wide) {
		draw_banner(field->list, x, label + 2, ALIGN_CENTRE, 2, hue, "COMBO");
	} else {
		draw_small(field->list, x, label + 4, ALIGN_CENTRE, COLOUR(hue, 6), "COMBO");
	}
}
