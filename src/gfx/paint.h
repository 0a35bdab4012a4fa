/* How each kind of command looks. */
#ifndef GFX_PAINT_H
#define GFX_PAINT_H

#include "baudcade/gfx/area.h"

struct brush {
	uint8_t (*pixels)[SCREEN_WIDTH];
	enum palette palette;
	struct area clip; /* on the screen; nothing outside it is touched */
};

void paint_command(const struct brush *brush, const struct draw_command *command);

void paint_fill(const struct brush *brush, struct area area, uint8_t colour);
void paint_cell(const struct brush *brush, const struct draw_command *cell);

/* The bevelled block alone, with a face of this colour, whose shade is 2 to 6. */
void paint_block(const struct brush *brush, struct area area, uint8_t face);

/* How many pixels a banner's shadow reaches past its letters, right and down. */
int paint_banner_shadow(int scale);

/* The same hue, so many shades darker. */
static inline uint8_t paint_darker(uint8_t colour, int depth) {
	return (uint8_t)(colour - MIN(colour % PALETTE_SHADES, depth));
}

/* The colour of the dot at a column and row of a turned sprite, or -1 if it is clear. */
int paint_sprite_dot(const struct draw_command *command, int column, int row);

#endif
