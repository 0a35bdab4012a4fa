/* Arcade: one road, with its marks first, then the spectacle, and last all that a driver reads. */
#include <stdlib.h>

#include "draw.h"
#include "panel.h"

#define CROWDED_LANE_WIDTH 44 /* of seven */
#define COMPACT_LANE_WIDTH 40
#define COMPACT_WIDTH 280

/* A hazard drifts while it is between these two distances from the cars. */
#define DRIFT_FROM (5 * STRIP_PITCH)
#define DRIFT_UNTIL (2 * STRIP_PITCH)

#define CHEQUER 10
#define JUMP_HEIGHT 26
#define SPIN_MS 320
#define GLINT_MS 200
#define DRIVE_OFF_MS 900 /* past the finish line */
#define CONFETTI_MS 1400
#define MARKER_MS 2000

struct view {
	struct draw_list *list;
	const struct game_scene *scene;
	const struct arcade *arcade;
	struct strip strip;
	int64_t clock; /* which stops the road at the end of the match */
	int front;
};

static struct strip strip_for(const struct game_scene *scene, int lanes) {
	struct strip strip = {0, 0, lanes,
			      scene->compact           ? COMPACT_LANE_WIDTH
			      : lanes > ROAD_LANES_FEW ? CROWDED_LANE_WIDTH
						       : STRIP_LANE_WIDTH};
	strip.verge_width =
		((scene->compact ? COMPACT_WIDTH : PANEL_LEFT) - strip_width(&strip)) / 2;
	return strip;
}

static struct travel travel_of(const struct view *view) {
	const struct arcade *arcade = view->arcade;
	uint32_t gates = road_gate_at(MAX(arcade->row, 1) - 1);
	uint32_t next = (gates / DODGE_STAGE_ROWS + 1) * DODGE_STAGE_ROWS;
	return (struct travel){arcade->row, view->front, road_scene_at(&arcade->road, gates),
			       road_scene_at(&arcade->road, next),
			       (int)(road_row_of(next - 1) + 1 - arcade->row)};
}

static int rows_ahead(const struct view *view, uint32_t gate) {
	return (int)((int64_t)road_row_of(gate) - view->arcade->row);
}

static int front_of(const struct view *view, int ahead) {
	return view->front - ahead * STRIP_PITCH;
}

/* The road's things. */

static void draw_finish_line(const struct view *view) {
	struct area field = strip_field(&view->strip);
	int top = front_of(view, rows_ahead(view, view->arcade->road.length)) - 3 * CHEQUER;
	if (view->arcade->road.length == 0 || top < -3 * CHEQUER) {
		return;
	}
	draw_rect(view->list, field.left, top, field.right - field.left, 3 * CHEQUER, COLOUR_TEXT);
	for (int y = 0; y < 3; y++) {
		for (int x = field.left + y % 2 * CHEQUER; x < field.right; x += 2 * CHEQUER) {
			draw_rect(view->list, x, top + y * CHEQUER, MIN(CHEQUER, field.right - x),
				  CHEQUER, COLOUR_BLACK);
		}
	}
}

static bool is_there(const struct view *view, int ahead, int lane) {
	return ahead > 0 || (ahead >= -1 && (view->arcade->gone[-ahead] & BIT(lane)) == 0);
}

static void draw_pickups(const struct view *view, const struct gate *gate, int gate_ahead) {
	for (int before = 1; before <= ROAD_COINS_A_GATE; before++) {
		int front = front_of(view, gate_ahead - before);
		for (int lane = 0; lane < view->strip.lanes; lane++) {
			enum pickup pickup = road_pickup(gate, before, lane);
			if (pickup == PICKUP_NONE || !is_there(view, gate_ahead - before, lane)) {
				continue;
			}
			/* A coin turns as it comes. */
			uint32_t turn = (uint32_t)(front + STRIP_HEIGHT) / 24;
			const struct sprite *sprite =
				pickup == PICKUP_COIN
					? strip_art(ART_COIN, turn)
					: strip_art(ART_POWER_UP, pickup - PICKUP_SHIELD);
			strip_draw_art(view->list, strip_lane_middle(&view->strip, lane),
				       front - sprite->height * STRIP_SCALE, sprite,
				       panel_power_up_hue(pickup));
		}
	}
}

/* An arrow marks the lane that each moving hazard will end in. */
static void draw_hazards(const struct view *view, const struct gate *gate, int ahead) {
	static const enum strip_art arts[HAZARDS] = {[HAZARD_WALL] = ART_WALL,
						     [HAZARD_VAN] = ART_VAN,
						     [HAZARD_CONES] = ART_CONES,
						     [HAZARD_ROLLER] = ART_ROLLER};
	int front = front_of(view, ahead);
	int to_go = CLAMP(STRIP_CAR_TOP - front, DRIFT_UNTIL, DRIFT_FROM) - DRIFT_UNTIL;
	for (int lane = 0; lane < view->strip.lanes; lane++) {
		if (gate->hazards[lane] == HAZARD_NONE || !is_there(view, ahead, lane)) {
			continue;
		}
		int middle = strip_lane_middle(&view->strip, lane);
		int away = gate->drifts[lane] * view->strip.lane_width * to_go /
			   (DRIFT_FROM - DRIFT_UNTIL);
		const struct sprite *sprite =
			strip_art(arts[gate->hazards[lane]], (uint32_t)to_go / 16);
		if (away != 0) {
			draw_sprite(view->list, middle - 12, front + 2, STRIP_SCALE,
				    strip_art(ART_ARROW, 0),
				    hazard_is_low(gate->hazards[lane]) ? HUE_ORANGE : HUE_RED,
				    away < 0 ? SPRITE_MIRRORED : 0);
		}
		if (middle - away < PANEL_LEFT - 2) {
			strip_draw_art(view->list, middle - away,
				       front - sprite->height * STRIP_SCALE, sprite, HUE_RED);
		}
	}
}

static void draw_gates(const struct view *view) {
	const struct arcade *arcade = view->arcade;
	for (uint32_t number = road_gate_at(MAX(arcade->row, 1) - 1);
	     rows_ahead(view, number) <= DODGE_ROWS_AHEAD + ROAD_COINS_A_GATE; number++) {
		struct gate gate = road_gate(&arcade->road, number);
		draw_pickups(view, &gate, rows_ahead(view, number));
		draw_hazards(view, &gate, rows_ahead(view, number));
	}
}

/* The cars. */

/* The middle of its nose, on the ground. */
static struct point place_of(const struct view *view, const struct car *car) {
	const struct arcade *arcade = view->arcade;
	if (car->lives == 0) {
		/* A wreck is left behind. */
		int ms = (int)MIN(view->clock - car->crashed, 2 * arcade->period);
		return (struct point){strip_lane_middle(&view->strip, car->lane),
				      STRIP_CAR_TOP + ms * STRIP_PITCH / arcade->period};
	}
	int age = common_effect(view->list, view->scene, car->moved, STRIP_SWERVE_MS);
	struct point place = {strip_car_middle(&view->strip, car->lane, car->last_lane, age),
			      STRIP_CAR_TOP};
	if (arcade->finished) {
		age = common_effect(view->list, view->scene, arcade->stepped, DRIVE_OFF_MS);
		place.y = effect_ease(EASE_OUT, place.y, STRIP_PITCH, age < 0 ? DRIVE_OFF_MS : age,
				      DRIVE_OFF_MS);
	}
	return place;
}

static int height_of(const struct view *view, const struct car *car) {
	int length = (int)(car->lands - car->jumped);
	if (car->lives == 0 || view->clock >= car->lands || view->arcade->finished) {
		return 0;
	}
	/* Before a jump that waits for the landing, it comes down as it will go up. */
	int age = abs((int)(view->clock - car->jumped));
	/* It leaves the ground at once, so that the press is seen in the next frame. */
	return 6 + effect_sine(age * EFFECT_TURN / 2 / length, JUMP_HEIGHT - 6);
}

static void draw_news(const struct view *view, const struct car *car, struct point nose) {
	int age = common_effect(view->list, view->scene, car->news_time, STRIP_SPARKS_MS);
	struct point centre = {nose.x, nose.y + STRIP_CAR_LENGTH / 2};
	if (car->news == NEWS_CLOSE_CALL || car->news == NEWS_JUMP || car->news == NEWS_SCRAPE) {
		int side = car->news == NEWS_JUMP ? 0 : car->last_lane - car->lane;
		strip_draw_sparks(view->list, nose.x, side, car->score, age);
		if (car->boost == ARCADE_BOOST_MAX) {
			effect_ring(view->list, centre, 56, HUE_ORANGE, age, STRIP_SPARKS_MS);
		}
	} else if (car->news == NEWS_SMASH || car->news == NEWS_SAVED || car->news == NEWS_SPUN) {
		enum hue hue = car->news == NEWS_SPUN ? HUE_GOLD : HUE_RED;
		effect_burst(view->list,
			     &(struct burst){nose, 16, 70, 10, hue, car->score, {0, -20}, 50}, age,
			     STRIP_SPARKS_MS);
	} else if (car->news != NEWS_CRASH) {
		effect_ring(view->list, centre, 48, HUE_GREEN, age, STRIP_SPARKS_MS);
	}
}

/* What goes on round a car. */
static void draw_wake(const struct view *view, int seat) {
	const struct car *car = &view->arcade->cars[seat];
	struct draw_list *list = view->list;
	struct point nose = place_of(view, car);
	int height = height_of(view, car);
	if (view->scene->running) {
		hud_blast(list, (struct point){nose.x, nose.y + 4}, car->lives > 0 ? 3 : 5,
			  hud_team_hue(view->scene, seat),
			  common_effect(list, view->scene, car->crashed, HUD_BLAST_MS));
	}
	if (car->lives == 0) {
		return;
	}
	struct point centre = {nose.x, nose.y + STRIP_CAR_LENGTH / 2 - height};
	bool was = draw_decorate(list, true);
	if (height > 0) {
		draw_rect(list, nose.x - 16, nose.y + 8, 32, STRIP_CAR_LENGTH - 4, COLOUR_BLACK);
	} else {
		strip_draw_exhaust(list, nose.x, nose.y + STRIP_CAR_LENGTH, view->clock);
	}
	if (panel_shows_timed(car->magnet_rows)) {
		draw_ring(list, centre, 36, 2, COLOUR(panel_power_up_hue(PICKUP_MAGNET), 5));
	}
	if (car->shield) {
		draw_ring(list, centre, 31, 4, COLOUR(panel_power_up_hue(PICKUP_SHIELD), 5));
	}
	draw_decorate(list, was);
	draw_news(view, car, nose);
	effect_burst(list, &(struct burst){nose, 4, 20, 4, HUE_GOLD, car->coins},
		     common_effect(list, view->scene, car->coin_time, GLINT_MS), GLINT_MS);
}

static void draw_car(const struct view *view, int seat) {
	const struct car *car = &view->arcade->cars[seat];
	enum hue hue = hud_team_hue(view->scene, seat);
	struct point nose = place_of(view, car);
	int height = height_of(view, car);
	int scale = height > JUMP_HEIGHT / 2 ? STRIP_SCALE + 1 : STRIP_SCALE;
	struct point centre = {nose.x, nose.y + STRIP_CAR_LENGTH / 2 - height};
	if (car->lives == 0) {
		hud_sprite(view->list, centre, scale, strip_art(ART_WRECK, 0), hue, 0);
		return;
	}
	int spin = car->news == NEWS_SPUN && !view->list->calm
			   ? common_effect(view->list, view->scene, car->news_time, SPIN_MS)
			   : -1;
	hud_sprite(view->list, centre, scale,
		   strip_car_art(view->list, car->safe_rows > 1, view->clock), hue,
		   spin < 0 ? 0 : (1 + spin * 4 / SPIN_MS) % 4);
	if (view->arcade->road.cars > 1) {
		hud_sprite(view->list, (struct point){centre.x, centre.y + 3 * scale}, scale,
			   strip_art(ART_NUMBER, (uint32_t)seat), hue, 0);
	}
	if (panel_shows_timed(car->ram_rows)) {
		hud_sprite(view->list, (struct point){centre.x, centre.y - 11 * scale}, scale,
			   strip_art(ART_PLOUGH, 0), panel_power_up_hue(PICKUP_RAM), 0);
	}
}

/* As far ahead or behind as the best run was at this time. */
static void draw_ghost(const struct view *view, const struct arcade *ghost) {
	int rows = (int)CLAMP((int64_t)ghost->row - view->arcade->row, -2, DODGE_ROWS_AHEAD + 2);
	int lead = rows * STRIP_PITCH + strip_front(view->clock, ghost->stepped, ghost->period) -
		   view->front;
	const struct car *car = &ghost->cars[0];
	int age = common_effect(view->list, view->scene, car->moved, STRIP_SWERVE_MS);
	if (!ghost->finished) {
		strip_draw_art(view->list,
			       strip_car_middle(&view->strip, car->lane, car->last_lane, age),
			       STRIP_CAR_TOP - lead - height_of(view, car), strip_art(ART_GHOST, 0),
			       HUE_ICE);
	}
}

/* At the start, among cars that are driven from elsewhere. */
static void draw_own_marker(const struct view *view) {
	const struct game_scene *scene = view->scene;
	if (scene->count > 1 && !scene->one_board && view->clock < MARKER_MS) {
		draw_text_at(view->list, place_of(view, &view->arcade->cars[scene->viewer]).x,
			     STRIP_HEIGHT - FONT_HEIGHT, ALIGN_CENTRE, COLOUR_TEXT, "YOU");
	}
}

void dodge_draw_arcade(struct draw_list *list, const struct game_scene *scene) {
	const struct arcade *arcade = scene->players[0].state;
	struct arcade preview;
	if (scene->compact && arcade->row == 0) {
		/* From the start line, no hazard is in sight. */
		preview = *arcade;
		preview.row = road_row_of(0) - 1;
		arcade = &preview;
	}
	struct view view = {list, scene, arcade, strip_for(scene, arcade->road.lanes)};
	for (int seat = 0; seat < scene->count; seat++) {
		view.clock = MAX(view.clock, scene->players[seat].ms);
	}
	view.front = strip_front(view.clock, arcade->stepped, arcade->period);
	common_effect(list, scene, arcade->stepped, arcade->period);
	struct travel travel = travel_of(&view);
	strip_draw_road(list, &view.strip, &travel);
	draw_finish_line(&view);
	for (int seat = 0; seat < arcade->road.cars; seat++) {
		draw_wake(&view, seat);
	}
	if (arcade->finished) {
		effect_confetti(list, strip_field(&view.strip), 60,
				common_effect(list, scene, arcade->stepped, CONFETTI_MS),
				CONFETTI_MS);
	}
	draw_own_marker(&view);
	if (!scene->hidden) {
		if (scene->ghost != NULL) {
			draw_ghost(&view, scene->ghost);
		}
		draw_gates(&view);
	}
	for (int seat = 0; seat < arcade->road.cars; seat++) {
		draw_car(&view, seat);
	}
	draw_protect(list, strip_field(&view.strip));
	if (scene->compact) {
		draw_rect(list, COMPACT_WIDTH, 0, SCREEN_WIDTH - COMPACT_WIDTH, STRIP_HEIGHT,
			  COLOUR_BACKGROUND);
	} else {
		panel_draw(list, scene);
	}
}
