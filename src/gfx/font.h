/* The shapes of text and of block letters. */
#ifndef GFX_FONT_H
#define GFX_FONT_H

#include <stdint.h>

#include "baudcade/gfx/draw.h"

#define FONT_LEFTMOST 0x8000U
#define BLOCK_WIDTH (BANNER_DOTS_WIDE - 1)
#define BLOCK_LEFTMOST 0x10U

/* The glyph for a Unicode character: its own, its letter without the accent, or a question mark. */
uint8_t font_nearest(uint32_t character);

/* FONT_HEIGHT rows, top first. */
const uint16_t *font_glyph(char glyph);

/* BANNER_DOTS_HIGH rows of a capital. ASCII without a shape is blank. */
const uint8_t *font_block_letter(char glyph);

#endif
