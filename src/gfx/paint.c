#include "paint.h"

#include <stddef.h>
#include <string.h>

#include "font.h"

/* From this scale on, each dot of a block letter is a bevelled block. */
#define BANNER_BLOCKS_FROM 8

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

/* Tiles and text share one grid, so the clip never cuts through a character. */
static void paint_text(const struct brush *brush, const struct draw_command *command) {
	for (int x = brush->clip.left; x < brush->clip.right; x += FONT_WIDTH) {
		const uint16_t *rows = font_glyph(command->string[(x - command->x) / FONT_WIDTH]);
		for (int row = 0; row < FONT_HEIGHT; row++) {
			uint8_t *pixel = &brush->pixels[command->y + row][x];
			for (uint16_t bits = rows[row]; bits != 0; bits <<= 1, pixel++) {
				if (bits & FONT_LEFTMOST) {
					*pixel = command->colour;
				}
			}
		}
	}
}

int paint_banner_shadow(int scale) {
	return (scale + 1) / 3;
}

static void paint_letter(const struct brush *brush, const struct draw_command *banner, int index,
			 bool shadow) {
	/* Lit from above, like a marquee. */
	static const uint8_t shades[BANNER_DOTS_HIGH] = {6, 5, 5, 4, 4, 4, 4};
	const uint8_t *rows = font_block_letter(banner->string[index]);
	int scale = banner->scale;
	int offset = shadow ? paint_banner_shadow(scale) : 0;
	int left = banner->x + index * BANNER_DOTS_WIDE * scale + offset;

	for (int row = 0; row < BANNER_DOTS_HIGH; row++) {
		/* Grey is at its fullest when it is white. */
		int shade = banner->colour <= HUE_GREY ? MIN(shades[row] + 2, 7) : shades[row];
		for (int column = 0; column < BLOCK_WIDTH; column++) {
			if (!(rows[row] & BLOCK_LEFTMOST >> column)) {
				continue;
			}
			struct area dot = area_at(left + column * scale,
						  banner->y + row * scale + offset, scale, scale);
			if (shadow) {
				paint_fill(brush, dot, COLOUR(banner->colour, 1));
			} else if (scale >= BANNER_BLOCKS_FROM) {
				paint_block(brush, dot, COLOUR(banner->colour, MIN(shade, 6)));
			} else {
				paint_fill(brush, dot, COLOUR(banner->colour, shade));
			}
		}
	}
}

static void paint_banner(const struct brush *brush, const struct draw_command *command) {
	int pitch = BANNER_DOTS_WIDE * command->scale;
	int last = (brush->clip.right - 1 - command->x) / pitch;
	for (int index = (brush->clip.left - command->x) / pitch; index <= last; index++) {
		paint_letter(brush, command, index, true);
		paint_letter(brush, command, index, false);
	}
}

/* A sprite as it is turned: its top left dot, and the steps to the next across and down. */
struct walk {
	const char *corner;
	ptrdiff_t across, down;
};

static struct walk walk_of(const struct draw_command *command) {
	const struct sprite *sprite = command->sprite;
	ptrdiff_t width = sprite->width;
	const char *last_row = sprite->pixels + (sprite->height - 1) * width;
	const struct walk turns[] = {
		{sprite->pixels, 1, width},
		{last_row, -width, 1},
		{last_row + width - 1, -1, -width},
		{sprite->pixels + width - 1, width, -1},
	};
	return turns[command->style];
}

static int colour_of_dot(char dot, enum hue hue) {
	if (dot >= '0' && dot < '0' + PALETTE_SHADES) {
		return COLOUR(hue, dot - '0');
	}
	if (dot >= 'a' && dot < 'a' + PALETTE_SHADES) {
		return COLOUR(HUE_GREY, dot - 'a');
	}
	return -1;
}

int paint_sprite_dot(const struct draw_command *command, int column, int row) {
	struct walk walk = walk_of(command);
	return colour_of_dot(walk.corner[column * walk.across + row * walk.down], command->colour);
}

/* Like dots side by side are filled together. */
static void paint_sprite(const struct brush *brush, const struct draw_command *command) {
	struct walk walk = walk_of(command);
	int scale = command->scale;
	int first = (brush->clip.left - command->x) / scale;
	int last = (brush->clip.right - 1 - command->x) / scale;
	for (int row = (brush->clip.top - command->y) / scale;
	     command->y + row * scale < brush->clip.bottom; row++) {
		const char *dots = walk.corner + row * walk.down;
		for (int column = first, end = first; column <= last; column = end) {
			char dot = dots[column * walk.across];
			while (end <= last && dots[end * walk.across] == dot) {
				end++;
			}
			int colour = colour_of_dot(dot, command->colour);
			if (colour >= 0) {
				paint_fill(brush,
					   area_at(command->x + column * scale,
						   command->y + row * scale, (end - column) * scale,
						   scale),
					   (uint8_t)colour);
			}
		}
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
	}
}
