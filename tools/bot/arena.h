/*
 * Quick matches between two searches, on the game's own engine but with no buttons or gravity.
 * The two take turns at one pace. Attacks grow with time, so that every match ends.
 */
#ifndef TOOLS_BOT_ARENA_H
#define TOOLS_BOT_ARENA_H

#include "../../src/games/stack/bot/advice.h"

struct arena_player {
	/* Returns where the falling piece, or the one that hold offers, comes to rest. */
	struct piece (*choose)(struct arena_player *player, const struct stack *game,
			       const struct stack *opponent, int64_t now);
	struct search_skill skill;
	struct advice advice;
	uint64_t pieces, attack; /* in all of its matches */
};

/* A `choose` that searches with the player's skill. */
struct piece arena_search(struct arena_player *player, const struct stack *game,
			  const struct stack *opponent, int64_t now);

/* Returns whether the first player won. Odd seeds give the second the first move. */
bool arena_play(struct arena_player *players[2], enum rule_set rules, uint32_t seed);

#endif
