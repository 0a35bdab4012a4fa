#include "bot.h"

#include <stdlib.h>

#include "driving.h"
#include "weapons.h"

#define LOOK_MS 40 /* between looks at the maze */
#define FORM_MS 900
#define MARGIN_MS 25
#define RANGE 10           /* tiles: a longer shot is too easy to dodge */
#define SPOTTING 2         /* tiles within which it sees into a bush */
#define HUNCH_MS 4000      /* after which it guesses right about a hidden tank */
#define DUG_IN_MS 1200     /* after which a tank that stands is taken to be lying in wait */
#define LANE_KEPT_MS 3000  /* and one that stays in a row or column */
#define SPRAY_SHOT_MS 1000 /* one that fires more often than this... */
#define SPRAY_MS 4000      /* ...until it is this far ahead, is firing blind */
#define CANNY_TIMES 3      /* as often as it is sharp */
#define READY_TIMES 5      /* as fast as usual that it aims at what it has read */
#define REFLEX_MS 120      /* that anybody needs to fire at what appears */
#define PATIENCE_MS 70     /* of standing still that add 1 to the cost of more */
#define DETOUR_MS 25       /* of lying in wait that add 1 to the cost of a head-on attack */

/* Costs, of tiles on the way and of what to do next. */
#define STEP 4
#define BRICK 14
#define OWN_WALL 200 /* brick that shelters the base */
#define IN_THE_WAY 12
#define FIRING_PLACE 16
#define CRATE 4
#define COVERED 7       /* by a rival's gun */
#define AMBUSHED 40     /* by the gun of one that is dug in */
#define SHELL_COMING 90 /* with time left to get away */
#define DETOUR_MAX 500  /* more than the longest way round */
#define DEADLY 1000

/* For each whole level. The half levels lie between. */
static const struct tanks_skill skills[] = {
	{215, 740, 760, 18, 7}, {150, 560, 580, 14, 15}, {108, 425, 455, 11, 27},
	{70, 310, 345, 7, 42},  {42, 225, 270, 4, 58},   {22, 160, 205, 3, 76},
};

/* What the bot has before it. */
struct view {
	struct tanks_bot *bot;
	const struct tanks *tanks;
	const struct maze *maze;
	const struct tank *own;
	int seat;
	int step_ms;
	int64_t now;
};

static struct tanks_skill skill_at(int rung) {
	const struct tanks_skill *below = &skills[(rung - 1) / 2];
	const struct tanks_skill *above = &skills[rung / 2];
	return (struct tanks_skill){
		(below->pause_ms + above->pause_ms) / 2,   (below->aim_ms + above->aim_ms) / 2,
		(below->notice_ms + above->notice_ms) / 2, (below->wander + above->wander) / 2,
		(below->guile + above->guile) / 2,
	};
}

struct game_manner tanks_bot_manner(int rung) {
	static const char *const styles[ARRAY_LENGTH(skills)] = {
		"Ambles, and is slow to duck", "Comes round the side",
		"Dodges, and leads its shots", "Feints to draw your fire",
		"Fires and ducks back",        "Gives nothing away",
	};
	struct game_manner manner = {styles[(rung - 1) / 2]};
	TEXT_SET(manner.pace, "Aims in %d ms", skill_at(rung).aim_ms);
	return manner;
}

void tanks_bot_start(void *memory, int rung, uint32_t seed) {
	struct tanks_bot *bot = memory;
	*bot = (struct tanks_bot){skill_at(rung), .aimed = TIME_NEVER, .recoils = TIME_NEVER};
	rng_init(&bot->rng, seed, 0);
}

/* From none to twice as much, so that the slower of two is sometimes first. */
static int roughly(struct tanks_bot *bot, int ms) {
	return (int)rng_below(&bot->rng, 2 * (uint32_t)ms + 1);
}

static bool by_chance(struct tanks_bot *bot, int percent) {
	return (int)rng_below(&bot->rng, 100) < percent;
}

/* What it knows. */

static bool is_rival(const struct view *view, int index) {
	return tank_is_there(&view->tanks->tanks[index]) &&
	       tanks_are_rivals(view->tanks, view->seat, index);
}

static void look(const struct view *view) {
	struct tanks_bot *bot = view->bot;
	if (view->now >= bot->form_ends || bot->form_ends > view->now + 2 * FORM_MS) {
		bot->form_ends = view->now + roughly(bot, FORM_MS);
		bot->notice_ms = REFLEX_MS + roughly(bot, bot->skill.notice_ms - REFLEX_MS);
		bot->sharp = by_chance(bot, bot->skill.guile);
		bot->canny = by_chance(bot, CANNY_TIMES * bot->skill.guile);
	}
	for (int i = 0; i < view->tanks->count; i++) {
		const struct tank *tank = &view->tanks->tanks[i];
		if (!tanks_is_hidden(view->tanks, tank) ||
		    view->tanks->shells[tanks_first_slot(view->tanks, i)].flying ||
		    maze_span(tank->to, view->own->to) <= SPOTTING ||
		    view->now >= bot->seen_at[i] + HUNCH_MS) {
			bot->seen[i] = tank->to;
			bot->seen_at[i] = view->now;
		}
		if (tank->shots != bot->shots[i]) {
			int64_t until = MAX(bot->busy_until[i], view->now) + SPRAY_SHOT_MS;
			bot->busy_until[i] = MIN(until, view->now + 2 * SPRAY_MS);
			bot->shots[i] = tank->shots;
		}
		if (bot->seen[i].x != bot->haunts[i].x && bot->seen[i].y != bot->haunts[i].y) {
			bot->haunts[i] = bot->seen[i];
			bot->haunted_since[i] = view->now;
		}
	}
}

static bool is_in_view(const struct view *view, int index) {
	return point_equal(view->bot->seen[index], view->tanks->tanks[index].to);
}

static bool keeps_to_a_lane(const struct view *view, int index) {
	return index < view->tanks->players &&
	       view->now >= view->bot->haunted_since[index] + LANE_KEPT_MS;
}

/* It stands still, keeps to a lane, or is an enemy taking aim. */
static bool is_dug_in(const struct view *view, int index) {
	const struct tank *tank = &view->tanks->tanks[index];
	if (index >= view->tanks->players) {
		return tank->shot_waits && view->bot->sharp;
	}
	return view->now >= tank->arrives + DUG_IN_MS || keeps_to_a_lane(view, index);
}

/* One who is dug in, or fires without cease, springs no surprise: the bot is ready for it. */
static bool is_read(const struct view *view, int index) {
	return view->bot->canny &&
	       (is_dug_in(view, index) || view->bot->busy_until[index] > view->now + SPRAY_MS);
}

/* One that drives up and down a lane covers it both ways. */
static bool covers(const struct view *view, int index, int direction) {
	const struct tank *tank = &view->tanks->tanks[index];
	bool patrols = keeps_to_a_lane(view, index) && view->now < tank->arrives + DUG_IN_MS;
	return is_in_view(view, index) &&
	       (direction == tank->facing ||
		(patrols && direction == direction_opposite(tank->facing)));
}

/* How far `to` lies ahead of `from`, and how far to its side. */
static int ahead_by(struct point from, struct point to, int direction) {
	struct point unit = point_towards((struct point){0}, direction, 1);
	return (to.x - from.x) * unit.x + (to.y - from.y) * unit.y;
}

static int aside_by(struct point from, struct point to, int direction) {
	return direction < DIRECTION_UP ? abs(to.y - from.y) : abs(to.x - from.x);
}

/* In how many ms a shell that it knows of reaches a tile, if it is still there after `after`. */
static int shell_due(const struct view *view, int slot, struct point tile, int after) {
	const struct shell *shell = &view->tanks->shells[slot];
	int owner = tanks_slot_owner(view->tanks, slot);
	if (!shell->flying || !tanks_are_rivals(view->tanks, view->seat, owner) ||
	    aside_by(tile, shell->last, shell->direction) != 0 ||
	    ahead_by(tile, shell->last, shell->direction) < 0 ||
	    (view->now < shell->fired + view->bot->notice_ms && !is_read(view, owner))) {
		return INT32_MAX;
	}
	int pixels =
		ahead_by(shell_pixel(shell, view->now), tanks_tile_pixel(tile), shell->direction);
	int enters = (pixels - TANKS_TILE / 2) * shell->step_ms / TANKS_TILE;
	return enters + shell->step_ms + MARGIN_MS >= after ? enters : INT32_MAX;
}

static bool is_mined(const struct view *view, int slot) {
	const struct mine *mine = &view->tanks->mines[slot];
	return mine->blows != 0 && maze_at(view->maze, mine->tile) != TERRAIN_BUSH &&
	       tanks_are_rivals(view->tanks, view->seat, tanks_slot_owner(view->tanks, slot));
}

/* What it risks from shells and mines, on a tile that it enters and could leave at these times. */
static int peril(const struct view *view, struct point tile, int enters, int leaves) {
	int cost = 0;
	for (int slot = 0; slot < tanks_slot_count(view->tanks); slot++) {
		int due = shell_due(view, slot, tile, enters);
		if (due != INT32_MAX) {
			/* Of two deaths the later is better: it may yet fire back. */
			cost = MAX(cost,
				   due <= leaves + MARGIN_MS ? DEADLY - due / 8 : SHELL_COMING);
		}
		if (is_mined(view, slot) && point_equal(view->tanks->mines[slot].tile, tile)) {
			cost = MAX(cost, DEADLY / 2);
		}
	}
	return cost;
}

static int cover_cost(const struct view *view, int rival) {
	return is_dug_in(view, rival) ? AMBUSHED : view->bot->sharp ? COVERED : 0;
}

/* And from shots that a rival could yet fire, and that would get there before it has left. */
static int exposure(const struct view *view, struct point tile, int leaves) {
	int cost = 0;
	for (int i = 0; i < view->tanks->count; i++) {
		const struct tank *rival = &view->tanks->tanks[i];
		if (!is_rival(view, i) ||
		    !covers(view, i, maze_sight(view->maze, rival->to, tile))) {
			continue;
		}
		int64_t fires = MAX(weapons_ready_at(view->tanks, i) - view->now,
				    is_dug_in(view, i) ? 0 : REFLEX_MS);
		int flight = (maze_span(rival->to, tile) - 1) * tank_model(rival)->shell_step_ms;
		cost += fires + flight <= leaves + MARGIN_MS ? cover_cost(view, i) : 0;
	}
	return cost;
}

/* Where to go. */

static void raise_cost(struct maze_field *costs, struct point tile, int by) {
	uint16_t *cost = &costs->at[maze_index(tile)];
	*cost = *cost == 0 ? 0 : (uint16_t)(*cost + by);
}

static void lower_to(struct maze_field *field, struct point tile, int cost) {
	field->at[maze_index(tile)] = (uint16_t)MIN(field->at[maze_index(tile)], cost);
}

/* It goes for whoever is winning, or in co-op for whoever is nearest to the base. */
static int reluctance(const struct view *view, int rival) {
	const struct tanks *tanks = view->tanks;
	if (rival >= tanks->players) {
		return STEP * 3 / 2 *
		       MIN(tanks->siege.to_base.at[maze_index(view->bot->seen[rival])], 40);
	}
	uint32_t behind = tanks_leading_score(tanks) - tanks_side_score(tanks, rival);
	return tanks->players > 2 ? STEP * (int)(behind / TANKS_HIT_SCORE) : 0;
}

/* The longer that a player lies in wait, the further it will drive to come at them another way. */
static int detour(const struct view *view, int rival) {
	int64_t waited = view->now - view->bot->haunted_since[rival];
	return rival < view->tanks->players && is_dug_in(view, rival)
		       ? (int)MIN(waited / DETOUR_MS, DETOUR_MAX)
		       : 0;
}

static void mark_lanes(const struct view *view, int rival, struct maze_field *costs,
		       struct maze_field *field) {
	int reluctant = reluctance(view, rival);
	for (int direction = 0; direction < DIRECTIONS; direction++) {
		int cover = covers(view, rival, direction) ? cover_cost(view, rival) : 0;
		int shunned = cover > 0 ? detour(view, rival) : 0;
		struct point tile = point_towards(view->bot->seen[rival], direction, 1);
		for (int span = 1; !maze_stops_shell(view->maze, tile); span++) {
			raise_cost(costs, tile, cover / 2 + shunned);
			if (span <= RANGE && !maze_stops_tank(view->maze, tile)) {
				lower_to(field, tile,
					 FIRING_PLACE + reluctant + 2 * cover + shunned +
						 span * STEP / 2);
			}
			tile = point_towards(tile, direction, 1);
		}
	}
}

/* Each tile's cost of getting from it to a crate or a place to fire from, its own included. */
static void survey(const struct view *view, struct maze_field *field) {
	const struct tanks *tanks = view->tanks;
	bool coop = tanks->rule_set == TANKS_COOP;
	struct maze_field costs;
	maze_costs(view->maze, STEP, BRICK, &costs);
	maze_field_clear(field);
	for (int i = 0; i < MAZE_TILES && coop; i++) {
		if (view->maze->tiles[i] == TERRAIN_BRICK && tanks->siege.to_base.at[i] <= 8) {
			costs.at[i] = OWN_WALL;
		}
	}
	for (int i = 0; i < tanks->count; i++) {
		if (is_rival(view, i)) {
			mark_lanes(view, i, &costs, field);
		}
		if (i != view->seat && tank_is_there(&tanks->tanks[i])) {
			raise_cost(&costs, view->bot->seen[i],
				   is_dug_in(view, i) ? DEADLY : IN_THE_WAY);
		}
	}
	for (int slot = 0; slot < tanks_slot_count(tanks); slot++) {
		if (is_mined(view, slot)) {
			raise_cost(&costs, tanks->mines[slot].tile, SHELL_COMING);
		}
	}
	for (int i = 0; i < TANKS_CRATES; i++) {
		if (tanks->crates[i].there) {
			lower_to(field, tanks->crates[i].tile, coop ? 20 * STEP : CRATE);
		}
	}
	/* With nothing to go for, it heads for the middle. */
	struct point middle = {MAZE_COLUMNS / 2, MAZE_ROWS / 2};
	while (maze_stops_tank(view->maze, middle) && middle.y < MAZE_ROWS - 2) {
		middle.y++;
	}
	lower_to(field, middle, 4 * DEADLY);
	maze_spread(&costs, field);
}

/* Firing. */

/* Where a tank will be in a while, if it goes straight on for a tile or two. */
static struct point foresee(const struct view *view, const struct tank *tank, int ms) {
	int past = (int)(view->now + ms - tank->arrives);
	if (!tank_is_moving(tank) || past <= 0) {
		return tank_pixel(tank, view->now + ms);
	}
	int room = 0;
	while (room < 2 &&
	       !maze_stops_tank(view->maze, point_towards(tank->to, tank->facing, room + 1))) {
		room++;
	}
	return point_towards(tanks_tile_pixel(tank->to), tank->facing,
			     MIN(past * TANKS_TILE / tank->step_ms, room * TANKS_TILE));
}

/* The pixels to the nearest rival that a shot this way should hit, or INT32_MAX. */
static int target_range(const struct view *view, int direction) {
	struct point own = tank_pixel(view->own, view->now);
	struct point end = tanks_tile_pixel(maze_lane_end(view->maze, view->own->to, direction));
	int reach = MIN(ahead_by(own, end, direction), RANGE * TANKS_TILE);
	int nearest = INT32_MAX;
	for (int i = 0; i < view->tanks->count; i++) {
		const struct tank *rival = &view->tanks->tanks[i];
		if (!is_rival(view, i)) {
			continue;
		}
		struct point at = is_in_view(view, i) ? tank_pixel(rival, view->now)
						      : tanks_tile_pixel(view->bot->seen[i]);
		int flight = MAX(ahead_by(own, at, direction) - TANKS_TILE, 0) *
			     TANKS_SHELL_STEP_MS / TANKS_TILE;
		if (view->bot->sharp && is_in_view(view, i)) {
			at = foresee(view, rival, flight);
		}
		int range = ahead_by(own, at, direction);
		bool shielded =
			rival->phase == TANK_REAPPEARING && rival->phase_ends > view->now + flight;
		if (range > 0 && range <= reach && !shielded &&
		    aside_by(own, at, direction) <= TANKS_TILE / 2) {
			nearest = MIN(nearest, range);
		}
	}
	return nearest;
}

/* A tank between tiles can fire only the way that it faces. */
static int take_aim(const struct view *view) {
	int best = DIRECTION_NONE;
	int nearest = INT32_MAX;
	for (int direction = 0; direction < DIRECTIONS; direction++) {
		if (direction == view->own->facing || !tank_is_moving(view->own)) {
			int range = target_range(view, direction);
			best = range < nearest ? direction : best;
			nearest = MIN(nearest, range);
		}
	}
	return best;
}

/* Where a shell comes from that it could shoot down, or DIRECTION_NONE. */
static int parry(const struct view *view) {
	for (int slot = 0; slot < tanks_slot_count(view->tanks); slot++) {
		if (tanks_rules(view->tanks)->magazine &&
		    shell_due(view, slot, view->own->to, 0) < 2 * view->step_ms) {
			return direction_opposite(view->tanks->shells[slot].direction);
		}
	}
	return DIRECTION_NONE;
}

static int aiming_ms(const struct view *view) {
	bool ready = true;
	for (int i = 0; i < view->tanks->count; i++) {
		ready = ready && (!is_rival(view, i) || is_read(view, i));
	}
	return roughly(view->bot, view->bot->skill.aim_ms) / (ready ? READY_TIMES : 1);
}

/* To turn is to set off, so one that is sharp comes straight back to its tile. */
static uint32_t shoot(const struct view *view, int direction) {
	struct tanks_bot *bot = view->bot;
	bot->aimed = view->now + TANKS_SHELL_STEP_MS * 2 + aiming_ms(view);
	if (direction == view->own->facing) {
		return BIT(TANKS_FIRE);
	}
	bot->recoils = bot->sharp ? view->now + LOOK_MS : TIME_NEVER;
	return BIT(direction) | BIT(TANKS_FIRE);
}

/* Deciding. */

static uint32_t while_driving(const struct view *view) {
	const struct tank *own = view->own;
	int left = (int)(own->arrives - view->now);
	int gone = own->step_ms - left;
	int half = own->step_ms / 2;
	int on = peril(view, own->to, left - half, left + half);
	int back = peril(view, own->from, gone - half, gone + half);
	if (view->now >= view->bot->recoils ? back <= on : on > DEADLY / 2 && back < DEADLY / 2) {
		view->bot->recoils = TIME_NEVER;
		return BIT(direction_opposite(own->facing));
	}
	return 0;
}

static uint32_t while_standing(const struct view *view, bool armed, bool aiming) {
	struct tanks_bot *bot = view->bot;
	struct point here = view->own->to;
	int half = view->step_ms / 2;
	int threat = peril(view, here, 0, half + LOOK_MS);
	if (threat == 0 && (view->now < bot->rested || aiming)) {
		return 0;
	}
	struct maze_field field;
	survey(view, &field);
	bool wandering = by_chance(bot, bot->skill.wander);
	int idle = (int)MIN(view->now - bot->moved, DEADLY * PATIENCE_MS / 8) / PATIENCE_MS;
	int lowest = threat + exposure(view, here, half + LOOK_MS) + idle;
	int best = DIRECTION_NONE;
	int tempting = DIRECTION_NONE;
	for (int direction = 0; direction < DIRECTIONS; direction++) {
		struct point tile = point_towards(here, direction, 1);
		bool brick = maze_at(view->maze, tile) == TERRAIN_BRICK;
		if (brick ? !armed || threat > 0
			  : maze_stops_tank(view->maze, tile) ||
				    tanks_holder(view->tanks, tile) >= 0) {
			continue;
		}
		int gain = field.at[maze_index(here)] - field.at[maze_index(tile)];
		if (brick && gain <= 0) {
			continue;
		}
		int risk = brick ? 0 : exposure(view, tile, view->step_ms + half);
		int cost = risk + (brick ? 0 : peril(view, tile, half, view->step_ms + half)) -
			   (wandering ? STEP : CLAMP(gain, -4 * STEP, 2 * STEP)) +
			   (int)rng_below(&bot->rng, STEP - 1) - (direction == view->own->facing);
		tempting = risk > 0 && gain > 0 ? direction : tempting;
		if (cost < lowest) {
			lowest = cost;
			best = direction;
		}
	}
	if (threat > 0 && lowest >= SHELL_COMING / 2 && armed && parry(view) != DIRECTION_NONE) {
		return shoot(view, parry(view));
	}
	if (best == DIRECTION_NONE) {
		/* A feint shows its nose, and turns back before a shell could touch it. */
		bool feints = tempting != DIRECTION_NONE && bot->sharp && by_chance(bot, 25);
		bot->recoils = feints ? view->now + half / 2 : TIME_NEVER;
		bot->rested = view->now + LOOK_MS + LOOK_MS / 2;
		return feints ? BIT(tempting) : 0;
	}
	bot->moved = view->now;
	bot->recoils = TIME_NEVER;
	bot->rested = view->now + view->step_ms + roughly(bot, bot->skill.pause_ms);
	bool brick = maze_at(view->maze, point_towards(here, best, 1)) == TERRAIN_BRICK;
	return BIT(best) | (brick ? BIT(TANKS_FIRE) : 0);
}

static uint32_t decide(const struct view *view) {
	struct tanks_bot *bot = view->bot;
	bool armed = weapons_ready_at(view->tanks, view->seat) <= view->now;
	int aim = take_aim(view);
	if (aim == DIRECTION_NONE) {
		/* It keeps in mind a rival who is beside the tile that it is leaving. */
		bot->aimed = tank_is_moving(view->own) ? bot->aimed : TIME_NEVER;
	} else if (bot->aimed == TIME_NEVER) {
		bot->aimed = view->now + aiming_ms(view);
	}
	if (aim != DIRECTION_NONE && armed && view->now >= bot->aimed) {
		return shoot(view, aim);
	}
	return tank_is_moving(view->own)
		       ? while_driving(view)
		       : while_standing(view, armed, armed && aim != DIRECTION_NONE);
}

static int64_t sooner_if_ahead(int64_t now, int64_t due, int64_t other) {
	return other > now ? MIN(due, other) : due;
}

/* It only ever taps. After each it looks again at once, to see when it will reach its tile. */
int64_t tanks_bot_act(void *memory, const struct game_scene *scene, uint32_t *held) {
	const struct tanks *tanks = scene->players[scene->viewer].state;
	const struct tank *own = &tanks->tanks[scene->viewer];
	struct tanks_bot *bot = memory;
	const struct view view = {
		bot, tanks, &tanks->maze, own, scene->viewer, driving_step_ms(own), scene->now};
	if (*held == 0 && tank_is_there(own)) {
		look(&view);
		*held = decide(&view);
		if (*held != 0) {
			return scene->now;
		}
	}
	*held = 0;
	int64_t due = sooner_if_ahead(scene->now, scene->now + LOOK_MS, own->arrives);
	due = sooner_if_ahead(scene->now, due, bot->rested);
	return sooner_if_ahead(scene->now, due, bot->aimed);
}
