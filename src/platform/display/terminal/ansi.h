/* The bytes that bring a terminal from what it shows to a grid, in UTF-8 and ANSI sequences. */
#ifndef PLATFORM_DISPLAY_ANSI_H
#define PLATFORM_DISPLAY_ANSI_H

#include "baudcade/base/text.h"
#include "baudcade/gfx/text_rasterizer.h"

/* A character as it is sent. */
struct ansi_character {
	uint8_t glyph, ink, paper;
};

struct ansi {
	bool true_colour;
	enum palette palette;
	int left, top; /* the margins, in characters */
	struct ansi_character shown[SCREEN_ROWS * SCREEN_COLUMNS];
	uint8_t ink, paper; /* as last selected */
	int cursor;         /* an index of `shown` */
	int resume;         /* where the last update ran out of room */
};

/* Clears a terminal of that size, which is at least the grid's, to draw in the middle of it. */
void ansi_begin(struct ansi *ansi, int columns, int rows, bool true_colour, struct text *out);

/* Adds as many of the changes as fit whole. The rest follow in later calls. */
void ansi_update(struct ansi *ansi, const struct text_grid *grid, struct text *out);

#endif
