#include "deal.h"

#include <string.h>

#define STREAM_TRAYS 0x10000 /* and one more for each tray */
#define REDRAWS_MAX 24

int fit_level(const struct fit *fit) {
	return (int)MIN(1 + (MAX(fit->trays, 1) - 1) / FIT_TRAYS_TO_A_LEVEL, FIT_LEVELS);
}

static int weight_at(const struct fit_shape *shape, int level) {
	return shape->early * (FIT_LEVELS - level) + shape->late * (level - 1);
}

static uint8_t draw_shape(struct rng *rng, int level) {
	int total = 0;
	for (int i = 0; i < FIT_SHAPES; i++) {
		total += weight_at(&fit_shapes[i], level);
	}
	uint8_t shape = 0;
	for (int left = (int)rng_below(rng, (uint32_t)total);
	     (left -= weight_at(&fit_shapes[shape], level)) >= 0;) {
		shape++;
	}
	return shape;
}

/* Places a shape where it clears most. False if it has no room. */
static bool place_greedily(struct fit_grid *grid, const struct fit_shape *shape) {
	struct fit_grid places = fit_grid_places(grid, shape);
	struct fit_grid best = *grid;
	int most = -1;
	for (struct point corner = FIT_BEFORE_FIRST; fit_grid_next(&places, &corner);) {
		struct fit_grid after = *grid;
		int lines = fit_lines_count(fit_grid_place(&after, shape, corner));
		if (lines > most) {
			most = lines;
			best = after;
		}
	}
	*grid = best;
	return most >= 0;
}

/*
 * Plays the tray out on a copy of the grid, and draws again for a shape that is left without room.
 * That play proves the tray, with no search. A dot always fits, since no line stays full.
 */
static void make_placeable(struct fit *fit, struct rng *rng) {
	struct fit_grid grid = fit->grid;
	uint32_t left = BIT(FIT_SLOTS) - 1;
	for (int redraws = 0; left != 0;) {
		uint32_t before = left;
		for (int slot = 0; slot < FIT_SLOTS; slot++) {
			if ((left & BIT(slot)) != 0 &&
			    place_greedily(&grid, &fit_shapes[fit->tray[slot]])) {
				left &= ~BIT(slot);
			}
		}
		if (left == before) {
			fit->tray[__builtin_ctz(left)] =
				++redraws > REDRAWS_MAX ? FIT_DOT : draw_shape(rng, fit_level(fit));
		}
	}
}

void fit_deal(struct fit *fit) {
	uint32_t number = fit->trays++;
	if (number < fit->terms.listed_count) {
		memcpy(fit->tray, fit->terms.listed[number], FIT_SLOTS);
	} else if (fit->terms.arcade) {
		/* A stream of its own, so that one player's redraws change no later tray. */
		struct rng rng;
		rng_init(&rng, fit->terms.seed, STREAM_TRAYS + number);
		for (int slot = 0; slot < FIT_SLOTS; slot++) {
			fit->tray[slot] = draw_shape(&rng, fit_level(fit));
		}
		make_placeable(fit, &rng);
	} else {
		for (int slot = 0; slot < FIT_SLOTS; slot++) {
			fit->tray[slot] = (uint8_t)rng_below(&fit->rng, FIT_EMPTY);
		}
	}
}

static bool land_stone(struct fit *fit) {
	const struct fit_shape *dot = &fit_shapes[FIT_DOT];
	struct fit_grid empty = fit_grid_places(&fit->grid, dot);
	struct point choices[FIT_SIZE_MAX * FIT_SIZE_MAX];
	uint32_t count = 0;
	for (struct point cell = FIT_BEFORE_FIRST; fit_grid_next(&empty, &cell);) {
		struct fit_grid after = fit->grid;
		if (fit_lines_count(fit_grid_place(&after, dot, cell)) == 0) {
			choices[count++] = cell;
		}
	}
	if (count == 0) {
		return false;
	}
	struct point cell = choices[rng_below(&fit->rng, count)];
	fit_grid_place(&fit->grid, dot, cell);
	fit->last.landed.rows[cell.y] |= BIT(cell.x);
	fit->paint[cell.y][cell.x] = FIT_STONE;
	return true;
}

int fit_land_stones(struct fit *fit, int most) {
	int landed = 0;
	for (; fit->stones > 0 && landed < most && land_stone(fit); landed++) {
		fit->stones--;
	}
	return landed;
}
