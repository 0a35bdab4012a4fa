/*
 * A display list as 64x24 characters, for a terminal. Text that nothing covers stays text, thin
 * rectangles become ruled lines, and all else becomes dots of 10x10 pixels, two to a character.
 * It works from the list and not from the canvas, where a bullet or a ghost would fall between
 * the samples.
 */
#ifndef BAUDCADE_GFX_TEXT_RASTERIZER_H
#define BAUDCADE_GFX_TEXT_RASTERIZER_H

#include "baudcade/gfx/draw.h"

/*
 * Glyphs besides the font's, in the places of Latin-1's control characters. A ruled line is
 * GRID_LINE with the ways that it goes.
 */
#define GRID_DOTS 0x00
#define GRID_STIPPLE 0x01
#define GRID_LINE 0x80
#define GRID_LEFT 0x01
#define GRID_RIGHT 0x02
#define GRID_UP 0x04
#define GRID_DOWN 0x08

struct text_cell {
	uint8_t glyph;
	uint8_t ink;     /* the glyph's colour */
	uint8_t dots[2]; /* upper and lower; the lower one is a glyph's background */
};

struct text_grid {
	bool plain_banners; /* the caller's to set: with no half blocks, block letters are
			       unreadable */
	enum palette palette;
	struct text_cell cells[SCREEN_ROWS][SCREEN_COLUMNS];
};

static inline bool grid_is_line(uint8_t glyph) {
	return (glyph & 0xf0) == GRID_LINE;
}

void text_rasterize(struct text_grid *grid, const struct draw_list *list);

#endif
