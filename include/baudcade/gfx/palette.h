/* Colours by index: a dozen hues in eight shades each, and the roles that screens draw with. */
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
	HUE_COUNT,
};

/* Shade 0 is nearly black, 4 is the hue at its fullest and 7 is nearly white. */
#define PALETTE_SHADES 8
#define PALETTE_SIZE (HUE_COUNT * PALETTE_SHADES)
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

#endif
