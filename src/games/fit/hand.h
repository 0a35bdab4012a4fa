/*
 * Choosing a shape and moving it. In Classic the player is either at the tray or over the grid,
 * and may hold a shape anywhere. In Arcade one is always in hand, at a place where it fits.
 */
#ifndef GAMES_FIT_HAND_H
#define GAMES_FIT_HAND_H

#include "state.h"

#define FIT_GUARD_MS 200 /* after placing, so that a double press does not place the next too */
#define FIT_PUSH_MS 450

/* In the middle of the grid. The tray has been dealt. */
void fit_hand_start(struct fit *fit);

/* After a move, goes on to this slot or the next with a shape. There must be one. */
void fit_hand_take(struct fit *fit, int slot);

/* Brings the corner back to where the chosen shape is wholly over the grid. */
void fit_hand_confine(struct fit *fit);

/* Returns true for a press that asks to place the shape, which is the caller's part. */
bool fit_hand_press(struct fit *fit, int64_t now, int button, struct game_effects *effects);
void fit_hand_release(struct fit *fit, int button);
void fit_hand_charge(void *state, int64_t now, int button, int ms);

/* When a direction that is held next does something, or TIME_NEVER; and doing it. */
int64_t fit_hand_deadline(const struct fit *fit);
void fit_hand_step(struct fit *fit, int64_t now, struct game_effects *effects);

/* The next button on the way to placing a slot's shape at a corner where it fits. */
int fit_hand_route(const struct fit *fit, int slot, struct point corner);

#endif
