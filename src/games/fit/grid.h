/* Fit's grid and its fourteen shapes: where one may go, and what placing it clears. */
#ifndef GAMES_FIT_GRID_H
#define GAMES_FIT_GRID_H

#include "baudcade/games/common.h"

#define FIT_SIZE 10
#define FIT_FULL_ROW (BIT(FIT_SIZE) - 1)
#define FIT_SHAPES 14
#define FIT_SHAPE_SIZE_MAX 4

/* In both, a row holds BIT() of each filled column, and the top row comes first. */
struct fit_grid {
	uint16_t rows[FIT_SIZE];
};

struct fit_shape {
	uint8_t width, height;
	uint8_t rows[FIT_SHAPE_SIZE_MAX];
};

/* BIT() of each row and column that was full. */
struct fit_lines {
	uint16_t rows, columns;
};

extern const struct fit_shape fit_shapes[FIT_SHAPES];

/* `corner` is the top left of the shape's box, which lies wholly on the grid. */
bool fit_grid_takes(const struct fit_grid *grid, const struct fit_shape *shape,
		    struct point corner);
bool fit_grid_has_room(const struct fit_grid *grid, const struct fit_shape *shape);

/* Adds a shape that the grid takes, then empties all full rows and columns at once. */
struct fit_lines fit_grid_place(struct fit_grid *grid, const struct fit_shape *shape,
				struct point corner);

int fit_lines_count(struct fit_lines lines);
bool fit_lines_cross(struct fit_lines lines, struct point cell);

#endif
