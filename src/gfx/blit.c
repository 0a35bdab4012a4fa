#include "baudcade/gfx/blit.h"

#include <string.h>

#define RUN_SIZE ((size_t)BLIT_SCALE_MAX * BLIT_BYTES_MAX)
/* A run is copied whole, so the last one may reach past the end of a line. */
#define LINE_SIZE ((SCREEN_WIDTH + 1) * RUN_SIZE)

/* A whole scale keeps every stroke the same width, which is worth a border up to a point. */
#define WHOLE_SCALE_PERCENT 85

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

/* Inlined with a constant step, so that a pixel is two loads and a store. */
static inline void widen_evenly(const struct blitter *blitter, const uint8_t *restrict from,
				const uint8_t *end, uint8_t *restrict line, size_t step) {
	for (; from < end; from += TILE_SIZE, line += TILE_SIZE * step) {
#pragma GCC unroll 20
		for (size_t x = 0; x < TILE_SIZE; x++) {
			memcpy(line + x * step, blitter->runs[from[x]], step);
		}
	}
}

/* Each run is longer than it need be, and the next overwrites the excess. */
static void widen_anyhow(const struct blitter *blitter, const uint8_t *restrict from,
			 const uint8_t *end, uint8_t *restrict line) {
	size_t bytes = blitter->surface.format.bytes;
	size_t tile_size = (size_t)blitter->tile_size;
	size_t starts[TILE_SIZE];
	for (size_t x = 0; x < TILE_SIZE; x++) {
		starts[x] = x * tile_size / TILE_SIZE * bytes;
	}
	for (; from < end; from += TILE_SIZE, line += tile_size * bytes) {
		for (size_t x = 0; x < TILE_SIZE; x++) {
			memcpy(line + starts[x], blitter->runs[from[x]], RUN_SIZE);
		}
	}
}

static void widen(const struct blitter *blitter, const uint8_t *from, const uint8_t *end,
		  uint8_t *line) {
	bool whole = blitter->tile_size % TILE_SIZE == 0;
	int step = whole ? blitter->tile_size / TILE_SIZE * blitter->surface.format.bytes : 0;
	if (step == sizeof(uint16_t)) {
		widen_evenly(blitter, from, end, line, sizeof(uint16_t));
	} else if (step == sizeof(uint32_t)) {
		widen_evenly(blitter, from, end, line, sizeof(uint32_t));
	} else if (step == sizeof(uint64_t)) {
		widen_evenly(blitter, from, end, line, sizeof(uint64_t));
	} else {
		widen_anyhow(blitter, from, end, line);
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
static void narrow(const struct blitter *blitter, const uint8_t *upper, const uint8_t *lower,
		   int width, uint8_t *line) {
	const struct pixel_format *format = &blitter->surface.format;
	uint32_t used = UINT32_MAX >> (BLIT_BYTES_MAX - format->bytes) * 8;
	uint32_t lowest_bits = BIT(format->red.shift) | BIT(format->green.shift) |
			       BIT(format->blue.shift) | BIT(format->alpha.shift) | ~used;
	for (int x = 0, first = 0; x < width; x++, line += format->bytes) {
		int last = (x + 1) * TILE_SIZE / blitter->tile_size - 1;
		uint32_t pixel = pixel_of(blitter, upper[first]);
		if (!format->indexed) {
			pixel = average(average(pixel, pixel_of(blitter, upper[last]), lowest_bits),
					average(pixel_of(blitter, lower[first]),
						pixel_of(blitter, lower[last]), lowest_bits),
					lowest_bits);
		}
		memcpy(line, &pixel, sizeof(pixel));
		first = last + 1;
	}
}

static void blit_area(const struct blitter *blitter, const struct canvas *canvas, struct area area,
		      uint8_t *pixels) {
	const struct surface *surface = &blitter->surface;
	struct area place = blit_place(blitter, area);
	int width = place.right - place.left;
	int tile_size = blitter->tile_size;
	pixels += (size_t)place.top * surface->stride + (size_t)place.left * surface->format.bytes;

	_Alignas(64) uint8_t line[LINE_SIZE];
	int line_source = -1;
	for (int y = 0; y < place.bottom - place.top; y++, pixels += surface->stride) {
		int first = area.top + y * TILE_SIZE / tile_size;
		int last = area.top + ((y + 1) * TILE_SIZE - 1) / tile_size;
		const uint8_t *from = &canvas->pixels[last][area.left];
		if (tile_size < TILE_SIZE) {
			narrow(blitter, &canvas->pixels[first][area.left], from, width, line);
		} else if (last != line_source) {
			widen(blitter, from, from + (area.right - area.left), line);
			line_source = last;
		}
		memcpy(pixels, line, (size_t)width * surface->format.bytes);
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
