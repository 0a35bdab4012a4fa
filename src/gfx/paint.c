#include "paint.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "font.h"

void paint_fill(const struct brush *brush, struct area area, uint8_t colour) {
	area = area_overlap(area, brush->clip);
	if (area_is_empty(area)) {
		return;
	}
	for (int y = area.top; y < area.bottom; y++) {
		memset(&brush->pixels[y][area.left], colour, (size_t)(area.right - area.left));
	}
}

static void paint_shade(const struct brush *brush, const struct draw_command *command) {
	for (int y = brush->clip.top; y < brush->clip.bottom; y++) {
		for (int x = brush->clip.left; x < brush->clip.right; x++) {
			brush->pixels[y][x] = paint_darker(brush->pixels[y][x], command->style);
		}
	}
}

/* One row of pixels, which the clip may cut or miss. */
static inline void paint_span(const struct brush *brush, int left, int right, int y,
			      uint8_t colour) {
	left = MAX(left, brush->clip.left);
	right = MIN(right, brush->clip.right);
	if (left < right) {
		memset(&brush->pixels[y][left], colour, (size_t)(right - left));
	}
}

static void dither_row(const struct brush *brush, int y, uint8_t colour, int cover) {
	uint8_t *row = brush->pixels[y];
	for (int x = brush->clip.left; x < MIN(brush->clip.left + 4 * PAINT_DOT, brush->clip.right);
	     x++) {
		if (paint_dithers(x / PAINT_DOT, y / PAINT_DOT, cover)) {
			for (int same = x, right = brush->clip.right; same < right;
			     same += 4 * PAINT_DOT) {
				row[same] = colour;
			}
		}
	}
}

static void paint_dither(const struct brush *brush, const struct draw_command *command) {
	for (int y = brush->clip.top; y < brush->clip.bottom; y++) {
		dither_row(brush, y, command->colour, command->style);
	}
}

static void paint_gradient(const struct brush *brush, const struct draw_command *command) {
	int change = command->style - command->colour;
	bool one_hue = command->style / PALETTE_SHADES == command->colour / PALETTE_SHADES;
	int steps = one_hue ? MAX(abs(change), 1) : 1;
	for (int y = brush->clip.top; y < brush->clip.bottom; y++) {
		int level = (y - command->y) / PAINT_DOT * PAINT_DOT * (steps * DITHER_SOLID + 1) /
			    command->height;
		int colour = command->colour + level / DITHER_SOLID * change / steps;
		paint_span(brush, brush->clip.left, brush->clip.right, y, (uint8_t)colour);
		dither_row(brush, y, (uint8_t)(colour + change / steps), level % DITHER_SOLID);
	}
}

int paint_root(int square) {
	int root = 0;
	for (int bit = 1 << 14; bit != 0; bit >>= 1) {
		root += (root + bit) * (root + bit) <= square ? bit : 0;
	}
	return root;
}

/* In half pixels from the centre, so that both sides come out alike. */
static void paint_ring(const struct brush *brush, const struct draw_command *ring) {
	int outer = ring->width;
	int inner = MAX(outer - 2 * ring->scale, 0);
	int middle = ring->x + ring->width / 2;
	for (int y = brush->clip.top; y < brush->clip.bottom; y++) {
		int down = 2 * (y - ring->y) + 1 - outer;
		int far = (paint_root(outer * outer - down * down) + 1) / 2;
		int near = (paint_root(inner * inner - down * down) + 1) / 2;
		paint_span(brush, middle - far, middle - near, y, ring->colour);
		paint_span(brush, middle + near, middle + far, y, ring->colour);
	}
}

/* A square pen is drawn from corner to corner. Each row has all that it leaves there. */
static void paint_segment(const struct brush *brush, const struct draw_command *line) {
	int pen = line->scale;
	int across = line->width - pen + 1;
	int down = MAX(line->height - pen + 1, 1);
	for (int y = brush->clip.top; y < brush->clip.bottom; y++) {
		int row = line->style ? line->y + line->height - 1 - y : y - line->y;
		int first = MAX(row - pen + 1, 0) * across / down;
		int last = (MIN(row + 1, down) * across - 1) / down;
		paint_span(brush, line->x + first, line->x + last + pen, y, line->colour);
	}
}

static void paint_glyph(const struct brush *brush, const struct draw_command *text, int x,
			char glyph) {
	const uint16_t *rows = font_glyph(glyph);
	int hidden = MAX(brush->clip.left - x, 0);
	uint16_t shown = (uint16_t) ~(UINT16_MAX >> MIN(brush->clip.right - x, FONT_WIDTH));
	for (int y = brush->clip.top; y < brush->clip.bottom; y++) {
		uint8_t *pixel = &brush->pixels[y][x + hidden];
		for (uint16_t bits = (uint16_t)((rows[y - text->y] & shown) << hidden); bits != 0;
		     bits <<= 1, pixel++) {
			if (bits & FONT_LEFTMOST) {
				*pixel = text->colour;
			}
		}
	}
}

static void paint_small_glyph(const struct brush *brush, const struct draw_command *text, int x,
			      char glyph) {
	const char *dots = font_small_glyph(glyph);
	struct area area = area_overlap(brush->clip,
					area_at(x, text->y, SMALL_GLYPH_WIDTH, SMALL_FONT_HEIGHT));
	for (int y = area.top; y < area.bottom && dots != NULL; y++) {
		for (int at = area.left; at < area.right; at++) {
			if (dots[(y - text->y) * SMALL_GLYPH_WIDTH + at - x] == '#') {
				brush->pixels[y][at] = text->colour;
			}
		}
	}
}

static void paint_text(const struct brush *brush, const struct draw_command *text) {
	int advance = text->scale;
	for (int i = (brush->clip.left - text->x) / advance;
	     text->x + i * advance < brush->clip.right; i++) {
		(advance == FONT_WIDTH ? paint_glyph : paint_small_glyph)(
			brush, text, text->x + i * advance, text->string[i]);
	}
}

/* Lit from above, like a marquee. */
static int banner_shade(const struct draw_command *banner, int row) {
	static const uint8_t shades[BANNER_DOTS_HIGH] = {6, 5, 5, 4, 4, 4, 4};
	/* Grey is at its fullest when it is white. */
	return banner->colour <= HUE_GREY ? MIN(shades[row] + 2, 7) : shades[row];
}

static void paint_block_letter(const struct brush *brush, const struct draw_command *banner, int x,
			       const char *dots, bool shadow) {
	int scale = banner->scale;
	int offset = shadow ? paint_banner_shadow(scale) : 0;
	for (int i = 0; i < LARGE_GLYPH_WIDTH * BANNER_DOTS_HIGH; i++) {
		int row = i / LARGE_GLYPH_WIDTH;
		struct area dot = area_at(x + i % LARGE_GLYPH_WIDTH * scale + offset,
					  banner->y + row * scale + offset, scale, scale);
		if (dots[i] != '#' || !area_touches(dot, brush->clip)) {
			continue;
		}
		if (shadow) {
			paint_fill(brush, dot, COLOUR(banner->colour, 1));
		} else {
			paint_block(brush, dot,
				    COLOUR(banner->colour, MIN(banner_shade(banner, row), 6)));
		}
	}
}

/* A row of pixels, `down` pixels into a row of dots. Whole dots side by side are one span. */
static void paint_strokes(const struct brush *brush, const char *dots, struct point at, int down,
			  int scale, uint8_t colour) {
	for (int column = 0; column < LARGE_GLYPH_WIDTH; column++) {
		char dot = dots[column];
		if (dot == '.' || (dot != '#' && scale == 1)) {
			continue;
		}
		int cut = dot == 'F' || dot == '7' ? down + 1 : scale - down;
		int left = column * scale + (dot == '7' || dot == 'J' ? cut : 0);
		while (dot == '#' && column + 1 < LARGE_GLYPH_WIDTH && dots[column + 1] == '#') {
			column++;
		}
		int right = (column + 1) * scale - (dot == 'F' || dot == 'L' ? cut : 0);
		paint_span(brush, at.x + left, at.x + right + paint_banner_weight(scale), at.y,
			   colour);
	}
}

static void paint_letter(const struct brush *brush, const struct draw_command *banner, int x,
			 const char *dots, bool shadow) {
	int scale = banner->scale;
	int top = banner->y + (shadow ? paint_banner_shadow(scale) : 0);
	int bottom = MIN(brush->clip.bottom, top + BANNER_DOTS_HIGH * scale);
	for (int y = MAX(brush->clip.top, top); y < bottom; y++) {
		int row = (y - top) / scale;
		paint_strokes(brush, dots + (ptrdiff_t)row * LARGE_GLYPH_WIDTH,
			      (struct point){x, y}, (y - top) % scale, scale,
			      COLOUR(banner->colour, shadow ? 1 : banner_shade(banner, row)));
	}
}

static void paint_banner(const struct brush *brush, const struct draw_command *banner) {
	int pitch = BANNER_DOTS_WIDE * banner->scale;
	for (int i = (brush->clip.left - banner->x) / pitch;
	     banner->x + i * pitch < brush->clip.right; i++) {
		const char *dots = font_large_glyph(banner->string[i]);
		for (int shadow = 1; shadow >= 0 && dots != NULL; shadow--) {
			(banner->style ? paint_block_letter : paint_letter)(
				brush, banner, banner->x + i * pitch, dots, shadow);
		}
	}
}

/* A sprite as it is turned: its top left dot, and the steps to the next across and down. */
struct walk {
	const char *corner;
	ptrdiff_t across, down;
	int columns, rows;
};

static struct walk walk_of(const struct draw_command *command) {
	const struct sprite *sprite = command->sprite;
	ptrdiff_t width = sprite->width;
	const char *last_row = sprite->pixels + (sprite->height - 1) * width;
	const struct walk turns[] = {
		{sprite->pixels, 1, width, sprite->width, sprite->height},
		{last_row, -width, 1, sprite->height, sprite->width},
		{last_row + width - 1, -1, -width, sprite->width, sprite->height},
		{sprite->pixels + width - 1, width, -1, sprite->height, sprite->width},
	};
	struct walk walk = turns[command->style % PAINT_MIRRORED];
	if (command->style & PAINT_MIRRORED) {
		walk.corner += (walk.columns - 1) * walk.across;
		walk.across = -walk.across;
	}
	return walk;
}

int paint_ink(const struct sprite *sprite, char dot, enum hue hue) {
	if (dot >= '0' && dot < '0' + PALETTE_SHADES) {
		return COLOUR(hue, dot - '0');
	}
	if (dot >= 'a' && dot < 'a' + PALETTE_SHADES) {
		return COLOUR(HUE_GREY, dot - 'a');
	}
	return dot == '.' || sprite->inks == NULL ? -1 : sprite->inks[(uint8_t)dot];
}

int paint_sprite_at(const struct draw_command *command, int x, int y) {
	struct walk walk = walk_of(command);
	int column = (x - command->x) * walk.columns / command->width;
	int row = (y - command->y) * walk.rows / command->height;
	return paint_ink(command->sprite, walk.corner[column * walk.across + row * walk.down],
			 command->colour);
}

/*
 * The sprite is stretched over the command, which in a miniature is no whole multiple of it. Two
 * rows of pixels that show the same dots are painted in one pass. Nothing is divided in the loops,
 * because a Cortex-A9 has no instruction for it.
 */
static void paint_sprite(const struct brush *brush, const struct draw_command *command) {
	const struct walk walk = walk_of(command);
	const struct area clip = brush->clip;
	const struct sprite sprite = *command->sprite;
	const enum hue hue = command->colour;
	const int width = command->width, height = command->height;
	int across = (clip.left - command->x) * walk.columns;
	int down = (clip.top - command->y) * walk.rows;
	const char *first = walk.corner + across / width * walk.across;
	across %= width;
	for (int y = clip.top; y < clip.bottom;) {
		for (; down >= height; down -= height) {
			first += walk.down;
		}
		int rows = y + 1 < clip.bottom && down + walk.rows < height ? 2 : 1;
		uint8_t *pixel = &brush->pixels[y][clip.left];
		uint8_t *below = &brush->pixels[y + rows - 1][clip.left];
		const uint8_t *end = pixel + (clip.right - clip.left);
		const char *dot = first;
		for (int part = across; pixel < end;) {
			for (; part >= width; part -= width) {
				dot += walk.across;
			}
			int colour = paint_ink(&sprite, *dot, hue);
			for (; part < width && pixel < end;
			     part += walk.columns, pixel++, below++) {
				if (colour >= 0) {
					*pixel = *below = (uint8_t)colour;
				}
			}
		}
		y += rows;
		down += rows * walk.rows;
	}
}

void paint_command(const struct brush *brush, const struct draw_command *command) {
	/* The painters rely on a clip that lies inside their command. */
	struct brush inside = *brush;
	inside.clip = area_overlap(brush->clip, area_of(command));
	switch ((enum draw_kind)command->kind) {
	case DRAW_RECT:
		paint_fill(&inside, inside.clip, command->colour);
		break;
	case DRAW_SHADE:
		paint_shade(&inside, command);
		break;
	case DRAW_CELL:
		paint_cell(&inside, command);
		break;
	case DRAW_TEXT:
		paint_text(&inside, command);
		break;
	case DRAW_BANNER:
		paint_banner(&inside, command);
		break;
	case DRAW_SPRITE:
		paint_sprite(&inside, command);
		break;
	case DRAW_BACKDROP:
		paint_backdrop(&inside, command);
		break;
	case DRAW_GRADIENT:
		paint_gradient(&inside, command);
		break;
	case DRAW_DITHER:
		paint_dither(&inside, command);
		break;
	case DRAW_RING:
		paint_ring(&inside, command);
		break;
	case DRAW_SEGMENT:
		paint_segment(&inside, command);
		break;
	}
}
