#include "draw.h"

#include "art/tanks.h"
#include "baudcade/games/hud.h"
#include "generator.h"
#include "scoreboard.h"
#include "siege.h"
#include "terrain.h"

#define TRACK_FRAMES 2
#define TRACK_PIXELS 4 /* driven for each frame of the tracks */
#define FLASH_MS 70
#define SPARKS_MS 220
#define RUBBLE_MS 320
#define WORDS_MS 1100
#define WORDS_RISE_MS 300
#define LANDING_MS 400
#define BLINK_MS 200
#define FUSE_WARNING_MS 1600
#define MARKER_MS 1500
#define PARADE_MS 1400
#define IDLE_MS 480   /* a frame, in the simplest maze */
#define SAMPLE_MS 960 /* that each example of a random maze is shown */

static const char *const grades[TERRAIN_GRADES] = {"Simple", "Winding", "Intricate"};

/* None is a seat's. */
static const enum hue enemy_hues[TANK_PLAYER] = {
	HUE_GREY, HUE_LIME, HUE_EMBER, HUE_TEAL, HUE_PEACH, HUE_BLUE, HUE_RED,
};

static const struct {
	const char *name;
	enum hue hue;
} powers[POWERS] = {
	{"BOUNCE", HUE_GREEN}, {"MINES", HUE_RED},    {"SHIELD", HUE_CYAN},
	{"SPEED", HUE_YELLOW}, {"RAPID", HUE_ORANGE},
};

static const int quarter_turns[DIRECTIONS] = {
	[DIRECTION_UP] = 0,
	[DIRECTION_RIGHT] = 1,
	[DIRECTION_DOWN] = 2,
	[DIRECTION_LEFT] = 3,
};

static struct area square_at(struct point centre, int side) {
	return area_at(centre.x - side / 2, centre.y - side / 2, side, side);
}

static void draw_hull(struct draw_list *list, struct point centre, int scale, int seat, int frame,
		      int facing) {
	hud_sprite(list, centre, scale, &tank_frames[seat * TRACK_FRAMES + frame % TRACK_FRAMES],
		   hud_seat_hue(seat), quarter_turns[facing]);
}

/* What each part of the battle's picture needs. */
struct battle {
	struct draw_list *list;
	const struct game_scene *scene;
	const struct tanks *tanks;
};

static enum hue hue_of(const struct tanks *tanks, int index) {
	return index < tanks->players ? hud_seat_hue(index) : enemy_hues[tanks->tanks[index].kind];
}

static int age_of(const struct battle *battle, int64_t began, int length) {
	return common_effect(battle->list, battle->scene, began, length);
}

/* Counts steps of BLINK_MS, and asks for a frame at the next. */
static int blink(const struct battle *battle) {
	if (battle->list->calm || !battle->scene->running) {
		return 0;
	}
	draw_again_in(battle->list, BLINK_MS - battle->scene->now % BLINK_MS);
	return (int)(battle->scene->now / BLINK_MS % 12);
}

/* Whether a timer is about to run out. Until it is, this asks for a frame at that moment. */
static bool is_running_out(const struct battle *battle, int64_t ends) {
	int64_t left = ends - battle->scene->now - FUSE_WARNING_MS;
	if (left > 0 && battle->scene->running) {
		draw_again_in(battle->list, left);
	}
	return left <= 0;
}

static void draw_ground_marks(const struct battle *battle) {
	const struct tanks *tanks = battle->tanks;
	bool was = draw_decorate(battle->list, true);
	for (int i = 0; i < tanks->maze.gate_count; i++) {
		hud_sprite(battle->list, tanks_tile_pixel(tanks->maze.gates[i]), 2, &gate_tile,
			   HUE_RED, 0);
	}
	for (int i = 0; i < tanks->count; i++) {
		if (i < tanks->players) {
			draw_ring(battle->list, tanks_tile_pixel(tanks->maze.starts[i]), 14, 2,
				  COLOUR(hud_seat_hue(i), 2));
		}
		if (tanks->tanks[i].losses > 0) {
			hud_sprite(battle->list, tanks->tanks[i].wreck, 2, &scorch_mark, HUE_NIGHT,
				   0);
		}
	}
	draw_decorate(battle->list, was);
}

/* They float away from the nearer edge, each seat's to a height of its own. */
static void draw_words(const struct battle *battle, const struct tanks_mark *mark) {
	int64_t age = battle->scene->now - mark->time;
	if (age >= WORDS_MS || !battle->scene->running) {
		return;
	}
	draw_again_in(battle->list, age < WORDS_RISE_MS ? 0 : WORDS_MS - age);
	char words[8];
	if (mark->kind == MARK_POWER) {
		TEXT_SET(words, "%s", powers[mark->value].name);
	} else {
		TEXT_SET(words, "+%u", mark->value * TANKS_HIT_SCORE);
	}
	int away = effect_ease(EASE_OUT, 20, 34, (int)age, WORDS_RISE_MS) + 6 * mark->tank;
	bool was = draw_decorate(battle->list, true);
	draw_banner(battle->list, mark->pixel.x,
		    mark->pixel.y - 7 + (mark->pixel.y < SCREEN_HEIGHT / 2 ? away : -away),
		    ALIGN_CENTRE, 2, hud_seat_hue(mark->tank), "%s", words);
	draw_decorate(battle->list, was);
}

static void draw_mark(const struct battle *battle, const struct tanks_mark *mark) {
	struct draw_list *list = battle->list;
	uint32_t seed = (uint32_t)mark->time;
	switch (mark->kind) {
	case MARK_SPARKS:
		effect_burst(list, &(struct burst){mark->pixel, 6, 18, 6, HUE_GOLD, seed},
			     age_of(battle, mark->time, SPARKS_MS), SPARKS_MS);
		break;
	case MARK_RUBBLE:
		effect_burst(list, &(struct burst){mark->pixel, 10, 24, 8, HUE_RUST, seed},
			     age_of(battle, mark->time, RUBBLE_MS), RUBBLE_MS);
		break;
	case MARK_DENT:
		effect_ring(list, mark->pixel, 34, HUE_ICE, age_of(battle, mark->time, RUBBLE_MS),
			    RUBBLE_MS);
		break;
	case MARK_BLAST:
		hud_blast(list, mark->pixel, 3, HUE_EMBER,
			  age_of(battle, mark->time, HUD_BLAST_MS));
		break;
	default:
		draw_words(battle, mark);
	}
}

/* The last blast of a match is the largest, and a boss's the next. */
static void draw_destruction(const struct battle *battle, int index) {
	const struct tanks *tanks = battle->tanks;
	const struct tank *tank = &tanks->tanks[index];
	bool last = tanks->over && tank->wrecked == tanks->ended;
	hud_blast(battle->list, tank->wreck,
		  last                      ? 5
		  : tank->kind == TANK_BOSS ? 4
					    : 2,
		  hue_of(tanks, index), age_of(battle, tank->wrecked, HUD_BLAST_MS));
}

static bool is_flying(const struct battle *battle, const struct shell *shell) {
	return shell->flying && !battle->tanks->over &&
	       age_of(battle, shell->fired, (int)(shell->stops - shell->fired)) >= 0;
}

static void draw_trail(const struct battle *battle, const struct shell *shell, enum hue hue) {
	struct draw_list *list = battle->list;
	int64_t now = battle->scene->now;
	int age = (int)(now - shell->fired);
	for (int part = 3; part > 0; part--) {
		effect_particle(list, shell_pixel(shell, now - MIN(age, 14 * part)),
				part < 2 ? 6 : 4,
				COLOUR(shell->bounces > 0 ? HUE_GREEN : hue, 7 - part));
	}
	/* It lies under the shell, whose sprite is too small for a terminal to be sure of. */
	struct point at = shell_pixel(shell, now);
	draw_rect(list, at.x - 4, at.y - 4, 8, 8, COLOUR(hue, 6));
	if (age < FLASH_MS && !list->calm) {
		bool was = draw_decorate(list, true);
		hud_sprite(list, point_towards(shell->origin, shell->direction, 8), 2,
			   &muzzle_flash, hue, quarter_turns[shell->direction]);
		draw_decorate(list, was);
	}
}

static void draw_shield(const struct battle *battle, struct point centre, enum hue hue) {
	draw_ring(battle->list, centre, 22, 3, COLOUR(hue, 6));
	for (int i = 0; i < 3 && !battle->list->calm; i++) {
		int angle = (blink(battle) + 4 * i) * EFFECT_TURN / 12;
		effect_particle(battle->list,
				(struct point){centre.x + effect_sine(angle, 21),
					       centre.y + effect_sine(angle + EFFECT_TURN / 4, 21)},
				6, COLOUR_TEXT);
	}
}

/* A row of small squares, of which the first so many are lit. */
static void draw_pips(struct draw_list *list, struct point centre, int lit, int count,
		      uint8_t colour) {
	int pitch = MIN(8, 44 / count);
	int left = centre.x - count * pitch / 2;
	bool was = draw_decorate(list, true);
	draw_rect(list, left - 1, centre.y - 4, count * pitch + 2, 8, COLOUR_BLACK);
	for (int i = 0; i < count; i++) {
		draw_rect(list, left + 1 + i * pitch, centre.y - 2, MAX(pitch - 2, 2), 4,
			  i < lit ? colour : COLOUR(HUE_GREY, 2));
	}
	draw_decorate(list, was);
}

/* What lies round a tank: its dust, shield and team, and how much armour and how many shells it
 * has. */
static void draw_trappings(const struct battle *battle, int index) {
	const struct tanks *tanks = battle->tanks;
	const struct tank *tank = &tanks->tanks[index];
	struct point at = tank_pixel(tank, battle->scene->now);
	enum hue hue = hue_of(tanks, index);
	int age = tank_is_moving(tank)
			  ? age_of(battle, tank->arrives - tank->step_ms, tank->step_ms)
			  : -1;
	if (tanks_is_hidden(tanks, tank)) {
		return;
	}
	if (tank_has(tank, POWER_SPEED)) {
		effect_burst(battle->list,
			     &(struct burst){point_towards(at, tank->facing, -20), 5, 12, 6,
					     HUE_GOLD, tank->steps},
			     age, tank->step_ms);
	}
	if (tank->phase == TANK_REAPPEARING || tank_has(tank, POWER_SHIELD)) {
		draw_shield(battle, at, tank->phase == TANK_REAPPEARING ? hue : HUE_ICE);
	}
	if (index < tanks->players && tanks->rule_set != TANKS_COOP &&
	    battle->scene->players[index].team != 0) {
		draw_frame(battle->list, at.x - 19, at.y - 19, 38, 38, 3,
			   COLOUR(hud_team_hue(battle->scene, index), 5));
	}
	if (tank->full_armour > 0) {
		int y = MAX(at.y - 20, TANKS_TILE + 4); /* clear of the scoreboard */
		draw_pips(battle->list, (struct point){at.x, y}, tank->armour + 1,
			  tank->full_armour + 1, COLOUR_GOOD);
	}
	if (index < tanks->players && tank->shells < TANKS_MAGAZINE) {
		draw_pips(battle->list, (struct point){at.x, at.y + 20}, tank->shells,
			  TANKS_MAGAZINE, COLOUR(HUE_GOLD, 6));
	}
	if (index >= tanks->players && tank->shot_waits) {
		effect_particle(battle->list, point_towards(at, tank->facing, 19), 6,
				COLOUR(HUE_EMBER, 6));
	}
}

static void draw_spectacle(const struct battle *battle) {
	const struct tanks *tanks = battle->tanks;
	for (int i = 0; i < tanks->count; i++) {
		draw_destruction(battle, i);
	}
	for (int i = 0; i < TANKS_MARKS; i++) {
		draw_mark(battle, &tanks->marks[(tanks->next_mark + i) % TANKS_MARKS]);
	}
	for (int i = 0; i < TANKS_CRATES; i++) {
		if (tanks->crates[i].there) {
			effect_ring(battle->list, tanks_tile_pixel(tanks->crates[i].tile), 40,
				    HUE_GOLD, age_of(battle, tanks->crates[i].landed, LANDING_MS),
				    LANDING_MS);
		}
	}
	for (int slot = 0; slot < tanks_slot_count(tanks); slot++) {
		if (is_flying(battle, &tanks->shells[slot])) {
			draw_trail(battle, &tanks->shells[slot],
				   hue_of(tanks, tanks_slot_owner(tanks, slot)));
		}
	}
	for (int i = 0; i < tanks->count; i++) {
		if (tank_is_there(&tanks->tanks[i])) {
			draw_trappings(battle, i);
		}
	}
}

static void draw_power(struct draw_list *list, struct point centre, int scale, int power) {
	hud_sprite(list, centre, scale, &power_icons[power], powers[power].hue, 0);
}

static void draw_things(const struct battle *battle) {
	const struct tanks *tanks = battle->tanks;
	for (int i = 0; i < MAZE_TILES && tanks->maze.gate_count > 0; i++) {
		static const enum hue health[] = {HUE_RED, HUE_RED, HUE_YELLOW, HUE_GREEN};
		if (tanks->maze.tiles[i] == TERRAIN_BASE) {
			hud_sprite(battle->list, tanks_tile_pixel(maze_tile(i)), 2,
				   tanks->siege.base > 0 ? &base_whole : &base_ruin,
				   health[tanks->siege.base], 0);
		}
	}
	for (int slot = 0; slot < tanks_slot_count(tanks); slot++) {
		const struct mine *mine = &tanks->mines[slot];
		int owner = tanks_slot_owner(tanks, slot);
		if (mine->blows != 0) {
			bool lit = is_running_out(battle, mine->blows) && blink(battle) % 2 == 0;
			hud_sprite(battle->list, tanks_tile_pixel(mine->tile), 2, &mine_sprite,
				   lit                      ? HUE_GREY
				   : owner < tanks->players ? hud_seat_hue(owner)
							    : HUE_RED,
				   0);
		}
	}
	for (int i = 0; i < TANKS_CRATES; i++) {
		const struct crate *crate = &tanks->crates[i];
		if (crate->there) {
			hud_sprite(battle->list, tanks_tile_pixel(crate->tile), 2, &crate_box,
				   HUE_NIGHT, 0);
			draw_power(battle->list, tanks_tile_pixel(crate->tile), 2, crate->power);
		}
	}
}

static void draw_tank(const struct battle *battle, int index) {
	const struct tank *tank = &battle->tanks->tanks[index];
	struct point at = tank_pixel(tank, battle->scene->now);
	enum hue hue = hue_of(battle->tanks, index);
	if (tank->phase == TANK_WRECKED && age_of(battle, tank->wrecked, HUD_BLAST_MS / 2) < 0) {
		hud_sprite(battle->list, tank->wreck, 2, &tank_wreck, hue,
			   quarter_turns[tank->facing]);
	}
	if (!tank_is_there(tank)) {
		return;
	}
	if (index < battle->tanks->players) {
		draw_hull(battle->list, at, 2, index, (at.x + at.y) / TRACK_PIXELS, tank->facing);
	} else {
		hud_sprite(battle->list, at, 2, &enemy_frames[tank->kind], hue,
			   quarter_turns[tank->facing]);
	}
	draw_protect(battle->list, square_at(at, TANKS_TILE));
}

/*
 * A pointer at the viewer's tank when it has just appeared, and at any in a bush that is no secret
 * from those who watch this screen.
 */
static void draw_marker(const struct battle *battle, int player) {
	const struct tanks *tanks = battle->tanks;
	const struct game_scene *scene = battle->scene;
	const struct tank *tank = &tanks->tanks[player];
	bool own = player == scene->viewer && !tanks->shared_screen;
	bool starting = own && scene->now < MARKER_MS;
	if (starting && scene->running) {
		draw_again_in(battle->list, MARKER_MS - scene->now);
	}
	bool shown = tanks_is_hidden(tanks, tank)
			     ? own || tanks->rule_set == TANKS_COOP
			     : starting || (own && tank->phase == TANK_REAPPEARING);
	if (!shown || !tank_is_there(tank) || tanks->over) {
		return;
	}
	struct point at = tank_pixel(tank, scene->now);
	bool below = at.y < 2 * TANKS_TILE + TANKS_TILE / 2;
	int away = tanks_is_hidden(tanks, tank) ? 8 : 32;
	at.y += below ? away : -away;
	hud_sprite(battle->list, at, 2, &own_marker, hud_seat_hue(player), below ? 2 : 0);
}

static void draw_markers(const struct battle *battle, bool in_bushes) {
	for (int player = 0; player < battle->tanks->players; player++) {
		if (tanks_is_hidden(battle->tanks, &battle->tanks->tanks[player]) == in_bushes) {
			draw_marker(battle, player);
		}
	}
}

/* All spectacle goes down first, so that it hides no tank and no shell. */
static void draw_battle(const struct battle *battle) {
	const struct tanks *tanks = battle->tanks;
	draw_ground_marks(battle);
	if (!tanks->over || battle->scene->running) {
		draw_spectacle(battle);
	}
	draw_things(battle);
	draw_markers(battle, false);
	for (int i = 0; i < tanks->count; i++) {
		draw_tank(battle, i);
	}
	terrain_draw_bushes(battle->list, &tanks->maze, (struct point){0}, 2);
	draw_markers(battle, true);
	for (int slot = 0; slot < tanks_slot_count(tanks); slot++) {
		const struct shell *shell = &tanks->shells[slot];
		if (is_flying(battle, shell)) {
			struct point at = shell_pixel(shell, battle->scene->now);
			at.y = MAX(at.y,
				   TANKS_TILE + shell_sprite.height); /* clear of the scoreboard */
			hud_sprite(battle->list, at, 2, &shell_sprite,
				   hue_of(tanks, tanks_slot_owner(tanks, slot)),
				   quarter_turns[shell->direction]);
			if (slot < tanks_first_slot(tanks, tanks->players)) {
				draw_protect(battle->list, square_at(at, 2 * TANKS_SHELL_RADIUS));
			}
		}
	}
}

/* Each player's powers, beside their score. They blink before they run out. */
static void draw_powers(const struct battle *battle, int player) {
	const struct tank *tank = &battle->tanks->tanks[player];
	struct point at = scoreboard_powers_at(battle->tanks, player);
	if (tank->powers == 0 ||
	    (is_running_out(battle, tank->powers_end) && blink(battle) % 2 == 1)) {
		return;
	}
	bool was = draw_decorate(battle->list, true);
	for (int power = 0; power < POWERS; power++) {
		if (tank_has(tank, power)) {
			draw_power(battle->list, at, 2, power);
			at.x -= 16;
		}
	}
	draw_decorate(battle->list, was);
}

static bool is_won_here(const struct tanks *tanks, const struct game_scene *scene) {
	if (tanks->rule_set == TANKS_COOP) {
		return siege_is_won(tanks);
	}
	return tanks->shared_screen ||
	       tanks_side_score(tanks, scene->viewer) == tanks_leading_score(tanks);
}

void tanks_draw(struct draw_list *list, const struct game_scene *scene) {
	const struct tanks *tanks = scene->players[0].state;
	const struct battle battle = {list, scene, tanks};
	terrain_draw(list, &tanks->maze, !tanks_rules(tanks)->terrain, (struct point){0}, 2);
	if (!scene->hidden) {
		draw_battle(&battle);
	}
	if (tanks->over && scene->running && is_won_here(tanks, scene)) {
		effect_confetti(list, (struct area){0, TANKS_TILE, SCREEN_WIDTH, SCREEN_HEIGHT}, 24,
				age_of(&battle, tanks->ended, PARADE_MS), PARADE_MS);
	}
	scoreboard_draw(list, scene, tanks);
	for (int player = 0; player < tanks->players; player++) {
		draw_powers(&battle, player);
	}
	draw_rect(list, 0, SCREEN_HEIGHT - FONT_HEIGHT, SCREEN_WIDTH, FONT_HEIGHT,
		  COLOUR_BACKGROUND);
}

/* The tanks idle faster beside a harder maze, for as long as somebody is there. */
void tanks_draw_stage(struct draw_list *list, const char *position, int rules, int64_t now) {
	const struct point corner = {160, 120};
	bool lively = list->awake && !list->calm;
	bool plain = rules == TANKS_CLASSIC;
	struct maze maze;
	generator_load(&maze, position, lively ? (uint32_t)(now / SAMPLE_MS) : 0);
	if (plain) {
		maze_make_plain(&maze);
	}
	int grade = terrain_grade(&maze);
	hud_card(list, area_at(corner.x, corner.y - FONT_HEIGHT, 320, 260), terrain_wall_hue(grade),
		 text_equal(position, MAZE_RANDOM) ? "A new maze every round" : grades[grade]);
	terrain_draw(list, &maze, plain, corner, 1);
	terrain_draw_bushes(list, &maze, corner, 1);
	int period = IDLE_MS >> grade;
	int frame = lively ? (int)(now / period % TRACK_FRAMES) : 0;
	if (lively) {
		draw_again_in(list, period - now % period);
	}
	for (int seat = 0; seat < (plain ? 2 : MAZE_STARTS); seat++) {
		struct point start = tanks_tile_pixel(maze.starts[seat]);
		draw_hull(list, (struct point){corner.x + start.x / 2, corner.y + start.y / 2}, 1,
			  seat, 0, start.x < SCREEN_WIDTH / 2 ? DIRECTION_RIGHT : DIRECTION_LEFT);
	}
	draw_hull(list, (struct point){84, 240 + 2 * frame}, 6, 0, frame, DIRECTION_RIGHT);
	draw_hull(list, (struct point){SCREEN_WIDTH - 84, 240 + 2 * frame}, 6, 1, frame,
		  DIRECTION_LEFT);
}

void tanks_draw_cover(struct draw_list *list, int x, int y) {
	terrain_draw_cover(list, x, y);
	hud_sprite(list, (struct point){x + 92, y + 76}, 2, &shell_sprite, HUE_CYAN, 1);
	draw_hull(list, (struct point){x + 94, y + 26}, 3, 1, 0, DIRECTION_DOWN);
	draw_hull(list, (struct point){x + 26, y + 76}, 3, 0, 0, DIRECTION_RIGHT);
	hud_sprite(list, (struct point){x + 62, y + 76}, 3, &muzzle_flash, HUE_CYAN, 1);
}
