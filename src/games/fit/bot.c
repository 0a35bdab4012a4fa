#include "bot.h"

#include "rules.h"

#define TAP_MS 30
#define EDGE_COST 4
#define CELL_COST 2
#define STRANDED_COST 200

static const struct skill {
	int think_ms;   /* before each shape */
	int gap_ms;     /* between taps */
	uint32_t noise; /* added at random to each move's cost */
	bool careful;   /* leaves room for the rest of the tray */
} skills[GAME_BOT_LEVELS] = {
	{1200, 220, 56, false}, {800, 170, 27, false}, {550, 120, 19, false},
	{350, 80, 14, true},    {150, 40, 2, true},
};

void fit_bot_start(void *memory, int rung, uint32_t seed) {
	struct fit_bot *bot = memory;
	*bot = (struct fit_bot){.level = MIN((rung + 1) / 2, GAME_BOT_LEVELS)};
	rng_init(&bot->rng, seed, 0);
}

/* Counts the edges between filled and empty, taking all round the grid as filled. */
static int untidiness(const struct fit_grid *grid) {
	int edges = 0;
	int cells = 0;
	uint32_t above = FIT_FULL_ROW;
	for (int y = 0; y < FIT_SIZE; y++) {
		uint32_t row = grid->rows[y];
		edges += __builtin_popcount((row | BIT(FIT_SIZE)) ^ (row << 1 | 1));
		edges += __builtin_popcount(row ^ above);
		cells += __builtin_popcount(row);
		above = row;
	}
	edges += __builtin_popcount(above ^ FIT_FULL_ROW);
	return EDGE_COST * edges + CELL_COST * cells;
}

static int cost(struct fit_bot *bot, const struct fit *fit, int slot, struct point corner) {
	const struct skill *skill = &skills[bot->level - 1];
	struct fit_grid grid = fit->grid;
	fit_grid_place(&grid, &fit_shapes[fit->tray[slot]], corner);
	int total = untidiness(&grid) + (int)rng_below(&bot->rng, skill->noise);
	for (int other = 0; skill->careful && other < FIT_SLOTS; other++) {
		if (other != slot && fit->tray[other] != FIT_EMPTY &&
		    !fit_grid_has_room(&grid, &fit_shapes[fit->tray[other]])) {
			total += STRANDED_COST;
		}
	}
	return total;
}

/* Takes the slot's best move, if it costs less than *lowest. */
static void consider(struct fit_bot *bot, const struct fit *fit, int slot, int *lowest) {
	const struct fit_shape *shape = &fit_shapes[fit->tray[slot]];
	for (struct point at = {0, 0}; at.y + shape->height <= FIT_SIZE; at.y++) {
		for (at.x = 0; at.x + shape->width <= FIT_SIZE; at.x++) {
			int total = fit_grid_takes(&fit->grid, shape, at) ? cost(bot, fit, slot, at)
									  : INT32_MAX;
			if (total < *lowest) {
				*lowest = total;
				bot->slot = slot;
				bot->corner = at;
			}
		}
	}
}

static void decide(struct fit_bot *bot, const struct fit *fit) {
	int lowest = INT32_MAX;
	for (int slot = 0; slot < FIT_SLOTS; slot++) {
		if (fit->tray[slot] != FIT_EMPTY) {
			consider(bot, fit, slot, &lowest);
		}
	}
	bot->decided = true;
}

static int next_button(struct fit_bot *bot, const struct fit *fit) {
	if (fit->slot != bot->slot) {
		return FIT_SWAP;
	}
	if (!fit->in_hand) {
		return FIT_PLACE;
	}
	if (fit->corner.x != bot->corner.x) {
		return fit->corner.x > bot->corner.x ? DIRECTION_LEFT : DIRECTION_RIGHT;
	}
	if (fit->corner.y != bot->corner.y) {
		return fit->corner.y > bot->corner.y ? DIRECTION_UP : DIRECTION_DOWN;
	}
	bot->decided = false;
	return FIT_PLACE;
}

int64_t fit_bot_act(void *memory, const struct game_scene *scene, uint32_t *held) {
	struct fit_bot *bot = memory;
	const struct skill *skill = &skills[bot->level - 1];
	const struct fit *fit = scene->players[scene->viewer].state;
	if (*held != 0) {
		*held = 0;
		return scene->now + skill->gap_ms;
	}
	if (!bot->decided) {
		decide(bot, fit);
		return scene->now + skill->think_ms;
	}
	*held = BIT(next_button(bot, fit));
	return scene->now + TAP_MS;
}
