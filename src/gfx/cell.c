/* The block that every game is built of, in each of its styles. */
#include "paint.h"

#define FACE_SOLID 4
#define FACE_BRIGHT 6
#define FACE_DARK 2

/* Smaller cells have no room for a glint or a pattern. */
#define DETAIL_FROM 10
#define PATTERN_DOTS 5

/* For the colour-blind palette: rows of five dots, the leftmost in bit 4. */
static const uint8_t patterns[HUE_COUNT][PATTERN_DOTS] = {
	[HUE_RED] = {0x11, 0x0a, 0x04, 0x0a, 0x11},    /* cross */
	[HUE_ORANGE] = {0x01, 0x03, 0x07, 0x0f, 0x1f}, /* wedge */
	[HUE_YELLOW] = {0x1f, 0x11, 0x11, 0x11, 0x1f}, /* square */
	[HUE_GREEN] = {0x04, 0x04, 0x1f, 0x04, 0x04},  /* plus */
	[HUE_CYAN] = {0x00, 0x1f, 0x00, 0x1f, 0x00},   /* bars */
	[HUE_BLUE] = {0x0a, 0x0a, 0x0a, 0x0a, 0x0a},   /* posts */
	[HUE_PURPLE] = {0x04, 0x0e, 0x1f, 0x0e, 0x04}, /* diamond */
	[HUE_PINK] = {0x1b, 0x1b, 0x00, 0x1b, 0x1b},   /* four spots */
	[HUE_BROWN] = {0x18, 0x1c, 0x0e, 0x07, 0x03},  /* slash */
	[HUE_TEAL] = {0x00, 0x04, 0x0e, 0x1b, 0x11},   /* roof */
};

static int bevel_of(struct area area) {
	return MAX((area.right - area.left + 2) / DETAIL_FROM, 1);
}

static uint8_t lighter(uint8_t colour, int shades) {
	return (uint8_t)(colour + MIN(shades, PALETTE_SHADES - 1 - colour % PALETTE_SHADES));
}

/* Paints four edges just inside the area: top, left, right and bottom. */
static void paint_edges(const struct brush *brush, struct area area, int width,
			const uint8_t colours[4]) {
	int left = area.left, top = area.top, right = area.right, bottom = area.bottom;
	paint_fill(brush, (struct area){left, top, left + width, bottom}, colours[1]);
	paint_fill(brush, (struct area){right - width, top, right, bottom}, colours[2]);
	paint_fill(brush, (struct area){left, top, right - width, top + width}, colours[0]);
	paint_fill(brush, (struct area){left + width, bottom - width, right, bottom}, colours[3]);
}

void paint_block(const struct brush *brush, struct area area, uint8_t face) {
	const uint8_t edges[] = {lighter(face, 2), lighter(face, 1), paint_darker(face, 1),
				 paint_darker(face, 2)};
	paint_fill(brush, area, face);
	paint_edges(brush, area, bevel_of(area), edges);
}

static void paint_pattern(const struct brush *brush, struct area area, uint8_t face) {
	int size = area.right - area.left;
	int dot = (size + 1) / DETAIL_FROM;
	int margin = (size - PATTERN_DOTS * dot) / 2;
	const uint8_t *rows = patterns[face / PALETTE_SHADES];
	for (int row = 0; row < PATTERN_DOTS; row++) {
		for (int column = 0; column < PATTERN_DOTS; column++) {
			if (rows[row] & BIT(PATTERN_DOTS - 1 - column)) {
				paint_fill(brush,
					   area_at(area.left + margin + column * dot,
						   area.top + margin + row * dot, dot, dot),
					   paint_darker(face, 3));
			}
		}
	}
}

/* A hollow in the face, as on a key cap, and a spark of light in the corner. */
static void paint_hollow(const struct brush *brush, struct area area, uint8_t face) {
	int bevel = bevel_of(area);
	int inset = (area.right - area.left + 1) / 4;
	struct area hollow = {area.left + inset, area.top + inset, area.right - inset,
			      area.bottom - inset};
	const uint8_t edges[] = {paint_darker(face, 1), paint_darker(face, 1), lighter(face, 1),
				 lighter(face, 1)};
	paint_edges(brush, hollow, (bevel + 1) / 2, edges);
	paint_fill(brush, area_at(area.left, area.top, bevel, bevel), lighter(face, 3));
}

static void paint_solid(const struct brush *brush, const struct draw_command *cell, int shade) {
	uint8_t face = COLOUR(cell->colour, shade);
	struct area block = area_at(cell->x, cell->y, cell->width - 1, cell->height - 1);
	paint_fill(brush, area_at(block.right, block.top, 1, cell->height),
		   COLOUR(cell->colour, 0));
	paint_fill(brush, area_at(block.left, block.bottom, cell->width, 1),
		   COLOUR(cell->colour, 0));
	paint_block(brush, block, face);
	if (cell->width < DETAIL_FROM) {
		return;
	}
	if (brush->palette == PALETTE_COLOUR_BLIND) {
		paint_pattern(brush, block, face);
	} else {
		paint_hollow(brush, block, face);
	}
}

static void paint_ghost(const struct brush *brush, const struct draw_command *cell) {
	uint8_t colour = COLOUR(cell->colour, 3);
	struct area block = area_at(cell->x, cell->y, cell->width - 1, cell->height - 1);
	paint_edges(brush, block, bevel_of(block),
		    (const uint8_t[]){colour, colour, colour, colour});
}

static void paint_hatched(const struct brush *brush, const struct draw_command *cell) {
	/* By screen position, so that the stripes run on from one cell into the next. */
	int period = MAX(cell->width / 2, 4);
	for (int y = brush->clip.top; y < brush->clip.bottom; y++) {
		for (int x = brush->clip.left; x < brush->clip.right; x++) {
			if ((x + y) % period < period / 2) {
				brush->pixels[y][x] = COLOUR(cell->colour, FACE_SOLID);
			}
		}
	}
}

void paint_cell(const struct brush *brush, const struct draw_command *cell) {
	switch ((enum cell_style)cell->style) {
	case CELL_SOLID:
		paint_solid(brush, cell, FACE_SOLID);
		break;
	case CELL_BRIGHT:
		paint_solid(brush, cell, FACE_BRIGHT);
		break;
	case CELL_DARK:
		paint_solid(brush, cell, FACE_DARK);
		break;
	case CELL_GHOST:
		paint_ghost(brush, cell);
		break;
	case CELL_HATCHED:
		paint_hatched(brush, cell);
		break;
	}
}
