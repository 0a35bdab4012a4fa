/*
 * The display list. Each frame lists everything on the screen, back to front; the canvas works out
 * what changed. Positions are pixels unless they are called column and row. Anything may lie partly
 * or wholly off the screen.
 */
#ifndef BAUDCADE_GFX_DRAW_H
#define BAUDCADE_GFX_DRAW_H

#include <stdbool.h>
#include <stdint.h>

#include "baudcade/base/util.h"
#include "baudcade/gfx/palette.h"

#define SCREEN_WIDTH 640
#define SCREEN_HEIGHT 480
#define FONT_WIDTH 10
#define FONT_HEIGHT 20
#define SCREEN_COLUMNS (SCREEN_WIDTH / FONT_WIDTH)
#define SCREEN_ROWS (SCREEN_HEIGHT / FONT_HEIGHT)

/* Block letters are 5x7 dots, one dot apart. */
#define BANNER_DOTS_WIDE 6
#define BANNER_DOTS_HIGH 7

/* Characters that the font has besides printable ASCII and the letters of Latin-1. */
#define GLYPH_LEFT "\x11"
#define GLYPH_RIGHT "\x12"
#define GLYPH_UP "\x13"
#define GLYPH_DOWN "\x14"
#define GLYPH_DOT "\x15"

#define DRAW_COMMANDS_MAX 3072
#define DRAW_CHARS_MAX 4096

/* What a position names: the left end of a text, its middle, or the place just past its end. */
enum align {
	ALIGN_LEFT,
	ALIGN_CENTRE,
	ALIGN_RIGHT,
};

enum cell_style {
	CELL_SOLID,   /* the bevelled block */
	CELL_BRIGHT,  /* the same, lit up */
	CELL_DARK,    /* the same, in shadow */
	CELL_GHOST,   /* an outline, with what lies beneath showing through */
	CELL_HATCHED, /* diagonal stripes: "not here" */
};

/*
 * Pixel art in constant storage, as width x height characters, row by row. '.' is clear, '0' to '7'
 * are shades of the hue that it is drawn in, and 'a' to 'h' are shades of grey.
 */
struct sprite {
	uint8_t width, height;
	const char *pixels;
};

enum draw_kind {
	DRAW_RECT,
	DRAW_SHADE,
	DRAW_CELL,
	DRAW_TEXT,
	DRAW_BANNER,
	DRAW_SPRITE,
};

struct draw_command {
	int16_t x, y, width, height;
	uint8_t kind;
	uint8_t colour; /* a hue for cells, banners and sprites */
	uint8_t style;  /* a cell's style, a sprite's quarter turns or a shade's depth */
	uint8_t scale;
	union {
		const char *string; /* Latin-1 and GLYPH_s, in the list's own storage */
		const struct sprite *sprite;
	};
};

struct draw_list {
	enum palette palette;
	/* Milliseconds until the picture changes by itself, or TIME_NEVER for a still one. */
	int64_t lifetime;
	/* Set when a command was dropped for want of room. */
	bool overflowed;
	uint16_t count;
	uint16_t chars_used;
	char chars[DRAW_CHARS_MAX];
	struct draw_command commands[DRAW_COMMANDS_MAX];
};

/* Starts a frame. What no command covers is COLOUR_BACKGROUND. */
void draw_begin(struct draw_list *list, enum palette palette);

/* Asks for another frame in at most so many milliseconds; 0 means as soon as the display allows. */
void draw_again_in(struct draw_list *list, int64_t ms);

void draw_rect(struct draw_list *list, int x, int y, int width, int height, uint8_t colour);

/* An outline just inside the rectangle. */
void draw_frame(struct draw_list *list, int x, int y, int width, int height, int thickness,
		uint8_t colour);

/* The house style of box: COLOUR_PANEL with an edge of the given colour and clipped corners. */
void draw_panel(struct draw_list *list, int x, int y, int width, int height, uint8_t edge);

/* Darkens what lies beneath by so many shades. */
void draw_shade(struct draw_list *list, int x, int y, int width, int height, int depth);

/* A square block, 4 to 64 pixels a side. */
void draw_cell(struct draw_list *list, int x, int y, int size, enum hue hue, enum cell_style style);

/* One line of UTF-8 text on the 64x24 character grid, with no background. */
void draw_text(struct draw_list *list, int column, int row, enum align align, uint8_t colour,
	       const char *format, ...) PRINTF_LIKE(6);

/*
 * Capitals, digits and a little punctuation in block letters, `scale` pixels to a dot: the logo,
 * titles and scores. A terminal shows those too small for its half blocks as plain text.
 */
void draw_banner(struct draw_list *list, int x, int y, enum align align, int scale, enum hue hue,
		 const char *format, ...) PRINTF_LIKE(7);

/* Pixel art, `scale` pixels to a dot, turned clockwise by 0 to 3 quarters. */
void draw_sprite(struct draw_list *list, int x, int y, int scale, const struct sprite *sprite,
		 enum hue hue, int quarter_turns);

#endif
