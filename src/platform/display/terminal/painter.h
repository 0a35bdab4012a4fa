/*
 * Brings a terminal from what it shows to a text grid, in the colours and characters that it has.
 * It uses cursor addressing and colours alone, and can stop after any cell.
 */
#ifndef PLATFORM_DISPLAY_PAINTER_H
#define PLATFORM_DISPLAY_PAINTER_H

#include "baudcade/gfx/text_rasterizer.h"
#include "terminfo.h"

/* A status line, such as tmux's, leaves this much of a standard terminal. */
#define PAINTER_ROWS_MIN (SCREEN_ROWS - 1)

enum charset {
	CHARSET_ASCII,
	CHARSET_LATIN_1,
	CHARSET_UTF_8,
};

/* A cell as it is sent, with the terminal's own numbers for its colours. */
struct painter_cell {
	int glyph, ink, paper;
};

struct painter {
	const struct terminfo *terminfo;
	enum charset charset;
	int left, top, rows; /* where the picture is */
	enum palette palette;
	int numbers[PALETTE_SIZE];

	struct painter_cell shown[SCREEN_ROWS * SCREEN_COLUMNS];
	int ink, paper; /* as last selected */
	int resume;     /* the index of `shown` at which the last update ran out of room */
};

/* Clears a terminal of at least SCREEN_COLUMNS by PAINTER_ROWS_MIN, to draw in the middle of it. */
void painter_begin(struct painter *painter, const struct terminfo *terminfo, enum charset charset,
		   int columns, int rows, struct text *out);

/* Adds the changes, in at most `room` bytes. Returns false if some are left for a later call. */
bool painter_update(struct painter *painter, const struct text_grid *grid, size_t room,
		    struct text *out);

#endif
