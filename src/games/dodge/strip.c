#include "strip.h"

#include "art/dodge.h"

#define KERB_WIDTH 6
#define SHOULDER_WIDTH 10 /* with its kerb */
#define DASH_LENGTH 16
#define MARK_ROWS 3
#define SIGHT_VERGE_MIN 30
#define EXHAUST_MS 80
#define BLINK_MS 180
#define STAGES_TO_A_LAP 5
#define ASPHALT COLOUR(HUE_SLATE, 1)
#define KERB COLOUR(HUE_STONE, 6)
#define KERB_STRIPE COLOUR(HUE_RED, 3)

/* The sheet has two sights for each, in the same order. */
static const struct scene {
	const struct backdrop *view;
	uint8_t ground;
} scenes[ROAD_SCENES] = {
	{&meadows_view, COLOUR(HUE_LIME, 2)},  {&desert_view, COLOUR(HUE_SAND, 3)},
	{&causeway_view, COLOUR(HUE_SEA, 3)},  {&orchards_view, COLOUR(HUE_MINT, 2)},
	{&badlands_view, COLOUR(HUE_RUST, 2)}, {&midnight_view, COLOUR(HUE_INDIGO, 1)},
};

const struct sprite *strip_art(enum strip_art art, uint32_t frame) {
	static const struct {
		const struct sprite *frames;
		uint32_t count;
	} sheet[] = {
		[ART_CAR] = {&car_sprite, 1},
		[ART_WRECK] = {&car_wreck, 1},
		[ART_GHOST] = {&ghost_car, 1},
		[ART_PLOUGH] = {&ram_plough, 1},
		[ART_EXHAUST] = {exhaust_frames, ARRAY_LENGTH(exhaust_frames)},
		[ART_NUMBER] = {seat_numbers, ARRAY_LENGTH(seat_numbers)},
		[ART_WALL] = {&wall_sprite, 1},
		[ART_VAN] = {&van_sprite, 1},
		[ART_CONES] = {&cones_sprite, 1},
		[ART_ROLLER] = {roller_frames, ARRAY_LENGTH(roller_frames)},
		[ART_ARROW] = {&drift_arrow, 1},
		[ART_COIN] = {coin_frames, ARRAY_LENGTH(coin_frames)},
		[ART_POWER_UP] = {power_up_badges, ARRAY_LENGTH(power_up_badges)},
	};
	return &sheet[art].frames[frame % sheet[art].count];
}

const struct backdrop *strip_view(int scene) {
	return scenes[scene].view;
}

static int lane_left(const struct strip *strip, int lane) {
	return strip->left + strip->verge_width + SHOULDER_WIDTH + lane * strip->lane_width;
}

int strip_width(const struct strip *strip) {
	return strip->lanes * strip->lane_width + 2 * (strip->verge_width + SHOULDER_WIDTH);
}

int strip_lane_middle(const struct strip *strip, int lane) {
	return lane_left(strip, lane) + strip->lane_width / 2;
}

struct area strip_field(const struct strip *strip) {
	return (struct area){lane_left(strip, 0), 0, lane_left(strip, strip->lanes),
			     STRIP_CAR_TOP + STRIP_CAR_LENGTH};
}

int strip_front(int64_t now, int64_t stepped, int period) {
	return STRIP_CAR_TOP + (int)CLAMP(now - stepped, 0, period) * STRIP_PITCH / period;
}

/* It jumps half the way at once, so that the press is seen in the next frame. */
int strip_car_middle(const struct strip *strip, int lane, int last_lane, int age) {
	int behind = (last_lane - lane) * strip->lane_width / 2;
	return strip_lane_middle(strip, lane) +
	       (age < 0 ? 0 : behind * (STRIP_SWERVE_MS - age) / STRIP_SWERVE_MS);
}

void strip_draw_art(struct draw_list *list, int middle, int top, const struct sprite *sprite,
		    enum hue hue) {
	draw_sprite(list, middle - sprite->width * STRIP_SCALE / 2, top, STRIP_SCALE, sprite, hue,
		    0);
}

/* Something on each side of the road, so far in from the strip's edges. */
static void draw_pair(struct draw_list *list, const struct strip *strip, int inset, int top,
		      int width, int height, uint8_t colour) {
	draw_rect(list, strip->left + inset, top, width, height, colour);
	draw_rect(list, strip->left + strip_width(strip) - inset - width, top, width, height,
		  colour);
}

/* The marks of one row. The lines, the kerbs and one of the verges take turns to have one. */
static void draw_roadside(struct draw_list *list, const struct strip *strip, int top, uint32_t row,
			  int scene) {
	if (row % MARK_ROWS == 0) {
		bool was = draw_decorate(list, true);
		for (int line = 1; line < strip->lanes; line++) {
			draw_rect(list, lane_left(strip, line) - 1, top, 2, DASH_LENGTH,
				  COLOUR(HUE_SLATE, 5));
		}
		draw_decorate(list, was);
	} else if (row % MARK_ROWS == 1) {
		draw_pair(list, strip, strip->verge_width, top, KERB_WIDTH, 2 * DASH_LENGTH,
			  KERB_STRIPE);
	} else if (strip->verge_width >= SIGHT_VERGE_MIN) {
		int inset = strip->verge_width - STRIP_VERGE_WIDTH / 2;
		int x = row / MARK_ROWS % 2 == 0 ? inset : strip_width(strip) - inset;
		strip_draw_art(list, strip->left + x, top + STRIP_SCALE * effect_random(row, 1, 14),
			       &roadside_sights[2 * scene + effect_random(row, 0, 3) / 2],
			       HUE_GREY);
	}
}

void strip_draw_road(struct draw_list *list, const struct strip *strip,
		     const struct travel *travel) {
	int verge = strip->verge_width;
	draw_rect(list, strip->left + verge, 0, strip_width(strip) - 2 * verge, STRIP_HEIGHT,
		  ASPHALT);
	draw_pair(list, strip, verge, 0, KERB_WIDTH, STRIP_HEIGHT, KERB);
	draw_pair(list, strip, 0, 0, verge, STRIP_HEIGHT, scenes[travel->scene].ground);
	int edge = travel->front - travel->change * STRIP_PITCH;
	if (travel->next_scene != travel->scene && edge > 0) {
		draw_pair(list, strip, 0, 0, verge, edge, scenes[travel->next_scene].ground);
	}
	for (int line = 1; line < strip->lanes; line++) {
		draw_rect(list, lane_left(strip, line) - 1, 0, 2, STRIP_HEIGHT,
			  COLOUR(HUE_SLATE, 2));
	}
	for (int ahead = -1; ahead <= DODGE_ROWS_AHEAD; ahead++) {
		draw_roadside(list, strip, travel->front - (ahead + 1) * STRIP_PITCH,
			      travel->row + (uint32_t)(ahead + 1),
			      ahead >= travel->change ? travel->next_scene : travel->scene);
	}
}

const struct sprite *strip_car_art(const struct draw_list *list, bool safe, int64_t now) {
	return safe && (list->calm || (uint32_t)now / BLINK_MS % 2 == 0) ? &ghost_car : &car_sprite;
}

void strip_draw_lives(struct draw_list *list, struct point corner, struct point step, int lives,
		      int full) {
	for (int i = full - 1; i >= 0; i--) {
		draw_sprite(list, corner.x + i * step.x, corner.y + i * step.y, STRIP_SCALE,
			    &life_heart, i < lives ? HUE_RED : HUE_NIGHT, 0);
	}
}

void strip_draw_exhaust(struct draw_list *list, int middle, int top, int64_t now) {
	bool was = draw_decorate(list, true);
	strip_draw_art(list, middle, top,
		       strip_art(ART_EXHAUST, list->calm ? 0 : (uint32_t)now / EXHAUST_MS),
		       HUE_GREY);
	draw_decorate(list, was);
}

void strip_draw_sparks(struct draw_list *list, int middle, int side, uint32_t seed, int age) {
	struct point at = {middle + side * 18, STRIP_CAR_TOP + 10};
	effect_burst(list, &(struct burst){at, 14, 44, 6, HUE_YELLOW, seed, {0, 30}, 0}, age,
		     STRIP_SPARKS_MS);
}

struct area strip_draw_progress(struct draw_list *list, struct area area, const char *label,
				const char *caption, uint32_t done, uint32_t whole) {
	int width = area.right - area.left - 16;
	struct area bar = area_at(area.left + 8, area.bottom - 14, width, 8);
	hud_card(list, area, HUE_GREEN, label);
	draw_text_at(list, (area.left + area.right) / 2, area.top + 22, ALIGN_CENTRE, COLOUR_TEXT,
		     "%s", caption);
	draw_rect(list, bar.left, bar.top, width, 8, COLOUR_PANEL);
	draw_rect(list, bar.left, bar.top, width * (int)done / (int)whole, 8, COLOUR(HUE_GREEN, 4));
	return bar;
}

void strip_draw_fireworks(struct draw_list *list, struct point centre, uint32_t stage, int age) {
	for (int i = 0; i < (stage % STAGES_TO_A_LAP == 0 ? 3 : 1); i++) {
		effect_burst(list,
			     &(struct burst){centre, 16, 80 + 20 * i, 12, hud_seat_hue(i),
					     stage + (uint32_t)i, .fall = 20},
			     age, STRIP_FIREWORKS_MS);
	}
}

void strip_draw_cover(struct draw_list *list, int x, int y) {
	const int stripe = GAME_COVER_SIZE / 6;
	draw_rect(list, x, y, GAME_COVER_SIZE, GAME_COVER_SIZE, ASPHALT);
	for (int i = 0; i < 6; i++) {
		uint8_t colour = i % 2 == 0 ? KERB : KERB_STRIPE;
		draw_rect(list, x, y + i * stripe, KERB_WIDTH, stripe, colour);
		draw_rect(list, x + GAME_COVER_SIZE - KERB_WIDTH, y + i * stripe, KERB_WIDTH,
			  stripe, colour);
	}
	strip_draw_art(list, x + 88, y + 8, &wall_sprite, HUE_RED);
	strip_draw_art(list, x + 36, y + 8, &coin_frames[0], HUE_GOLD);
	draw_sprite(list, x + 9, y + 38, 3, &car_sprite, hud_seat_hue(0), 0);
	draw_sprite(list, x + 15, y + 101, 3, &exhaust_frames[1], hud_seat_hue(0), 0);
	strip_draw_art(list, x + 88, y + 66, &car_sprite, hud_seat_hue(1));
	strip_draw_art(list, x + 88, y + 108, &exhaust_frames[0], hud_seat_hue(1));
}
