/* What the search knows, which is no more than the screen shows, and the positions that it makes.
 */
#ifndef GAMES_STACK_BOT_SIGHT_H
#define GAMES_STACK_BOT_SIGHT_H

#include "../rules.h"

struct sight {
	struct bitboard bitboard;
	struct chain chain;
	uint8_t rule_set;
	uint8_t room;    /* the height that loses the game */
	uint8_t waiting; /* rows of garbage */
	uint8_t queue_length;
	uint8_t queue[PREVIEW_MAX];
	uint8_t bag;    /* BIT() of each kind that the last piece's bag has yet to deal */
	uint8_t late;   /* of the waiting rows, those that cannot rise at the first lock */
	uint8_t burden; /* the height of the opponent's stack, with the garbage that waits for it */
	bool heavy;     /* pieces rest after every move */
	uint16_t boost; /* as in struct clear */
};

struct node {
	/* Nobody knows where garbage will have its holes, so here it rises solid and stays. */
	struct bitboard bitboard;
	struct piece move; /* the last that led here */
	struct chain chain;
	uint8_t spare; /* the piece that hold offers, or PIECE_NONE */
	uint8_t waiting;
	uint8_t risen;
	uint8_t sent;
	uint8_t parent; /* in the beam before */
	bool lost;
	int32_t earned;
	int32_t score; /* what was earned, and the look of the stack */
};

#endif
