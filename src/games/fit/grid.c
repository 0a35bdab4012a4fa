#include "grid.h"

const struct fit_shape fit_shapes[FIT_SHAPES] = {
	/* Squares */
	{1, 1, {1}},
	{2, 2, {3, 3}},
	{3, 3, {7, 7, 7}},
	/* Bars */
	{2, 1, {3}},
	{3, 1, {7}},
	{4, 1, {15}},
	{1, 2, {1, 1}},
	{1, 3, {1, 1, 1}},
	{1, 4, {1, 1, 1, 1}},
	/* Corners */
	{2, 2, {3, 1}},
	{2, 2, {3, 2}},
	{2, 2, {1, 3}},
	{2, 2, {2, 3}},
	{3, 3, {1, 1, 7}},
};

bool fit_grid_takes(const struct fit_grid *grid, const struct fit_shape *shape,
		    struct point corner) {
	for (int y = 0; y < shape->height; y++) {
		if ((grid->rows[corner.y + y] & shape->rows[y] << corner.x) != 0) {
			return false;
		}
	}
	return true;
}

bool fit_grid_has_room(const struct fit_grid *grid, const struct fit_shape *shape) {
	for (int y = 0; y + shape->height <= FIT_SIZE; y++) {
		for (int x = 0; x + shape->width <= FIT_SIZE; x++) {
			if (fit_grid_takes(grid, shape, (struct point){x, y})) {
				return true;
			}
		}
	}
	return false;
}

struct fit_lines fit_grid_place(struct fit_grid *grid, const struct fit_shape *shape,
				struct point corner) {
	for (int y = 0; y < shape->height; y++) {
		grid->rows[corner.y + y] |= (uint16_t)(shape->rows[y] << corner.x);
	}
	struct fit_lines full = {.columns = FIT_FULL_ROW};
	for (int y = 0; y < FIT_SIZE; y++) {
		full.columns &= grid->rows[y];
		full.rows |= grid->rows[y] == FIT_FULL_ROW ? BIT(y) : 0;
	}
	for (int y = 0; y < FIT_SIZE; y++) {
		grid->rows[y] &= (full.rows & BIT(y)) != 0 ? 0 : ~full.columns;
	}
	return full;
}

int fit_lines_count(struct fit_lines lines) {
	return __builtin_popcount(lines.rows) + __builtin_popcount(lines.columns);
}

bool fit_lines_cross(struct fit_lines lines, struct point cell) {
	return (lines.rows & BIT(cell.y)) != 0 || (lines.columns & BIT(cell.x)) != 0;
}
