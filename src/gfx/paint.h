/* How each kind of command looks. */
#ifndef GFX_PAINT_H
#define GFX_PAINT_H

#include "baudcade/gfx/draw.h"

/* In a sprite command's style, above its quarter turns. */
#define PAINT_MIRRORED 4

/* Dithers and backdrops are of dots this many pixels square, which survive a halved picture. */
#define PAINT_DOT 2

struct brush {
	uint8_t (*pixels)[SCREEN_WIDTH];
	enum palette palette;
	struct area clip; /* on the screen; nothing outside it is touched */
};

void paint_command(const struct brush *brush, const struct draw_command *command);

void paint_fill(const struct brush *brush, struct area area, uint8_t colour);
void paint_cell(const struct brush *brush, const struct draw_command *cell);
void paint_backdrop(const struct brush *brush, const struct draw_command *command);

/* The bevelled block alone, with a face of this colour, whose shade is 2 to 6. */
void paint_block(const struct brush *brush, struct area area, uint8_t face);

/* How many pixels a banner's shadow reaches below its letters. */
static inline int paint_banner_shadow(int scale) {
	return (scale + 1) / 3;
}

/* How many pixels wider than a dot its upright strokes are. */
static inline int paint_banner_weight(int scale) {
	return (2 * scale + 2) / 5;
}

/* Bayer's ordered dither: whether a dot is among so many sixteenths. */
static inline bool paint_dithers(int column, int row, int cover) {
	static const uint8_t order[4][4] = {
		{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
	return order[row & 3][column & 3] < cover;
}

/* The square root, rounded down; 0 of a negative number. */
int paint_root(int square);

/* The same hue, so many shades darker. */
static inline uint8_t paint_darker(uint8_t colour, int depth) {
	return (uint8_t)(colour - MIN(colour % PALETTE_SHADES, depth));
}

/* The colour of one of a sprite's characters, or -1 if it is clear. */
int paint_ink(const struct sprite *sprite, char dot, enum hue hue);

/* The colour of a sprite command at a pixel inside it, or -1. */
int paint_sprite_at(const struct draw_command *command, int x, int y);

#endif
