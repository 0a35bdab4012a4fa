/* Which of the screen's 32x24 tiles are out of date. */
#ifndef BAUDCADE_GFX_DAMAGE_H
#define BAUDCADE_GFX_DAMAGE_H

#include "baudcade/gfx/draw.h"

#define TILE_SIZE 20
#define TILE_COLUMNS (SCREEN_WIDTH / TILE_SIZE)
#define TILE_ROWS (SCREEN_HEIGHT / TILE_SIZE)

/* BIT(column) in each row. Zeroed, it is empty. */
struct damage {
	uint32_t rows[TILE_ROWS];
};

void damage_fill(struct damage *damage);
void damage_add(struct damage *damage, const struct damage *more);
bool damage_is_empty(const struct damage *damage);

/* Takes the leftmost run of tiles out of a row's `columns`, not 0, and returns its pixels. */
struct area damage_take_run(uint32_t *columns, int row);

/* Takes out a run, with the rows below it that have all its tiles. Returns false when empty. */
bool damage_take_area(struct damage *damage, struct area *area);

#endif
