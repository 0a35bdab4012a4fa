/*
 * The picture, as palette indices. Every command is hashed into the tiles that it touches, and only
 * tiles whose hash has changed are painted; the result always equals a full repaint.
 */
#ifndef BAUDCADE_GFX_CANVAS_H
#define BAUDCADE_GFX_CANVAS_H

#include "baudcade/gfx/damage.h"

/* Zeroed, it is black and ready for use. */
struct canvas {
	enum palette palette;
	uint64_t hashes[TILE_ROWS][TILE_COLUMNS];
	uint8_t pixels[SCREEN_HEIGHT][SCREEN_WIDTH];
};

/* Brings the pixels up to date with the list, and returns the tiles that it painted. */
struct damage canvas_paint(struct canvas *canvas, const struct draw_list *list);

#endif
