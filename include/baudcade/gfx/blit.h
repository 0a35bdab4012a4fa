/*
 * From the canvas to a display's memory, in its pixel format, scaled and centred. That memory is
 * often uncached, so it is written in row order and never read.
 */
#ifndef BAUDCADE_GFX_BLIT_H
#define BAUDCADE_GFX_BLIT_H

#include <stddef.h>

#include "baudcade/gfx/canvas.h"

#define BLIT_SCALE_MAX 4
#define BLIT_BYTES_MAX 4

/* An indexed display holds both palettes, after the text console's 16 colours. */
#define BLIT_FIRST_INDEX 16
#define BLIT_INDICES (2 * PALETTE_SIZE)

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
	int width, height; /* at least TILE_COLUMNS by TILE_ROWS */
	size_t stride;     /* bytes from row to row */
	struct pixel_format format;
};

struct blitter {
	struct surface surface;
	/* A tile is this many of the surface's pixels a side, so that all cells scale alike. */
	int tile_size;
	int left, top;
	/*
	 * Within a tile. Enlarging: the byte at which each of the canvas's pixels starts.
	 * Shrinking: the canvas's pixel at which each of the surface's starts.
	 */
	uint16_t starts[TILE_SIZE + 1];
	enum palette palette;
	/* Each colour's pixel, repeated for as long as it fits. */
	uint8_t runs[UINT8_MAX + 1][BLIT_SCALE_MAX * BLIT_BYTES_MAX];
};

void blit_init(struct blitter *blitter, const struct surface *surface);

/* Makes the whole surface black, the border included. */
void blit_clear(const struct blitter *blitter, uint8_t *pixels);

void blit_damage(struct blitter *blitter, const struct canvas *canvas, struct damage damage,
		 uint8_t *pixels);

/* Where an area of whole tiles lies on the surface. */
struct area blit_place(const struct blitter *blitter, struct area tiles);

/* The 0xRRGGBB that an indexed display is to show for BLIT_FIRST_INDEX + entry. */
uint32_t blit_index_rgb(int entry);

#endif
