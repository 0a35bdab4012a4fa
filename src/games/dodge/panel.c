#include "panel.h"

#include <inttypes.h>

#include "baudcade/games/rivals.h"

#define CARD_LEFT (PANEL_LEFT + 14)
#define CARD_WIDTH 212
#define CARD_MIDDLE (CARD_LEFT + CARD_WIDTH / 2)
#define GAUGES_HEIGHT 52
#define PORTRAIT_WIDTH 42
#define BADGE_PITCH 26
#define NEWS_MS 900

/* The console's verdict lies across the screen between the second card and the third. */
#define NEWS_Y 200
static const int card_tops[ARCADE_CARS_MAX] = {8, 88, 240, 318};

static const struct {
	const char *words;
	enum hue hue;
} headlines[NEWS_KINDS] = {
	[NEWS_CLOSE_CALL] = {"CLOSE CALL", HUE_YELLOW}, [NEWS_JUMP] = {"CLEARED", HUE_YELLOW},
	[NEWS_SMASH] = {"SMASH!", HUE_GREEN},           [NEWS_SHIELD] = {"SHIELD", HUE_CYAN},
	[NEWS_MAGNET] = {"MAGNET", HUE_PURPLE},         [NEWS_RAM] = {"RAM", HUE_GREEN},
	[NEWS_LIFE] = {"LIFE BACK", HUE_GREEN},         [NEWS_STOLE] = {"TOOK COINS", HUE_GREEN},
	[NEWS_SPUN] = {"LOST COINS", HUE_ORANGE},       [NEWS_SCRAPE] = {"SCRAPE", HUE_ORANGE},
	[NEWS_SAVED] = {"SHIELDED", HUE_CYAN},          [NEWS_CRASH] = {"CRASH!", HUE_RED},
};

/* Its age, or -1. It stands still, so it asks for no frames but the one that takes it away. */
static int news_age(struct draw_list *list, const struct game_scene *scene, const struct car *car) {
	int64_t age = scene->now - car->news_time;
	if (age >= NEWS_MS || !scene->running) {
		return -1;
	}
	draw_again_in(list, NEWS_MS - age);
	return (int)age;
}

static void draw_lives_and_power_ups(struct draw_list *list, const struct car *car,
				     struct area area) {
	int room = area.right - area.left - 3 * BADGE_PITCH - STRIP_HEART_SIZE;
	struct point step = {MIN(STRIP_HEART_SIZE, room / MAX(car->full_lives - 1, 1)), 0};
	strip_draw_lives(list, (struct point){area.left, area.top + 8}, step, car->lives,
			 car->full_lives);
	const bool has[] = {car->shield, panel_shows_timed(car->magnet_rows),
			    panel_shows_timed(car->ram_rows)};
	for (int i = 0; i < (int)ARRAY_LENGTH(has) && car->lives > 0; i++) {
		if (has[i]) {
			strip_draw_art(list, area.right - 12 - i * BADGE_PITCH, area.top + 2,
				       strip_art(ART_POWER_UP, (uint32_t)i),
				       panel_power_up_hue(PICKUP_SHIELD + i));
		}
	}
}

/* The coins towards the next life, and the boost. */
static void draw_purse(struct draw_list *list, const struct car *car, struct area area) {
	static const enum hue boosts[ARCADE_BOOST_MAX] = {HUE_GREY, HUE_CYAN, HUE_GREEN, HUE_YELLOW,
							  HUE_ORANGE};
	int top = area.top + 30, width = area.right - area.left - 58;
	draw_sprite(list, area.left, top, STRIP_SCALE, strip_art(ART_COIN, 0), HUE_GOLD, 0);
	draw_rect(list, area.left + 24, top + 6, width, 8, COLOUR(HUE_GOLD, 1));
	draw_rect(list, area.left + 24, top + 6, width * (int)car->purse / (int)car->price, 8,
		  COLOUR(HUE_GOLD, 5));
	draw_banner(list, area.right, top + 3, ALIGN_RIGHT, 2, boosts[car->boost - 1], "X%d",
		    car->boost);
}

static void draw_clock(struct draw_list *list, struct area area, int64_t ms) {
	char time[16];
	struct text text = TEXT_IN(time);
	text_add_time(&text, ms, 1);
	hud_card(list, area, hud_seat_hue(0), "TIME");
	draw_banner(list, CARD_MIDDLE, area.top + 38, ALIGN_CENTRE,
		    draw_banner_fit(time, CARD_WIDTH - 8, 5), hud_seat_hue(0), "%s", time);
	draw_protect(list, area);
}

static void draw_alone(struct draw_list *list, const struct game_scene *scene,
		       const struct arcade *arcade) {
	const struct car *car = &arcade->cars[0];
	struct area score = area_at(CARD_LEFT, 8, CARD_WIDTH, 94);
	struct area gauges = area_at(CARD_LEFT + 8, 108, CARD_WIDTH - 16, GAUGES_HEIGHT);
	if (arcade->road.length > 0) {
		draw_clock(list, score, scene->players[0].ms);
	} else {
		hud_figure(list, score, hud_seat_hue(0), "SCORE", 1, car->score);
	}
	draw_panel(list, CARD_LEFT - 2, gauges.top - 2, CARD_WIDTH + 4, GAUGES_HEIGHT + 6,
		   COLOUR(hud_seat_hue(0), 3));
	draw_lives_and_power_ups(list, car, gauges);
	draw_purse(list, car, gauges);
	if (news_age(list, scene, car) >= 0 && !scene->players[0].out) {
		common_draw_sign(list, (struct point){CARD_MIDDLE, NEWS_Y}, 3,
				 headlines[car->news].hue, headlines[car->news].words);
	}
	common_draw_practice(list, scene, CARD_MIDDLE / FONT_WIDTH, 18);
}

static enum mood mood_of(const struct car *car, bool has_news) {
	if (car->lives == 0 || has_news) {
		return car->lives == 0 ? MOOD_OUT : car->news >= NEWS_SPUN ? MOOD_HIT : MOOD_GLAD;
	}
	return car->lives == 1 ? MOOD_WORRIED : MOOD_CALM;
}

static void draw_driver(struct draw_list *list, const struct game_scene *scene,
			const struct arcade *arcade, int seat) {
	const struct game_player *player = &scene->players[seat];
	const struct car *car = &arcade->cars[seat];
	enum hue hue = hud_team_hue(scene, seat);
	struct area card =
		area_at(CARD_LEFT, card_tops[seat], CARD_WIDTH, FONT_HEIGHT + GAUGES_HEIGHT);
	struct area gauges = {card.left + PORTRAIT_WIDTH, card.top + FONT_HEIGHT, card.right - 4,
			      card.bottom};
	bool has_news = news_age(list, scene, car) >= 0;
	hud_card(list, card, car->lives > 0 ? hue : HUE_NIGHT, "");
	draw_text_at(list, card.left + 4, card.top, ALIGN_LEFT, COLOUR(hue, 6), "%s", player->name);
	if (scene->first_to > 1 && arcade->road.length == 0) {
		hud_wins(list, scene, player, (struct point){card.right - 52, card.top + 10});
	} else {
		draw_text_at(list, card.right - 4, card.top, ALIGN_RIGHT, COLOUR_TEXT, "%" PRIu32,
			     car->score);
	}
	int rung = rival_named(player->name);
	if (rung > 0) {
		rival_draw_face(list, (struct point){card.left + 4, gauges.top + 10}, STRIP_SCALE,
				rung, mood_of(car, has_news));
	} else {
		strip_draw_art(list, card.left + 20, gauges.top + 5,
			       strip_art(car->lives > 0 ? ART_CAR : ART_WRECK, 0), hue);
	}
	draw_lives_and_power_ups(list, car, gauges);
	if (has_news || car->lives == 0) {
		draw_banner(list, gauges.left, gauges.top + 33, ALIGN_LEFT, 2,
			    headlines[car->news].hue, "%s",
			    car->lives > 0 ? headlines[car->news].words : "OUT");
	} else {
		draw_purse(list, car, gauges);
	}
}

static void draw_stage(struct draw_list *list, const struct game_scene *scene,
		       const struct arcade *arcade, struct area area) {
	uint32_t gates = road_gate_at(arcade->row), stage = gates / DODGE_STAGE_ROWS;
	char label[24];
	TEXT_SET(label, "STAGE %" PRIu32, stage + 1);
	strip_draw_progress(list, area, label,
			    road_scene_names[road_scene_at(&arcade->road, gates)],
			    gates % DODGE_STAGE_ROWS, DODGE_STAGE_ROWS);
	if (stage > 0 && arcade->road.cars == 1 && arcade->cars[0].lives > 0) {
		strip_draw_fireworks(
			list, (struct point){CARD_MIDDLE, 300}, stage,
			common_effect(list, scene, arcade->stage_time, STRIP_FIREWORKS_MS));
	}
}

/* Alone, it counts the coins for a star, and marks where the ghost has got to. */
static void draw_way_to_finish(struct draw_list *list, const struct game_scene *scene,
			       const struct arcade *arcade, struct area area) {
	const struct arcade *ghost = scene->ghost;
	uint32_t finish = road_row_of(arcade->road.length);
	char label[24] = "TO THE FINISH";
	if (arcade->road.cars == 1) {
		TEXT_SET(label, "COINS %" PRIu32 " OF %" PRIu32, arcade->cars[0].coins,
			 arcade_coins_for_star(arcade));
	}
	char caption[24];
	TEXT_SET(caption, "%s", road_scene_names[arcade->road.scene]);
	if (ghost != NULL) {
		int64_t lead = ((int64_t)arcade->row - ghost->row) * ghost->period +
			       ghost->stepped - arcade->stepped;
		int tenths = (int)((lead < 0 ? -lead : lead) / 100);
		TEXT_SET(caption, tenths == 0 ? "Level with ghost" : "%d.%d s %s", tenths / 10,
			 tenths % 10, lead > 0 ? "ahead" : "behind");
	}
	struct area bar = strip_draw_progress(list, area, label, caption, arcade->row, finish);
	if (ghost != NULL) {
		int x = bar.left +
			(bar.right - bar.left - 4) * (int)MIN(ghost->row, finish) / (int)finish;
		draw_rect(list, x, bar.top - 3, 4, 14, COLOUR(HUE_ICE, 7));
	}
}

void panel_draw(struct draw_list *list, const struct game_scene *scene) {
	const struct arcade *arcade = scene->players[0].state;
	struct area progress = area_at(CARD_LEFT, 396, CARD_WIDTH, 60);
	draw_scenery(list, (struct area){PANEL_LEFT, 0, SCREEN_WIDTH, STRIP_HEIGHT},
		     strip_view(road_scene_at(&arcade->road, road_gate_at(arcade->row))));
	bool was = draw_decorate(list, true);
	draw_rect(list, PANEL_LEFT, 0, 4, STRIP_HEIGHT, COLOUR_BLACK);
	draw_decorate(list, was);
	(arcade->road.length > 0 ? draw_way_to_finish : draw_stage)(list, scene, arcade, progress);
	if (arcade->road.cars == 1) {
		draw_alone(list, scene, arcade);
		return;
	}
	for (int seat = 0; seat < arcade->road.cars; seat++) {
		draw_driver(list, scene, arcade, seat);
	}
}
