/*
 * From the canvas to a display's memory, in its pixel format, rotated, scaled and centred. That
 * memory is often uncached, so it is written in runs along its rows and never read.
 */
#ifndef BAUDCADE_GFX_BLIT_H
#define BAUDCADE_GFX_BLIT_H

#include <stddef.h>

#include "baudcade/gfx/canvas.h"

#define BLIT_SCALE_MAX 4
#define BLIT_BYTES_MAX 4
#define BLIT_TILE_MAX (BLIT_SCALE_MAX * TILE_SIZE)
#define BLIT_TAPS 4

/* A surface has at least a pixel for each tile, whichever way the picture is rotated. */
#define BLIT_SIDE_MIN TILE_COLUMNS

/*
 * After the text console's 16 colours, an indexed display has room for this many hues, and then for
 * those that differ in the colour-blind palette. Other scenery gets the nearest colour.
 */
#define BLIT_FIRST_INDEX 16
#define BLIT_HUES 20
#define BLIT_INDICES ((BLIT_HUES + HUE_COUNT - HUE_RED) * PALETTE_SHADES)

struct channel {
	uint8_t shift, bits;
};

/* Pixels are stored lowest byte first. */
struct pixel_format {
	uint8_t bytes; /* 1 to BLIT_BYTES_MAX */
	bool indexed;  /* if so, the channels mean nothing */
	struct channel red, green, blue, alpha;
};

struct surface {
	int width, height; /* at least BLIT_SIDE_MIN */
	size_t stride;     /* bytes from row to row */
	struct pixel_format format;
	/* The screen is 4:3 though its pixels are not square, as in PAL and NTSC. */
	bool anamorphic;
};

/* Zeroed, the picture is upright and may reach the edges. */
struct blit_placement {
	int margin;        /* percent of the surface that is kept clear at each edge, at least */
	bool fill;         /* go right up to the margin, even if a whole scale is nearly as large */
	int quarter_turns; /* clockwise, 0 to 3 */
};

/* One direction on the surface. Each tile is scaled alike, so that all cells look the same. */
struct blit_axis {
	int origin;    /* of the picture */
	int tile_size; /* in the surface's pixels */
	/* For each of those, the pixels of the tile whose mean it is, in ascending order. */
	uint8_t taps[BLIT_TILE_MAX][BLIT_TAPS];
};

struct blitter {
	struct surface surface;
	int quarter_turns;
	struct blit_axis x, y;
	uint32_t upper_bits; /* all of a pixel but the lowest bit of each channel */
	enum palette palette;
	uint32_t pixels[UINT8_MAX + 1]; /* of each colour */
	/* Each colour's pixel, repeated for as long as it fits. */
	uint8_t runs[UINT8_MAX + 1][BLIT_SCALE_MAX * BLIT_BYTES_MAX];
};

/* It starts with a zeroed placement. */
void blit_init(struct blitter *blitter, const struct surface *surface);

/* Clear the surface and draw everything again after this. */
void blit_set_placement(struct blitter *blitter, struct blit_placement placement);

/* Makes the whole surface black, the border included. */
void blit_clear(const struct blitter *blitter, uint8_t *pixels);

void blit_damage(struct blitter *blitter, const struct canvas *canvas, struct damage damage,
		 uint8_t *pixels);

/* Where an area of whole tiles lies on the surface. */
struct area blit_place(const struct blitter *blitter, struct area tiles);

/* The 0xRRGGBB that an indexed display is to show for BLIT_FIRST_INDEX + entry. */
uint32_t blit_index_rgb(int entry);

#endif
