/* How good a stack looks, and what a lock was worth. Higher is better; a hole is about -1000. */
#ifndef GAMES_STACK_BOT_EVALUATION_H
#define GAMES_STACK_BOT_EVALUATION_H

#include "../rules.h"

/* A style of play. Each is a worth for one of the thing named. */
struct weights {
	int16_t height;     /* row of the highest column */
	int16_t over_half;  /* ...above half of the room, squared */
	int16_t bump;       /* step between neighbouring columns, leaving out the lowest column */
	int16_t cliff;      /* the same, squared */
	int16_t pit;        /* depth of any other column that is lower than both sides, squared */
	int16_t deep_shaft; /* the same for the lowest column, which only an I may fill */
	int16_t hole;       /* empty cell under a filled one */
	int16_t overhang;   /* the same, where a piece could shift in from the side */
	int16_t holed_row;  /* row with either */
	int16_t cover;      /* filled cell over a column's highest hole */
	int16_t ready_row;  /* row that an I in the lowest column would clear */
	int16_t shaft[WELL_WIDTH / 2]; /* such rows, by that column's distance from the wall */
	int16_t slot[3];               /* place for a T-spin, by the rows that it would clear */
	int16_t climb; /* step up on the way from the middle to a wall, which stops a fast piece */
	int16_t back_to_back; /* the next quad or spin would be back-to-back */

	int16_t landing;           /* row between the floor and the piece */
	int16_t attack;            /* row of attack */
	int16_t clears[QUAD_ROWS]; /* clear of one to four rows that is no full T-spin */
	int16_t wasted_t;          /* T that was used for anything else */
	int16_t sent;              /* row of attack that was not spent on cancelling */
	int16_t volley;            /* attack with any such row, as each has a hole of its own */
	int16_t finishing;         /* such a row, for each that it takes the opponent above half */
	int16_t combo;             /* clear, for each one before it in the combo */
};

/* For those who keep the stack low, and for those who build quads and T-spins. */
extern const struct weights weights_tidy;
extern const struct weights weights_fierce;
/* Three who each go further one way: to quads alone, to digging and combos, and to T-spins. */
extern const struct weights weights_well;
extern const struct weights weights_combos;
extern const struct weights weights_spins;
/* For rules without spins, where quads score most. The second keeps the middle high, for 20G. */
extern const struct weights weights_quads;
extern const struct weights weights_mound;
/* To go with the network. */
extern const struct weights weights_learned;

/* `room` is the height that loses the game, less the garbage that is on its way. */
int32_t evaluate_stack(const struct weights *weights, const struct bitboard *bitboard, int room);

/* `burden` is the opponent's height, with all the garbage that was sent before. */
int32_t evaluate_sending(const struct weights *weights, int rows, int burden);

int32_t evaluate_lock(const struct weights *weights, const struct piece *piece,
		      const struct clear *clear);

#endif
