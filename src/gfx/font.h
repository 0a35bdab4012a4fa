/* The shapes of the three typefaces. */
#ifndef GFX_FONT_H
#define GFX_FONT_H

#include <stdint.h>

#include "baudcade/gfx/draw.h"

#define FONT_LEFTMOST 0x8000U
#define LARGE_GLYPH_WIDTH (BANNER_DOTS_WIDE - 1)
#define SMALL_GLYPH_WIDTH (SMALL_FONT_WIDTH - 1)

/* The glyph for a Unicode character: its own, its letter without the accent, or a question mark. */
uint8_t font_nearest(uint32_t character);

/* FONT_HEIGHT rows, top first. */
const uint16_t *font_glyph(char glyph);

/* A capital's dots, row by row, as its sheet in art/ has them. NULL for a blank. */
const char *font_large_glyph(char glyph);
const char *font_small_glyph(char glyph);

#endif
