/* Fit's shapes. None turns, so each way up is a shape of its own. */
#ifndef GAMES_FIT_SHAPES_H
#define GAMES_FIT_SHAPES_H

#include <stdint.h>

#define FIT_SHAPE_SIZE_MAX 5

/* Records and checksums hold these numbers. Classic deals the shapes before FIT_EMPTY. */
enum {
	FIT_DOT = 0,
	FIT_BIG_SQUARE = 2,
	FIT_EMPTY = 14, /* no shape: a slot whose own has been placed */
	FIT_BAR_OF_FIVE,
	FIT_POST_OF_FIVE,
	FIT_SHAPES = 41,
};

struct fit_shape {
	uint8_t width, height;
	uint8_t rows[FIT_SHAPE_SIZE_MAX]; /* as in a grid */
	uint8_t hue;
	/* How often Arcade deals it, against the others, at the first level and at the last. */
	uint8_t early, late;
};

extern const struct fit_shape fit_shapes[FIT_SHAPES];

int fit_shape_cells(const struct fit_shape *shape);

#endif
