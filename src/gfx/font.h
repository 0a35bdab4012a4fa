/* The shapes of text and of block letters. */
#ifndef GFX_FONT_H
#define GFX_FONT_H

#include <stdint.h>

#include "baudcade/gfx/draw.h"

#define FONT_LEFTMOST 0x8000U
#define BLOCK_WIDTH (BANNER_DOTS_WIDE - 1)
#define BLOCK_LEFTMOST 0x10U

/* The character itself, or a question mark if the font lacks it. */
char font_nearest(char character);

/* FONT_HEIGHT rows of the nearest character, top first. */
const uint16_t *font_glyph(char character);

/* BANNER_DOTS_HIGH rows. Small letters give capitals, and ASCII without a shape is blank. */
const uint8_t *font_block_letter(char character);

#endif
