#include "baudcade/gfx/blit.h"

#include <string.h>

#define RUN_SIZE ((size_t)BLIT_SCALE_MAX * BLIT_BYTES_MAX)
/* A run is copied whole, so the last one may reach past the end of a line. */
#define LINE_SIZE ((SCREEN_WIDTH + 1) * RUN_SIZE)

/* A whole scale keeps every stroke the same width, which is worth a border up to a point. */
#define WHOLE_SCALE_PERCENT 85

/* The first and last rows of the canvas that a line of the surface covers. */
struct source {
	const uint8_t *upper, *lower;
};

static int choose_tile_size(const struct surface *surface) {
	int fitting = MIN(surface->width / TILE_COLUMNS, surface->height / TILE_ROWS);
	fitting = MIN(fitting, BLIT_SCALE_MAX * TILE_SIZE);
	int whole = fitting / TILE_SIZE * TILE_SIZE;
	return whole * 100 >= fitting * WHOLE_SCALE_PERCENT ? whole : fitting;
}

static uint32_t encode_channel(struct channel channel, uint8_t level) {
	uint32_t most = BIT(channel.bits) - 1;
	return (level * most + UINT8_MAX / 2) / UINT8_MAX << channel.shift;
}

static uint32_t encode(const struct pixel_format *format, enum palette palette, uint8_t colour) {
	if (format->indexed) {
		return BLIT_FIRST_INDEX + palette * PALETTE_SIZE + colour;
	}
	uint32_t rgb = palette_rgb(palette, colour);
	return encode_channel(format->red, (uint8_t)(rgb >> 16)) |
	       encode_channel(format->green, (uint8_t)(rgb >> 8)) |
	       encode_channel(format->blue, (uint8_t)rgb) |
	       encode_channel(format->alpha, UINT8_MAX);
}

uint32_t blit_index_rgb(int entry) {
	return palette_rgb((enum palette)(entry / PALETTE_SIZE), (uint8_t)(entry % PALETTE_SIZE));
}

static void load_palette(struct blitter *blitter, enum palette palette) {
	const struct pixel_format *format = &blitter->surface.format;
	blitter->palette = palette;
	for (int colour = 0; colour < PALETTE_SIZE; colour++) {
		uint32_t pixel = encode(format, palette, (uint8_t)colour);
		for (size_t i = 0; i < RUN_SIZE; i++) {
			blitter->runs[colour][i] = (uint8_t)(pixel >> i % format->bytes * 8);
		}
	}
}

void blit_init(struct blitter *blitter, const struct surface *surface) {
	int tile_size = choose_tile_size(surface);
	*blitter = (struct blitter){
		.surface = *surface,
		.tile_size = tile_size,
		.left = (surface->width - TILE_COLUMNS * tile_size) / 2,
		.top = (surface->height - TILE_ROWS * tile_size) / 2,
	};
	for (int x = 0; x <= MIN(tile_size, TILE_SIZE); x++) {
		blitter->starts[x] =
			(uint16_t)(tile_size < TILE_SIZE
					   ? x * TILE_SIZE / tile_size
					   : x * tile_size / TILE_SIZE * surface->format.bytes);
	}
	load_palette(blitter, PALETTE_STANDARD);
}

void blit_clear(const struct blitter *blitter, uint8_t *pixels) {
	const struct surface *surface = &blitter->surface;
	size_t bytes = surface->format.bytes;
	uint8_t black[SCREEN_WIDTH * BLIT_BYTES_MAX];
	for (size_t x = 0; x < SCREEN_WIDTH; x++) {
		memcpy(black + x * bytes, blitter->runs[COLOUR_BLACK], bytes);
	}
	for (int y = 0; y < surface->height; y++, pixels += surface->stride) {
		for (int x = 0; x < surface->width; x += SCREEN_WIDTH) {
			memcpy(pixels + (size_t)x * bytes, black,
			       (size_t)MIN(surface->width - x, SCREEN_WIDTH) * bytes);
		}
	}
}

struct area blit_place(const struct blitter *blitter, struct area tiles) {
	return (struct area){
		.left = blitter->left + tiles.left / TILE_SIZE * blitter->tile_size,
		.top = blitter->top + tiles.top / TILE_SIZE * blitter->tile_size,
		.right = blitter->left + tiles.right / TILE_SIZE * blitter->tile_size,
		.bottom = blitter->top + tiles.bottom / TILE_SIZE * blitter->tile_size,
	};
}

/*
 * Inlined with a constant size, so that a pixel is a few loads and one store. A run may be longer
 * than it need be: the next overwrites the excess.
 */
static inline void widen(const struct blitter *blitter, const uint8_t *restrict from,
			 uint8_t *restrict line, size_t size) {
#pragma GCC unroll 20
	for (size_t x = 0; x < TILE_SIZE; x++) {
		memcpy(line + blitter->starts[x], blitter->runs[from[x]], size);
	}
}

static uint32_t pixel_of(const struct blitter *blitter, uint8_t colour) {
	uint32_t pixel;
	memcpy(&pixel, blitter->runs[colour], sizeof(pixel));
	return pixel;
}

/* Every channel at once; without its lowest bit, none spills into the next. */
static uint32_t average(uint32_t a, uint32_t b, uint32_t lowest_bits) {
	return (a & b) + (((a ^ b) & ~lowest_bits) >> 1);
}

/* Blends, because merely leaving pixels out would lose the thin strokes of the text. */
static void narrow(const struct blitter *blitter, struct source from, uint8_t *line) {
	const struct pixel_format *format = &blitter->surface.format;
	uint32_t used = UINT32_MAX >> (BLIT_BYTES_MAX - format->bytes) * 8;
	uint32_t lowest_bits = BIT(format->red.shift) | BIT(format->green.shift) |
			       BIT(format->blue.shift) | BIT(format->alpha.shift) | ~used;
	for (int x = 0; x < blitter->tile_size; x++, line += format->bytes) {
		int first = blitter->starts[x], last = blitter->starts[x + 1] - 1;
		uint32_t pixel = pixel_of(blitter, from.upper[first]);
		if (!format->indexed) {
			uint32_t upper =
				average(pixel, pixel_of(blitter, from.upper[last]), lowest_bits);
			uint32_t lower = average(pixel_of(blitter, from.lower[first]),
						 pixel_of(blitter, from.lower[last]), lowest_bits);
			pixel = average(upper, lower, lowest_bits);
		}
		memcpy(line, &pixel, sizeof(pixel));
	}
}

/* The commonest whole scales, at which a run is exactly one store. */
static inline void widen_evenly(const struct blitter *blitter, const uint8_t *restrict from,
				uint8_t *restrict line, size_t size) {
#pragma GCC unroll 20
	for (size_t x = 0; x < TILE_SIZE; x++) {
		memcpy(line + x * size, blitter->runs[from[x]], size);
	}
}

/* What spills beyond the tile's `size` bytes is put right, since the next tile may not follow. */
static void scale_anyhow(const struct blitter *blitter, struct source from, uint8_t *line,
			 size_t size) {
	uint8_t next[RUN_SIZE];
	memcpy(next, line + size, RUN_SIZE);
	int most_copies = (blitter->tile_size + TILE_SIZE - 1) / TILE_SIZE;
	if (blitter->tile_size < TILE_SIZE) {
		narrow(blitter, from, line);
	} else if ((size_t)most_copies * blitter->surface.format.bytes <= sizeof(uint64_t)) {
		widen(blitter, from.lower, line, sizeof(uint64_t));
	} else {
		widen(blitter, from.lower, line, RUN_SIZE);
	}
	memcpy(line + size, next, RUN_SIZE);
}

/* Converts the parts of a line whose BIT() is in `tiles`. */
static void convert(const struct blitter *blitter, struct source from, uint32_t tiles,
		    uint8_t *line) {
	size_t size = (size_t)blitter->tile_size * blitter->surface.format.bytes;
	size_t run = blitter->tile_size % TILE_SIZE == 0 ? size / TILE_SIZE : 0;
	for (; tiles != 0; tiles &= tiles - 1) {
		size_t tile = (size_t)__builtin_ctz(tiles);
		struct source part = {from.upper + tile * TILE_SIZE, from.lower + tile * TILE_SIZE};
		if (run == sizeof(uint32_t)) {
			widen_evenly(blitter, part.lower, line + tile * size, sizeof(uint32_t));
		} else if (run == sizeof(uint64_t)) {
			widen_evenly(blitter, part.lower, line + tile * size, sizeof(uint64_t));
		} else {
			scale_anyhow(blitter, part, line + tile * size, size);
		}
	}
}

/* BIT() of each tile in which two rows differ. With no row before, that is all of them. */
static uint32_t compare_rows(const uint8_t *row, const uint8_t *before, int count) {
	if (before == NULL) {
		return UINT32_MAX >> (TILE_COLUMNS - count);
	}
	uint32_t tiles = 0;
	for (int tile = 0; tile < count; tile++, row += TILE_SIZE, before += TILE_SIZE) {
		tiles |= (uint32_t)(memcmp(row, before, TILE_SIZE) != 0) << tile;
	}
	return tiles;
}

/* Most of a line is like the line above, so only the rest is converted anew. */
static void blit_area(const struct blitter *blitter, const struct canvas *canvas, struct area area,
		      uint8_t *pixels) {
	const struct surface *surface = &blitter->surface;
	struct area place = blit_place(blitter, area);
	int tile_size = blitter->tile_size;
	int count = (area.right - area.left) / TILE_SIZE;
	pixels += (size_t)place.top * surface->stride + (size_t)place.left * surface->format.bytes;

	_Alignas(64) uint8_t line[LINE_SIZE];
	struct source was = {0};
	for (int y = 0; y < place.bottom - place.top; y++, pixels += surface->stride) {
		int first = area.top + y * TILE_SIZE / tile_size;
		int last = area.top + ((y + 1) * TILE_SIZE - 1) / tile_size;
		struct source from = {&canvas->pixels[first][area.left],
				      &canvas->pixels[last][area.left]};
		if (from.lower != was.lower) {
			uint32_t tiles = compare_rows(from.lower, was.lower, count);
			if (tile_size < TILE_SIZE) {
				tiles |= compare_rows(from.upper, was.upper, count);
			}
			convert(blitter, from, tiles, line);
			was = from;
		}
		memcpy(pixels, line, (size_t)(place.right - place.left) * surface->format.bytes);
	}
}

void blit_damage(struct blitter *blitter, const struct canvas *canvas, struct damage damage,
		 uint8_t *pixels) {
	if (blitter->palette != canvas->palette) {
		load_palette(blitter, canvas->palette);
	}
	struct area area;
	while (damage_take_area(&damage, &area)) {
		blit_area(blitter, canvas, area, pixels);
	}
}
