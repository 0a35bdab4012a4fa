#include "bot.h"

#include "rules.h"

#define TAP_MS 20
#define NO_BUTTON TANKS_BUTTONS

static const struct skill {
	int think_ms;    /* between taps, at least */
	int aim_ms;      /* from sighting the other tank to firing */
	int notice_ms;   /* from a shot to fleeing it */
	uint32_t wander; /* percent of steps taken at random */
	bool leads;      /* fires at the tile that the other tank is entering */
} skills[GAME_BOT_LEVELS] = {
	{300, 700, 900, 35, false}, {190, 450, 550, 22, false}, {120, 260, 330, 12, false},
	{70, 130, 220, 8, true},    {40, 0, 130, 4, true},
};

/* What the bot has before it. It plans from the tile that its tank is entering. */
struct view {
	const struct skill *skill;
	const struct maze *maze;
	const struct tank *own, *other;
	int64_t now;
};

void tanks_bot_start(void *memory, int rung, uint32_t seed) {
	struct tanks_bot *bot = memory;
	*bot = (struct tanks_bot){.level = MIN((rung + 1) / 2, GAME_BOT_LEVELS),
				  .sighted = TIME_NEVER};
	rng_init(&bot->rng, seed, 0);
}

static bool under_fire(const struct view *view, struct point tile) {
	const struct bullet *bullet = &view->other->bullet;
	if (!bullet->flying || view->now < bullet->fired + view->skill->notice_ms) {
		return false;
	}
	struct point pixel = bullet_pixel(bullet, view->now);
	struct point from = {pixel.x / TANKS_TILE, pixel.y / TANKS_TILE};
	return point_equal(from, tile) || maze_sight(view->maze, from, tile) == bullet->direction;
}

static int line_of_fire(const struct view *view) {
	if (view->other->phase != TANK_FIGHTING) {
		return DIRECTION_NONE;
	}
	struct point target = view->skill->leads ? view->other->to : view->other->from;
	return maze_sight(view->maze, view->own->to, target);
}

/* The safe step that leads nearest to the other tank, or away from one that cannot be hit. */
static int best_step(struct tanks_bot *bot, const struct view *view) {
	struct maze_distances distances;
	maze_measure(view->maze, view->other->to, &distances);
	bool wandering = rng_below(&bot->rng, 100) < view->skill->wander;
	int best = NO_BUTTON;
	int lowest = INT32_MAX;
	for (int direction = 0; direction < DIRECTIONS; direction++) {
		struct point tile = point_towards(view->own->to, direction, 1);
		if (maze_is_wall(view->maze, tile) || under_fire(view, tile)) {
			continue;
		}
		int steps = distances.steps[tile.y][tile.x];
		bool exposed = maze_sight(view->maze, view->other->to, tile) != DIRECTION_NONE;
		if (view->other->phase == TANK_REAPPEARING && exposed) {
			steps += MAZE_COLUMNS;
		}
		int cost = (wandering ? 0 : 4 * steps) + (int)rng_below(&bot->rng, 4) -
			   (direction == view->own->facing);
		if (cost < lowest) {
			lowest = cost;
			best = direction;
		}
	}
	return best;
}

static int choose(struct tanks_bot *bot, const struct view *view) {
	const struct tank *own = view->own;
	int aim = line_of_fire(view);
	bot->sighted = aim == DIRECTION_NONE ? TIME_NEVER : MIN(bot->sighted, view->now);
	bool can_fire = aim != DIRECTION_NONE && !own->bullet.flying;
	if (can_fire && aim == own->facing && view->now - bot->sighted >= view->skill->aim_ms) {
		return TANKS_FIRE;
	}
	if (under_fire(view, own->to)) {
		return best_step(bot, view);
	}
	if (can_fire) {
		return aim == own->facing ? NO_BUTTON : aim;
	}
	return own->tapped == DIRECTION_NONE ? best_step(bot, view) : NO_BUTTON;
}

int64_t tanks_bot_act(void *memory, const struct game_scene *scene, uint32_t *held) {
	struct tanks_bot *bot = memory;
	const struct tanks *tanks = scene->players[scene->viewer].state;
	const struct view view = {
		.skill = &skills[bot->level - 1],
		.maze = &tanks->maze,
		.own = &tanks->tanks[scene->viewer],
		.other = &tanks->tanks[1 - scene->viewer],
		.now = scene->now,
	};
	int button = *held != 0 || view.own->phase == TANK_WRECKED ? NO_BUTTON : choose(bot, &view);
	if (button != NO_BUTTON) {
		*held = BIT(button);
		return scene->now + TAP_MS;
	}
	*held = 0;
	/* An uneven pace keeps two bots from circling each other for ever. */
	int think_ms = view.skill->think_ms;
	return scene->now + think_ms + rng_below(&bot->rng, (uint32_t)think_ms / 2);
}
