/* A game of Stack as the Tetris Bot Protocol describes it. Pieces are their capital letters. */
#ifndef BAUDCADE_TBP_POSITION_H
#define BAUDCADE_TBP_POSITION_H

#include <stdbool.h>
#include <stdint.h>

#define TBP_ROWS 40
#define TBP_COLUMNS 10
#define TBP_QUEUE_MAX 1000
#define TBP_PIECES "IOTSZJL"

struct tbp_move {
	char piece;
	uint8_t orientation; /* quarters clockwise from north */
	uint8_t spin;        /* none, mini or full */
	int x, y;            /* of its centre, by SRS true rotation. Any number may come */
};

/* What the protocol leaves out. It travels in attributes that other programs ignore. */
enum tbp_extra {
	TBP_MS,
	TBP_LEVEL,
	TBP_CHAIN,        /* consecutive clears that have kept back-to-back going */
	TBP_GARBAGE,      /* rows that wait to rise */
	TBP_GARBAGE_LATE, /* those of them that cannot rise yet when this piece locks */
	TBP_OPPONENT,     /* the height of their stack, with the rows that wait there */
	TBP_EXTRAS,
};

struct tbp_extras {
	int values[TBP_EXTRAS];
};

struct tbp_position {
	char board[TBP_ROWS][TBP_COLUMNS]; /* from the floor up; 0 is empty and G is garbage */
	char hold;                         /* or 0 */
	char queue[TBP_QUEUE_MAX + 1];     /* the falling piece first */
	char bag[sizeof(TBP_PIECES)]; /* what a 7-bag has left after the queue; "" if unknown */
	int combo;                    /* consecutive clearing pieces */
	bool back_to_back;
};

/*
 * Locks the piece, having held if that is how it comes into play. Returns false, and changes
 * nothing, if it is not to be had or its cells are not free.
 */
bool tbp_position_play(struct tbp_position *position, const struct tbp_move *move);

/* Returns false if the queue is full. */
bool tbp_position_add_piece(struct tbp_position *position, char piece);

/* Whether `later` is the same, but for more pieces at the end of its queue. */
bool tbp_position_leads_to(const struct tbp_position *position, const struct tbp_position *later);

#endif
