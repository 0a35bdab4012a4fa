#include "draw.h"

#include <inttypes.h>

#include "art/dodge.h"
#include "baudcade/base/name.h"
#include "baudcade/games/hud.h"
#include "rules.h"

/*
 * Rows are one car and one obstacle apart. So the two overlap on the screen for just the period in
 * which the rules call them level.
 */
#define SCALE 2
#define CAR_LENGTH (21 * SCALE)
#define OBSTACLE_LENGTH (12 * SCALE)
#define PITCH (CAR_LENGTH + OBSTACLE_LENGTH)
#define CAR_TOP (DODGE_ROWS_AHEAD * PITCH)

/*
 * No screen changes more in a frame than this one. So the ground, the asphalt and the kerbs stand
 * still, only small things pass over them, and a strip begins and ends where tiles do.
 */
#define LANE_WIDTH 60
#define ROAD_WIDTH (DODGE_LANES * LANE_WIDTH)
#define KERB_WIDTH 6
#define VERGE_WIDTH 40
#define ROAD_LEFT (VERGE_WIDTH + 10)
#define STRIP_WIDTH (ROAD_WIDTH + 2 * ROAD_LEFT)
#define STRIP_HEIGHT (SCREEN_HEIGHT - FONT_HEIGHT)
#define DUEL_OVERHANG 20 /* of each strip, off its side of the screen */
#define DASH_LENGTH 20
#define ROWS_TO_A_GAP 5 /* among the sights */
#define ASPHALT COLOUR(HUE_SLATE, 1)

#define SWERVE_MS 60
#define CLOSE_CALL_MS 400
#define STAGE_MS 900
#define EXHAUST_MS 60
#define STAGES_TO_A_LAP 5 /* a hundred points */
#define DIAL_MARKS 11

/* The sheet has two sights for each, in the same order. */
static const struct stage {
	const char *name;
	const struct backdrop *view;
	uint8_t ground;
} stages[] = {
	{"Meadows", &meadows_view, COLOUR(HUE_LIME, 2)},
	{"Desert", &desert_view, COLOUR(HUE_SAND, 3)},
	{"Causeway", &causeway_view, COLOUR(HUE_SEA, 3)},
	{"Orchards", &orchards_view, COLOUR(HUE_MINT, 2)},
	{"Badlands", &badlands_view, COLOUR(HUE_RUST, 2)},
	{"Midnight", &midnight_view, COLOUR(HUE_INDIGO, 1)},
};

static uint32_t stage_number(uint32_t row) {
	return dodge_score(row) / DODGE_STAGE_ROWS;
}

static uint32_t stage_index(uint32_t row) {
	return stage_number(row) % ARRAY_LENGTH(stages);
}

static void draw_art(struct draw_list *list, int middle, int top, const struct sprite *sprite,
		     enum hue hue) {
	draw_sprite(list, middle - sprite->width * SCALE / 2, top, SCALE, sprite, hue, 0);
}

static int lane_middle(int left, int lane) {
	return left + ROAD_LEFT + lane * LANE_WIDTH + LANE_WIDTH / 2;
}

/* From the top of the screen down to `bottom`. */
static void draw_verges(struct draw_list *list, int left, int bottom, uint32_t row) {
	uint8_t ground = stages[stage_index(row)].ground;
	draw_rect(list, left, 0, VERGE_WIDTH, bottom, ground);
	draw_rect(list, left + STRIP_WIDTH - VERGE_WIDTH, 0, VERGE_WIDTH, bottom, ground);
}

/* One pitch of marks on the road and the kerbs, and a sight on one side or the other. */
static void draw_roadside(struct draw_list *list, int left, int top, uint32_t row) {
	for (int line = 0; line <= DODGE_LANES; line++) {
		int x = left + ROAD_LEFT + line * LANE_WIDTH;
		if (line % DODGE_LANES != 0) {
			draw_rect(list, x - 1, top, 2, DASH_LENGTH, COLOUR(HUE_SLATE, 5));
		} else {
			draw_rect(list, line == 0 ? x - 4 - KERB_WIDTH : x + 4, top, KERB_WIDTH,
				  DASH_LENGTH, COLOUR(HUE_RED, 3));
		}
	}
	if (row % ROWS_TO_A_GAP == 0) {
		return;
	}
	const struct sprite *sight =
		&roadside_sights[2 * stage_index(row) + (uint32_t)effect_random(row, 0, 3) / 2];
	draw_art(list, left + (row % 2 == 0 ? VERGE_WIDTH / 2 : STRIP_WIDTH - VERGE_WIDTH / 2),
		 top + SCALE * effect_random(row, 1, 14), sight, HUE_GREY);
}

static void draw_obstacles(struct draw_list *list, int left, int top, uint32_t seed, uint32_t row) {
	uint32_t obstacles = dodge_obstacles(seed, row);
	const struct sprite *kind =
		&obstacle_kinds[(row / 2 + obstacles) % ARRAY_LENGTH(obstacle_kinds)];
	for (int lane = 0; lane < DODGE_LANES; lane++) {
		if ((obstacles & BIT(lane)) != 0) {
			draw_art(list, lane_middle(left, lane), top, kind, HUE_RED);
		}
	}
}

/* The row so many ahead of the car, and the pixel of its near end. */
static uint32_t row_ahead(const struct dodge *dodge, int ahead) {
	return (uint32_t)MAX((int64_t)dodge->row + ahead, 0);
}

static int row_front(const struct game_scene *scene, const struct dodge *dodge, int ahead) {
	int period = dodge_period(dodge->row);
	int64_t now = dodge->crashed ? dodge->crash_time : scene->now;
	return CAR_TOP - ahead * PITCH +
	       (int)CLAMP(now - dodge->stepped, 0, period) * PITCH / period;
}

static void draw_road(struct draw_list *list, const struct dodge *dodge, int left, int front) {
	draw_rect(list, left + VERGE_WIDTH, 0, STRIP_WIDTH - 2 * VERGE_WIDTH, STRIP_HEIGHT,
		  ASPHALT);
	draw_rect(list, left + VERGE_WIDTH, 0, KERB_WIDTH, STRIP_HEIGHT, COLOUR(HUE_STONE, 6));
	draw_rect(list, left + STRIP_WIDTH - VERGE_WIDTH - KERB_WIDTH, 0, KERB_WIDTH, STRIP_HEIGHT,
		  COLOUR(HUE_STONE, 6));
	draw_verges(list, left, STRIP_HEIGHT, row_ahead(dodge, -1));
	for (int ahead = -1; ahead <= DODGE_ROWS_AHEAD; ahead++) {
		uint32_t row = row_ahead(dodge, ahead);
		int bottom = front - ahead * PITCH;
		if (ahead >= 0 && stage_number(row) != stage_number(row_ahead(dodge, ahead - 1))) {
			draw_verges(list, left, bottom, row);
		}
		draw_roadside(list, left, bottom - PITCH, row);
	}
}

static int car_middle(struct draw_list *list, const struct game_scene *scene,
		      const struct dodge *dodge, int left) {
	int x = lane_middle(left, dodge->lane);
	int age = dodge->crashed ? -1 : common_effect(list, scene, dodge->swerved, SWERVE_MS);
	/* It jumps half the way at once, so that the press is seen in the next frame. */
	return age < 0 ? x
		       : x + (lane_middle(left, dodge->last_lane) - x) * (SWERVE_MS - age) /
					 SWERVE_MS / 2;
}

/* What goes on round the car. It is drawn first, and so hides neither the car nor an obstacle. */
static void draw_wake(struct draw_list *list, const struct game_scene *scene,
		      const struct dodge *dodge, int x, enum hue hue) {
	if (dodge->crashed) {
		if (scene->running) {
			hud_blast(list, (struct point){x, CAR_TOP + 4}, 5, hue,
				  common_effect(list, scene, dodge->crash_time, HUD_BLAST_MS));
		}
		return;
	}
	common_effect(list, scene, dodge->stepped, dodge_period(dodge->row));
	bool was = draw_decorate(list, true);
	draw_art(list, x, CAR_TOP + CAR_LENGTH,
		 &exhaust_frames[list->calm ? 0 : scene->now / EXHAUST_MS % 2], hue);
	draw_decorate(list, was);
	struct point side = {x + (dodge->last_lane - dodge->lane) * 18, CAR_TOP + 10};
	effect_burst(
		list, &(struct burst){side, 14, 44, 6, HUE_YELLOW, dodge->close_calls, {0, 30}, 0},
		common_effect(list, scene, dodge->close_call_time, CLOSE_CALL_MS), CLOSE_CALL_MS);
}

static void draw_strip(struct draw_list *list, const struct game_scene *scene, int place,
		       int left) {
	const struct dodge *dodge = common_player(scene, place)->state;
	enum hue hue = hud_place_hue(scene, place);
	int front = row_front(scene, dodge, 0);
	int x = car_middle(list, scene, dodge, left);
	draw_road(list, dodge, left, front);
	draw_wake(list, scene, dodge, x, hue);
	/* After a crash, the sign takes the place of the farthest rows. */
	int sight = scene->hidden ? -2 : DODGE_ROWS_AHEAD - (dodge->crashed ? 2 : 0);
	for (int ahead = -1; ahead <= sight; ahead++) {
		draw_obstacles(list, left, front - ahead * PITCH - OBSTACLE_LENGTH, dodge->seed,
			       row_ahead(dodge, ahead));
	}
	draw_art(list, x, CAR_TOP, dodge->crashed ? &car_wreck : &car_sprite, hue);
	if (dodge->crashed) {
		common_draw_sign(list, (struct point){left + STRIP_WIDTH / 2, 60}, 3, HUE_RED,
				 "CRASHED");
	}
	draw_protect(list, area_at(left + ROAD_LEFT, 0, ROAD_WIDTH, CAR_TOP + CAR_LENGTH));
}

static struct point on_dial(struct point hub, int percent, int radius) {
	int angle = EFFECT_TURN / 2 + percent * EFFECT_TURN / 200;
	return (struct point){hub.x + effect_sine(angle + EFFECT_TURN / 4, radius),
			      hub.y + effect_sine(angle, radius)};
}

/* A speedometer, in a card 120 pixels high. */
static void draw_dial(struct draw_list *list, struct area area, uint32_t row) {
	struct point hub = {(area.left + area.right) / 2, area.top + 76};
	int percent = dodge_difficulty(row);
	hud_card(list, area, HUE_ORANGE, "KM/H");
	for (int mark = 0; mark < DIAL_MARKS; mark++) {
		enum hue hue = mark < 4 ? HUE_GREEN : mark < 8 ? HUE_YELLOW : HUE_RED;
		struct point at = on_dial(hub, 10 * mark, 44);
		draw_rect(list, at.x - 4, at.y - 4, 8, 8,
			  COLOUR(hue, 10 * mark <= percent ? 4 : 1));
	}
	bool was = draw_decorate(list, true);
	draw_segment(list, hub, on_dial(hub, percent, 34), 4, COLOUR_TEXT);
	draw_ring(list, hub, 6, 6, COLOUR(HUE_ORANGE, 4));
	draw_decorate(list, was);
	draw_banner(list, hub.x, hub.y + 12, ALIGN_CENTRE, 4, HUE_GREY, "%d",
		    80 * DODGE_SLOWEST_MS / dodge_period(row));
}

/* The stage's name, over a bar of how much of it is done, in a card 60 pixels high. */
static void draw_progress(struct draw_list *list, struct area area, uint32_t row) {
	char label[24];
	int width = area.right - area.left - 16;
	TEXT_SET(label, "STAGE %" PRIu32, stage_number(row) + 1);
	hud_card(list, area, HUE_GREEN, label);
	draw_text_at(list, (area.left + area.right) / 2, area.top + 22, ALIGN_CENTRE, COLOUR_TEXT,
		     "%s", stages[stage_index(row)].name);
	draw_rect(list, area.left + 8, area.bottom - 14, width, 8, COLOUR_PANEL);
	draw_rect(list, area.left + 8, area.bottom - 14,
		  width * (int)(dodge_score(row) % DODGE_STAGE_ROWS) / (int)DODGE_STAGE_ROWS, 8,
		  COLOUR(HUE_GREEN, 4));
}

/* A firework for a new stage, and three for every hundred points. */
static void draw_fireworks(struct draw_list *list, const struct game_scene *scene,
			   const struct dodge *dodge, struct point centre) {
	uint32_t stage = stage_number(dodge->row);
	/* Two rows to a point, and the first obstacles are a row short of the first point. */
	uint32_t rows = dodge->row - (2 * DODGE_STAGE_ROWS * stage + DODGE_ROWS_AHEAD - 1);
	if (stage == 0 || dodge->crashed) {
		return;
	}
	int age = common_effect(
		list, scene, dodge->stepped - (int64_t)rows * dodge_period(dodge->row), STAGE_MS);
	for (int i = 0; i < (stage % STAGES_TO_A_LAP == 0 ? 3 : 1); i++) {
		effect_burst(list,
			     &(struct burst){centre, 16, 80 + 20 * i, 12, hud_seat_hue(i),
					     stage + (uint32_t)i, .fall = 20},
			     age, STAGE_MS);
	}
}

/* The figures stay above the middle of the screen, where the console gives its verdict. */
static void draw_solo(struct draw_list *list, const struct game_scene *scene) {
	const struct dodge *dodge = common_player(scene, 0)->state;
	const struct backdrop *view = stages[stage_index(dodge->row)].view;
	const int side = (SCREEN_WIDTH - STRIP_WIDTH) / 2;
	draw_scenery(list, area_at(0, 0, side, STRIP_HEIGHT), view);
	draw_scenery(list, area_at(SCREEN_WIDTH - side, 0, side, STRIP_HEIGHT), view);
	bool was = draw_decorate(list, true);
	draw_rect(list, side - 4, 0, 4, STRIP_HEIGHT, COLOUR_BLACK);
	draw_rect(list, SCREEN_WIDTH - side, 0, 4, STRIP_HEIGHT, COLOUR_BLACK);
	draw_decorate(list, was);
	draw_strip(list, scene, 0, side);
	draw_fireworks(list, scene, dodge, (struct point){side / 2, 300});
	hud_figure(list, area_at(14, 20, 150, 90), hud_seat_hue(0), "ROWS PASSED", 1,
		   dodge_score(dodge->row));
	hud_figure(list, area_at(14, 118, 150, 44), HUE_YELLOW, "CLOSE CALLS", 1,
		   dodge->close_calls);
	draw_dial(list, area_at(SCREEN_WIDTH - 164, 20, 150, 120), dodge->row);
	draw_progress(list, area_at(SCREEN_WIDTH - 164, 380, 150, 60), dodge->row);
	common_draw_practice(list, scene, 9, 21);
}

static void draw_duel(struct draw_list *list, const struct game_scene *scene) {
	const int left = STRIP_WIDTH - DUEL_OVERHANG;
	const int width = SCREEN_WIDTH - 2 * left;
	uint32_t farthest = 0;
	draw_strip(list, scene, 0, -DUEL_OVERHANG);
	draw_strip(list, scene, 1, SCREEN_WIDTH - left);
	draw_rect(list, left, 0, width, STRIP_HEIGHT, COLOUR_BLACK);
	for (int place = 0; place < 2; place++) {
		const struct game_player *player = common_player(scene, place);
		const struct dodge *dodge = player->state;
		enum hue hue = hud_place_hue(scene, place);
		char label[NAME_SIZE + 2];
		/* The arrow to the player's road is left out beside a long name. */
		const char *pointed = place == 0 ? GLYPH_LEFT " %s" : "%s " GLYPH_RIGHT;
		TEXT_SET(label, text_width(player->name) + 2 <= NAME_LENGTH ? pointed : "%s",
			 player->name);
		hud_figure(list, area_at(left + 6, 80 * place + 2, width - 12, 74), hue, label, 1,
			   dodge_score(dodge->row));
		draw_rect(list, left + 6, 166 + 40 * place, width - 12,
			  scene->first_to > 1 ? 32 : 0, COLOUR(hue, 1));
		hud_wins(list, scene, player, (struct point){SCREEN_WIDTH / 2, 182 + 40 * place});
		farthest = MAX(farthest, dodge->row);
	}
	draw_dial(list, area_at(left + 6, 260, width - 12, 120), farthest);
	draw_progress(list, area_at(left + 6, 396, width - 12, 60), farthest);
}

/* The viewer's road, and everyone's car with its score. */
static void draw_room(struct draw_list *list, const struct game_scene *scene) {
	const struct dodge *own = common_player(scene, 0)->state;
	draw_scenery(list, (struct area){STRIP_WIDTH, 0, SCREEN_WIDTH, STRIP_HEIGHT},
		     stages[stage_index(own->row)].view);
	draw_strip(list, scene, 0, 0);
	for (int place = 0; place < scene->count; place++) {
		const struct game_player *player = common_player(scene, place);
		const struct dodge *dodge = player->state;
		struct area card = area_at(294 + place % 2 * 172, 20 + place / 2 * 100, 160, 80);
		hud_card(list, card, dodge->crashed ? HUE_NIGHT : hud_place_hue(scene, place),
			 player->name);
		draw_art(list, card.left + 26, card.top + 30,
			 dodge->crashed ? &car_wreck : &car_sprite, hud_place_hue(scene, place));
		draw_banner(list, card.right - 10, card.top + 26, ALIGN_RIGHT, 4,
			    dodge->crashed ? HUE_NIGHT : hud_place_hue(scene, place), "%" PRIu32,
			    dodge_score(dodge->row));
		hud_wins(list, scene, player, (struct point){card.right - 54, card.bottom - 12});
	}
}

void dodge_draw(struct draw_list *list, const struct game_scene *scene) {
	(scene->count == 1 ? draw_solo : scene->count == 2 ? draw_duel : draw_room)(list, scene);
	draw_rect(list, 0, STRIP_HEIGHT, SCREEN_WIDTH, FONT_HEIGHT, COLOUR_BACKGROUND);
}

void dodge_draw_cover(struct draw_list *list, int x, int y) {
	const int stripe = GAME_COVER_SIZE / 6;
	draw_rect(list, x, y, GAME_COVER_SIZE, GAME_COVER_SIZE, stages[0].ground);
	draw_rect(list, x + 36, y, GAME_COVER_SIZE - 36, GAME_COVER_SIZE, ASPHALT);
	for (int i = 0; i < 6; i++) {
		draw_rect(list, x + 36, y + i * stripe, KERB_WIDTH, stripe,
			  i % 2 == 0 ? COLOUR(HUE_STONE, 6) : COLOUR(HUE_RED, 3));
	}
	for (int i = 0; i < 3; i++) {
		draw_art(list, x + 18, y + 2 + 40 * i, &roadside_sights[i % 2], HUE_GREY);
	}
	draw_art(list, x + 72, y + 6, &obstacle_kinds[0], HUE_RED);
	draw_sprite(list, x + 60, y + 40, 3, &car_sprite, hud_seat_hue(0), 0);
	draw_sprite(list, x + 66, y + 103, 3, &exhaust_frames[1], hud_seat_hue(0), 0);
}
