#include "support/scribble.h"

/* Strokes start up to this far outside the screen. */
#define OVERHANG 80

static const struct sprite sprites[] = {{3, 2, "4.h7a."}, {3, 2, ".5c.21"}};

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

	switch (below(&rng, 7)) {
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
