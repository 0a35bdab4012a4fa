#include "baudcade/gfx/blit.h"

#include <string.h>

#define COLOUR_BLIND_OFFSET ((BLIT_HUES - HUE_RED) * PALETTE_SHADES)
#define RUN_SIZE ((size_t)BLIT_SCALE_MAX * BLIT_BYTES_MAX)

/* A whole scale keeps every stroke sharp, which is worth a border up to a point. */
#define WHOLE_SCALE_PERCENT 85

/* Some tiles, already rotated, and the place in the surface's memory for the first of them. */
struct block {
	const uint8_t *from; /* its rows are SCREEN_WIDTH apart */
	int columns, rows;   /* of tiles */
	uint8_t *to;
};

static uint32_t encode_channel(struct channel channel, uint8_t level) {
	uint32_t most = BIT(channel.bits) - 1;
	return (level * most + UINT8_MAX / 2) / UINT8_MAX << channel.shift;
}

static uint32_t encode(const struct pixel_format *format, enum palette palette, uint8_t colour) {
	if (format->indexed) {
		colour = palette_nearest(colour, BLIT_HUES);
		bool differs = palette != PALETTE_STANDARD && colour >= COLOUR(HUE_RED, 0) &&
			       colour < COLOUR(HUE_COUNT, 0);
		return BLIT_FIRST_INDEX + colour + (differs ? COLOUR_BLIND_OFFSET : 0);
	}
	uint32_t rgb = palette_rgb(palette, colour);
	return encode_channel(format->red, (uint8_t)(rgb >> 16)) |
	       encode_channel(format->green, (uint8_t)(rgb >> 8)) |
	       encode_channel(format->blue, (uint8_t)rgb) |
	       encode_channel(format->alpha, UINT8_MAX);
}

uint32_t blit_index_rgb(int entry) {
	return entry < BLIT_HUES * PALETTE_SHADES
		       ? palette_rgb(PALETTE_STANDARD, (uint8_t)entry)
		       : palette_rgb(PALETTE_COLOUR_BLIND, (uint8_t)(entry - COLOUR_BLIND_OFFSET));
}

static void load_palette(struct blitter *blitter, enum palette palette) {
	const struct pixel_format *format = &blitter->surface.format;
	blitter->palette = palette;
	for (int colour = 0; colour < PALETTE_SIZE; colour++) {
		uint32_t pixel = encode(format, palette, (uint8_t)colour);
		blitter->pixels[colour] = pixel;
		for (size_t i = 0; i < RUN_SIZE; i++) {
			blitter->runs[colour][i] = (uint8_t)(pixel >> i % format->bytes * 8);
		}
	}
}

/*
 * A box filter: each pixel of the surface is sampled at four even steps. One that lies within a
 * pixel of the canvas keeps its colour, so edges stay sharp, and one that lies across two is their
 * mix, so strokes keep their weight. Colour indices cannot be mixed, and take the nearest.
 */
static void init_axis(struct blit_axis *axis, int extent, int tiles, int tile_size, bool nearest) {
	axis->origin = (extent - tiles * tile_size) / 2;
	axis->tile_size = tile_size;
	for (int at = 0; at < tile_size; at++) {
		for (int tap = 0; tap < BLIT_TAPS; tap++) {
			int eighths = 8 * at + (nearest ? 4 : 2 * tap + 1);
			axis->taps[at][tap] = (uint8_t)(eighths * TILE_SIZE / (8 * tile_size));
		}
	}
}

static int tile_size_within(int extent, int margin, int tiles) {
	return CLAMP(extent * (100 - 2 * margin) / 100 / tiles, 1, BLIT_TILE_MAX);
}

void blit_set_placement(struct blitter *blitter, struct blit_placement placement) {
	const struct surface *surface = &blitter->surface;
	bool sideways = placement.quarter_turns % 2 != 0;
	int columns = sideways ? TILE_ROWS : TILE_COLUMNS;
	int rows = sideways ? TILE_COLUMNS : TILE_ROWS;
	int square_width = surface->anamorphic ? surface->height * 4 / 3 : surface->width;

	int height = MIN(tile_size_within(square_width, placement.margin, columns),
			 tile_size_within(surface->height, placement.margin, rows));
	int whole = height / TILE_SIZE * TILE_SIZE;
	if (!placement.fill && !surface->anamorphic &&
	    whole * 100 >= height * WHOLE_SCALE_PERCENT) {
		height = whole;
	}
	int width = CLAMP((height * surface->width + square_width / 2) / square_width, 1,
			  tile_size_within(surface->width, placement.margin, columns));
	blitter->quarter_turns = placement.quarter_turns;
	init_axis(&blitter->x, surface->width, columns, width, surface->format.indexed);
	init_axis(&blitter->y, surface->height, rows, height, surface->format.indexed);
}

void blit_init(struct blitter *blitter, const struct surface *surface) {
	const struct pixel_format *format = &surface->format;
	*blitter = (struct blitter){
		.surface = *surface,
		.upper_bits = ~(BIT(format->red.shift) | BIT(format->green.shift) |
				BIT(format->blue.shift) | BIT(format->alpha.shift)),
	};
	blit_set_placement(blitter, (struct blit_placement){0});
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

/* Where an area of the canvas lies once the whole canvas is rotated. */
static struct area rotate_area(struct area area, int quarter_turns) {
	for (int turn = 0; turn < quarter_turns; turn++) {
		int height = turn % 2 == 0 ? SCREEN_HEIGHT : SCREEN_WIDTH;
		area = (struct area){height - area.bottom, area.left, height - area.top,
				     area.right};
	}
	return area;
}

static struct area scale_area(const struct blitter *blitter, struct area rotated) {
	const struct blit_axis *x = &blitter->x, *y = &blitter->y;
	return (struct area){
		.left = x->origin + rotated.left / TILE_SIZE * x->tile_size,
		.top = y->origin + rotated.top / TILE_SIZE * y->tile_size,
		.right = x->origin + rotated.right / TILE_SIZE * x->tile_size,
		.bottom = y->origin + rotated.bottom / TILE_SIZE * y->tile_size,
	};
}

struct area blit_place(const struct blitter *blitter, struct area tiles) {
	return scale_area(blitter, rotate_area(tiles, blitter->quarter_turns));
}

/* Compared as words: not every compiler inlines a memcmp() of this size. */
static inline bool same_row(const uint8_t *a, const uint8_t *b) {
	uint32_t difference = 0;
#pragma GCC unroll 5
	for (size_t at = 0; at < TILE_SIZE; at += sizeof(uint32_t)) {
		uint32_t word_a, word_b;
		memcpy(&word_a, a + at, sizeof(word_a));
		memcpy(&word_b, b + at, sizeof(word_b));
		difference |= word_a ^ word_b;
	}
	return difference == 0;
}

/*
 * A whole scale, at which a pixel of the canvas is `run` bytes. Inlined with that constant, a pixel
 * is two loads and a store. Most of a line is like the line above, so only the rest is converted.
 */
static inline __attribute__((always_inline)) void repeat_pixels(const struct blitter *blitter,
								struct block block, size_t run) {
	_Alignas(64) uint8_t line[SCREEN_WIDTH * RUN_SIZE];
	size_t width = (size_t)block.columns * TILE_SIZE;
	int copies = blitter->y.tile_size / TILE_SIZE;
	for (int y = 0; y < block.rows * TILE_SIZE; y++, block.from += SCREEN_WIDTH) {
		for (size_t left = 0; left < width; left += TILE_SIZE) {
			const uint8_t *from = block.from + left;
			if (y > 0 && same_row(from, from - SCREEN_WIDTH)) {
				continue;
			}
#pragma GCC unroll 20
			for (size_t x = 0; x < TILE_SIZE; x++) {
				/* NOLINTNEXTLINE(*.ArraySubscript): rotate_band() set it. */
				memcpy(line + (left + x) * run, blitter->runs[from[x]], run);
			}
		}
		for (int copy = 0; copy < copies; copy++, block.to += blitter->surface.stride) {
			memcpy(block.to, line, width * run);
		}
	}
}

/* Every channel at once; without its lowest bit, none spills into the next. */
static inline uint32_t mean(uint32_t a, uint32_t b, uint32_t upper_bits) {
	return (a & b) + (((a ^ b) & upper_bits) >> 1);
}

static inline uint32_t mean_of_four(uint32_t a, uint32_t b, uint32_t c, uint32_t d,
				    uint32_t upper_bits) {
	return mean(mean(a, b, upper_bits), mean(c, d, upper_bits), upper_bits);
}

static void filter_across(const struct blitter *blitter, const uint8_t *from,
			  uint32_t *restrict line) {
	const uint32_t *pixels = blitter->pixels;
	int width = blitter->x.tile_size;
	/* When enlarging, the middle taps are on the same pixels as the outer ones. */
	bool enlarging = width >= TILE_SIZE;
	for (int x = 0; x < width; x++) {
		const uint8_t *taps = blitter->x.taps[x];
		uint8_t first = from[taps[0]], last = from[taps[3]];
		line[x] = enlarging && first == last
				  ? pixels[first]
				  : mean_of_four(pixels[first], pixels[from[taps[1]]],
						 pixels[from[taps[2]]], pixels[last],
						 blitter->upper_bits);
	}
}

/* In groups of four pixels, which a compiler makes into vectors where the processor has them. */
static void filter_down(const struct blitter *blitter, const uint32_t *const rows[BLIT_TAPS],
			uint32_t *restrict line) {
	const uint32_t *a = rows[0], *b = rows[1], *c = rows[2], *d = rows[3];
	uint32_t upper_bits = blitter->upper_bits;
	size_t width = ((size_t)blitter->x.tile_size + 3) & ~(size_t)3;
	for (size_t x = 0; x < width; x++) {
		line[x] = mean_of_four(a[x], b[x], c[x], d[x], upper_bits);
	}
}

/* Each store spills into the next pixel, so `packed` has room for one more. */
static void pack(const uint32_t *line, int width, size_t bytes, uint8_t *restrict packed) {
	for (int x = 0; x < width; x++, packed += bytes) {
		memcpy(packed, &line[x], sizeof(line[x]));
	}
}

/* Any scale. A row that is like the one above is filtered once, and needs no mixing with it. */
static void filter_tile(const struct blitter *blitter, const uint8_t *from, uint8_t *to) {
	int width = blitter->x.tile_size;
	uint32_t lines[TILE_SIZE][BLIT_TILE_MAX];
	const uint32_t *line_of[TILE_SIZE];
	for (int y = 0; y < TILE_SIZE; y++, from += SCREEN_WIDTH) {
		if (y > 0 && same_row(from, from - SCREEN_WIDTH)) {
			line_of[y] = line_of[y - 1];
		} else {
			/* filter_down() reads up to the end of the last group. */
			memset(&lines[y][(width - 1) & ~3], 0, 4 * sizeof(uint32_t));
			filter_across(blitter, from, lines[y]);
			line_of[y] = lines[y];
		}
	}

	size_t bytes = blitter->surface.format.bytes;
	uint32_t mixed[BLIT_TILE_MAX];
	uint8_t packed[BLIT_TILE_MAX * BLIT_BYTES_MAX];
	const uint32_t *in_packed = NULL;
	for (int y = 0; y < blitter->y.tile_size; y++, to += blitter->surface.stride) {
		const uint8_t *taps = blitter->y.taps[y];
		const uint32_t *line = line_of[taps[0]];
		if (line != line_of[taps[3]]) {
			const uint32_t *rows[] = {line, line_of[taps[1]], line_of[taps[2]],
						  line_of[taps[3]]};
			filter_down(blitter, rows, mixed);
			line = mixed;
		}
		if (bytes < sizeof(uint32_t) && (line != in_packed || line == mixed)) {
			pack(line, width, bytes, packed);
			in_packed = line;
		}
		memcpy(to, bytes < sizeof(uint32_t) ? packed : (const void *)line,
		       (size_t)width * bytes);
	}
}

static void filter_block(const struct blitter *blitter, struct block block) {
	size_t across = (size_t)blitter->x.tile_size * blitter->surface.format.bytes;
	size_t down = (size_t)blitter->y.tile_size * blitter->surface.stride;
	for (size_t row = 0; row < (size_t)block.rows; row++) {
		for (size_t column = 0; column < (size_t)block.columns; column++) {
			filter_tile(blitter, block.from + (row * SCREEN_WIDTH + column) * TILE_SIZE,
				    block.to + row * down + column * across);
		}
	}
}

/* At a whole scale the filter gives the same pixels, so only the common ones have a shortcut. */
static void scale_block(const struct blitter *blitter, struct block block) {
	int size = blitter->x.tile_size;
	bool whole = size == blitter->y.tile_size && size % TILE_SIZE == 0;
	switch (whole ? size / TILE_SIZE * blitter->surface.format.bytes : 0) {
	case 2:
		repeat_pixels(blitter, block, 2);
		break;
	case 4:
		repeat_pixels(blitter, block, 4);
		break;
	case 8:
		repeat_pixels(blitter, block, 8);
		break;
	case 12:
		repeat_pixels(blitter, block, 12);
		break;
	case 16:
		repeat_pixels(blitter, block, 16);
		break;
	default:
		filter_block(blitter, block);
	}
}

static struct block block_at(const struct blitter *blitter, const uint8_t *from,
			     struct area rotated, uint8_t *pixels) {
	struct area place = scale_area(blitter, rotated);
	return (struct block){
		.from = from,
		.columns = (rotated.right - rotated.left) / TILE_SIZE,
		.rows = (rotated.bottom - rotated.top) / TILE_SIZE,
		.to = pixels + (size_t)place.top * blitter->surface.stride +
		      (size_t)place.left * blitter->surface.format.bytes,
	};
}

/*
 * Copies one row of tiles out of the rotated canvas. Rotating colour indices before they are scaled
 * moves the fewest bytes, and leaves the display's memory to be written along its rows.
 */
static void rotate_band(const struct canvas *canvas, int quarter_turns, struct area band,
			uint8_t (*restrict to)[SCREEN_WIDTH]) {
	/* In the canvas: the rotated picture's first pixel, and the steps across and down it. */
	static const struct {
		int origin, across, down;
	} walks[] = {
		[1] = {(SCREEN_HEIGHT - 1) * SCREEN_WIDTH, -SCREEN_WIDTH, 1},
		[2] = {SCREEN_HEIGHT * SCREEN_WIDTH - 1, -1, -SCREEN_WIDTH},
		[3] = {SCREEN_WIDTH - 1, SCREEN_WIDTH, -1},
	};
	const uint8_t *pixels = (const uint8_t *)canvas->pixels;
	ptrdiff_t across = walks[quarter_turns].across, down = walks[quarter_turns].down;
	ptrdiff_t top = walks[quarter_turns].origin + band.left * across + band.top * down;
	for (int x = 0; x < band.right - band.left; x++, top += across) {
#pragma GCC unroll 20
		for (int y = 0; y < TILE_SIZE; y++) {
			to[y][x] = pixels[top + y * down];
		}
	}
}

static void blit_rotated(const struct blitter *blitter, const struct canvas *canvas,
			 struct area area, uint8_t *pixels) {
	uint8_t rotated[TILE_SIZE][SCREEN_WIDTH];
	area = rotate_area(area, blitter->quarter_turns);
	for (int top = area.top; top < area.bottom; top += TILE_SIZE) {
		struct area band = {area.left, top, area.right, top + TILE_SIZE};
		rotate_band(canvas, blitter->quarter_turns, band, rotated);
		scale_block(blitter, block_at(blitter, (const uint8_t *)rotated, band, pixels));
	}
}

void blit_damage(struct blitter *blitter, const struct canvas *canvas, struct damage damage,
		 uint8_t *pixels) {
	if (blitter->palette != canvas->palette) {
		load_palette(blitter, canvas->palette);
	}
	struct area area;
	while (damage_take_area(&damage, &area)) {
		if (blitter->quarter_turns != 0) {
			blit_rotated(blitter, canvas, area, pixels);
		} else {
			const uint8_t *from = &canvas->pixels[area.top][area.left];
			scale_block(blitter, block_at(blitter, from, area, pixels));
		}
	}
}
