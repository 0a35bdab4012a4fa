#include "draw.h"

#include <inttypes.h>

#include "art/fit.h"
#include "baudcade/games/rivals.h"
#include "deal.h"
#include "draw_field.h"
#include "rules.h"

#define BOTTOM (SCREEN_HEIGHT - FONT_HEIGHT)
#define GRID_TOP 50
#define LINES_TO_A_SCENE 10
#define FLIGHT_MS 450

/* The hourglass, in dots. */
#define GLASS_SCALE 4
#define BULB_ROWS 18
#define BULB_HALF_WIDTH 10

static void fill(struct draw_list *list, struct area area, uint8_t colour) {
	draw_rect(list, area.left, area.top, area.right - area.left, area.bottom - area.top,
		  colour);
	draw_protect(list, area);
}

/* The time of day moves on with Classic's score, or with Arcade's level. */
static void draw_harbour(struct draw_list *list, const struct game_scene *scene) {
	static const struct backdrop *const scenes[] = {&evening_harbour, &night_harbour,
							&aurora_harbour, &morning_harbour};
	const struct fit *fit = common_player(scene, 0)->state;
	uint32_t number = fit->terms.goal == FIT_GOAL_PUZZLE ? fit->terms.seed
			  : scene->count > 1                 ? 0
			  : fit->terms.arcade                ? (uint32_t)fit_level(fit) - 1
							     : fit->tally.score / LINES_TO_A_SCENE;
	draw_scenery(list, area_at(0, 0, SCREEN_WIDTH, BOTTOM),
		     scenes[number % ARRAY_LENGTH(scenes)]);
}

/* Why the game ended, or praise for a clear, centred on a pixel. False if there is neither. */
static bool draw_news(struct draw_list *list, const struct game_scene *scene, const struct fit *fit,
		      struct point centre, int most) {
	static const char *const endings[] = {NULL, "TIME UP", "NO ROOM", "BURIED", "SOLVED"};
	static const char *const praise[] = {"LINE", "DOUBLE", "TRIPLE", "SUPERB", "PERFECT"};
	static const enum hue hues[] = {HUE_GREEN, HUE_CYAN, HUE_ORANGE, HUE_PINK, HUE_YELLOW};
	const char *words = endings[fit->ending];
	enum hue hue = fit->ending == FIT_SOLVED ? HUE_GREEN : HUE_RED;
	int scale = most;
	if (words == NULL && fit_clear_age(list, scene, fit) >= 0) {
		int feat = fit_feat(fit);
		words = praise[feat - 1];
		hue = hues[feat - 1];
		scale = MIN(2 + (feat + 1) / 2 + (feat == 2), most);
	}
	if (words != NULL) {
		draw_banner(list, centre.x, centre.y - BANNER_DOTS_HIGH * scale / 2, ALIGN_CENTRE,
			    scale, hue, "%s", words);
	}
	return words != NULL;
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

static enum mood mood_of(struct draw_list *list, const struct game_scene *scene,
			 const struct game_player *player) {
	const struct fit *fit = player->state;
	if (fit->ending != FIT_PLAYING) {
		return fit->ending == FIT_SOLVED || player->place == 1 ? MOOD_GLAD : MOOD_OUT;
	}
	if (fit_clear_age(list, scene, fit) >= 0 || player->place == 1) {
		return MOOD_GLAD;
	}
	bool worried = fit->stones > FIT_STONES_TO_A_TRAY ||
		       (fit->timed && read_clock(list, scene, player) <= FIT_HURRY_SECONDS);
	for (int slot = 0; slot < FIT_SLOTS; slot++) {
		worried |= fit->tray[slot] != FIT_EMPTY && !fit_can_place(fit, slot);
	}
	return worried ? MOOD_WORRIED : MOOD_CALM;
}

static enum hue streak_hue(const struct fit *fit) {
	return fit->streak == 0 ? HUE_GREY : fit->streak < 4 ? HUE_ORANGE : HUE_PINK;
}

/* One is alight for each shape that is left in which to keep the streak. */
static void draw_flames(struct draw_list *list, const struct fit *fit, struct point centre,
			int scale) {
	int pitch = (flame.width + 1) * scale;
	for (int i = 0; i < FIT_GRACE; i++) {
		struct point at = {centre.x + (2 * i + 1 - FIT_GRACE) * pitch / 2, centre.y};
		hud_sprite(list, at, scale, &flame, i < fit->grace ? HUE_EMBER : HUE_NIGHT, 0);
	}
}

/* What the next clear's points are multiplied by. */
static void draw_streak(struct draw_list *list, const struct fit *fit, struct point top,
			int scale) {
	int flame_scale = MAX(scale / 2, 1);
	draw_banner(list, top.x, top.y, ALIGN_CENTRE, scale, streak_hue(fit), "X%d",
		    MIN(fit->streak + 1, FIT_STREAK_MAX));
	top.y += (BANNER_DOTS_HIGH + 1) * scale + flame.height * flame_scale / 2 + 1;
	draw_flames(list, fit, top, flame_scale);
}

/* One player. */

static void draw_packer(struct draw_list *list, const struct game_scene *scene, int x) {
	const struct game_player *player = common_player(scene, 0);
	int age = fit_clear_age(list, scene, player->state);
	int hop = list->calm || age < 0 ? 0
					: effect_sine(age * fit_feat(player->state) / 8 % 128, 16);
	enum mood mood = mood_of(list, scene, player);
	hud_sprite(list, (struct point){x, 392 - hop}, 4, &packer_moods[MIN(mood, MOOD_HIT)],
		   HUE_ORANGE, 0);
}

/* A strip above the grid, for news or else for two lines of advice. */
static void draw_notice(struct draw_list *list, const struct game_scene *scene,
			const struct fit_field *field, const char *first, const char *second) {
	struct area grid = fit_field_grid(field);
	struct area strip = {grid.left - FIT_RIM, 0, grid.right + FIT_RIM, grid.top - FIT_RIM};
	fill(list, strip, COLOUR_FIELD);
	if (!draw_news(list, scene, field->fit, (struct point){SCREEN_WIDTH / 2, 20}, 5)) {
		draw_text(list, SCREEN_COLUMNS / 2, 0, ALIGN_CENTRE, COLOUR_TEXT, "%s", first);
		draw_text(list, SCREEN_COLUMNS / 2, 1, ALIGN_CENTRE, COLOUR_DIM, "%s", second);
	}
}

static void draw_classic_solo(struct draw_list *list, const struct game_scene *scene) {
	const int right = SCREEN_WIDTH - 80;
	const struct fit *fit = common_player(scene, 0)->state;
	const struct fit_field field = {fit, {170, GRID_TOP, 30}, area_at(170, 360, 300, 100)};
	int seconds = read_clock(list, scene, common_player(scene, 0));
	int age = fit_clear_age(list, scene, fit);
	fit_draw_field(list, scene, &field);
	bool was = draw_decorate(list, true);
	draw_hourglass(list, (struct point){right, 252}, seconds);
	draw_decorate(list, was);
	draw_packer(list, scene, 90);
	hud_figure(list, area_at(6, 20, 152, 80), HUE_YELLOW, "SCORE", 4, fit->tally.score);
	hud_figure(list, area_at(6, 120, 70, 52), HUE_CYAN, "SHAPES", 1, fit->tally.shapes);
	hud_figure(list, area_at(88, 120, 70, 52), HUE_GREEN, "BEST", 1, fit->tally.best_clear);
	hud_figure(list, area_at(right - 70, 20, 140, 72), clock_hue(seconds), "TIME", 3,
		   (uint32_t)seconds);
	draw_notice(list, scene, &field, fit->hand.lifted ? "Place it," : "Pick a shape",
		    fit->hand.lifted ? "or move it down to the tray" : "from the tray");
	fit_draw_reward(list, scene, &field);
	if (age >= 0) {
		char bonus[16];
		TEXT_SET(bonus, "+%d SEC", fit_lines_count(fit->last.cleared) * FIT_LINE_SECONDS);
		int y = effect_ease(EASE_OUT, 136, 116, age, FIT_REWARD_MS);
		common_draw_sign(list, (struct point){right, y}, 2, HUE_GREEN, bonus);
	}
	common_draw_practice(list, scene, SCREEN_COLUMNS - 8, 21);
}

static void draw_arcade_figures(struct draw_list *list, const struct game_scene *scene) {
	const struct fit *fit = common_player(scene, 0)->state;
	const struct area streak = area_at(6, 180, 140, 104);
	hud_figure(list, area_at(6, 20, 140, 72), HUE_YELLOW, "SCORE", 4, fit->tally.score);
	hud_figure(list, area_at(6, 110, 64, 52), HUE_CYAN, "LEVEL", 1, (uint32_t)fit_level(fit));
	hud_figure(list, area_at(82, 110, 64, 52), HUE_GREEN, "LINES", 1, fit->tally.lines);
	hud_card(list, streak, HUE_ORANGE, "STREAK");
	draw_streak(list, fit, (struct point){76, streak.top + 28}, 6);
	draw_protect(list, streak);
	if (fit->timed) {
		int seconds = read_clock(list, scene, common_player(scene, 0));
		hud_figure(list, area_at(504, 4, 120, 52), clock_hue(seconds), "TIME", 3,
			   (uint32_t)seconds);
	}
}

/* The stars are those that the next move could still earn. */
static void draw_puzzle_figures(struct draw_list *list, const struct game_scene *scene) {
	const struct fit *fit = common_player(scene, 0)->state;
	const struct area card = area_at(6, 180, 140, 72);
	int stars = fit->ending == FIT_PLAYING  ? fit_stars(fit, fit->tally.shapes + 1)
		    : fit->ending == FIT_SOLVED ? fit_stars(fit, fit->tally.shapes)
						: 0;
	bool gems = fit->terms.gems > 0;
	hud_figure(list, area_at(6, 20, 140, 72), HUE_CYAN, gems ? "GEMS LEFT" : "CELLS LEFT", 1,
		   (uint32_t)(gems ? fit_gems_left(fit) : fit_grid_count(&fit->grid)));
	hud_figure(list, area_at(6, 110, 64, 52), HUE_GREEN, "USED", 1, fit->tally.shapes);
	hud_figure(list, area_at(82, 110, 64, 52), HUE_GREEN, "PAR", 1, fit->terms.par);
	hud_card(list, card, HUE_YELLOW, "STARS");
	for (int i = 0; i < GAME_STARS; i++) {
		hud_sprite(list, (struct point){76 + (i - 1) * 44, card.top + 46}, 3, &star,
			   i < stars ? HUE_GOLD : HUE_NIGHT, 0);
	}
	draw_protect(list, card);
}

/* The tray after this one, where a position lists it. */
static void draw_next_tray(struct draw_list *list, const struct game_scene *scene,
			   const struct fit *fit, struct area area) {
	if (fit->trays >= fit->terms.listed_count || fit->ending != FIT_PLAYING) {
		return;
	}
	int slot_width = (area.right - area.left) / (FIT_SLOTS + 1);
	fill(list, area, COLOUR_FIELD);
	draw_frame(list, area.left, area.top, area.right - area.left, area.bottom - area.top, 2,
		   COLOUR(HUE_RUST, 3));
	draw_text_at(list, area.left + slot_width / 2, (area.top + area.bottom - FONT_HEIGHT) / 2,
		     ALIGN_CENTRE, COLOUR_DIM, "NEXT");
	for (int slot = 0; slot < FIT_SLOTS && !scene->hidden; slot++) {
		const struct fit_shape *shape = &fit_shapes[fit->terms.listed[fit->trays][slot]];
		struct area place = area_at(area.left + (slot + 1) * slot_width, area.top,
					    slot_width, area.bottom - area.top);
		fit_draw_shape(list, shape, fit_frame_within(place, shape, 12), shape->hue,
			       CELL_SOLID);
	}
}

static void draw_arcade_solo(struct draw_list *list, const struct game_scene *scene) {
	const struct fit *fit = common_player(scene, 0)->state;
	const struct fit_field field = {fit, {160, GRID_TOP, 40}, area_at(500, 60, 128, 318)};
	bool puzzle = fit->terms.goal == FIT_GOAL_PUZZLE;
	char task[SCREEN_COLUMNS] = "Fill rows and columns";
	char advice[SCREEN_COLUMNS] = "Clear often for a streak";
	if (puzzle) {
		TEXT_SET(task, fit->terms.gems > 0 ? "Clear every gem" : "Empty the grid");
		TEXT_SET(advice, "with %d shape%s for three stars", fit->terms.par,
			 fit->terms.par == 1 ? "" : "s");
	} else if (fit->streak > 0) {
		TEXT_SET(task, "A streak of %d", fit->streak);
		TEXT_SET(advice, fit->grace > 1 ? "Clear again within %d shapes" : "Last chance!",
			 fit->grace);
	}
	fit_draw_field(list, scene, &field);
	draw_packer(list, scene, 90);
	(puzzle ? draw_puzzle_figures : draw_arcade_figures)(list, scene);
	draw_next_tray(list, scene, fit, area_at(152, 386, 336, 70));
	draw_notice(list, scene, &field, task, advice);
	fit_draw_reward(list, scene, &field);
	int age = puzzle || fit->trays < fit->terms.listed_count ? -1
								 : fit_clear_age(list, scene, fit);
	if (age >= 0) {
		char points[16];
		TEXT_SET(points, "+%d", fit->last.points);
		int y = effect_ease(EASE_OUT, 424, 408, age, FIT_REWARD_MS / 2);
		common_draw_sign(list, (struct point){SCREEN_WIDTH / 2, y},
				 fit->last.points < 100 ? 3 : 4, HUE_YELLOW, points);
	}
	common_draw_practice(list, scene, SCREEN_COLUMNS - 8, 21);
}

/* Matches. */

static void draw_face(struct draw_list *list, const struct game_scene *scene,
		      const struct game_player *player, struct point corner) {
	if (rival_named(player->name) > 0) {
		rival_draw_face(list, corner, 2, rival_named(player->name),
				mood_of(list, scene, player));
	} else if (player->face.sprite != NULL) {
		bool was = draw_decorate(list, true);
		draw_sprite(list, corner.x, corner.y, 2, player->face.sprite,
			    player->out ? HUE_GREY : player->face.hue, 0);
		draw_decorate(list, was);
	}
}

/* A number of two digits at most, over its label. */
static void draw_count(struct draw_list *list, struct point top, enum hue hue, int count,
		       const char *label) {
	draw_banner(list, top.x, top.y, ALIGN_CENTRE, 3, hue, "%d", count);
	draw_small(list, top.x, top.y + 27, ALIGN_CENTRE, COLOUR(hue, 6), "%s", label);
}

static void draw_stones_due(struct draw_list *list, const struct fit *fit, struct point top) {
	draw_count(list, top, fit->stones > 0 ? HUE_RED : HUE_GREY, fit->stones, "Due");
}

/* What the next line would send, which grows with the streak and with time. */
static void draw_stones_to_send(struct draw_list *list, const struct game_scene *scene,
				const struct game_player *player, struct point top,
				struct point flames) {
	const struct fit *fit = player->state;
	if (fit->ending != FIT_PLAYING) {
		return;
	}
	draw_count(list, top, streak_hue(fit), fit_line_stones(fit, player->ms), "Send");
	draw_flames(list, fit, flames, 1);
	if (scene->running && player->ms == scene->now) {
		draw_again_in(list, FIT_ESCALATION_MS - scene->now % FIT_ESCALATION_MS);
	}
}

/* One who is out is offered a fresh grid, once they have had time to look at the last. */
static bool offers_encore(struct draw_list *list, const struct game_scene *scene,
			  const struct game_player *player) {
	const struct fit *fit = player->state;
	if (fit->ending == FIT_PLAYING || fit->ending == FIT_SOLVED || !fit->terms.encores ||
	    player->remote || rival_named(player->name) > 0 ||
	    common_player(scene, 0)->place == 1) {
		return false;
	}
	int playing = 0;
	for (int i = 0; i < scene->count; i++) {
		playing += !scene->players[i].out && scene->players[i].place == 0;
	}
	int64_t wait = fit->ended + FIT_ENCORE_DELAY_MS - scene->now;
	if (playing > 0 && wait > 0 && scene->running) {
		draw_again_in(list, wait);
	}
	return playing > 0 && wait <= 0;
}

/* What matters most about a player just now, in words that fit 8 letters of a banner. */
static bool draw_standing(struct draw_list *list, const struct game_scene *scene,
			  const struct game_player *player, struct point centre, int scale) {
	const struct fit *fit = player->state;
	int top = centre.y - BANNER_DOTS_HIGH * scale / 2;
	if (player->place == 1) {
		draw_banner(list, centre.x, top, ALIGN_CENTRE, scale, HUE_YELLOW, "FIRST");
	} else if (fit->ending == FIT_PLAYING && fit->terms.goal == FIT_GOAL_BATTLE && fit->timed) {
		draw_banner(list, centre.x, top, ALIGN_CENTRE, scale, HUE_RED, "HURRY %d",
			    read_clock(list, scene, player));
	} else if (!draw_news(list, scene, fit, centre, scale)) {
		if (fit->encore) {
			draw_banner(list, centre.x, top, ALIGN_CENTRE, scale, HUE_GREY, "OUT");
		}
		return fit->encore;
	}
	return true;
}

static struct fit_field half_field(const struct fit *fit, int half) {
	int middle = (2 * half + 1) * SCREEN_WIDTH / 4;
	int cell = fit->terms.arcade ? 36 : 30;
	return (struct fit_field){fit,
				  {middle - fit->grid.size * cell / 2, GRID_TOP, cell},
				  area_at(middle - 150, 360, 300, 100)};
}

/* Half of the screen: a field under a plate with the score, the name and the clock or streak. */
static void draw_half(struct draw_list *list, const struct game_scene *scene,
		      const struct game_player *player, const struct fit_field *field,
		      enum hue hue) {
	const struct fit *fit = field->fit;
	struct area grid = fit_field_grid(field);
	struct area plate = {grid.left - FIT_RIM, 0, grid.right + FIT_RIM, GRID_TOP - FIT_RIM};
	bool battle = fit->terms.goal == FIT_GOAL_BATTLE;
	struct point below_name = {(grid.left + grid.right) / 2 + (battle ? 6 : 14), 30};
	fill(list, plate, COLOUR(hue, 0));
	fit_draw_field(list, scene, field);
	if (offers_encore(list, scene, player)) {
		draw_text_at(list, grid.left + 44, 0, ALIGN_CENTRE, COLOUR_TEXT, "Play on?");
		draw_small(list, grid.left + 42, 26, ALIGN_CENTRE, COLOUR_ACCENT, "Press place");
	} else if (battle) {
		draw_face(list, scene, player, (struct point){grid.left - 2, 4});
		draw_stones_due(list, fit, (struct point){grid.left + 54, 2});
	} else {
		int scale = fit->tally.score > FIT_CLASSIC_SCORE_MAX ? 3 : 4;
		draw_banner(list, grid.left, 6, ALIGN_LEFT, fit->tally.score > 99999 ? 2 : scale,
			    hue, "%04" PRIu32, fit->tally.score);
	}
	if (battle) {
		draw_stones_to_send(list, scene, player, (struct point){grid.right - 18, 2},
				    (struct point){grid.right - 52, 12});
	} else if (fit->timed) {
		int seconds = read_clock(list, scene, player);
		draw_banner(list, grid.right - 2, 10, ALIGN_RIGHT, 3,
			    seconds > 3 * FIT_HURRY_SECONDS ? HUE_GREY : clock_hue(seconds), "%03d",
			    seconds);
	} else if (fit->terms.arcade) {
		draw_streak(list, fit, (struct point){grid.right - 20, 4}, 3);
	}
	draw_text_at(list, below_name.x, 0, ALIGN_CENTRE, COLOUR(hue, 6), "%s", player->name);
	if (!draw_standing(list, scene, player, below_name, 3)) {
		hud_wins(list, scene, player, below_name);
	}
}

static struct fit_field quarter_field(const struct fit *fit, int quarter) {
	struct point at = {quarter % 2 * SCREEN_WIDTH / 2, quarter / 2 * BOTTOM / 2};
	return (struct fit_field){fit,
				  {at.x + 10, at.y + 10, fit->terms.arcade ? 24 : 20},
				  area_at(at.x + 218, at.y + 58, 58, 171)};
}

/* A quarter of the screen: a field, and beside it a column with the name and the figures. */
static void draw_quarter(struct draw_list *list, const struct game_scene *scene,
			 const struct game_player *player, const struct fit_field *field,
			 enum hue hue) {
	const struct fit *fit = field->fit;
	struct area column = area_at(field->tray.left, field->frame.y - FIT_RIM, 100, 227);
	struct point middle = {column.left + 50, column.top + 28};
	int side = field->tray.right + 20;
	fill(list, column, COLOUR(hue, 1));
	fit_draw_field(list, scene, field);
	bool offered = offers_encore(list, scene, player);
	draw_text_at(list, middle.x, column.top - 2, ALIGN_CENTRE, COLOUR(hue, 7), "%s",
		     offered ? "Play on?" : player->name);
	bool has_news = draw_standing(list, scene, player, middle, 2);
	if (!has_news && fit->terms.goal != FIT_GOAL_BATTLE) {
		draw_banner(list, middle.x, middle.y - 7, ALIGN_CENTRE, 2, hue, "%04" PRIu32,
			    fit->tally.score);
	} else if (!has_news && player->target < scene->count) {
		draw_small(list, middle.x, middle.y - SMALL_FONT_HEIGHT / 2, ALIGN_CENTRE,
			   COLOUR(hud_team_hue(scene, player->target), 6), ">%s",
			   scene->players[player->target].name);
	}
	if (offered) {
		draw_small(list, middle.x, middle.y + 13, ALIGN_CENTRE, COLOUR_ACCENT,
			   "Press place");
	} else {
		hud_wins(list, scene, player, (struct point){middle.x, middle.y + 18});
	}
	draw_face(list, scene, player, (struct point){side - RIVAL_FACE_DOTS, field->tray.top + 6});
	if (fit->terms.goal == FIT_GOAL_BATTLE) {
		draw_stones_to_send(list, scene, player, (struct point){side, field->tray.top + 54},
				    (struct point){side, field->tray.top + 108});
		draw_stones_due(list, fit, (struct point){side, field->tray.top + 126});
		return;
	}
	if (fit->terms.arcade) {
		draw_streak(list, fit, (struct point){side, field->tray.top + 68}, 3);
	}
	if (fit->timed) {
		int seconds = read_clock(list, scene, player);
		draw_banner(list, side, field->tray.top + 134, ALIGN_CENTRE, 2, clock_hue(seconds),
			    "%03d", seconds);
	}
}

/* In a room, the others' grids are as large as their number allows, and have no tray. */
static struct fit_field small_field(const struct fit *fit, int index, int count) {
	int across = count <= 4 ? 2 : 3;
	int cell = (across == 2 ? 140 : 80) / fit->grid.size / 2 * 2;
	int middle = 320 + (2 * (index % across) + 1) * 160 / across;
	int top = index / across * (across == 2 ? 220 : 152) + 56;
	return (struct fit_field){fit, .frame = {middle - fit->grid.size * cell / 2, top, cell}};
}

/* The one whom the viewer aims at has a white frame. */
static void draw_small_player(struct draw_list *list, const struct game_scene *scene,
			      const struct game_player *player, const struct fit_field *field,
			      enum hue hue) {
	struct area grid = fit_field_grid(field);
	struct area card = area_at((grid.left + grid.right) / 2 - 50, grid.top - 54, 100, 44);
	hud_figure(list, card, player->out ? HUE_NIGHT : hue, player->name, 4,
		   field->fit->tally.score);
	if (common_player(scene, 0)->target == player - scene->players) {
		draw_frame(list, card.left - 2, card.top - 2, card.right - card.left + 4,
			   card.bottom - card.top + 4, 2, COLOUR_TEXT);
	}
	fit_draw_field(list, scene, field);
}

/* Stones that are sent fly to the meter of the one who gets them. */
static void draw_throw(struct draw_list *list, const struct game_scene *scene,
		       const struct fit_field *from, const struct fit_field *to) {
	const struct fit_move *move = &from->fit->last;
	struct area grid = fit_field_grid(from);
	struct area meter = fit_field_meter(to);
	struct flight flight = {
		{(grid.left + grid.right) / 2, grid.bottom + FIT_RIM + FIT_METER_HEIGHT / 2},
		{meter.left + (meter.right - meter.left) * MIN(to->fit->stones, FIT_METER_FULL) /
				      FIT_METER_FULL,
		 meter.top + FIT_METER_HEIGHT / 2},
		.size = 10,
		.hue = HUE_EMBER};
	if (move->stones_sent > 0 && !scene->hidden) {
		effect_comet(list, &flight, common_effect(list, scene, move->at, FLIGHT_MS),
			     FLIGHT_MS);
	}
}

/* People at one board get a quarter each. Otherwise the viewer comes first, and largest. */
static void draw_match(struct draw_list *list, const struct game_scene *scene) {
	const struct fit *own = common_player(scene, 0)->state;
	bool quarters = own->terms.side_by_side && scene->count > 2;
	struct fit_field fields[GAME_PLAYERS_MAX];
	for (int place = 0; place < scene->count; place++) {
		int seat = (scene->viewer + place) % scene->count;
		const struct game_player *player = &scene->players[seat];
		enum hue hue =
			scene->count > 2 ? hud_team_hue(scene, seat) : hud_place_hue(scene, place);
		if (quarters) {
			fields[seat] = quarter_field(player->state, seat);
			draw_quarter(list, scene, player, &fields[seat], hue);
		} else if (place == 0 || scene->count == 2) {
			fields[seat] = half_field(player->state, place);
			draw_half(list, scene, player, &fields[seat], hue);
		} else {
			fields[seat] = small_field(player->state, place - 1, scene->count - 1);
			draw_small_player(list, scene, player, &fields[seat], hue);
		}
	}
	for (int seat = 0; seat < scene->count; seat++) {
		if (!area_is_empty(fields[seat].tray)) {
			fit_draw_reward(list, scene, &fields[seat]);
		}
	}
	for (int seat = 0; seat < scene->count; seat++) {
		if (scene->players[seat].attacked < scene->count) {
			draw_throw(list, scene, &fields[seat],
				   &fields[scene->players[seat].attacked]);
		}
	}
}

void fit_draw(struct draw_list *list, const struct game_scene *scene) {
	const struct fit *fit = common_player(scene, 0)->state;
	draw_harbour(list, scene);
	if (scene->count > 1) {
		draw_match(list, scene);
	} else if (fit->terms.arcade) {
		draw_arcade_solo(list, scene);
	} else {
		draw_classic_solo(list, scene);
	}
}

void fit_draw_cover(struct draw_list *list, int x, int y) {
	static const struct {
		uint8_t shape;
		struct point corner;
	} cargo[] = {{13, {0, 3}}, {1, {1, 3}}, {8, {5, 2}}, {3, {3, 5}}};
	const int cell = GAME_COVER_SIZE / 6;
	draw_gradient(list, area_at(x, y, GAME_COVER_SIZE, GAME_COVER_SIZE), COLOUR(HUE_DUSK, 3),
		      COLOUR(HUE_DUSK, 0));
	for (size_t i = 0; i < ARRAY_LENGTH(cargo); i++) {
		fit_draw_shape(list, &fit_shapes[cargo[i].shape],
			       (struct fit_frame){x + cargo[i].corner.x * cell,
						  y + cargo[i].corner.y * cell, cell},
			       fit_shapes[cargo[i].shape].hue, CELL_SOLID);
	}
	fit_draw_shape(list, &fit_shapes[1], (struct fit_frame){x + 60, y + 16, cell}, HUE_GREEN,
		       CELL_SOLID);
	fit_draw_shape(list, &fit_shapes[1], (struct fit_frame){x + 60, y + 60, cell}, HUE_GREEN,
		       CELL_GHOST);
	draw_sprite(list, x + 4, y + 8, 2, &packer_moods[MOOD_GLAD], HUE_ORANGE, 0);
}
