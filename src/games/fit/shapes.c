#include "shapes.h"

#include "baudcade/gfx/palette.h"

/* None of Classic's is green, which it keeps for the shape in hand. */
const struct fit_shape fit_shapes[FIT_SHAPES] = {
	/* Squares */
	{1, 1, {1}, HUE_PINK, 6, 1},
	{2, 2, {3, 3}, HUE_YELLOW, 14, 6},
	{3, 3, {7, 7, 7}, HUE_CYAN, 4, 12},
	/* Bars */
	{2, 1, {3}, HUE_ORANGE, 7, 1},
	{3, 1, {7}, HUE_RED, 8, 2},
	{4, 1, {15}, HUE_PINK, 7, 5},
	{1, 2, {1, 1}, HUE_ORANGE, 7, 1},
	{1, 3, {1, 1, 1}, HUE_RED, 8, 2},
	{1, 4, {1, 1, 1, 1}, HUE_PINK, 7, 5},
	/* Corners */
	{2, 2, {3, 1}, HUE_BLUE, 4, 1},
	{2, 2, {3, 2}, HUE_BLUE, 4, 1},
	{2, 2, {1, 3}, HUE_PURPLE, 4, 1},
	{2, 2, {2, 3}, HUE_PURPLE, 4, 1},
	{3, 3, {1, 1, 7}, HUE_CYAN, 1, 5},

	/* Arcade's own: long bars, slabs and the other large corners */
	[FIT_BAR_OF_FIVE] = {5, 1, {31}, HUE_RED, 3, 6},
	{1, 5, {1, 1, 1, 1, 1}, HUE_RED, 3, 6},
	{3, 2, {7, 7}, HUE_BLUE, 7, 7},
	{2, 3, {3, 3, 3}, HUE_BLUE, 7, 7},
	{3, 3, {4, 4, 7}, HUE_CYAN, 1, 5},
	{3, 3, {7, 1, 1}, HUE_CYAN, 1, 5},
	{3, 3, {7, 4, 4}, HUE_CYAN, 1, 5},
	/* T */
	{3, 2, {7, 2}, HUE_PURPLE, 2, 4},
	{3, 2, {2, 7}, HUE_PURPLE, 2, 4},
	{2, 3, {1, 3, 1}, HUE_PURPLE, 2, 4},
	{2, 3, {2, 3, 2}, HUE_PURPLE, 2, 4},
	/* L and J */
	{3, 2, {7, 1}, HUE_ORANGE, 2, 2},
	{3, 2, {7, 4}, HUE_ORANGE, 2, 2},
	{3, 2, {1, 7}, HUE_ORANGE, 2, 2},
	{3, 2, {4, 7}, HUE_ORANGE, 2, 2},
	{2, 3, {3, 1, 1}, HUE_TEAL, 2, 2},
	{2, 3, {3, 2, 2}, HUE_TEAL, 2, 2},
	{2, 3, {1, 1, 3}, HUE_TEAL, 2, 2},
	{2, 3, {2, 2, 3}, HUE_TEAL, 2, 2},
	/* S and Z */
	{3, 2, {6, 3}, HUE_GREEN, 1, 4},
	{3, 2, {3, 6}, HUE_GREEN, 1, 4},
	{2, 3, {1, 3, 2}, HUE_GREEN, 1, 4},
	{2, 3, {2, 3, 1}, HUE_GREEN, 1, 4},
	/* A cross and two slants, which the first level never deals */
	{3, 3, {2, 7, 2}, HUE_YELLOW, 0, 5},
	{2, 2, {1, 2}, HUE_GREEN, 0, 3},
	{2, 2, {2, 1}, HUE_GREEN, 0, 3},
};

int fit_shape_cells(const struct fit_shape *shape) {
	int cells = 0;
	for (int y = 0; y < shape->height; y++) {
		cells += __builtin_popcount(shape->rows[y]);
	}
	return cells;
}
