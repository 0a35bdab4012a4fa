/* Fit's grid: where a shape may go, and what placing it clears. */
#ifndef GAMES_FIT_GRID_H
#define GAMES_FIT_GRID_H

#include "baudcade/games/common.h"
#include "shapes.h"

#define FIT_CLASSIC_SIZE 10
#define FIT_ARCADE_SIZE 8
#define FIT_SIZE_MAX FIT_CLASSIC_SIZE

/* A square set of cells. A row holds BIT() of each column, and the top row comes first. */
struct fit_grid {
	uint16_t rows[FIT_SIZE_MAX];
	uint16_t size;
};

/* BIT() of each row and column that was full. */
struct fit_lines {
	uint16_t rows, columns;
};

static inline uint16_t fit_grid_full_row(const struct fit_grid *grid) {
	return (uint16_t)(BIT(grid->size) - 1);
}

static inline bool fit_grid_has(const struct fit_grid *grid, struct point cell) {
	return (grid->rows[cell.y] & BIT(cell.x)) != 0;
}

int fit_grid_count(const struct fit_grid *grid);

/* Steps through the cells of a set in reading order, from FIT_BEFORE_FIRST. False after the last.
 */
#define FIT_BEFORE_FIRST ((struct point){-1, 0})
bool fit_grid_next(const struct fit_grid *grid, struct point *cell);

/* `corner` is the top left of the shape's box, which lies wholly on the grid. */
bool fit_grid_takes(const struct fit_grid *grid, const struct fit_shape *shape,
		    struct point corner);

/* The set of all corners at which the grid takes a shape. */
struct fit_grid fit_grid_places(const struct fit_grid *grid, const struct fit_shape *shape);
bool fit_grid_has_room(const struct fit_grid *grid, const struct fit_shape *shape);

/* Adds a shape that the grid takes, then empties all full rows and columns at once. */
struct fit_lines fit_grid_place(struct fit_grid *grid, const struct fit_shape *shape,
				struct point corner);

int fit_lines_count(struct fit_lines lines);
bool fit_lines_cross(struct fit_lines lines, struct point cell);

#endif
