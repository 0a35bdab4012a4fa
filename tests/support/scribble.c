#include "support/scribble.h"

#include "baudcade/gfx/backdrop.h"

/* Strokes start up to this far outside the screen. */
#define OVERHANG 80

static const struct sprite sprites[] = {{3, 2, "4.h7a."}, {3, 2, ".5c.21"}};

/* In hues that an indexed display has too. */
static const struct backdrop_layer layers[] = {
	{BACKDROP_FILL, .count = 2, .colours = {1, 30}},
	{BACKDROP_STARS, .size = 14, .count = 2, .colours = {15, 39}},
	{BACKDROP_SUN, 0, -31, 41, 300, 200, 12, 2, {20, 36}},
	{BACKDROP_GLOW, 0, 400, -50, 301, 280, 0, 2, {50, 52}},
	{BACKDROP_CLOUDS, 1, 0, 60, 0, 120, 90, 1, {13}},
	{BACKDROP_PEAKS, 2, 0, 150, 0, 200, 70, 2, {58, 60}},
	{BACKDROP_TOWERS, 3, 0, 250, 0, 100, 30, 2, {9, 37}},
	{BACKDROP_FLOOR, 0, 0, 350, 0, 0, 60, 1, {68}},
	{BACKDROP_TILES, 0, 101, 400, 200, 50, .count = 1, .colours = {40}, .sprite = sprites},
	{BACKDROP_END},
};
static const struct backdrop backdrops[] = {{layers}, {layers + 3}};

void scribble_init(struct scribble *scribble, uint32_t seed) {
	*scribble = (struct scribble){0};
	rng_init(&scribble->rng, seed, 0);
	for (int i = 0; i < SCRIBBLE_STROKES; i++) {
		scribble->strokes[i].place = rng_next(&scribble->rng);
	}
}

static int below(struct rng *rng, int bound) {
	return (int)rng_below(rng, (uint32_t)bound);
}

/* Each bit of `look` changes one thing only, so that a hash that overlooks it is found out. */
static void draw_stroke(struct draw_list *list, uint32_t place, uint32_t look) {
	struct rng rng;
	rng_init(&rng, place, 0);
	int x = below(&rng, SCREEN_WIDTH + 2 * OVERHANG) - OVERHANG + (int)(look & 1);
	int y = below(&rng, SCREEN_HEIGHT + 2 * OVERHANG) - OVERHANG + (int)(look >> 1 & 1);
	int width = below(&rng, 2) == 0 ? below(&rng, 8) : below(&rng, 200);
	int height = below(&rng, 2) == 0 ? below(&rng, 8) : below(&rng, 200);
	int size = below(&rng, 14) + (int)(look >> 2 & 1);
	int style = below(&rng, 4) + (int)(look >> 3 & 1);
	enum hue hue = (enum hue)(below(&rng, HUE_COUNT - 1) + (int)(look >> 4 & 1));
	int variant = (int)(look >> 5 & 1);
	uint8_t colour = COLOUR(hue, below(&rng, PALETTE_SHADES));
	enum align align = (enum align)below(&rng, 3);

	switch (below(&rng, 15)) {
	case 0:
		draw_rect(list, x, y, width + variant, height, colour);
		break;
	case 1:
		draw_panel(list, x, y, width, height + variant, colour);
		break;
	case 2:
		draw_shade(list, x, y, width, height, style);
		break;
	case 3:
		draw_cell(list, x, y, 4 + 3 * size, hue, (enum cell_style)style);
		break;
	case 4:
		draw_text(list, x / FONT_WIDTH, y / FONT_HEIGHT, align, colour,
			  "Wg " GLYPH_UP "\x80 %d", variant);
		break;
	case 5:
		draw_banner(list, x, y, align, 1 + size, hue, "M%d", variant);
		break;
	case 6:
		draw_block_banner(list, x, y, align, 8 + size / 4, hue, "M%d", variant);
		break;
	case 7:
		(style % 2 ? draw_small : draw_text_at)(list, x, y, align, colour, "Wg %d",
							variant);
		break;
	case 8:
		draw_scenery(list, area_at(x, y, width, height), &backdrops[variant]);
		break;
	case 9:
		draw_gradient(list, area_at(x, y, width, height), colour, COLOUR(hue, style));
		break;
	case 10:
		draw_dither(list, area_at(x, y, width, height), colour, size);
		break;
	case 11:
		draw_ring(list, (struct point){x, y}, width / 2, 1 + size, colour);
		break;
	case 12:
		draw_segment(list, (struct point){x, y + variant * height},
			     (struct point){x + width, y + !variant * height}, 1 + style, colour);
		break;
	case 13:
		draw_miniature(list, area_at(150, 120, 321, 241), 2 + variant);
		draw_scenery(list, AREA_SCREEN, &backdrops[style % 2]);
		draw_sprite(list, x, y, 1 + size, sprites, hue, style + SPRITE_MIRRORED);
		draw_banner(list, x, y, align, 1 + size, hue, "W8");
		draw_cell(list, x, y, 4 + size, hue, CELL_SOLID);
		draw_miniature(list, AREA_SCREEN, 1);
		break;
	default:
		draw_sprite(list, x, y, 1 + size, &sprites[variant], hue, style);
	}
}

static void change_stroke(struct scribble *scribble) {
	struct rng *rng = &scribble->rng;
	struct scribble_stroke *stroke = &scribble->strokes[below(rng, SCRIBBLE_STROKES)];
	struct scribble_stroke *other = &scribble->strokes[below(rng, SCRIBBLE_STROKES)];
	struct scribble_stroke before = *stroke;
	switch (below(rng, 8)) {
	case 0:
		stroke->place = 0;
		break;
	case 1:
		stroke->place = rng_next(rng);
		break;
	case 2:
		*stroke = *other;
		*other = before;
		break;
	default:
		stroke->look ^= BIT(below(rng, 6));
	}
}

void scribble_next(struct scribble *scribble, struct draw_list *list) {
	if (below(&scribble->rng, 16) == 0) {
		scribble->palette = scribble->palette == PALETTE_STANDARD ? PALETTE_COLOUR_BLIND
									  : PALETTE_STANDARD;
	}
	for (int changes = below(&scribble->rng, 8); changes > 0; changes--) {
		change_stroke(scribble);
	}
	draw_begin(list, scribble->palette);
	for (int i = 0; i < SCRIBBLE_STROKES; i++) {
		if (scribble->strokes[i].place != 0) {
			draw_stroke(list, scribble->strokes[i].place, scribble->strokes[i].look);
		}
	}
}
