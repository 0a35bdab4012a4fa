#include "scoreboard.h"

#include <inttypes.h>

#include "baudcade/games/hud.h"
#include "siege.h"

#define HEIGHT TANKS_TILE
#define MIDDLE (SCREEN_WIDTH / 2)
#define WIDE_PLATE 210
#define NARROW_PLATE 130
#define HURRY_MS 10000
#define WIN_MARKS_MAX 4

static bool is_crowded(const struct tanks *tanks) {
	return tanks->players > 2;
}

/* Each is on the side where its tank starts, in a maze that has four corners. */
static struct area plate_of(const struct tanks *tanks, int player) {
	int width = is_crowded(tanks) ? NARROW_PLATE : WIDE_PLATE;
	bool left = player == 0 || player == (tanks->rule_set == TANKS_COOP ? 2 : 3);
	int inset = player / 2 * width;
	return area_at(left ? inset : SCREEN_WIDTH - width - inset, 0, width, HEIGHT);
}

struct point scoreboard_powers_at(const struct tanks *tanks, int player) {
	return (struct point){plate_of(tanks, player).right - 12, HEIGHT - 9};
}

/* A team's plates are of one colour, that of its first seat, and show the score that they share. */
static void draw_plate(struct draw_list *list, const struct game_scene *scene,
		       const struct tanks *tanks, int player) {
	const struct tank *tank = &tanks->tanks[player];
	const struct game_player *who = &scene->players[player];
	bool coop = tanks->rule_set == TANKS_COOP;
	enum hue hue = hud_seat_hue(player);
	enum hue side = coop ? hue : hud_team_hue(scene, player);
	uint32_t score = coop ? tank->score : tanks_side_score(tanks, player);
	struct area plate = plate_of(tanks, player);
	int width = plate.right - plate.left;
	draw_rect(list, plate.left, 0, width, HEIGHT, COLOUR(side, 0));
	bool was = draw_decorate(list, true);
	draw_rect(list, plate.left, 0, 4, HEIGHT, COLOUR(hue, 4));
	for (int i = 0; i < MIN(who->wins, WIN_MARKS_MAX) && tanks_rules(tanks)->clock_ms > 0;
	     i++) {
		draw_rect(list, plate.right - 10 - 8 * i, 4, 6, 6, COLOUR_ACCENT);
	}
	draw_decorate(list, was);
	char name[4 * SCREEN_COLUMNS];
	TEXT_SET(name, "%s", who->name);
	if (who->team != 0 && !coop) {
		TEXT_SET(name, "%d:%.*s", who->team, text_prefix(who->name, 8), who->name);
	}
	if (is_crowded(tanks) || coop) {
		draw_small(list, plate.left + 8, 2, ALIGN_LEFT, COLOUR(hue, 7), "%s", name);
		draw_banner(list, plate.left + 8, 15, ALIGN_LEFT, 2, side, "%03" PRIu32, score);
	} else {
		draw_banner(list, plate.left + 8, 2, ALIGN_LEFT, 4, side, "%03" PRIu32, score);
		draw_small(list, plate.left + 90, 2, ALIGN_LEFT, COLOUR(hue, 7), "%s", name);
	}
}

static void draw_clock(struct draw_list *list, const struct game_scene *scene, int clock_ms) {
	int64_t left = clock_ms - scene->now + (scene->now >= clock_ms ? TANKS_OVERTIME_MS : 0);
	char time[12];
	struct text text = TEXT_IN(time);
	text_add_time(&text, MAX(left, 0) + 999, 0);
	draw_banner(list, MIDDLE, 2, ALIGN_CENTRE, 2,
		    scene->now >= clock_ms - HURRY_MS ? HUE_RED : HUE_GREY, "%s", time);
	if (scene->running) {
		draw_again_in(list, 1000 - scene->now % 1000);
	}
}

/* The console names the winner. */
static void draw_standing(struct draw_list *list, const struct game_scene *scene,
			  const struct tanks *tanks) {
	int clock_ms = tanks_rules(tanks)->clock_ms;
	uint32_t leading = tanks_leading_score(tanks);
	enum hue hue = HUE_YELLOW;
	char words[16];
	if (tanks->over) {
		hue = HUE_RED;
		TEXT_SET(words, "%s", leading < tanks->target ? "TIME UP" : "GAME OVER");
	} else if (clock_ms > 0 && scene->now >= clock_ms) {
		TEXT_SET(words, "OVERTIME");
	} else if (leading + TANKS_HIT_SCORE == tanks->target) {
		TEXT_SET(words, "MATCH POINT");
	} else {
		hue = HUE_NIGHT;
		TEXT_SET(words, "FIRST TO %" PRIu32, tanks->target);
	}
	if (clock_ms > 0 && !tanks->over) {
		draw_clock(list, scene, clock_ms);
		draw_small(list, MIDDLE, 20, ALIGN_CENTRE, COLOUR(hue, hue == HUE_NIGHT ? 7 : 5),
			   "%s", words);
	} else if (scene->first_to > 1 && hue == HUE_NIGHT) {
		hud_wins(list, scene, &scene->players[0], (struct point){MIDDLE - 56, HEIGHT / 2});
		hud_wins(list, scene, &scene->players[1], (struct point){MIDDLE + 56, HEIGHT / 2});
	} else {
		int scale = hue == HUE_NIGHT || is_crowded(tanks) ? 2 : 3;
		draw_banner(list, MIDDLE, 17 - 4 * scale, ALIGN_CENTRE, scale, hue, "%s", words);
	}
}

static void draw_count(struct draw_list *list, int x, const char *label, int count, enum hue hue) {
	draw_small(list, x, 2, ALIGN_CENTRE, COLOUR_DIM, "%s", label);
	draw_banner(list, x, 15, ALIGN_CENTRE, 2, hue, "%d", count);
}

static void draw_siege(struct draw_list *list, const struct tanks *tanks) {
	const struct siege *siege = &tanks->siege;
	if (tanks->over && !siege_is_won(tanks)) {
		draw_banner(list, MIDDLE, 9, ALIGN_CENTRE, 2, HUE_RED, "%s",
			    siege->base == 0 ? "BASE LOST" : "NO TANKS");
		return;
	}
	int pitch = is_crowded(tanks) ? 40 : 70;
	draw_count(list, MIDDLE - pitch, "FOES", siege->total - siege->beaten, HUE_GREY);
	draw_count(list, MIDDLE, "BASE", siege->base, siege->base > 1 ? HUE_GREEN : HUE_RED);
	draw_count(list, MIDDLE + pitch, "LIFE", siege->spares,
		   siege->spares > 0 ? HUE_YELLOW : HUE_RED);
}

void scoreboard_draw(struct draw_list *list, const struct game_scene *scene,
		     const struct tanks *tanks) {
	draw_rect(list, 0, 0, SCREEN_WIDTH, HEIGHT, COLOUR_FIELD);
	for (int player = 0; player < tanks->players; player++) {
		draw_plate(list, scene, tanks, player);
	}
	if (tanks->rule_set == TANKS_COOP) {
		draw_siege(list, tanks);
	} else {
		draw_standing(list, scene, tanks);
	}
	draw_protect(list, area_at(0, 0, SCREEN_WIDTH, HEIGHT));
}
