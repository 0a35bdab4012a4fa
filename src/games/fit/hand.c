#include "hand.h"

#include <stdlib.h>

#include "sounds.h"

#define REPEAT_DELAY_MS 190
#define REPEAT_MS 60

void fit_hand_confine(struct fit *fit) {
	const struct fit_shape *shape = fit_chosen(fit);
	struct point *corner = &fit->hand.corner;
	corner->x = CLAMP(corner->x, 0, fit->grid.size - shape->width);
	corner->y = CLAMP(corner->y, 0, fit->grid.size - shape->height);
}

/* In half cells. */
static struct point middle_of(const struct fit_shape *shape, struct point corner) {
	return (struct point){2 * corner.x + shape->width, 2 * corner.y + shape->height};
}

/* Arcade lifts the chosen shape to its nearest place. Going round the tray leaves the focus. */
static void settle(struct fit *fit) {
	struct fit_hand *hand = &fit->hand;
	if (fit->terms.arcade) {
		struct fit_grid places = fit_grid_places(&fit->grid, fit_chosen(fit));
		int least = INT32_MAX;
		for (struct point corner = FIT_BEFORE_FIRST; fit_grid_next(&places, &corner);) {
			struct point middle = middle_of(fit_chosen(fit), corner);
			int away = abs(middle.x - hand->focus.x) + abs(middle.y - hand->focus.y);
			if (away < least) {
				least = away;
				hand->corner = hand->aim = corner;
			}
		}
		hand->lifted = least < INT32_MAX;
	}
	fit_hand_confine(fit);
}

/* Goes round to the right (1) or left (-1). Arcade passes over a shape that has no room. */
static bool choose_next(struct fit *fit, int way) {
	for (int i = 1; i < FIT_SLOTS; i++) {
		int slot = (fit->hand.slot + FIT_SLOTS + way * i) % FIT_SLOTS;
		if (fit->terms.arcade ? fit_can_place(fit, slot) : fit->tray[slot] != FIT_EMPTY) {
			fit->hand.slot = (uint8_t)slot;
			settle(fit);
			return true;
		}
	}
	return false;
}

static void put_down(struct fit *fit) {
	fit->hand.lifted = false;
	fit->hand.held = DIRECTION_NONE;
}

void fit_hand_take(struct fit *fit, int slot) {
	put_down(fit);
	while (fit->tray[slot] == FIT_EMPTY) {
		slot = (slot + 1) % FIT_SLOTS;
	}
	fit->hand.slot = (uint8_t)slot;
	fit->hand.focus = (struct point){fit->grid.size, fit->grid.size};
	settle(fit);
	if (fit->terms.arcade && !fit->hand.lifted) {
		choose_next(fit, 1);
	}
}

void fit_hand_start(struct fit *fit) {
	fit->hand.corner = (struct point){fit->grid.size / 2 - 1, fit->grid.size / 2 - 1};
	fit_hand_take(fit, 0);
}

static bool step_one_cell(struct fit *fit, int direction) {
	struct point before = fit->hand.corner;
	fit->hand.corner = point_towards(before, direction, 1);
	fit_hand_confine(fit);
	return !point_equal(fit->hand.corner, before);
}

/*
 * Goes to the next column or row in which the shape has a place, as straight as it can. It may
 * swerve round an obstacle, and comes back after it, as a text cursor does past a short line. So
 * every place can be reached: first its column, and then its row.
 */
static bool step_to_next_place(struct fit *fit, int direction) {
	struct fit_hand *hand = &fit->hand;
	struct fit_grid places = fit_grid_places(&fit->grid, fit_chosen(fit));
	struct point way = point_towards((struct point){0}, direction, 1);
	struct point from = hand->corner;
	int least = INT32_MAX;
	for (struct point at = FIT_BEFORE_FIRST; fit_grid_next(&places, &at);) {
		int ahead = (at.x - from.x) * way.x + (at.y - from.y) * way.y;
		int aside = abs(way.x != 0 ? at.y - hand->aim.y : at.x - hand->aim.x);
		if (ahead > 0 && ahead * FIT_SIZE_MAX + aside < least) {
			least = ahead * FIT_SIZE_MAX + aside;
			hand->corner = at;
		}
	}
	if (least == INT32_MAX) {
		return false;
	}
	hand->aim.x = way.x != 0 ? hand->corner.x : hand->aim.x;
	hand->aim.y = way.y != 0 ? hand->corner.y : hand->aim.y;
	hand->focus = middle_of(fit_chosen(fit), hand->corner);
	return true;
}

static bool shift(struct fit *fit, int direction, struct game_effects *effects) {
	bool moved = (fit->terms.arcade ? step_to_next_place : step_one_cell)(fit, direction);
	effects->sounds |= moved ? BIT(FIT_SOUND_MOVE) : 0;
	return moved;
}

/*
 * Five buttons have none to change shapes with. Classic's tray lies below the grid, one more Down
 * away. Arcade asks for a long push at an edge, which no press too many amounts to.
 */
static void press_direction(struct fit *fit, int64_t now, int direction,
			    struct game_effects *effects) {
	struct fit_hand *hand = &fit->hand;
	bool moved = shift(fit, direction, effects);
	if (moved || fit->terms.arcade) {
		hand->held = (uint8_t)direction;
		hand->pushing = !moved;
		hand->due = now + (moved ? REPEAT_DELAY_MS : FIT_PUSH_MS);
	} else if (direction == DIRECTION_DOWN) {
		put_down(fit);
		effects->sounds |= BIT(FIT_SOUND_PICK);
	}
}

static void press_at_tray(struct fit *fit, int button, struct game_effects *effects) {
	if (button == FIT_PLACE || button == DIRECTION_UP) {
		fit->hand.lifted = true;
		effects->sounds |= BIT(FIT_SOUND_PICK);
	} else if (button != DIRECTION_DOWN &&
		   choose_next(fit, button == DIRECTION_LEFT ? -1 : 1)) {
		effects->sounds |= BIT(FIT_SOUND_MOVE);
	}
}

static void swap(struct fit *fit, struct game_effects *effects) {
	effects->sounds |= choose_next(fit, 1) ? BIT(FIT_SOUND_PICK) : 0;
}

bool fit_hand_press(struct fit *fit, int64_t now, int button, struct game_effects *effects) {
	if (button == FIT_PLACE && fit->hand.lifted) {
		return now >= fit->hand.guard_until;
	}
	fit->hand.guard_until = 0;
	if (button == FIT_SWAP) {
		swap(fit, effects);
	} else if (fit->hand.lifted) {
		press_direction(fit, now, button, effects);
	} else {
		press_at_tray(fit, button, effects);
	}
	return false;
}

void fit_hand_release(struct fit *fit, int button) {
	fit->hand.held = button == fit->hand.held ? DIRECTION_NONE : fit->hand.held;
}

void fit_hand_charge(void *state, int64_t now, int button, int ms) {
	struct fit_hand *hand = &((struct fit *)state)->hand;
	if (button == hand->held && !hand->pushing) {
		hand->due = MIN(hand->due, now + MAX(REPEAT_DELAY_MS - ms, REPEAT_MS));
	}
}

int64_t fit_hand_deadline(const struct fit *fit) {
	return fit->hand.held == DIRECTION_NONE ? TIME_NEVER : fit->hand.due;
}

void fit_hand_step(struct fit *fit, int64_t now, struct game_effects *effects) {
	struct fit_hand *hand = &fit->hand;
	if (hand->pushing) {
		swap(fit, effects);
		hand->due = now + FIT_PUSH_MS;
	} else if (shift(fit, hand->held, effects)) {
		hand->due = now + REPEAT_MS;
	} else {
		hand->held = DIRECTION_NONE;
	}
}

int fit_hand_route(const struct fit *fit, int slot, struct point corner) {
	const struct fit_hand *hand = &fit->hand;
	if (hand->slot != slot) {
		return FIT_SWAP;
	}
	if (!hand->lifted || point_equal(hand->corner, corner)) {
		return FIT_PLACE;
	}
	bool swerved = fit->terms.arcade && hand->aim.x == corner.x && hand->corner.y != corner.y;
	if (hand->corner.x != corner.x && !swerved) {
		return hand->corner.x > corner.x ? DIRECTION_LEFT : DIRECTION_RIGHT;
	}
	return hand->corner.y > corner.y ? DIRECTION_UP : DIRECTION_DOWN;
}
