#include "baudcade/gfx/backdrop.h"

#include <stdlib.h>
#include <string.h>

#include "baudcade/gfx/damage.h"
#include "baudcade/gfx/effects.h"
#include "paint.h"

#define STRIP_ROWS (TILE_SIZE / PAINT_DOT)
#define STRIP_COLUMNS (SCREEN_WIDTH / PAINT_DOT)
#define WHOLE 256

/* One layer being painted into part of a row of tiles. All is measured in dots. */
struct strip {
	const struct backdrop_layer *layer;
	struct area box, clip;
	int width, height, size;
	int top;
	uint8_t dots[STRIP_ROWS][STRIP_COLUMNS];
};

/* From 0 to WHOLE - 1, always the same for one place in one layer. */
static int noise(const struct strip *strip, int a, int b) {
	return effect_random((uint32_t)(b * WHOLE + strip->layer->seed), a, WHOLE);
}

static uint8_t *row_of(struct strip *strip, int y) {
	return strip->dots[y - strip->top];
}

/* The four dots that repeat along a row, where the first `count` colours run from top to bottom. */
static void blend(const struct strip *strip, int y, int count, uint8_t pattern[4]) {
	int level = (y - strip->box.top) * (count - 1) * DITHER_SOLID / strip->height;
	for (int x = 0; x < 4; x++) {
		pattern[x] = strip->layer->colours[level / DITHER_SOLID +
						   paint_dithers(x, y, level % DITHER_SOLID)];
	}
}

static void fill_span(struct strip *strip, int y, int left, int right) {
	uint8_t pattern[4];
	blend(strip, y, strip->layer->count, pattern);
	uint8_t *row = row_of(strip, y);
	int x = MAX(left, strip->clip.left);
	right = MIN(right, strip->clip.right);
	for (; x < right && x % 4 != 0; x++) {
		row[x] = pattern[x % 4];
	}
	for (; x + 4 <= right; x += 4) {
		memcpy(row + x, pattern, 4);
	}
	for (; x < right; x++) {
		row[x] = pattern[x % 4];
	}
}

static void paint_plain(struct strip *strip) {
	for (int y = strip->clip.top; y < strip->clip.bottom; y++) {
		fill_span(strip, y, strip->clip.left, strip->clip.right);
	}
}

/* One star somewhere in each square. */
static void paint_stars(struct strip *strip) {
	int size = strip->size;
	for (int row = strip->clip.top / size; row * size < strip->clip.bottom; row++) {
		for (int column = strip->clip.left / size; column * size < strip->clip.right;
		     column++) {
			int x = column * size + noise(strip, column, 3 * row) * size / WHOLE;
			int y = row * size + noise(strip, column, 3 * row + 1) * size / WHOLE;
			if (area_holds(strip->clip, area_at(x, y, 1, 1))) {
				row_of(strip, y)[x] =
					strip->layer->colours[noise(strip, column, 3 * row + 2) %
							      strip->layer->count];
			}
		}
	}
}

/* A sun is cut by gaps that widen towards its foot. */
static void paint_disc(struct strip *strip) {
	int height = strip->height;
	int middle = strip->box.left + strip->width / 2;
	for (int y = strip->clip.top; y < strip->clip.bottom; y++) {
		int down = 2 * (y - strip->box.top) + 1 - height;
		int reach =
			(paint_root(height * height - down * down) * strip->width / height + 1) / 2;
		if (strip->layer->kind == BACKDROP_DISC ||
		    y % strip->size >= (down + height / 2) * strip->size / (2 * height)) {
			fill_span(strip, y, middle - reach, middle + reach);
		}
	}
}

static void paint_glow(struct strip *strip) {
	int count = strip->layer->count;
	int step = 2 * WHOLE * WHOLE / strip->width;
	for (int y = strip->clip.top; y < strip->clip.bottom; y++) {
		int down = 2 * WHOLE * (y - strip->box.top) / strip->height - WHOLE;
		uint8_t *row = row_of(strip, y);
		for (int x = strip->clip.left; x < strip->clip.right; x++) {
			int across = (x - strip->box.left) * step / WHOLE - WHOLE;
			int near = (WHOLE * WHOLE - across * across - down * down) / WHOLE;
			int level =
				near > 0 ? near * near * count * DITHER_SOLID / (WHOLE * WHOLE + 1)
					 : 0;
			int index =
				level / DITHER_SOLID + paint_dithers(x, y, level % DITHER_SOLID);
			if (index > 0) {
				row[x] = strip->layer->colours[index - 1];
			}
		}
	}
}

/* From 0 to WHOLE, through a random height at each wavelength. */
static int wave(const struct strip *strip, int x, int wavelength, bool smooth) {
	int part = x % wavelength * WHOLE / wavelength;
	if (smooth) {
		part = part * part * (3 * WHOLE - 2 * part) / (WHOLE * WHOLE);
	}
	int index = x / wavelength;
	/* Crests and troughs take turns, so that no stretch is flat. */
	int from = (noise(strip, index, wavelength) + index % 2 * WHOLE) / 2;
	int to = (noise(strip, index + 1, wavelength) + (index + 1) % 2 * WHOLE) / 2;
	return from + (to - from) * part / WHOLE;
}

/* How far below the top of the box the land begins. */
static int skyline(const struct strip *strip, int x) {
	int size = strip->size;
	switch (strip->layer->kind) {
	case BACKDROP_TOWERS:
		return noise(strip, x / size, 0) * strip->height / (2 * WHOLE) +
		       (x % size == 0 ? strip->height / 3 : 0);
	case BACKDROP_PEAKS:
		return (5 * wave(strip, x, size, false) + wave(strip, x, size / 5 + 1, false)) *
		       strip->height / (10 * WHOLE);
	default:
		return wave(strip, x, size, true) * strip->height / (2 * WHOLE);
	}
}

static bool is_lit_window(const struct strip *strip, int x, int y) {
	int across = x % strip->size;
	return across % 3 == 2 && across < strip->size - 1 && y % 4 < 2 &&
	       noise(strip, x, y / 4 + 1) < WHOLE / 4;
}

/* The last colour is the light: on the crest of a hill, or in a tower's windows. */
static void paint_land(struct strip *strip) {
	const struct backdrop_layer *layer = strip->layer;
	bool towers = layer->kind == BACKDROP_TOWERS;
	uint8_t light = layer->colours[layer->count - 1];
	uint8_t patterns[STRIP_ROWS][4];
	for (int y = strip->clip.top; y < strip->clip.bottom; y++) {
		blend(strip, y, MAX(layer->count - 1, 1), patterns[y - strip->top]);
	}
	bool below_all = !towers && strip->clip.top > strip->box.top + strip->height * 3 / 5;
	for (int x = strip->clip.left; x < strip->clip.right; x++) {
		int crest = strip->box.top + (below_all ? 0 : skyline(strip, x));
		for (int y = MAX(crest, strip->clip.top); y < strip->clip.bottom; y++) {
			bool lit =
				towers ? y > crest + 1 && is_lit_window(strip, x, y) : y == crest;
			row_of(strip, y)[x] = lit ? light : patterns[y - strip->top][x % 4];
		}
	}
}

/* Flat streaks, which thin out towards the top and the bottom of the box. */
static void paint_clouds(struct strip *strip) {
	int size = strip->size;
	for (int y = strip->clip.top; y < strip->clip.bottom; y++) {
		int band = (y - strip->box.top) / 2;
		int edge = abs(4 * band + 2 - strip->height) * WHOLE / strip->height;
		for (int index = strip->clip.left / size - 1;
		     (index - 1) * size < strip->clip.right; index++) {
			int middle = index * size + noise(strip, index, band / 3) * size / WHOLE;
			int reach =
				(noise(strip, index, WHOLE + band / 3) +
				 noise(strip, index, 2 * WHOLE + band) / 2 - WHOLE / 2 - edge / 2) *
				size / (2 * WHOLE);
			fill_span(strip, y, middle - reach, middle + reach);
		}
	}
}

/* Lines that run to the middle of the box's top edge, and lines across them. */
static void paint_floor(struct strip *strip) {
	int middle = strip->box.left + strip->width / 2;
	int lead = strip->height / 6 + 1;
	int far = strip->height + lead;
	for (int y = strip->clip.top; y < strip->clip.bottom; y++) {
		int near = y - strip->box.top + lead;
		if (2 * far / near != 2 * far / (near + 1)) {
			fill_span(strip, y, strip->clip.left, strip->clip.right);
			continue;
		}
		uint8_t pattern[4];
		blend(strip, y, strip->layer->count, pattern);
		for (int x = strip->clip.left; x < strip->clip.right; x++) {
			/* Each line is drawn from where it is on this row to where it is on the
			 * next. */
			int aside = abs(x - middle) * far;
			if (aside / (strip->size * near) * strip->size * (near + 1) + far > aside) {
				row_of(strip, y)[x] = pattern[x % 4];
			}
		}
	}
}

static void paint_tiles(struct strip *strip) {
	const struct sprite *sprite = strip->layer->sprite;
	enum hue hue = (enum hue)(strip->layer->colours[0] / PALETTE_SHADES);
	for (int y = strip->clip.top; y < strip->clip.bottom; y++) {
		const char *dots =
			sprite->pixels +
			(ptrdiff_t)((y - strip->box.top) % sprite->height) * sprite->width;
		int column = (strip->clip.left - strip->box.left) % sprite->width;
		for (int x = strip->clip.left; x < strip->clip.right; x++) {
			if (dots[column] != '.') {
				row_of(strip, y)[x] = (uint8_t)paint_ink(sprite, dots[column], hue);
			}
			column = column + 1 < sprite->width ? column + 1 : 0;
		}
	}
}

static void paint_layer(struct strip *strip, const struct backdrop_layer *layer, struct area dots) {
	static void (*const painters[])(struct strip *) = {
		[BACKDROP_FILL] = paint_plain,    [BACKDROP_STARS] = paint_stars,
		[BACKDROP_DISC] = paint_disc,     [BACKDROP_SUN] = paint_disc,
		[BACKDROP_GLOW] = paint_glow,     [BACKDROP_HILLS] = paint_land,
		[BACKDROP_PEAKS] = paint_land,    [BACKDROP_TOWERS] = paint_land,
		[BACKDROP_CLOUDS] = paint_clouds, [BACKDROP_FLOOR] = paint_floor,
		[BACKDROP_TILES] = paint_tiles,
	};
	strip->layer = layer;
	strip->width = (layer->width != 0 ? layer->width : SCREEN_WIDTH - layer->x) / PAINT_DOT;
	strip->height = (layer->height != 0 ? layer->height : SCREEN_HEIGHT - layer->y) / PAINT_DOT;
	strip->size = MAX(layer->size / PAINT_DOT, 1);
	strip->box =
		area_at(layer->x / PAINT_DOT, layer->y / PAINT_DOT, strip->width, strip->height);
	strip->clip = area_overlap(strip->box, dots);
	if (!area_is_empty(strip->clip)) {
		painters[layer->kind](strip);
	}
}

static void paint_strip(struct strip *strip, const struct backdrop *backdrop, struct area dots) {
	strip->top = dots.top;
	memset(strip->dots, COLOUR_BACKGROUND, sizeof(strip->dots));
	for (const struct backdrop_layer *layer = backdrop->layers; layer->kind != BACKDROP_END;
	     layer++) {
		paint_layer(strip, layer, dots);
	}
}

static void paint_halved(const struct brush *brush, const struct draw_command *command) {
	struct point origin = {2 * command->colour, 2 * command->scale};
	struct area clip = brush->clip;
	int left = clip.left - origin.x;
	int right = MIN(clip.right - origin.x, STRIP_COLUMNS);
	for (int top = clip.top; top < clip.bottom; top += STRIP_ROWS) {
		struct strip strip;
		paint_strip(
			&strip, command->backdrop,
			(struct area){left, top - origin.y, right, top - origin.y + STRIP_ROWS});
		for (int y = top; y < MIN(top + STRIP_ROWS, clip.bottom); y++) {
			memcpy(&brush->pixels[y][clip.left], strip.dots[y - top] + left,
			       (size_t)(right - left));
		}
	}
}

/* The clip is never taller than a tile. */
void paint_backdrop(const struct brush *brush, const struct draw_command *command) {
	if (command->style) {
		paint_halved(brush, command);
		return;
	}
	struct area clip = brush->clip;
	struct area dots = {clip.left / PAINT_DOT, clip.top / PAINT_DOT,
			    (clip.right + 1) / PAINT_DOT, (clip.bottom + 1) / PAINT_DOT};
	struct strip strip;
	paint_strip(&strip, command->backdrop, dots);
	for (int y = dots.top; y < dots.bottom; y++) {
		uint16_t doubled[STRIP_COLUMNS];
		const uint8_t *row = row_of(&strip, y);
		for (int x = dots.left; x < dots.right; x++) {
			doubled[x] = (uint16_t)(row[x] * 0x101);
		}
		for (int line = MAX(y * PAINT_DOT, clip.top);
		     line < MIN((y + 1) * PAINT_DOT, clip.bottom); line++) {
			memcpy(&brush->pixels[line][clip.left], (uint8_t *)doubled + clip.left,
			       (size_t)(clip.right - clip.left));
		}
	}
}
