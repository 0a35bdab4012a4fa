#include "crates.h"

#define SITES_TRIED 12
#define SITE_CLEARANCE 6 /* a crate that is nearer to a tank is a gift, and no race */

/* Of those who are level, any. */
static const struct tank *last_placed(struct tanks *tanks) {
	int first = (int)rng_below(&tanks->rng, tanks->players);
	int last = first;
	for (int turn = 1; turn < tanks->players; turn++) {
		int i = (first + turn) % tanks->players;
		last = tanks_side_score(tanks, i) < tanks_side_score(tanks, last) ? i : last;
	}
	return &tanks->tanks[last];
}

static int crate_at(const struct tanks *tanks, struct point tile) {
	for (int i = 0; i < TANKS_CRATES; i++) {
		if (tanks->crates[i].there && point_equal(tanks->crates[i].tile, tile)) {
			return i;
		}
	}
	return -1;
}

/* Everybody has to drive for it, and whoever is losing has the least far to go. */
static bool find_site(struct tanks *tanks, struct point *site) {
	const struct tank *last = last_placed(tanks);
	int best = INT32_MIN;
	for (int i = 0; i < SITES_TRIED; i++) {
		struct point tile = maze_tile((int)rng_below(&tanks->rng, MAZE_TILES));
		int clearance = SITE_CLEARANCE;
		for (int player = 0; player < tanks->players; player++) {
			clearance = MIN(clearance, maze_span(tile, tanks->tanks[player].to));
		}
		int merit = 4 * clearance - maze_span(tile, last->to);
		if (maze_at(&tanks->maze, tile) == TERRAIN_FLOOR && crate_at(tanks, tile) < 0 &&
		    clearance > 1 && merit > best) {
			best = merit;
			*site = tile;
		}
	}
	return best > INT32_MIN;
}

void crates_drop(const struct moment *moment) {
	struct tanks *tanks = moment->tanks;
	struct crate *crate = &tanks->crates[0];
	struct point site = {0};
	tanks->next_crate = moment->now + tanks_rules(tanks)->crate_ms;
	if (!find_site(tanks, &site)) {
		return;
	}
	for (int i = 1; i < TANKS_CRATES && crate->there; i++) {
		if (!tanks->crates[i].there || tanks->crates[i].landed < crate->landed) {
			crate = &tanks->crates[i];
		}
	}
	/* Never the same power twice running. */
	tanks->last_power = (tanks->last_power + 1 + rng_below(&tanks->rng, POWERS - 1)) % POWERS;
	*crate = (struct crate){true, tanks->last_power, site, moment->now};
	moment_sound(moment, -1, TANKS_SOUND_CRATE);
}

/* It renews all the tank's powers, so one who keeps collecting piles them up. */
void crates_collect(const struct moment *moment, int player) {
	struct tank *tank = &moment->tanks->tanks[player];
	int index = crate_at(moment->tanks, tank->to);
	if (index < 0 || !tank_is_there(tank)) {
		return;
	}
	struct crate *crate = &moment->tanks->crates[index];
	crate->there = false;
	tank->powers |= BIT(crate->power);
	tank->powers_end = moment->now + TANKS_POWERS_MS;
	tank->crates++;
	moment_mark(moment, MARK_POWER, tanks_tile_pixel(crate->tile), player, crate->power);
	moment_sound(moment, player, TANKS_SOUND_POWER);
}
