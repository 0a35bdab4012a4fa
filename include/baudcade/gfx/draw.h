/*
 * The display list. Each frame lists everything on the screen, back to front; the canvas works out
 * what changed. Positions are pixels unless they are called column and row. Anything may lie partly
 * or wholly off the screen.
 */
#ifndef BAUDCADE_GFX_DRAW_H
#define BAUDCADE_GFX_DRAW_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "baudcade/gfx/area.h"
#include "baudcade/gfx/palette.h"

#define FONT_WIDTH 10
#define FONT_HEIGHT 20
#define SCREEN_COLUMNS (SCREEN_WIDTH / FONT_WIDTH)
#define SCREEN_ROWS (SCREEN_HEIGHT / FONT_HEIGHT)

#define SMALL_FONT_WIDTH 8
#define SMALL_FONT_HEIGHT 10

/* A banner's letters are 5x7 dots, one dot apart. */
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
#define DRAW_PROTECTED_MAX 24

/* A dither covers from 0 to this many sixteenths of what lies beneath. */
#define DITHER_SOLID 16

#define SPRITE_INKS 128
/* Added to a sprite's quarter turns, it swaps left and right after turning. */
#define SPRITE_MIRRORED 0x100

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
 * are shades of the hue that it is drawn in, and 'a' to 'h' are shades of grey. Any other
 * character is an ink, with a fixed colour. Sprites come from the sheets in art/.
 */
struct sprite {
	uint8_t width, height;
	const char *pixels;
	const uint8_t *inks; /* SPRITE_INKS colours, by character; NULL if it has none */
};

struct backdrop;

enum draw_kind {
	DRAW_RECT,
	DRAW_SHADE,
	DRAW_CELL,
	DRAW_TEXT,
	DRAW_BANNER,
	DRAW_SPRITE,
	DRAW_BACKDROP,
	DRAW_GRADIENT,
	DRAW_DITHER,
	DRAW_RING,
	DRAW_SEGMENT,
};

struct draw_command {
	int16_t x, y, width, height;
	uint8_t kind;
	uint8_t colour; /* a hue for cells, banners and sprites */
	/*
	 * A cell's style, a sprite's turns, a shade's depth, a dither's cover, a gradient's last
	 * colour, a text's alignment; or whether a banner is of blocks, a line rises or a backdrop
	 * is halved.
	 */
	uint8_t style;
	uint8_t scale;   /* or a ring's or line's thickness, or the width of a text's characters */
	bool decoration; /* a terminal leaves it out */
	union {
		const char *string; /* Latin-1 and GLYPH_s, in the list's own storage */
		const struct sprite *sprite;
		const struct backdrop *backdrop;
	};
};

static inline struct area area_of(const struct draw_command *command) {
	return area_at(command->x, command->y, command->width, command->height);
}

struct draw_list {
	enum palette palette;
	/* No shake, flash or moving backdrop. The functions of effects.h see to it by themselves.
	 */
	bool calm;
	/* For the menus' furniture: see ui/widgets.h. */
	bool pad_in_use;
	int screen_age;   /* milliseconds since this screen came up */
	int64_t awake_ms; /* a clock that stops when nobody has pressed a key for a while */
	bool awake;
	/* These apply to the commands that follow. See the functions that set them. */
	bool decorating;
	struct point offset;
	struct area window;
	int shrink;
	uint8_t protected_count;
	struct area protected[DRAW_PROTECTED_MAX];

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

/* While it is on, what is drawn is ornament, which a terminal leaves out. Returns what it was. */
bool draw_decorate(struct draw_list *list, bool on);

/* Moves all that follows, until it is called with {0, 0}: for shakes and slides. */
void draw_offset(struct draw_list *list, struct point offset);

/*
 * Draws all that follows `shrink` times smaller, with the middle of the screen in the middle of the
 * window. Text is left out, as is what the window would cut, and a backdrop at any size but half.
 * AREA_SCREEN and 1 end it.
 */
void draw_miniature(struct draw_list *list, struct area window, int shrink);

/* Marks what a player is reading, such as a well or a queue. Later effects keep out of it. */
void draw_protect(struct draw_list *list, struct area area);
bool draw_is_protected(const struct draw_list *list, struct area area);

/* The part of a backdrop that lies in the area: AREA_SCREEN for all. A terminal leaves it out. */
void draw_scenery(struct draw_list *list, struct area area, const struct backdrop *backdrop);

/* Dithered from top to bottom, through the shades between if the two colours are of one hue. */
void draw_gradient(struct draw_list *list, struct area area, uint8_t top, uint8_t bottom);

/* A veil of dots, for fades and glows. A terminal leaves it out. */
void draw_dither(struct draw_list *list, struct area area, uint8_t colour, int cover);

/* A circle whose line lies inside the radius. As thick as the radius, it is a disc. */
void draw_ring(struct draw_list *list, struct point centre, int radius, int thickness,
	       uint8_t colour);

void draw_segment(struct draw_list *list, struct point from, struct point to, int thickness,
		  uint8_t colour);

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

/* The same at any pixel. A terminal moves it to the nearest character. */
void draw_text_at(struct draw_list *list, int x, int y, enum align align, uint8_t colour,
		  const char *format, ...) PRINTF_LIKE(6);

/* Figures and capitals in the small typeface. In a terminal they are as large as any text. */
void draw_small(struct draw_list *list, int x, int y, enum align align, uint8_t colour,
		const char *format, ...) PRINTF_LIKE(6);

/*
 * Capitals, digits and a little punctuation in the large typeface, `scale` pixels to a dot, for
 * titles and scores. A terminal shows those too small for its half blocks as plain text.
 */
void draw_banner(struct draw_list *list, int x, int y, enum align align, int scale, enum hue hue,
		 const char *format, ...) PRINTF_LIKE(7);

/* The same with a bevelled block for each dot, as in the logo. `scale` is 8 or more. */
void draw_block_banner(struct draw_list *list, int x, int y, enum align align, int scale,
		       enum hue hue, const char *format, ...) PRINTF_LIKE(7);

/* The largest scale, up to `most`, at which a banner of these words fits in `width` pixels. */
int draw_banner_fit(const char *words, int width, int most);

/* Pixel art, `scale` pixels to a dot, turned clockwise by 0 to 3 quarters. */
void draw_sprite(struct draw_list *list, int x, int y, int scale, const struct sprite *sprite,
		 enum hue hue, int quarter_turns);

#endif
