/*
 * The one engine, which takes each piece through spawn, fall and clear. All that differs between
 * games comes from three tables: rotation.c, rule_sets.h and goals.c. handling.c says when to call
 * it, or frames.c under rules that run in frames.
 */
#ifndef GAMES_STACK_ENGINE_H
#define GAMES_STACK_ENGINE_H

#include "sounds.h"
#include "state.h"

/* As in struct game. */
void stack_start(void *state, const struct game_setup *setup, bool replica);
void stack_adjust(void *state, int parameter, int32_t value);
void stack_attack(void *state, int64_t now, uint32_t rows, struct game_effects *effects);

/* In PHASE_FALL. A move that is refused changes nothing. */
void engine_hold(const struct move *move);
void engine_rotate(const struct move *move, enum rotation rotation);
/* These go as far as they can, up to `most` cells, and return how far that was. */
int engine_shift(const struct move *move, int right, int most);
int engine_descend(const struct move *move, int most);
/* The Drop button, whatever the rules make of it. Returns whether it locked the piece. */
bool engine_drop(const struct move *move);
void engine_lock(const struct move *move, int rows_dropped);

/* In the other phases: ends those whose time is up. */
void engine_run_delays(const struct move *move);

/* Sets the level, and gravity to suit it and the time. */
void engine_set_level(struct stack *game, uint32_t level, int64_t now);

void engine_end(const struct move *move, bool reached_goal);

static inline void stack_sound(const struct move *move, int sound) {
	move->effects->sounds |= BIT(sound);
}

static inline void stack_add_score(struct stack *game, uint64_t points) {
	game->tally.score = (uint32_t)MIN(game->tally.score + points, SCORE_MAX);
}

#endif
