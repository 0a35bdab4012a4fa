#include "support/fit_table.h"

#include <string.h>

#include "support/test.h"

#define PRESSES_MAX (4 * FIT_SIZE_MAX)

struct match_fixture *fit_table_start(int rules, uint32_t seed, int first, int second) {
	struct match_config config = match_fixture_config(game_find("fit"), seed, first, second);
	config.setup.rules = (uint8_t)rules;
	return match_fixture_begin(&config);
}

int fit_table_move(struct match_fixture *fixture, int seat, int slot, struct point corner) {
	const struct fit *fit = match_fixture_state(fixture, seat);
	int presses = 0;
	match_fixture_wait(fixture, FIT_GUARD_MS);
	for (uint32_t before = fit->moves;
	     fit->moves == before && fit->ending == FIT_PLAYING && !fixture->match.over;
	     presses++) {
		assert_true(presses < PRESSES_MAX);
		match_fixture_tap(fixture, seat, fit_hand_route(fit, slot, corner));
	}
	return presses;
}

int fit_table_first_fit(const struct fit *fit, struct point *corner) {
	int slot = 0;
	while (!fit_can_place(fit, slot)) {
		slot++;
	}
	struct fit_grid places = fit_grid_places(&fit->grid, &fit_shapes[fit->tray[slot]]);
	*corner = FIT_BEFORE_FIRST;
	fit_grid_next(&places, corner);
	return slot;
}

/* NOLINTNEXTLINE(misc-no-recursion): it goes three deep. */
bool fit_table_can_empty(const struct fit_grid *grid, const uint8_t tray[FIT_SLOTS]) {
	bool empty = true;
	for (int slot = 0; slot < FIT_SLOTS; slot++) {
		const struct fit_shape *shape = &fit_shapes[tray[slot]];
		uint8_t rest[FIT_SLOTS];
		memcpy(rest, tray, FIT_SLOTS);
		rest[slot] = FIT_EMPTY;
		empty &= tray[slot] == FIT_EMPTY;
		for (int i = 0; i < grid->size * grid->size && tray[slot] != FIT_EMPTY; i++) {
			struct point at = {i % grid->size, i / grid->size};
			struct fit_grid after = *grid;
			if (at.x + shape->width <= grid->size &&
			    at.y + shape->height <= grid->size && fit_grid_takes(grid, shape, at)) {
				fit_grid_place(&after, shape, at);
				if (fit_table_can_empty(&after, rest)) {
					return true;
				}
			}
		}
	}
	return empty;
}
