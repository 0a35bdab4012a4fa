#include "grid.h"

int fit_grid_count(const struct fit_grid *grid) {
	int count = 0;
	for (int y = 0; y < grid->size; y++) {
		count += __builtin_popcount(grid->rows[y]);
	}
	return count;
}

bool fit_grid_next(const struct fit_grid *grid, struct point *cell) {
	for (int x = cell->x + 1; cell->y < grid->size; cell->y++, x = 0) {
		uint32_t rest = (uint32_t)grid->rows[cell->y] >> x;
		if (rest != 0) {
			cell->x = x + __builtin_ctz(rest);
			return true;
		}
	}
	return false;
}

bool fit_grid_takes(const struct fit_grid *grid, const struct fit_shape *shape,
		    struct point corner) {
	for (int y = 0; y < shape->height; y++) {
		if ((grid->rows[corner.y + y] & shape->rows[y] << corner.x) != 0) {
			return false;
		}
	}
	return true;
}

/* Each cell of the shape rules out the corners that would put it on a filled one. */
static uint16_t places_in_row(const struct fit_grid *grid, const struct fit_shape *shape, int top) {
	uint32_t places = BIT(grid->size + 1 - shape->width) - 1;
	for (int y = 0; y < shape->height; y++) {
		for (uint32_t cells = shape->rows[y]; cells != 0; cells &= cells - 1) {
			places &= ~((uint32_t)grid->rows[top + y] >> __builtin_ctz(cells));
		}
	}
	return (uint16_t)places;
}

struct fit_grid fit_grid_places(const struct fit_grid *grid, const struct fit_shape *shape) {
	struct fit_grid places = {.size = grid->size};
	for (int y = 0; y + shape->height <= grid->size; y++) {
		places.rows[y] = places_in_row(grid, shape, y);
	}
	return places;
}

bool fit_grid_has_room(const struct fit_grid *grid, const struct fit_shape *shape) {
	for (int y = 0; y + shape->height <= grid->size; y++) {
		if (places_in_row(grid, shape, y) != 0) {
			return true;
		}
	}
	return false;
}

struct fit_lines fit_grid_place(struct fit_grid *grid, const struct fit_shape *shape,
				struct point corner) {
	struct fit_lines full = {.columns = fit_grid_full_row(grid)};
	for (int y = 0; y < shape->height; y++) {
		grid->rows[corner.y + y] |= (uint16_t)(shape->rows[y] << corner.x);
		full.rows |= grid->rows[corner.y + y] == full.columns ? BIT(corner.y + y) : 0;
	}
	for (int y = 0; y < grid->size && full.columns != 0; y++) {
		full.columns &= grid->rows[y];
	}
	for (int y = 0; y < grid->size && (full.rows | full.columns) != 0; y++) {
		grid->rows[y] &= (full.rows & BIT(y)) != 0 ? 0 : ~full.columns;
	}
	return full;
}

int fit_lines_count(struct fit_lines lines) {
	uint32_t all = (uint32_t)lines.rows << FIT_SIZE_MAX | lines.columns;
	return all == 0 ? 0 : __builtin_popcount(all);
}

bool fit_lines_cross(struct fit_lines lines, struct point cell) {
	return (lines.rows & BIT(cell.y)) != 0 || (lines.columns & BIT(cell.x)) != 0;
}
