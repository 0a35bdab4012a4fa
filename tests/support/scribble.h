/* Seeded random frames, each a little or wholly different from the one before. */
#ifndef TESTS_SUPPORT_SCRIBBLE_H
#define TESTS_SUPPORT_SCRIBBLE_H

#include "baudcade/base/rng.h"
#include "baudcade/gfx/draw.h"

#define SCRIBBLE_STROKES 48

struct scribble_stroke {
	uint32_t place; /* the seed of what and where it is; 0 leaves it out */
	uint32_t look;  /* bits that each change one thing about it */
};

struct scribble {
	struct rng rng;
	enum palette palette;
	struct scribble_stroke strokes[SCRIBBLE_STROKES];
};

void scribble_init(struct scribble *scribble, uint32_t seed);

/* Moves, changes, swaps, adds or drops some strokes, and lists them all. */
void scribble_next(struct scribble *scribble, struct draw_list *list);

#endif
