/* Which taps of the buttons take the falling piece where, from wherever it is now. */
#ifndef GAMES_STACK_BOT_PATHFINDER_H
#define GAMES_STACK_BOT_PATHFINDER_H

#include "../state.h"
#include "move_generator.h"

#define PATHFINDER_STEPS_MAX 512
#define PATHFINDER_NONE STACK_BUTTONS

struct pathfinder_limits {
	bool tucks; /* it may go down to the stack, and move on from there */
	bool heavy; /* it falls so fast that it rests after every move */

	/*
	 * Under rules that run in frames, the fall between taps is known exactly: so much progress
	 * now, and so much more with each tap, of which `row` makes a row. 0 under other rules.
	 */
	int32_t progress, progress_a_tap, row;
	/* Frames of the lock delay: that have gone, that a tap takes, and in all. */
	uint8_t rested, rest_a_tap, rest_max;
};

struct pathfinder_step {
	struct piece piece;
	uint8_t first_button;
	uint8_t taps;
	uint8_t rested; /* the piece has locked if this is beyond the limit */
};

/* Scratch memory. */
struct pathfinder {
	const struct bitboard *bitboard;
	struct pathfinder_limits limits;
	bool rotates;
	bool roomy; /* there is time and room to steer above the stack */
	int count;
	int moved, dropped; /* how many steps have been expanded sideways, and downwards */
	struct pathfinder_step steps[PATHFINDER_STEPS_MAX];
	uint64_t seen[SPIN_KINDS][ORIENTATIONS][WELL_WIDTH + 2];
};

/* Lists each outcome once, those that need the fewest taps first. */
void pathfinder_landings(struct pathfinder *pathfinder, const struct bitboard *bitboard,
			 struct piece piece, struct pathfinder_limits limits,
			 struct landings *landings);

/* The same for a piece that has yet to appear, under rules that run in frames. */
void pathfinder_new_landings(struct pathfinder *pathfinder, const struct bitboard *bitboard,
			     struct piece piece, struct pathfinder_limits limits,
			     struct landings *landings);

/* The next button to tap, STACK_DROP at the end, or PATHFINDER_NONE if the target is out of reach.
 */
int pathfinder_next_button(struct pathfinder *pathfinder, const struct bitboard *bitboard,
			   struct piece piece, struct pathfinder_limits limits,
			   const struct piece *target);

#endif
