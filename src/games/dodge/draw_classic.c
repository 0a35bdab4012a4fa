/* Classic: a strip of road for each player, and the figures beside it. */
#include <inttypes.h>

#include "baudcade/base/name.h"
#include "classic.h"
#include "draw.h"
#include "strip.h"

#define STRIP_WIDTH (DODGE_LANES * STRIP_LANE_WIDTH + 2 * STRIP_VERGE_WIDTH + 20)
#define NARROW_LANE_WIDTH 44
#define DUEL_OVERHANG 20 /* of each strip, off its side of the screen */
#define DIAL_MARKS 11

static uint32_t stage_number(uint32_t row) {
	return dodge_score(row) / DODGE_STAGE_ROWS;
}

static int scene_at(uint32_t row) {
	return (int)(stage_number(row) % ROAD_SCENES);
}

/* Two rows to a point, and the first obstacles are a row short of the first point. */
static uint32_t first_row_of(uint32_t stage) {
	return 2 * DODGE_STAGE_ROWS * stage + DODGE_ROWS_AHEAD - 1;
}

static struct strip wide_strip(int left) {
	return (struct strip){left, STRIP_VERGE_WIDTH, DODGE_LANES, STRIP_LANE_WIDTH};
}

static struct travel travel_of(const struct game_scene *scene, const struct dodge *dodge) {
	uint32_t last_row = MAX(dodge->row, 1) - 1;
	uint32_t change = first_row_of(stage_number(last_row) + 1);
	return (struct travel){
		dodge->row,
		strip_front(dodge->crashed ? dodge->crash_time : scene->now, dodge->stepped,
			    dodge_period(dodge)),
		scene_at(last_row),
		scene_at(change),
		(int)(change - dodge->row),
	};
}

static void draw_obstacles(struct draw_list *list, const struct strip *strip, int top,
			   uint32_t seed, uint32_t row) {
	uint32_t obstacles = dodge_obstacles(seed, row);
	const struct sprite *kind =
		strip_art((row / 2 + obstacles) % 3 == 0 ? ART_CONES : ART_WALL, 0);
	for (int lane = 0; lane < DODGE_LANES; lane++) {
		if ((obstacles & BIT(lane)) != 0) {
			strip_draw_art(list, strip_lane_middle(strip, lane), top, kind, HUE_RED);
		}
	}
}

/* What goes on round the car. It is drawn first, and so hides neither the car nor an obstacle. */
static void draw_wake(struct draw_list *list, const struct game_scene *scene,
		      const struct dodge *dodge, int x, enum hue hue, int blast_scale) {
	if (scene->running) {
		hud_blast(list, (struct point){x, STRIP_CAR_TOP + 4}, blast_scale, hue,
			  common_effect(list, scene, dodge->crash_time, HUD_BLAST_MS));
	}
	if (dodge->crashed) {
		return;
	}
	common_effect(list, scene, dodge->stepped, dodge_period(dodge));
	strip_draw_exhaust(list, x, STRIP_CAR_TOP + STRIP_CAR_LENGTH, scene->now);
	strip_draw_sparks(list, x, dodge->last_lane - dodge->lane, dodge->close_calls,
			  common_effect(list, scene, dodge->close_call_time, STRIP_SPARKS_MS));
}

static void draw_strip(struct draw_list *list, const struct game_scene *scene,
		       const struct dodge *dodge, enum hue hue, struct strip strip) {
	struct travel travel = travel_of(scene, dodge);
	int age = dodge->crashed ? -1 : common_effect(list, scene, dodge->swerved, STRIP_SWERVE_MS);
	int x = strip_car_middle(&strip, dodge->lane, dodge->last_lane, age);
	bool narrow = strip.lane_width < STRIP_LANE_WIDTH;
	strip_draw_road(list, &strip, &travel);
	if (dodge->full_lives > 1) {
		/* Up the kerb beside the car, where no obstacle passes. */
		struct point corner = {strip_field(&strip).left - STRIP_HEART_SIZE + 2,
				       STRIP_CAR_TOP + STRIP_HEART_SIZE};
		strip_draw_lives(list, corner, (struct point){0, -STRIP_HEART_SIZE}, dodge->lives,
				 dodge->full_lives);
	}
	draw_wake(list, scene, dodge, x, hue, narrow || !dodge->crashed ? 3 : 5);
	/* Among several roads, a sign takes the place of the farthest rows after a crash. */
	bool has_sign = dodge->crashed && scene->count > 1;
	int sight = scene->hidden ? -2 : DODGE_ROWS_AHEAD - (has_sign ? 2 : 0);
	for (int ahead = dodge->row > 0 ? -1 : 0; ahead <= sight; ahead++) {
		draw_obstacles(list, &strip,
			       travel.front - ahead * STRIP_PITCH - STRIP_OBSTACLE_LENGTH,
			       dodge->seed, dodge->row + (uint32_t)ahead);
	}
	strip_draw_art(list, x, STRIP_CAR_TOP,
		       dodge->crashed
			       ? strip_art(ART_WRECK, 0)
			       : strip_car_art(list, dodge->row < dodge->safe_until, scene->now),
		       hue);
	if (has_sign) {
		common_draw_sign(list,
				 (struct point){strip_lane_middle(&strip, DODGE_LANES / 2), 60},
				 narrow ? 2 : 3, HUE_RED, "CRASHED");
	}
	draw_protect(list, strip_field(&strip));
}

static void draw_place(struct draw_list *list, const struct game_scene *scene, int place,
		       int left) {
	draw_strip(list, scene, common_player(scene, place)->state, hud_place_hue(scene, place),
		   wide_strip(left));
}

static struct point on_dial(struct point hub, int percent, int radius) {
	int angle = EFFECT_TURN / 2 + percent * EFFECT_TURN / 200;
	return (struct point){hub.x + effect_sine(angle + EFFECT_TURN / 4, radius),
			      hub.y + effect_sine(angle, radius)};
}

/* A speedometer, in a card 120 pixels high. */
static void draw_dial(struct draw_list *list, struct area area, const struct dodge *dodge) {
	struct point hub = {(area.left + area.right) / 2, area.top + 76};
	int percent = dodge_ramp_percent(&dodge_ramp, dodge_period(dodge));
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
		    80 * dodge_ramp.slowest[DODGE_NORMAL] / dodge_period(dodge));
}

static void draw_progress(struct draw_list *list, struct area area, uint32_t row) {
	char label[24];
	TEXT_SET(label, "STAGE %" PRIu32, stage_number(row) + 1);
	strip_draw_progress(list, area, label, road_scene_names[scene_at(row)],
			    dodge_score(row) % DODGE_STAGE_ROWS, DODGE_STAGE_ROWS);
}

static void draw_fireworks(struct draw_list *list, const struct game_scene *scene,
			   const struct dodge *dodge, struct point centre) {
	uint32_t stage = stage_number(dodge->row);
	if (stage > 0 && !dodge->crashed) {
		int64_t began = dodge->stepped -
				(int64_t)(dodge->row - first_row_of(stage)) * dodge_period(dodge);
		strip_draw_fireworks(list, centre, stage,
				     common_effect(list, scene, began, STRIP_FIREWORKS_MS));
	}
}

/* The figures stay above the middle of the screen, where the console gives its verdict. */
static void draw_solo(struct draw_list *list, const struct game_scene *scene) {
	const struct dodge *dodge = common_player(scene, 0)->state;
	const struct backdrop *view = strip_view(scene_at(dodge->row));
	const int side = (SCREEN_WIDTH - STRIP_WIDTH) / 2;
	draw_scenery(list, area_at(0, 0, side, STRIP_HEIGHT), view);
	draw_scenery(list, area_at(SCREEN_WIDTH - side, 0, side, STRIP_HEIGHT), view);
	bool was = draw_decorate(list, true);
	draw_rect(list, side - 4, 0, 4, STRIP_HEIGHT, COLOUR_BLACK);
	draw_rect(list, SCREEN_WIDTH - side, 0, 4, STRIP_HEIGHT, COLOUR_BLACK);
	draw_decorate(list, was);
	draw_place(list, scene, 0, side);
	draw_fireworks(list, scene, dodge, (struct point){side / 2, 300});
	hud_figure(list, area_at(14, 20, 150, 90), hud_seat_hue(0), "ROWS PASSED", 1,
		   dodge_score(dodge->row));
	hud_figure(list, area_at(14, 118, 150, 44), HUE_YELLOW, "CLOSE CALLS", 1,
		   dodge->close_calls);
	draw_dial(list, area_at(SCREEN_WIDTH - 164, 20, 150, 120), dodge);
	draw_progress(list, area_at(SCREEN_WIDTH - 164, 380, 150, 60), dodge->row);
	common_draw_practice(list, scene, 9, 21);
}

static void draw_duel(struct draw_list *list, const struct game_scene *scene) {
	const int left = STRIP_WIDTH - DUEL_OVERHANG;
	const int width = SCREEN_WIDTH - 2 * left;
	const struct dodge *first = scene->players[0].state, *second = scene->players[1].state;
	const struct dodge *farthest = second->row > first->row ? second : first;
	draw_place(list, scene, 0, -DUEL_OVERHANG);
	draw_place(list, scene, 1, SCREEN_WIDTH - left);
	draw_scenery(list, area_at(left, 0, width, STRIP_HEIGHT),
		     strip_view(scene_at(farthest->row)));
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
	}
	draw_dial(list, area_at(left + 6, 260, width - 12, 120), farthest);
	draw_progress(list, area_at(left + 6, 396, width - 12, 60), farthest->row);
}

/* The viewer's road, and everyone's car with its score. */
static void draw_room(struct draw_list *list, const struct game_scene *scene) {
	const struct dodge *own = common_player(scene, 0)->state;
	draw_scenery(list, (struct area){STRIP_WIDTH, 0, SCREEN_WIDTH, STRIP_HEIGHT},
		     strip_view(scene_at(own->row)));
	draw_place(list, scene, 0, 0);
	for (int place = 0; place < scene->count; place++) {
		const struct game_player *player = common_player(scene, place);
		const struct dodge *dodge = player->state;
		struct area card = area_at(294 + place % 2 * 172, 20 + place / 2 * 100, 160, 80);
		hud_card(list, card, dodge->crashed ? HUE_NIGHT : hud_place_hue(scene, place),
			 player->name);
		strip_draw_art(list, card.left + 26, card.top + 30,
			       strip_art(dodge->crashed ? ART_WRECK : ART_CAR, 0),
			       hud_place_hue(scene, place));
		draw_banner(list, card.right - 10, card.top + 26, ALIGN_RIGHT, 4,
			    dodge->crashed ? HUE_NIGHT : hud_place_hue(scene, place), "%" PRIu32,
			    dodge_score(dodge->row));
		hud_wins(list, scene, player, (struct point){card.right - 54, card.bottom - 12});
	}
}

/* Three or four at one board: a narrow road each, over its driver's name and score. */
static void draw_abreast(struct draw_list *list, const struct game_scene *scene) {
	const int top = STRIP_HEIGHT - FONT_HEIGHT;
	const int width = SCREEN_WIDTH / scene->count;
	for (int seat = 0; seat < scene->count; seat++) {
		const struct game_player *player = &scene->players[seat];
		const struct dodge *dodge = player->state;
		enum hue hue = hud_team_hue(scene, seat);
		struct strip strip = {seat * width, 0, DODGE_LANES, NARROW_LANE_WIDTH};
		strip.verge_width = (width - strip_width(&strip) + 1) / 2;
		draw_strip(list, scene, dodge, hue, strip);
		draw_rect(list, strip.left, top, width, FONT_HEIGHT, COLOUR(hue, 1));
		draw_text_at(list, strip.left + 6, top, ALIGN_LEFT, COLOUR(hue, 6), "%s",
			     player->name);
		draw_text_at(list, strip.left + width - 6, top, ALIGN_RIGHT, COLOUR_TEXT,
			     "%" PRIu32, dodge_score(dodge->row));
		draw_protect(list, area_at(strip.left, top, width, FONT_HEIGHT));
		if (dodge->crashed) {
			hud_wins(list, scene, player, (struct point){strip.left + width / 2, 96});
		}
	}
}

void dodge_draw_classic(struct draw_list *list, const struct game_scene *scene) {
	if (scene->compact) {
		draw_place(list, scene, 0, 0);
	} else if (scene->count <= 2) {
		(scene->count == 1 ? draw_solo : draw_duel)(list, scene);
	} else {
		(scene->one_board ? draw_abreast : draw_room)(list, scene);
	}
}
