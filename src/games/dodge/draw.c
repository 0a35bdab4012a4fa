#include "draw.h"

#include <inttypes.h>

#include "baudcade/games/standings.h"
#include "rules.h"

/* The pixel art of Dodge, drawn at DODGE_ART_SCALE pixels to a dot. */
#define DODGE_ART_SCALE 2
#define DODGE_CAR_DOTS_LONG 21
#define DODGE_OBSTACLE_DOTS_LONG 12
#define DODGE_OBSTACLE_KINDS 3
#define DODGE_PLANT_KINDS 2

static const struct sprite dodge_art_car = {
	18,
	DODGE_CAR_DOTS_LONG,
	"....4555hh5554...."
	"..hh5445hh5445hh.."
	"..754444hh444457.."
	"bc544444hh444445cb"
	"bc544444hh444445cb"
	"bb544444hh444445bb"
	"bb54444444444445bb"
	"..543aaaaaaaa345.."
	"..53abbccccbba35.."
	".453abccddccba354."
	"..53466666666435.."
	"..4a5555hh5555a4.."
	"..4a5555hh5555a4.."
	"..4a5555hh5555a4.."
	"bc43455555555434cb"
	"bc443abbbbbba344cb"
	"bb4443aaaaaa3444bb"
	"bb444444hh444444bb"
	"..233333gg333332.."
	".6666666666666666."
	".2332222222222332.",
};

/* A barrier, drums and cones. */
static const struct sprite dodge_art_obstacles[DODGE_OBSTACLE_KINDS] = {
	{
		26,
		DODGE_OBSTACLE_DOTS_LONG,
		"..77..................77.."
		"..55..................55.."
		"66hhhh6666hhhh6666hhhh6666"
		"4hhhh4444hhhh4444hhhh4444h"
		"hhhh4444hhhh4444hhhh4444hh"
		"hhh4444hhhh4444hhhh4444hhh"
		"hh4444hhhh4444hhhh4444hhhh"
		"h4444hhhh4444hhhh4444hhhh4"
		"2222eeee2222eeee2222eeee22"
		"..ed..................ed.."
		"..ed..................ed.."
		"ddddcc..............ddddcc",
	},
	{
		26,
		DODGE_OBSTACLE_DOTS_LONG,
		"..56666665......56666665.."
		".6533333356....6533333356."
		".6533333356....6533333356."
		".5566666654....5566666654."
		".6544444432....6544444432."
		".hhgggggffe....hhgggggffe."
		".hhgggggffe....hhgggggffe."
		".6544444432....6544444432."
		".hhgggggffe....hhgggggffe."
		".6544444432....6544444432."
		".5444444332....5444444332."
		"..33333322......33333322..",
	},
	{
		26,
		DODGE_OBSTACLE_DOTS_LONG,
		"...65.......65.......65..."
		"...64.......64.......64..."
		"..6543.....6543.....6543.."
		"..hhgf.....hhgf.....hhgf.."
		"..hhgf.....hhgf.....hhgf.."
		"..6543.....6543.....6543.."
		".654433...654433...654433."
		".hhhggf...hhhggf...hhhggf."
		".hhhggf...hhhggf...hhhggf."
		".654433...654433...654433."
		"55444433.55444433.55444433"
		"33333322.33333322.33333322",
	},
};

static const struct sprite dodge_art_plants[DODGE_PLANT_KINDS] = {
	{
		10,
		10,
		"...3443..."
		".34554432."
		".45654432."
		"3455443332"
		"4544445432"
		"3444355432"
		"3343344321"
		".23333221."
		".12222211."
		"...1111...",
	},
	{
		10,
		10,
		".........."
		".........."
		"..44......"
		".4554.44.."
		".45434543."
		".34334432."
		"..2233321."
		"....1111.."
		".........."
		"..........",
	},
};

/*
 * Rows are one car and one obstacle apart. So the two overlap on the screen for just the period in
 * which the rules call them level.
 */
#define CAR_LENGTH (DODGE_CAR_DOTS_LONG * DODGE_ART_SCALE)
#define OBSTACLE_LENGTH (DODGE_OBSTACLE_DOTS_LONG * DODGE_ART_SCALE)
#define PITCH (CAR_LENGTH + OBSTACLE_LENGTH)
#define CAR_TOP (DODGE_ROWS_AHEAD * PITCH)

#define LANE_WIDTH 60
#define ROAD_WIDTH (DODGE_LANES * LANE_WIDTH)
#define KERB_WIDTH 6
#define VERGE_WIDTH 30 /* with the kerb */
#define STRIP_WIDTH (ROAD_WIDTH + 2 * VERGE_WIDTH)
#define STRIP_HEIGHT (SCREEN_HEIGHT - FONT_HEIGHT)
#define ASPHALT COLOUR(HUE_GREY, 1)

#define SWERVE_MS 60
#define CLOSE_CALL_MS 300
#define SIGN_DELAY_MS 450
#define GAUGE_BARS 10

static const enum hue car_hues[] = {HUE_CYAN, HUE_PINK};
static const enum hue obstacle_hues[DODGE_OBSTACLE_KINDS] = {HUE_RED, HUE_YELLOW, HUE_ORANGE};

static const struct stage {
	const char *name;
	enum hue ground, plants;
} stages[] = {
	{"Meadows", HUE_GREEN, HUE_GREEN}, {"Desert", HUE_BROWN, HUE_TEAL},
	{"Causeway", HUE_BLUE, HUE_CYAN},  {"Orchards", HUE_TEAL, HUE_PINK},
	{"Badlands", HUE_RED, HUE_ORANGE}, {"Midnight", HUE_NIGHT, HUE_PURPLE},
};

static uint32_t stage_number(uint32_t row) {
	return dodge_score(row) / DODGE_STAGE_ROWS;
}

static const struct stage *stage_at(uint32_t row) {
	return &stages[stage_number(row) % ARRAY_LENGTH(stages)];
}

static void draw_art(struct draw_list *list, int middle, int top, const struct sprite *sprite,
		     enum hue hue) {
	draw_sprite(list, middle - sprite->width * DODGE_ART_SCALE / 2, top, DODGE_ART_SCALE,
		    sprite, hue, 0);
}

static int lane_middle(int left, int lane) {
	return left + VERGE_WIDTH + lane * LANE_WIDTH + LANE_WIDTH / 2;
}

/* One pitch of verges, kerbs and lane marks. */
static void draw_roadside(struct draw_list *list, int left, int top, uint32_t row) {
	const struct stage *stage = stage_at(row);
	for (uint32_t side = 0; side < 2; side++) {
		int verge = side == 0 ? left : left + VERGE_WIDTH + ROAD_WIDTH + KERB_WIDTH;
		int kerb = side == 0 ? left + VERGE_WIDTH - KERB_WIDTH : verge - KERB_WIDTH;
		draw_rect(list, verge, top, VERGE_WIDTH - KERB_WIDTH, PITCH,
			  COLOUR(stage->ground, 1));
		draw_rect(list, kerb, top, KERB_WIDTH, PITCH / 2, COLOUR(HUE_GREY, 5));
		draw_rect(list, kerb, top + PITCH / 2, KERB_WIDTH, PITCH / 2, COLOUR(HUE_RED, 2));
		uint32_t scatter = (row * row + 3 * side * row + side) % 7;
		draw_art(list, verge + (VERGE_WIDTH - KERB_WIDTH) / 2, top + 6 * (int)scatter,
			 &dodge_art_plants[scatter % DODGE_PLANT_KINDS], stage->plants);
	}
	for (int lane = 1; lane < DODGE_LANES; lane++) {
		draw_rect(list, left + VERGE_WIDTH + lane * LANE_WIDTH - 1, top + 6, 2,
			  PITCH / 2 - 4, COLOUR(HUE_GREY, 4));
	}
}

static void draw_obstacles(struct draw_list *list, int left, int top, uint32_t seed, uint32_t row) {
	uint32_t obstacles = dodge_obstacles(seed, row);
	uint32_t kind = (row / 2 + obstacles) % DODGE_OBSTACLE_KINDS;
	for (int lane = 0; lane < DODGE_LANES; lane++) {
		if ((obstacles & BIT(lane)) != 0) {
			draw_art(list, lane_middle(left, lane), top, &dodge_art_obstacles[kind],
				 obstacle_hues[kind]);
		}
	}
}

static void draw_road(struct draw_list *list, const struct game_scene *scene,
		      const struct dodge *dodge, int left) {
	int period = dodge_period(dodge->row);
	int64_t now = dodge->crashed ? dodge->crash_time : scene->now;
	int glide = (int)CLAMP(now - dodge->stepped, 0, period) * PITCH / period;
	if (!dodge->crashed) {
		common_effect(list, scene, dodge->stepped, period);
	}
	draw_rect(list, left + VERGE_WIDTH, 0, ROAD_WIDTH, STRIP_HEIGHT, ASPHALT);
	for (int ahead = -1; ahead <= DODGE_ROWS_AHEAD; ahead++) {
		uint32_t row = (uint32_t)MAX((int64_t)dodge->row + ahead, 0);
		int front = CAR_TOP - ahead * PITCH + glide;
		draw_roadside(list, left, front - PITCH, row);
		if (!scene->hidden) {
			draw_obstacles(list, left, front - OBSTACLE_LENGTH, dodge->seed, row);
		}
	}
	draw_rect(list, left, STRIP_HEIGHT, STRIP_WIDTH, FONT_HEIGHT, COLOUR_BACKGROUND);
}

static void draw_crash(struct draw_list *list, const struct game_scene *scene,
		       const struct dodge *dodge, int left, enum hue hue) {
	struct point nose = {lane_middle(left, dodge->lane), CAR_TOP + 4};
	draw_art(list, nose.x, CAR_TOP, &dodge_art_car, HUE_NIGHT);
	int age = scene->running ? common_effect(list, scene, dodge->crash_time, COMMON_BLAST_MS)
				 : -1;
	if (age >= 0) {
		common_draw_blast(list, nose, hue, age);
	}
	if (age < 0 || age >= SIGN_DELAY_MS) {
		common_draw_sign(list, (struct point){left + STRIP_WIDTH / 2, 130}, 3, HUE_RED,
				 "CRASHED");
	}
}

static void draw_car(struct draw_list *list, const struct game_scene *scene,
		     const struct dodge *dodge, int left, enum hue hue) {
	int x = lane_middle(left, dodge->lane);
	int age = common_effect(list, scene, dodge->swerved, SWERVE_MS);
	if (age >= 0) {
		/* It jumps half the way at once, so that the press is seen in the next frame. */
		x += (lane_middle(left, dodge->last_lane) - x) * (SWERVE_MS - age) / SWERVE_MS / 2;
	}
	int flame = 3 + dodge_difficulty(dodge->row) / 8 + (int)(scene->now / 50 % 2) * 3;
	for (int side = -1; side <= 1; side += 2) {
		draw_rect(list, x + 8 * side - 2, CAR_TOP + CAR_LENGTH, 4, flame,
			  COLOUR(HUE_ORANGE, 4));
		draw_rect(list, x + 8 * side - 1, CAR_TOP + CAR_LENGTH, 2, flame / 2,
			  COLOUR(HUE_YELLOW, 7));
	}
	draw_art(list, x, CAR_TOP, &dodge_art_car, hue);
	age = common_effect(list, scene, dodge->close_call_time, CLOSE_CALL_MS);
	if (age >= 0) {
		common_draw_sparks(list, (struct point){x, CAR_TOP + 10}, 36, HUE_YELLOW, age,
				   CLOSE_CALL_MS);
	}
}

static void draw_strip(struct draw_list *list, const struct game_scene *scene, int place,
		       int left) {
	const struct dodge *dodge = common_player(scene, place)->state;
	draw_road(list, scene, dodge, left);
	if (dodge->crashed) {
		draw_crash(list, scene, dodge, left, car_hues[place]);
	} else {
		draw_car(list, scene, dodge, left, car_hues[place]);
	}
}

/* The speed and the stage, in a panel 140 wide and 190 high. */
static void draw_gauge(struct draw_list *list, int column, int row, uint32_t course_row) {
	int x = column * FONT_WIDTH;
	int y = row * FONT_HEIGHT;
	draw_panel(list, x - 70, y - 10, 140, 190, COLOUR_EDGE);
	draw_text(list, column - 6, row, ALIGN_LEFT, COLOUR_DIM, "KM/H");
	draw_banner(list, x + 58, y + 24, ALIGN_RIGHT, 5, HUE_GREY, "%d",
		    80 * DODGE_SLOWEST_MS / dodge_period(course_row));
	int lit = 1 + dodge_difficulty(course_row) * GAUGE_BARS / 100;
	for (int bar = 0; bar < GAUGE_BARS; bar++) {
		enum hue hue = bar < 4 ? HUE_GREEN : bar < 7 ? HUE_YELLOW : HUE_RED;
		int height = 10 + 3 * bar;
		draw_rect(list, x - 59 + 12 * bar, y + 110 - height, 10, height,
			  bar < lit ? COLOUR(hue, 4) : COLOUR_FIELD);
	}
	draw_text(list, column - 6, row + 6, ALIGN_LEFT, COLOUR_DIM, "STAGE %" PRIu32,
		  stage_number(course_row) + 1);
	draw_text(list, column - 6, row + 7, ALIGN_LEFT, COLOUR_TEXT, "%s",
		  stage_at(course_row)->name);
}

static void draw_solo(struct draw_list *list, const struct game_scene *scene) {
	const struct dodge *dodge = common_player(scene, 0)->state;
	draw_rect(list, 0, 0, SCREEN_WIDTH, STRIP_HEIGHT, COLOUR(stage_at(dodge->row)->ground, 0));
	draw_strip(list, scene, 0, (SCREEN_WIDTH - STRIP_WIDTH) / 2);
	common_draw_figure(list, 10, 7, "ROWS PASSED", car_hues[0], 1, dodge_score(dodge->row));
	common_draw_figure(list, 10, 12, "CLOSE CALLS", HUE_YELLOW, 1, dodge->close_calls);
	draw_gauge(list, SCREEN_COLUMNS - 10, 7, dodge->row);
	common_draw_practice(list, scene, 10, 4);
}

static void draw_duel(struct draw_list *list, const struct game_scene *scene) {
	uint32_t farthest = 0;
	for (int place = 0; place < 2; place++) {
		const struct game_player *player = common_player(scene, place);
		const struct dodge *dodge = player->state;
		char label[16];
		TEXT_SET(label, place == 0 ? GLYPH_LEFT " %s" : "%s " GLYPH_RIGHT, player->name);
		draw_strip(list, scene, place, place * (SCREEN_WIDTH - STRIP_WIDTH));
		common_draw_figure(list, SCREEN_COLUMNS / 2, 2 + 5 * place, label, car_hues[place],
				   1, dodge_score(dodge->row));
		farthest = MAX(farthest, dodge->row);
	}
	draw_gauge(list, SCREEN_COLUMNS / 2, 12, farthest);
}

static uint32_t score_of(const void *state) {
	return dodge_score(((const struct dodge *)state)->row);
}

/* The viewer's road and the best rival's, with the standings between them. */
static void draw_crowd(struct draw_list *list, const struct game_scene *scene) {
	struct game_scene duel = standings_duel(scene, score_of);
	draw_strip(list, &duel, 0, 0);
	draw_strip(list, &duel, 1, SCREEN_WIDTH - STRIP_WIDTH);
	draw_text(list, SCREEN_COLUMNS / 2, 0, ALIGN_CENTRE, COLOUR_DIM, "%s " GLYPH_RIGHT,
		  duel.players[1].name);
	standings_draw(list, scene, score_of, (SCREEN_COLUMNS - STANDINGS_COLUMNS) / 2, 2);
	draw_gauge(list, SCREEN_COLUMNS / 2, 12,
		   ((const struct dodge *)duel.players[0].state)->row);
}

void dodge_draw(struct draw_list *list, const struct game_scene *scene) {
	if (scene->count == 1) {
		draw_solo(list, scene);
	} else if (scene->count > 2) {
		draw_crowd(list, scene);
	} else {
		draw_duel(list, scene);
	}
}

void dodge_draw_cover(struct draw_list *list, int x, int y) {
	const int stripe = GAME_COVER_SIZE / 6;
	draw_rect(list, x, y, GAME_COVER_SIZE, GAME_COVER_SIZE, ASPHALT);
	for (int i = 0; i < 6; i++) {
		uint8_t kerb = i % 2 == 0 ? COLOUR(HUE_GREY, 5) : COLOUR(HUE_RED, 2);
		draw_rect(list, x, y + i * stripe, 4, stripe, kerb);
		draw_rect(list, x + GAME_COVER_SIZE - 4, y + i * stripe, 4, stripe, kerb);
		draw_rect(list, x + 59, y + i * stripe + 4, 2, stripe / 2, COLOUR(HUE_GREY, 4));
	}
	draw_art(list, x + 32, y + 36, &dodge_art_obstacles[0], obstacle_hues[0]);
	draw_art(list, x + 88, y + 4, &dodge_art_obstacles[2], obstacle_hues[2]);
	draw_art(list, x + 86, y + 68, &dodge_art_car, car_hues[0]);
}
