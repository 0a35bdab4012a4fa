#include "bot.h"

#include <string.h>

#include "hand.h"

#define TAP_MS 30
#define SLICE_MS 17 /* from examining one favourite to the next, so that no frame has many */
/* To a move, as measured. */
#define CLASSIC_TAPS 9
#define ARCADE_TAPS 4

#define EDGE_COST 4
#define CELL_COST 4
#define LINE_WORTH 24
#define STREAK_WORTH 30
#define CRAMPED_COST 30
#define STRANDED_COST 400

struct judgement {
	uint16_t noise; /* added at random to each move's cost */
	uint8_t care;   /* the percentage of moves before which it looks ahead */
};

static const struct skill {
	int move_ms;               /* on average: half of it thinking, and half tapping */
	int breadth;               /* favourites */
	struct judgement under[2]; /* Classic and Arcade */
	const char *style;
} skills[GAME_RUNGS] = {
	{5200, 2, {{104, 0}, {400, 0}}, "Takes any gap"},
	{4750, 2, {{102, 0}, {230, 11}}, "Takes any gap"},
	{4300, 3, {{100, 0}, {60, 22}}, "Fills lines, leaves holes"},
	{3850, 3, {{81, 0}, {47, 38}}, "Fills lines, leaves holes"},
	{3400, 4, {{62, 0}, {34, 54}}, "Packs neatly at times"},
	{3050, 5, {{44, 5}, {27, 64}}, "Packs neatly"},
	{2700, 6, {{26, 10}, {19, 76}}, "Often plans the tray"},
	{2450, 7, {{22, 28}, {13, 86}}, "Often plans the tray"},
	{2200, 8, {{18, 46}, {8, 94}}, "Keeps room for big shapes"},
	{2050, 10, {{12, 65}, {4, 97}}, "Keeps room for big shapes"},
	{1900, 12, {{6, 85}, {1, 100}}, "Plans every tray"},
};

static int gap_ms(const struct skill *skill, const struct fit *fit) {
	return skill->move_ms / 2 / (fit->terms.arcade ? ARCADE_TAPS : CLASSIC_TAPS) - TAP_MS;
}

void fit_bot_start(void *memory, int rung, uint32_t seed) {
	struct fit_bot *bot = memory;
	*bot = (struct fit_bot){.rung = rung};
	rng_init(&bot->rng, seed, 0);
}

struct game_manner fit_bot_manner(int rung) {
	const struct skill *skill = &skills[rung - 1];
	struct game_manner manner = {skill->style};
	TEXT_SET(manner.pace, "%d shapes a minute", 60000 / skill->move_ms);
	return manner;
}

/* Counts the cells, and the edges between filled and empty, taking all round the grid as filled. */
static int untidiness(const struct fit_grid *grid) {
	int edges = 0;
	uint32_t above = fit_grid_full_row(grid);
	for (int y = 0; y < grid->size; y++) {
		uint32_t row = grid->rows[y];
		uint32_t across = (row | BIT(grid->size)) ^ (row << 1 | 1);
		edges += __builtin_popcount(across << FIT_SIZE_MAX | (row ^ above));
		above = row;
	}
	edges += __builtin_popcount(above ^ fit_grid_full_row(grid));
	return EDGE_COST * edges + CELL_COST * fit_grid_count(grid);
}

/* Makes a move on a grid, and returns what its lines are worth. */
static int make_move(struct fit_grid *grid, uint8_t shape, struct point corner) {
	int lines = fit_lines_count(fit_grid_place(grid, &fit_shapes[shape], corner));
	return LINE_WORTH * lines * (lines + 1) / 2;
}

/* Sorts a choice into a list that keeps the `most` cheapest. Returns the new count. */
static int keep(struct fit_choice *list, int count, int most, struct fit_choice choice) {
	int at = count;
	for (; at > 0 && choice.cost < list[at - 1].cost; at--) {
		list[MIN(at, most - 1)] = list[at - 1];
	}
	if (at < most) {
		list[at] = choice;
	}
	return MIN(count + 1, most);
}

/* Lists the cheapest moves from a tray, as they look with so much noise. Returns how many. */
static int find_moves(struct fit_bot *bot, const struct fit_grid *grid, const uint8_t *tray,
		      uint32_t noise, struct fit_choice *list, int most) {
	int count = 0;
	for (int slot = 0; slot < FIT_SLOTS; slot++) {
		if (tray[slot] == FIT_EMPTY) {
			continue;
		}
		struct fit_grid places = fit_grid_places(grid, &fit_shapes[tray[slot]]);
		for (struct point at = FIT_BEFORE_FIRST; fit_grid_next(&places, &at);) {
			struct fit_grid after = *grid;
			int worth = make_move(&after, tray[slot], at);
			/* Anyone can see a line. */
			int error = worth == 0 && noise > 0 ? (int)rng_below(&bot->rng, noise) : 0;
			count = keep(
				list, count, most,
				(struct fit_choice){slot, at, untidiness(&after) - worth + error});
		}
	}
	return count;
}

static int crampedness(const struct fit *fit, const struct fit_grid *grid) {
	int cost = fit_grid_has_room(grid, &fit_shapes[FIT_BIG_SQUARE]) ? 0 : 2 * CRAMPED_COST;
	for (int bar = FIT_BAR_OF_FIVE; bar <= FIT_POST_OF_FIVE && fit->terms.arcade; bar++) {
		cost += fit_grid_has_room(grid, &fit_shapes[bar]) ? 0 : CRAMPED_COST / 2;
	}
	return cost;
}

/* What a move comes to, if the cheapest follows it until the tray is empty. */
static int play_out(struct fit_bot *bot, const struct fit *fit, struct fit_choice move) {
	struct fit_grid grid = fit->grid;
	uint8_t tray[FIT_SLOTS];
	memcpy(tray, fit->tray, FIT_SLOTS);
	int cost = 0;
	int grace = fit->grace;
	do {
		int worth = make_move(&grid, tray[move.slot], move.corner);
		cost -= worth + (worth > 0 && grace > 0 ? STREAK_WORTH : 0);
		grace = worth > 0 ? 0 : grace - 1;
		tray[move.slot] = FIT_EMPTY;
	} while (find_moves(bot, &grid, tray, 0, &move, 1) > 0);
	for (int slot = 0; slot < FIT_SLOTS; slot++) {
		cost += tray[slot] != FIT_EMPTY ? STRANDED_COST : 0;
	}
	return cost + untidiness(&grid) + crampedness(fit, &grid);
}

static void begin_plan(struct fit_bot *bot, const struct fit *fit, int64_t now) {
	const struct skill *skill = &skills[bot->rung - 1];
	const struct judgement *judgement = &skill->under[fit->terms.arcade];
	bool careful = rng_below(&bot->rng, 100) < judgement->care;
	bot->count = find_moves(bot, &fit->grid, fit->tray, judgement->noise, bot->favourites,
				careful ? skill->breadth : 1);
	bot->best = bot->favourites[0];
	bot->best.cost = INT32_MAX;
	bot->examined = careful ? 0 : bot->count;
	bot->ready = now + skill->move_ms / 4 + rng_below(&bot->rng, (uint32_t)skill->move_ms / 2);
	bot->moves = fit->moves;
	bot->planning = true;
}

static void examine_next(struct fit_bot *bot, const struct fit *fit) {
	struct fit_choice move = bot->favourites[bot->examined++];
	move.cost = play_out(bot, fit, move);
	bot->best = move.cost < bot->best.cost ? move : bot->best;
}

int64_t fit_bot_act(void *memory, const struct game_scene *scene, uint32_t *held) {
	struct fit_bot *bot = memory;
	const struct fit *fit = scene->players[scene->viewer].state;
	if (*held != 0) {
		*held = 0;
		return scene->now + gap_ms(&skills[bot->rung - 1], fit);
	}
	if (!bot->planning || bot->moves != fit->moves) {
		begin_plan(bot, fit, scene->now);
	} else if (bot->examined < bot->count) {
		examine_next(bot, fit);
	} else {
		*held = BIT(fit_hand_route(fit, bot->best.slot, bot->best.corner));
		return scene->now + TAP_MS;
	}
	return MAX(scene->now + SLICE_MS, bot->examined < bot->count ? 0 : bot->ready);
}
