/* Colours by index: 32 hues in eight shades (art/palette.txt), and the roles that they play. */
#ifndef BAUDCADE_GFX_PALETTE_H
#define BAUDCADE_GFX_PALETTE_H

#include <stdint.h>

enum palette {
	PALETTE_STANDARD,
	/* Hues that stay apart for colour-blind players. Solid cells carry a pattern per hue. */
	PALETTE_COLOUR_BLIND,
};

enum hue {
	HUE_NIGHT, /* the dark blues of backgrounds and panels; shade 0 is black */
	HUE_GREY,  /* shade 7 is white */
	HUE_RED,
	HUE_ORANGE,
	HUE_YELLOW,
	HUE_GREEN,
	HUE_CYAN,
	HUE_BLUE,
	HUE_PURPLE,
	HUE_PINK,
	HUE_BROWN,
	HUE_TEAL,
	HUE_COUNT, /* of those above, which carry meaning and which cells may have */

	/* Scenery. */
	HUE_SLATE = HUE_COUNT,
	HUE_INDIGO,
	HUE_VIOLET,
	HUE_WINE,
	HUE_DUSK,
	HUE_EMBER,
	HUE_RUST,
	HUE_SAND,
	HUE_GOLD,
	HUE_OLIVE,
	HUE_LIME,
	HUE_FOREST,
	HUE_MINT,
	HUE_SEA,
	HUE_NAVY,
	HUE_SKY,
	HUE_ICE,
	HUE_LILAC,
	HUE_PEACH,
	HUE_STONE,
	PALETTE_HUES,
};

/* Shade 0 is nearly black, 4 is the hue at its fullest and 7 is nearly white. */
#define PALETTE_SHADES 8
#define PALETTE_SIZE (PALETTE_HUES * PALETTE_SHADES)
#define COLOUR(hue, shade) ((uint8_t)((hue)*PALETTE_SHADES + (shade)))

#define COLOUR_BLACK COLOUR(HUE_NIGHT, 0)
#define COLOUR_FIELD COLOUR(HUE_NIGHT, 1) /* inside a well or a grid */
#define COLOUR_BACKGROUND COLOUR(HUE_NIGHT, 2)
#define COLOUR_PANEL COLOUR(HUE_NIGHT, 3)
#define COLOUR_EDGE COLOUR(HUE_NIGHT, 5)
#define COLOUR_DIM COLOUR(HUE_NIGHT, 7) /* labels and hints */
#define COLOUR_TEXT COLOUR(HUE_GREY, 7)
#define COLOUR_ACCENT COLOUR(HUE_YELLOW, 4)
#define COLOUR_GOOD COLOUR(HUE_GREEN, 5)
#define COLOUR_BAD COLOUR(HUE_RED, 5)

/* Returns 0xRRGGBB. */
uint32_t palette_rgb(enum palette palette, uint8_t colour);

/* The colour of the first so many hues that looks most like this one, for a display with few. */
uint8_t palette_nearest(uint8_t colour, int hues);

#endif
