#include "ansi.h"

#include <stdlib.h>
#include <string.h>

#define CHARACTERS (SCREEN_ROWS * SCREEN_COLUMNS)

/* Neither a colour nor a glyph. */
#define UNKNOWN UINT8_MAX

/* A cursor movement, two colours and a glyph. */
#define CHARACTER_BYTES_MAX 64

#define SELECT_INK 38
#define SELECT_PAPER 48

/* The 256 colours of xterm: 16 that vary, a cube of 6x6x6, and 24 greys. */
#define CUBE_FIRST 16
#define CUBE_SIDE 6
#define GREY_FIRST 232
#define GREY_STEPS 24
#define GREY_DARKEST 8
#define GREY_STEP 10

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

static void select_colour(const struct ansi *ansi, int which, uint32_t rgb, struct text *out) {
	const int levels[] = {(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb};
	if (ansi->true_colour) {
		text_add(out, "\033[%d;2;%d;%d;%dm", which, levels[0], levels[1], levels[2]);
	} else {
		text_add(out, "\033[%d;5;%dm", which, nearest_of_256(levels));
	}
}

static void add_glyph(uint8_t glyph, struct text *out) {
	/* By the ways that a line leaves: left is 1, right 2, up 4 and down 8. */
	static const char *const lines[] = {" ", "─", "─", "─", "│", "┘", "└", "┴",
					    "│", "┐", "┌", "┬", "│", "┤", "├", "┼"};
	/* GLYPH_LEFT and those after it. The larger triangles are emoji in some terminals. */
	static const char *const extras[] = {"◄", "►", "▲", "▼", "•"};
	if (grid_is_line(glyph)) {
		text_add(out, "%s", lines[glyph - GRID_LINE]);
	} else if (glyph >= ' ') {
		text_add(out, "%c", glyph);
	} else if (glyph >= GLYPH_LEFT[0]) {
		text_add(out, "%s", extras[glyph - GLYPH_LEFT[0]]);
	} else {
		text_add(out, "%s", glyph == GRID_STIPPLE ? "░" : "▄");
	}
}

static struct ansi_character translate(const struct text_grid *grid, int index) {
	const struct text_cell *from = &grid->cells[index / SCREEN_COLUMNS][index % SCREEN_COLUMNS];
	/* The lower half block, since many fonts leave a gap above the upper one. */
	bool halves = from->glyph == GRID_DOTS;
	uint8_t ink = halves ? from->dots[1] : from->ink;
	uint8_t paper = halves ? from->dots[0] : from->dots[1];
	return (struct ansi_character){ink == paper ? ' ' : from->glyph, ink, paper};
}

static void send(struct ansi *ansi, int index, struct ansi_character character, struct text *out) {
	if (index != ansi->cursor || index % SCREEN_COLUMNS == 0) {
		text_add(out, "\033[%d;%dH", ansi->top + index / SCREEN_COLUMNS + 1,
			 ansi->left + index % SCREEN_COLUMNS + 1);
	}
	if (character.ink != ansi->ink && character.glyph != ' ') {
		select_colour(ansi, SELECT_INK, palette_rgb(ansi->palette, character.ink), out);
		ansi->ink = character.ink;
	}
	if (character.paper != ansi->paper) {
		select_colour(ansi, SELECT_PAPER, palette_rgb(ansi->palette, character.paper), out);
		ansi->paper = character.paper;
	}
	add_glyph(character.glyph, out);
	ansi->shown[index] = character;
	ansi->cursor = index + 1;
}

static void forget(struct ansi *ansi) {
	memset(ansi->shown, UNKNOWN, sizeof(ansi->shown));
	ansi->ink = UNKNOWN;
	ansi->paper = UNKNOWN;
}

void ansi_begin(struct ansi *ansi, int columns, int rows, bool true_colour, struct text *out) {
	*ansi = (struct ansi){
		.true_colour = true_colour,
		.left = (columns - SCREEN_COLUMNS) / 2,
		.top = (rows - SCREEN_ROWS) / 2,
	};
	forget(ansi);
	select_colour(ansi, SELECT_PAPER, palette_rgb(ansi->palette, COLOUR_BACKGROUND), out);
	text_add(out, "\033[2J");
}

void ansi_update(struct ansi *ansi, const struct text_grid *grid, struct text *out) {
	if (ansi->palette != grid->palette) {
		ansi->palette = grid->palette;
		forget(ansi);
	}
	/* Starting at the top every time would starve the bottom of a slow terminal. */
	for (int i = 0; i < CHARACTERS; i++) {
		int index = (ansi->resume + i) % CHARACTERS;
		struct ansi_character character = translate(grid, index);
		if (memcmp(&character, &ansi->shown[index], sizeof(character)) == 0) {
			continue;
		}
		if (out->size - out->length <= CHARACTER_BYTES_MAX) {
			ansi->resume = index;
			return;
		}
		send(ansi, index, character, out);
	}
	ansi->resume = 0;
}
