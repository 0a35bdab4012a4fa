/*
 * A backdrop is a few layers, back to front, from a sheet in art/. It is never stored as a picture:
 * the tiles that need it are painted from the layers, in dots of 2x2 pixels.
 */
#ifndef BAUDCADE_GFX_BACKDROP_H
#define BAUDCADE_GFX_BACKDROP_H

#include "baudcade/gfx/draw.h"

#define BACKDROP_COLOURS_MAX 8

/* docs/art.md says what each kind makes of a layer's size and colours. */
enum backdrop_kind {
	BACKDROP_END,
	BACKDROP_FILL,
	BACKDROP_STARS,
	BACKDROP_DISC,
	BACKDROP_SUN,
	BACKDROP_GLOW,
	BACKDROP_HILLS,
	BACKDROP_PEAKS,
	BACKDROP_TOWERS,
	BACKDROP_CLOUDS,
	BACKDROP_FLOOR,
	BACKDROP_TILES,
};

struct backdrop_layer {
	uint8_t kind;
	uint8_t seed;
	/* Its box, in pixels. With no width or height, it reaches the edge of the screen. */
	int16_t x, y, width, height;
	int16_t size;
	uint8_t count;
	uint8_t colours[BACKDROP_COLOURS_MAX];
	const struct sprite *sprite;
};

struct backdrop {
	const struct backdrop_layer *layers; /* up to BACKDROP_END; the first fills the screen */
};

#endif
