/*
 * A display list as 64x24 characters, for a terminal. Text that nothing covers stays text, thin
 * rectangles become ruled lines, and all else becomes dots of 10x10 pixels, two to a character.
 * It works from the list and not from the canvas, where a bullet or a ghost would fall between
 * the samples.
 */
#ifndef BAUDCADE_GFX_MOSAIC_H
#define BAUDCADE_GFX_MOSAIC_H

#include "baudcade/gfx/draw.h"

/* Glyphs besides the font's. A ruled line is MOSAIC_LINE with the ways that it goes. */
#define MOSAIC_DOTS 0x00
#define MOSAIC_STIPPLE 0x01
#define MOSAIC_LINE 0x80
#define MOSAIC_LEFT 0x01
#define MOSAIC_RIGHT 0x02
#define MOSAIC_UP 0x04
#define MOSAIC_DOWN 0x08

struct mosaic_character {
	uint8_t glyph;
	uint8_t ink;     /* the glyph's colour */
	uint8_t dots[2]; /* upper and lower; the lower one is a glyph's background */
};

struct mosaic {
	enum palette palette;
	struct mosaic_character characters[SCREEN_ROWS][SCREEN_COLUMNS];
};

void mosaic_build(struct mosaic *mosaic, const struct draw_list *list);

#endif
