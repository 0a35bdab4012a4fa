#include "bot.h"

#include <stdlib.h>

#include "arcade.h"
#include "classic.h"

#define TAP_MS 25
#define GLANCE_MS 50    /* between looks at the other cars, and the most that it is late by */
#define FLINCH_MS 120   /* the least in which it feels a shove */
#define AMBUSH_MS 600   /* before a gate; any sooner, and a rival would have time to shove back */
#define LAPSE_MS 1200   /* at most */
#define FRESH_GATES 24U /* over which its lapses grow from none */
#define TIRING 2        /* more lapses in a thousand, for each gate that has been watched */
#define PER_MILLE 1000

static const struct skill {
	uint16_t late_ms;   /* at most, from a row's arrival to the first tap */
	uint16_t repeat_ms; /* from one tap to the next */
	/* Under Arcade rules: in how many gates of a thousand it... */
	uint16_t lapses; /* ...looks away, */
	uint16_t greed;  /* ...goes out of its way for coins and power-ups, */
	uint16_t daring; /* ...plays for a close call or a jump, */
	uint16_t rough;  /* ...and tries to shove a rival into something */
	const char *style;
} skills[GAME_RUNGS] = {
	{340, 130, 330, 200, 0, 0, "Daydreams at the wheel"},
	{310, 118, 265, 270, 0, 0, "Takes the nearest gap"},
	{283, 107, 212, 340, 0, 30, "Likes a coin, if it is near"},
	{259, 97, 170, 410, 20, 60, "Bumps you now and then"},
	{238, 88, 138, 480, 50, 100, "Follows the coins"},
	{219, 80, 112, 550, 90, 150, "Jumps for the fun of it"},
	{202, 73, 92, 620, 140, 210, "Wants your lane"},
	{187, 67, 76, 690, 200, 280, "Swerves at the last moment"},
	{174, 61, 63, 760, 270, 360, "Shoves you at the walls"},
	{162, 56, 52, 830, 350, 450, "Keeps its boost up"},
	{151, 51, 43, 900, 440, 550, "Takes all that it can get"},
};

void dodge_bot_start(void *memory, int rung, uint32_t seed) {
	struct dodge_bot *bot = memory;
	*bot = (struct dodge_bot){rung, .gate = UINT32_MAX, .shoved = COMMON_LONG_AGO};
	rng_init(&bot->rng, seed, 0);
}

static const struct skill *skill_of(const struct dodge_bot *bot) {
	return &skills[bot->rung - 1];
}

struct game_manner dodge_bot_manner(int rung) {
	struct game_manner manner = {skills[rung - 1].style};
	TEXT_SET(manner.pace, "%d taps a second", 1000 / skills[rung - 1].repeat_ms);
	return manner;
}

static int64_t tap(const struct game_scene *scene, uint32_t *held, enum dodge_button button) {
	*held = BIT(button);
	return scene->now + TAP_MS;
}

static int64_t let_go(const struct dodge_bot *bot, const struct game_scene *scene, uint32_t *held) {
	*held = 0;
	return scene->now + skill_of(bot)->repeat_ms - TAP_MS;
}

/* Classic. It starts to crash once the period is shorter than its delay and a tap together. */

/* The nearest lane that the next row leaves open. */
static int open_lane(const struct dodge *dodge) {
	uint32_t obstacles = dodge_obstacles(dodge->seed, dodge->row + 1);
	int best = 2 * DODGE_LANES;
	for (int lane = 0; lane < DODGE_LANES; lane++) {
		if ((obstacles & BIT(lane)) == 0 &&
		    abs(lane - dodge->lane) < abs(best - dodge->lane)) {
			best = lane;
		}
	}
	return best;
}

int64_t dodge_bot_act_classic(void *memory, const struct game_scene *scene, uint32_t *held) {
	struct dodge_bot *bot = memory;
	const struct dodge *dodge = scene->players[scene->viewer].state;
	if (*held != 0) {
		return let_go(bot, scene, held);
	}
	int lane = open_lane(dodge);
	if (lane == dodge->lane) {
		return dodge_deadline(dodge) + rng_below(&bot->rng, skill_of(bot)->late_ms);
	}
	return tap(scene, held, lane < dodge->lane ? DODGE_LEFT : DODGE_RIGHT);
}

/* Arcade. */

/* The gate that is coming, as one driver sees it. */
struct outlook {
	const struct arcade *arcade;
	const struct car *car;
	const struct gate *gate;
	int ms; /* until it arrives */
};

static bool happens(struct dodge_bot *bot, uint32_t per_mille) {
	return rng_below(&bot->rng, PER_MILLE) < per_mille;
}

static void notice(struct dodge_bot *bot, const struct arcade *arcade, const struct car *car) {
	const struct skill *skill = skill_of(bot);
	uint32_t gate = road_gate_at(arcade->row);
	if (gate != bot->gate) {
		bot->gate = gate;
		bot->ready = arcade->stepped + rng_below(&bot->rng, skill->late_ms);
		uint32_t lapses = skill->lapses * MIN(gate, FRESH_GATES) / FRESH_GATES;
		/* It tires while others watch, or the best would keep them waiting for minutes. */
		lapses += TIRING * arcade_gates_watched(arcade);
		bot->ready += happens(bot, lapses) ? rng_below(&bot->rng, LAPSE_MS) : 0;
		bot->greedy = happens(bot, skill->greed);
		bot->daring = happens(bot, skill->daring);
		bot->rough = happens(bot, skill->rough);
	}
	if (car->shoved != bot->shoved) {
		int64_t felt = car->shoved + FLINCH_MS + rng_below(&bot->rng, skill->late_ms);
		bot->shoved = car->shoved;
		bot->ready = MAX(bot->ready, felt);
	}
}

/* Whether steering into a lane now would leave a rival in front of a hazard. */
static bool traps_rival(const struct outlook *view, int lane) {
	int rival = arcade_car_in(view->arcade, lane);
	int beyond = 2 * lane - view->car->lane;
	return rival >= 0 && abs(lane - view->car->lane) == 1 && beyond >= 0 &&
	       beyond < view->arcade->road.lanes && view->gate->hazards[beyond] != HAZARD_NONE &&
	       !game_are_allies(view->car->team, view->arcade->cars[rival].team);
}

static int count_cars_on_the_way(const struct outlook *view, int lane) {
	int count = 0;
	for (int at = lane; at != view->car->lane; at += at < view->car->lane ? 1 : -1) {
		count += arcade_car_in(view->arcade, at) >= 0;
	}
	return count;
}

/* The less, the better. A tap costs 2. */
static int lane_cost(const struct dodge_bot *bot, const struct outlook *view, int lane) {
	enum hazard hazard = view->gate->hazards[lane];
	bool ramming = view->car->ram_rows > arcade_rows_to_gate(view->arcade);
	int taps = abs(lane - view->car->lane);
	int cost = 2 * taps;
	if (hazard != HAZARD_NONE) {
		cost += ramming ? -3 : hazard_is_tall(hazard) ? 100 : bot->daring ? -3 : 3;
	}
	/* With no time to spare, it wants nothing but to get through. */
	if ((taps + hazard_is_low(hazard)) * skill_of(bot)->repeat_ms >= view->ms) {
		return cost + (taps > 0 ? 10 : 0);
	}
	if (bot->greedy) {
		enum pickup pickup = road_pickup(view->gate, 1, lane);
		cost -= pickup == PICKUP_NONE ? 0 : pickup == PICKUP_COIN ? 6 : 9;
	}
	if (bot->rough && view->ms < AMBUSH_MS && traps_rival(view, lane)) {
		return cost - 12;
	}
	/* Unless it is in a rough mood, no coin is worth a shove. */
	return cost + count_cars_on_the_way(view, lane) * (bot->rough ? 3 : 10);
}

static int best_lane(const struct dodge_bot *bot, const struct outlook *view) {
	int best = view->car->lane, least = lane_cost(bot, view, best);
	for (int i = 0; i < view->arcade->road.lanes; i++) {
		/* Ties go left at one gate and right at the next, which favours no seat. */
		int lane = bot->gate % 2 == 0 ? i : view->arcade->road.lanes - 1 - i;
		int cost = lane_cost(bot, view, lane);
		if (cost < least) {
			best = lane;
			least = cost;
		}
	}
	return best;
}

int64_t dodge_bot_act_arcade(void *memory, const struct game_scene *scene, uint32_t *held) {
	struct dodge_bot *bot = memory;
	const struct arcade *arcade = scene->players[scene->viewer].state;
	const struct car *car = &arcade->cars[scene->viewer];
	if (*held != 0) {
		return let_go(bot, scene, held);
	}
	int64_t next_row = arcade_deadline(arcade);
	int rows = arcade_rows_to_gate(arcade);
	notice(bot, arcade, car);
	if (rows == 0 || scene->now < bot->ready) {
		return rows == 0 ? next_row : MIN(bot->ready, next_row);
	}
	struct outlook view = {arcade, car, &arcade->gate,
			       (int)(next_row - scene->now) + (rows - 1) * arcade->period};
	int lane = best_lane(bot, &view);
	bool dallies = bot->daring && !bot->greedy && abs(lane - car->lane) == 1 &&
		       view.gate->hazards[lane] == HAZARD_NONE && view.ms >= ARCADE_CLOSE_CALL_MS;
	if (lane != car->lane && !dallies) {
		return tap(scene, held, lane < car->lane ? DODGE_LEFT : DODGE_RIGHT);
	}
	if (rows == 1 && hazard_is_low(view.gate->hazards[lane]) && scene->now >= car->lands) {
		return tap(scene, held, DODGE_JUMP);
	}
	return MIN(scene->now + GLANCE_MS, next_row);
}
