/*
 * Choosing a move by beam search: play each known piece in every way, keep the few best nodes,
 * and go on to the next. It runs in slices and counts positions, not time, so that it chooses the
 * same on any machine.
 */
#ifndef GAMES_STACK_BOT_SEARCH_H
#define GAMES_STACK_BOT_SEARCH_H

#include "baudcade/base/rng.h"
#include "evaluation.h"
#include "pathfinder.h"

#define BEAM_WIDTH_MAX 32

struct search_skill {
	const struct weights *weights;
	uint8_t depth; /* pieces to look at, the falling one included */
	uint8_t width;
	uint32_t noise; /* each evaluation is out by up to so much */
};

/* All that the search knows, which is no more than the screen shows. */
struct sight {
	struct bitboard bitboard;
	struct chain chain;
	uint8_t rule_set;
	uint8_t room;    /* the height that loses the game */
	uint8_t waiting; /* rows of garbage */
	uint8_t queue_length;
	uint8_t queue[PREVIEW_MAX];
};

struct node {
	struct bitboard bitboard;
	struct piece first; /* the move that leads here */
	struct chain chain;
	uint8_t spare; /* the piece that hold offers, or PIECE_NONE */
	uint8_t waiting;
	uint8_t risen; /* rows of garbage that would have come in */
	int32_t earned;
	int32_t score; /* what was earned, and the look of the stack */
};

/* Best first. */
struct beam {
	int count;
	struct node nodes[BEAM_WIDTH_MAX];
};

struct search {
	struct search_skill skill;
	struct sight sight;
	struct rng noise;
	/* If set, later pieces too go only where they can get to in time, at these limits. */
	struct pathfinder *pathfinder;
	struct pathfinder_limits limits;
	int depth;    /* pieces placed in the nodes that are being made */
	int expanded; /* nodes of the depth before that have been played on */
	struct beam beams[2];
};

/* The caller has seeded search->noise. It may set search->pathfinder afterwards. */
void search_begin(struct search *search, struct search_skill skill, const struct sight *sight);

/* Offers first moves, after any of which hold would offer `spare`. */
void search_offer(struct search *search, const struct landings *landings, enum piece_kind spare);

/* Evaluates about so many more positions. Returns true once it has finished. */
bool search_continue(struct search *search, int positions);

/* After it has finished, with at least one move offered. */
struct piece search_choice(const struct search *search);

#endif
