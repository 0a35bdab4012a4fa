/*
 * The rules in motion. handling.c turns buttons and timers into moves, falling.c moves the piece
 * and keeps its lock delay, and lock.c does all that follows from a lock. The functions that take
 * `state` are those of struct game.
 */
#ifndef GAMES_STACK_ENGINE_H
#define GAMES_STACK_ENGINE_H

#include "sounds.h"
#include "state.h"

/* start.c */
bool stack_check_position(const char *layout, struct game_problem *problem);
void stack_start(void *state, const struct game_setup *setup, bool mirror);

/* handling.c */
void stack_input(void *state, int64_t now, int player, int button, bool pressed,
		 struct game_effects *effects);
void stack_charge(void *state, int64_t now, int button, int ms);
int64_t stack_deadline(const void *state);
void stack_step(void *state, int64_t now, struct game_effects *effects);

/* falling.c. A move that is refused changes nothing. */
void falling_spawn_next(const struct move *move);
void falling_hold(const struct move *move);
void falling_turn(const struct move *move, enum turn turn);
/* These go as far as they can, up to `most` cells, and return how far that was. */
int falling_slide(const struct move *move, int right, int most);
int falling_descend(const struct move *move, int most);

/* lock.c */
void stack_lock(const struct move *move, int rows_dropped);
void stack_attack(void *state, int64_t now, uint32_t rows, struct game_effects *effects);
/* Tops up Dig's garbage, of which only a part is in the well at a time. */
void stack_feed_dig(struct stack *game);
void stack_end(const struct move *move, bool reached_goal);

static inline void stack_sound(const struct move *move, int sound) {
	move->effects->sounds |= BIT(sound);
}

static inline void stack_add_score(struct stack *game, uint64_t points) {
	game->tally.score = (uint32_t)MIN(game->tally.score + points, SCORE_MAX);
}

#endif
