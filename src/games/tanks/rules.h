/* A match of Tanks from start to end: the order in which things happen, and who has won. */
#ifndef GAMES_TANKS_RULES_H
#define GAMES_TANKS_RULES_H

#include "state.h"

enum tanks_goal {
	TANKS_GOAL_VERSUS,
	TANKS_GOAL_COOP,
};

enum {
	TANKS_PARAMETER_TURN_FIRST,
};

enum {
	TANKS_HANDICAP_ARMOUR,
};

/* In co-op the maze must be a stage, with gates. */
void tanks_start(struct tanks *tanks, const struct game_setup *setup, const struct maze *maze);
void tanks_input(void *state, int64_t now, int player, int button, bool pressed,
		 struct game_effects *effects);
void tanks_leave(void *state, int64_t now, int player);
int64_t tanks_deadline(const void *state);
void tanks_step(void *state, int64_t now, struct game_effects *effects);
uint32_t tanks_checksum(const void *state);

#endif
