#include "painter.h"

#include <stdlib.h>
#include <string.h>

#include "baudcade/base/unicode.h"

/* Neither a colour nor a glyph. */
#define UNKNOWN (-1)

/* A cursor movement, two colours and a glyph. */
#define CELL_BYTES_MAX 64

/* The 256 colours of xterm: 16 that vary, a cube of 6x6x6, and 24 greys. */
#define CUBE_FIRST 16
#define CUBE_SIDE 6
#define GREY_FIRST 232
#define GREY_STEPS 24
#define GREY_DARKEST 8
#define GREY_STEP 10

/* The shades from here up are lit on a terminal that has few colours, and the others black. */
#define LIT_SHADE 3

/* The eight colours of ANSI. A terminal with none has black, and reverse video for the rest. */
enum {
	BLACK,
	RED,
	GREEN,
	YELLOW,
	BLUE,
	MAGENTA,
	CYAN,
	WHITE
};

static int cube_level(int step) {
	return step == 0 ? 0 : 55 + 40 * step;
}

static int cube_step(int level) {
	int step = 0;
	while (step + 1 < CUBE_SIDE &&
	       abs(cube_level(step + 1) - level) < abs(cube_level(step) - level)) {
		step++;
	}
	return step;
}

static int nearest_of_256(const int levels[3]) {
	int mean = (levels[0] + levels[1] + levels[2]) / 3;
	int grey = CLAMP((mean - GREY_DARKEST + GREY_STEP / 2) / GREY_STEP, 0, GREY_STEPS - 1);
	int cube = 0, cube_error = 0, grey_error = 0;
	for (int i = 0; i < 3; i++) {
		int step = cube_step(levels[i]);
		cube = cube * CUBE_SIDE + step;
		cube_error += abs(cube_level(step) - levels[i]);
		grey_error += abs(GREY_DARKEST + grey * GREY_STEP - levels[i]);
	}
	return cube_error < grey_error ? CUBE_FIRST + cube : GREY_FIRST + grey;
}

/* By hue and not by distance, so that the seven pieces stay apart. */
static int nearest_of_8(uint8_t colour) {
	static const uint8_t hues[HUE_COUNT] = {
		[HUE_GREY] = WHITE,    [HUE_RED] = RED,        [HUE_ORANGE] = WHITE,
		[HUE_YELLOW] = YELLOW, [HUE_GREEN] = GREEN,    [HUE_CYAN] = CYAN,
		[HUE_BLUE] = BLUE,     [HUE_PURPLE] = MAGENTA, [HUE_PINK] = MAGENTA,
		[HUE_BROWN] = RED,     [HUE_TEAL] = CYAN,
	};
	colour = palette_nearest(colour, HUE_COUNT);
	if (colour / PALETTE_SHADES == HUE_NIGHT) {
		return colour <= COLOUR_PANEL ? BLACK : colour < COLOUR_DIM ? BLUE : WHITE;
	}
	/* ANSI's blue is dark, and a dark blue is the bar that marks a menu's chosen row. */
	int lit = colour / PALETTE_SHADES == HUE_BLUE ? LIT_SHADE - 1 : LIT_SHADE;
	return colour % PALETTE_SHADES < lit ? BLACK : hues[colour / PALETTE_SHADES];
}

static bool has_few_colours(const struct painter *painter) {
	return painter->terminfo->colours < 256;
}

static bool is_monochrome(const struct painter *painter) {
	return painter->terminfo->colours < 8;
}

static int number_of(const struct painter *painter, uint8_t colour) {
	uint32_t rgb = palette_rgb(painter->palette, colour);
	if (is_monochrome(painter)) {
		return nearest_of_8(colour) == BLACK ? BLACK : WHITE;
	}
	if (has_few_colours(painter)) {
		return nearest_of_8(colour);
	}
	if (painter->terminfo->colours < TERMINFO_DIRECT_COLOURS) {
		return nearest_of_256(
			(const int[]){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb});
	}
	return (int)rgb;
}

static void use_palette(struct painter *painter, enum palette palette) {
	painter->palette = palette;
	for (int colour = 0; colour < PALETTE_SIZE; colour++) {
		painter->numbers[colour] = number_of(painter, (uint8_t)colour);
	}
}

static void add_glyph(const struct painter *painter, uint8_t glyph, struct text *out) {
	/* By the ways that a line leaves: left is 1, right 2, up 4 and down 8. */
	static const uint16_t lines[] = u" ───│┘└┴│┐┌┬│┤├┼";
	static const char ascii_lines[] = " ---|+++|+++|+++";
	/* GLYPH_LEFT and those after it. The larger triangles are emoji in some terminals. */
	static const uint16_t extras[] = u"◄►▲▼•";
	static const char ascii_extras[] = "<>^v*";

	uint32_t unicode = glyph;
	char ascii = (char)unicode_fold(glyph);
	if (grid_is_line(glyph)) {
		unicode = lines[glyph - GRID_LINE];
		ascii = ascii_lines[glyph - GRID_LINE];
	} else if (glyph >= GLYPH_LEFT[0] && glyph <= GLYPH_DOT[0]) {
		unicode = extras[glyph - GLYPH_LEFT[0]];
		ascii = ascii_extras[glyph - GLYPH_LEFT[0]];
	} else if (glyph < ' ') {
		unicode = glyph == GRID_STIPPLE ? u'░' : u'▄';
		ascii = glyph == GRID_STIPPLE ? ':' : 'o';
	}

	if (painter->charset == CHARSET_UTF_8) {
		text_add_character(out, unicode);
	} else if (painter->charset == CHARSET_LATIN_1 && unicode_is_latin_letter(glyph)) {
		text_add(out, "%c", glyph);
	} else {
		text_add_character(out, (uint8_t)ascii);
	}
}

static int lightness(uint8_t colour) {
	return colour % PALETTE_SHADES + (colour / PALETTE_SHADES == HUE_NIGHT ? 0 : LIT_SHADE);
}

/*
 * ASCII has no half block. A shape that goes on in the cell above or below moves up by half a cell,
 * and a lone dot can only be hinted at.
 */
static struct painter_cell translate_dots_to_ascii(const struct painter *painter,
						   const struct text_grid *grid, int row,
						   int column) {
	const uint8_t *dots = grid->cells[row][column].dots;
	int lit = lightness(dots[1]) >= lightness(dots[0]);
	int beyond = CLAMP(lit ? row + 1 : row - 1, 0, SCREEN_ROWS - 1);
	if (grid->cells[beyond][column].dots[!lit] == dots[lit]) {
		return (struct painter_cell){' ', UNKNOWN, painter->numbers[dots[1]]};
	}
	return (struct painter_cell){lit ? GRID_DOTS : '"', painter->numbers[dots[lit]],
				     painter->numbers[dots[!lit]]};
}

static struct painter_cell translate_glyph(const struct painter *painter,
					   const struct text_cell *from) {
	int ink = painter->numbers[from->ink];
	int paper = painter->numbers[from->dots[1]];
	if (from->glyph == ' ' || from->ink == from->dots[1]) {
		return (struct painter_cell){' ', UNKNOWN, paper};
	}
	/* With no colours, coloured words stand out in reverse video: they mark what is chosen. */
	if (is_monochrome(painter) && from->ink / PALETTE_SHADES > HUE_GREY &&
	    unicode_is_latin_letter(from->glyph)) {
		paper = WHITE;
	}
	/* Colours that differ in the picture may be alike here, and text must not vanish. */
	if (has_few_colours(painter) && paper != BLACK) {
		ink = paper == BLUE ? WHITE : BLACK;
	} else if (has_few_colours(painter) && ink == BLACK) {
		ink = BLUE;
	}
	return (struct painter_cell){from->glyph, ink, paper};
}

static struct painter_cell translate(const struct painter *painter, const struct text_grid *grid,
				     int row, int column) {
	const struct text_cell *from = &grid->cells[row][column];
	if (from->glyph != GRID_DOTS) {
		return translate_glyph(painter, from);
	}
	int upper = painter->numbers[from->dots[0]];
	int lower = painter->numbers[from->dots[1]];
	if (upper == lower) {
		return (struct painter_cell){' ', UNKNOWN, lower};
	}
	/* The lower half block, since many fonts leave a gap above the upper one. */
	return painter->charset == CHARSET_UTF_8
		       ? (struct painter_cell){GRID_DOTS, lower, upper}
		       : translate_dots_to_ascii(painter, grid, row, column);
}

static void select_colours(struct painter *painter, struct painter_cell cell, struct text *out) {
	const struct terminfo *terminfo = painter->terminfo;
	if (cell.paper != painter->paper && is_monochrome(painter)) {
		terminfo_add(terminfo, cell.paper == BLACK ? CAP_PLAIN : CAP_REVERSE, out);
	} else if (cell.paper != painter->paper) {
		terminfo_add_colour(terminfo, CAP_PAPER, cell.paper, out);
	}
	painter->paper = cell.paper;
	if (cell.ink != painter->ink && cell.ink != UNKNOWN && !is_monochrome(painter)) {
		terminfo_add_colour(terminfo, CAP_INK, cell.ink, out);
		painter->ink = cell.ink;
	}
}

void painter_begin(struct painter *painter, const struct terminfo *terminfo, enum charset charset,
		   int columns, int rows, struct text *out) {
	painter->terminfo = terminfo;
	painter->charset = charset;
	painter->rows = MIN(rows, SCREEN_ROWS);
	painter->left = (columns - SCREEN_COLUMNS) / 2;
	painter->top = (rows - painter->rows) / 2;
	painter->ink = UNKNOWN;
	painter->paper = UNKNOWN;
	painter->resume = 0;
	memset(painter->shown, UNKNOWN, sizeof(painter->shown));
	use_palette(painter, painter->palette);
	select_colours(painter,
		       (struct painter_cell){' ', UNKNOWN, painter->numbers[COLOUR_BACKGROUND]},
		       out);
	terminfo_add(terminfo, CAP_CLEAR, out);
}

static bool has_words(const struct text_cell row[SCREEN_COLUMNS]) {
	for (int column = 0; column < SCREEN_COLUMNS; column++) {
		if (unicode_is_latin_letter(row[column].glyph)) {
			return true;
		}
	}
	return false;
}

bool painter_update(struct painter *painter, const struct text_grid *grid, size_t room,
		    struct text *out) {
	if (painter->palette != grid->palette) {
		use_palette(painter, grid->palette);
	}
	/* With a row too few, the top one goes; or the second, if the top one has words. */
	int missing = SCREEN_ROWS - painter->rows;
	int first = missing > 0 && has_words(grid->cells[0]) ? 0 : missing;
	int count = painter->rows * SCREEN_COLUMNS;
	size_t limit = MIN(out->length + room, out->size - 1);
	int cursor = UNKNOWN;

	/* Starting at the top every time would starve the bottom of a slow terminal. */
	for (int i = 0; i < count; i++) {
		int index = (painter->resume + i) % count;
		int row = index / SCREEN_COLUMNS;
		int column = index % SCREEN_COLUMNS;
		struct painter_cell cell =
			translate(painter, grid, row == 0 ? first : row + missing, column);
		if (memcmp(&cell, &painter->shown[index], sizeof(cell)) == 0) {
			continue;
		}
		if (out->length + CELL_BYTES_MAX > limit) {
			painter->resume = index;
			return false;
		}
		if (index != cursor || column == 0) {
			terminfo_add_move(painter->terminfo, painter->top + row,
					  painter->left + column, out);
		}
		select_colours(painter, cell, out);
		add_glyph(painter, (uint8_t)cell.glyph, out);
		painter->shown[index] = cell;
		cursor = index + 1;
	}
	painter->resume = 0;
	return true;
}
