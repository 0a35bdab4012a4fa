/*
 * Buttons and timers. Gravity and the repeating buttons each keep their own beat. A beat that could
 * not move the piece sets no deadline, so that nothing wakes for it; it is skipped afterwards.
 */
#ifndef GAMES_STACK_HANDLING_H
#define GAMES_STACK_HANDLING_H

#include "state.h"

/* As in struct game. */
void stack_input(void *state, int64_t now, int player, int button, bool pressed,
		 struct game_effects *effects);
void stack_charge(void *state, int64_t now, int button, int ms);
int64_t stack_deadline(const void *state);
void stack_step(void *state, int64_t now, struct game_effects *effects);

#endif
