/*
 * Choosing a move by beam search: play each known piece in every way, keep the few best nodes,
 * and go on to the next. It runs in slices and counts positions, not time, so that it chooses the
 * same on any machine.
 */
#ifndef GAMES_STACK_BOT_SEARCH_H
#define GAMES_STACK_BOT_SEARCH_H

#include "baudcade/base/rng.h"
#include "evaluation.h"
#include "network.h"
#include "pathfinder.h"

#define BEAM_WIDTH_MAX 64
#define SEARCH_DEPTH_MAX (PREVIEW_MAX + 1)

/* Roughly: a node has two pieces to try, each in 34 places. */
#define NODE_POSITIONS 68

/*
 * A rough stack has more places, but no depth tries more positions than this and one node's. That
 * keeps a piece within the instructions that `make bench-bot` allows.
 */
#define DEPTH_POSITIONS_MAX 2400

/* About what a row of attack is worth. */
#define SEARCH_ROW 400
#define SEARCH_LOST (-1000000)

/* To the network, what comes a piece later is worth less by one part in this and one. */
#define SEARCH_HORIZON 32

struct search_skill {
	const struct weights *weights;
	uint8_t depth; /* pieces to look at, the falling one included */
	uint8_t width;
	uint32_t noise; /* each evaluation is out by up to so much */
	/* If set, it judges the stack, and the weights only what is earned on the way. */
	const struct network *network;
	/* If set, nodes that are so far behind the best are not played on. */
	uint16_t margin;
	/* After a short preview it tries each kind of piece, and goes by the mean of the best. */
	bool guesses;
};

/* A node's standing in its beam, where the best comes first. */
struct rank {
	int32_t score;
	uint32_t key; /* the same for the same position */
	int node;
};

struct search {
	struct search_skill skill;
	struct sight sight;
	struct rng noise;
	/* If set, later known pieces too go only where they can get to in time, at these limits. */
	struct pathfinder *pathfinder;
	struct pathfinder_limits limits;
	int depth;    /* pieces placed in the nodes that are being made */
	int expanded; /* nodes of the depth before that have been played on */
	int tried;    /* positions at this depth */
	int guessed;  /* pairs of a last node and a kind of piece that have been tried */
	int32_t guesses_score;
	/* The keys along the best line of the search before, which is never cut. */
	uint32_t plan[SEARCH_DEPTH_MAX];
	int counts[SEARCH_DEPTH_MAX];
	/* A beam for each depth, packed by the width so that a narrow search touches little. */
	struct rank ranks[SEARCH_DEPTH_MAX * BEAM_WIDTH_MAX];
	struct node nodes[SEARCH_DEPTH_MAX * BEAM_WIDTH_MAX];
};

/* Before the first search of a game. */
void search_init(struct search *search, uint32_t seed);

/* The caller may set search->pathfinder afterwards. */
void search_begin(struct search *search, struct search_skill skill, const struct sight *sight);

/* Offers first moves, after any of which hold would offer `spare`. */
void search_offer(struct search *search, const struct landings *landings, enum piece_kind spare);

/* Offers every move of a new piece, and of the one in hold unless that is PIECE_NONE. */
void search_offer_all(struct search *search, enum piece_kind kind, enum piece_kind spare);

/* Evaluates about so many more positions. Returns true once it has finished. */
bool search_continue(struct search *search, int positions);

/* The rest are for after it has finished. The end of the best line, or NULL if there is no move. */
const struct node *search_outcome(const struct search *search);

/* That line's first move and its worth, if there is one. */
struct piece search_choice(const struct search *search);
int32_t search_value(const struct search *search);

#endif
