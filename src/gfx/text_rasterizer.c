#include "baudcade/gfx/text_rasterizer.h"

#include <string.h>

#include "font.h"
#include "paint.h"

#define DOT FONT_WIDTH

/* Hairlines and specks are decoration, which a whole character would turn into clutter. */
#define LINE_THICKNESS_MIN 2
#define LINE_THICKNESS_MAX 4
#define SPECK_SIZE_MAX 2

/* More cells than this in a row of commands are a board, and fewer a piece. */
#define PIECE_CELLS_MAX 9
/* Larger cells are on a board, however few, and keep their places. */
#define PIECE_CELL_SIZE_MAX 22

/* A sprite takes a dot if it covers this many of nine places in it. */
#define SPRITE_SAMPLES_MIN 4

static struct text_cell *character_at(struct text_grid *grid, int x, int y) {
	return &grid->cells[y / FONT_HEIGHT][x / FONT_WIDTH];
}

static void set_dot(struct text_grid *grid, int x, int y, uint8_t colour) {
	struct text_cell *character = character_at(grid, x, y);
	character->glyph = GRID_DOTS;
	character->dots[y / DOT % 2] = colour;
}

static void set_glyph(struct text_cell *character, uint8_t glyph, uint8_t ink) {
	character->glyph = glyph;
	character->ink = ink;
}

/* Moves both ends to the nearest edges between dots, leaving at least one dot between them. */
static void snap(int *from, int *to) {
	int middle = (*from + *to - 1) / 2 / DOT * DOT;
	*from = (*from + DOT / 2 - 1) / DOT * DOT;
	*to = (*to + DOT / 2 - 1) / DOT * DOT;
	if (*from == *to) {
		*from = middle;
		*to = middle + DOT;
	}
}

static struct area dots_in(struct area area) {
	area = area_overlap(area, AREA_SCREEN);
	if (area_is_empty(area)) {
		return (struct area){0};
	}
	snap(&area.left, &area.right);
	snap(&area.top, &area.bottom);
	return area;
}

static struct area dots_of(const struct draw_command *command) {
	return dots_in(area_of(command));
}

static void fill(struct text_grid *grid, struct area dots, uint8_t colour) {
	for (int y = dots.top; y < dots.bottom; y += DOT) {
		for (int x = dots.left; x < dots.right; x += DOT) {
			set_dot(grid, x, y, colour);
		}
	}
}

static void rule(struct text_cell *character, uint8_t ways, uint8_t ink) {
	if (grid_is_line(character->glyph)) {
		set_glyph(character, character->glyph | ways, ink);
	} else if (character->glyph == GRID_DOTS) {
		set_glyph(character, GRID_LINE | ways, ink);
	}
}

static void add_line(struct text_grid *grid, const struct draw_command *line) {
	struct area area = area_of(line);
	if (line->width > line->height) {
		struct text_cell *row = grid->cells[(area.top + area.bottom) / 2 / FONT_HEIGHT];
		for (int column = area.left / FONT_WIDTH; column < (area.right - 1) / FONT_WIDTH;
		     column++) {
			rule(&row[column], GRID_RIGHT, line->colour);
			rule(&row[column + 1], GRID_LEFT, line->colour);
		}
		return;
	}
	int column = (area.left + area.right) / 2 / FONT_WIDTH;
	for (int row = area.top / FONT_HEIGHT; row < (area.bottom - 1) / FONT_HEIGHT; row++) {
		rule(&grid->cells[row][column], GRID_DOWN, line->colour);
		rule(&grid->cells[row + 1][column], GRID_UP, line->colour);
	}
}

static void add_rect(struct text_grid *grid, const struct draw_command *rect) {
	int thickness = MIN(rect->width, rect->height);
	int length = MAX(rect->width, rect->height);
	if (thickness < LINE_THICKNESS_MIN) {
		return;
	}
	if (thickness <= LINE_THICKNESS_MAX && length > DOT) {
		add_line(grid, rect);
	} else if (thickness > SPECK_SIZE_MAX) {
		fill(grid, dots_of(rect), rect->colour);
	}
}

static void add_shade(struct text_grid *grid, const struct draw_command *shade) {
	struct area dots = dots_of(shade);
	for (int y = dots.top; y < dots.bottom; y += DOT) {
		for (int x = dots.left; x < dots.right; x += DOT) {
			struct text_cell *character = character_at(grid, x, y);
			int half = y / DOT % 2;
			character->dots[half] = paint_darker(character->dots[half], shade->style);
			character->ink = paint_darker(character->ink, half * shade->style);
		}
	}
}

/* Marks the characters that lie wholly inside the dots. */
static void mark(struct text_grid *grid, struct area dots, uint8_t glyph, uint8_t ink) {
	for (int y = ROUND_UP(dots.top, FONT_HEIGHT); y + FONT_HEIGHT <= dots.bottom;
	     y += FONT_HEIGHT) {
		for (int x = dots.left; x < dots.right; x += FONT_WIDTH) {
			set_glyph(character_at(grid, x, y), glyph, ink);
		}
	}
}

static void add_cell(struct text_grid *grid, const struct draw_command *cell, struct area place) {
	static const uint8_t shades[] = {
		[CELL_SOLID] = 4, [CELL_BRIGHT] = 6,  [CELL_DARK] = 2,
		[CELL_GHOST] = 1, [CELL_HATCHED] = 1,
	};
	/* The nearest characters to the patterns of the colour-blind palette. */
	static const char patterns[HUE_COUNT + 1] = "  x/o+=|*:\\^";

	struct area dots = dots_in(place);
	fill(grid, dots, COLOUR(cell->colour, shades[cell->style]));
	if (cell->style == CELL_GHOST) {
		mark(grid, dots, GRID_STIPPLE, COLOUR(cell->colour, shades[CELL_SOLID]));
	} else if (cell->style == CELL_HATCHED) {
		mark(grid, dots, '/', COLOUR(cell->colour, shades[CELL_SOLID]));
	} else if (grid->palette == PALETTE_COLOUR_BLIND) {
		mark(grid, dots, (uint8_t)patterns[cell->colour], COLOUR(cell->colour, 0));
	}
}

static bool is_on_grid_of(const struct draw_command *cell, const struct draw_command *first) {
	return cell->kind == DRAW_CELL && !cell->decoration && cell->width == first->width &&
	       (cell->x - first->x) % first->width == 0 && (cell->y - first->y) % first->width == 0;
}

/*
 * Adds a cell and those that follow on its grid, and returns how many. Snapped one by one, the
 * 14 px cells of a piece would differ in size and lose its shape, so they are resized together.
 */
static int add_cells(struct text_grid *grid, const struct draw_command *cells, int most) {
	struct area bounds = area_of(cells);
	int count = 1;
	for (; count < most && is_on_grid_of(&cells[count], cells); count++) {
		bounds = area_around(bounds, area_of(&cells[count]));
	}
	int was = cells->width;
	bool is_piece = count <= PIECE_CELLS_MAX && was > DOT && was <= PIECE_CELL_SIZE_MAX;
	int size = is_piece ? (was + DOT / 2) / DOT * DOT : was;
	int left = bounds.left + (bounds.right - bounds.left) / was * (was - size) / 2;
	int top = bounds.top + (bounds.bottom - bounds.top) / was * (was - size) / 2;
	for (int i = 0; i < count; i++) {
		add_cell(grid, &cells[i],
			 area_at(left + (cells[i].x - bounds.left) / was * size,
				 top + (cells[i].y - bounds.top) / was * size, size, size));
	}
	return count;
}

static void add_words(struct text_grid *grid, int column, int row, const char *words, uint8_t ink) {
	for (; *words != '\0' && column < SCREEN_COLUMNS; words++, column++) {
		if (column < 0) {
			continue;
		}
		/* A blank hides nothing but a ruled line, which would read as a hyphen. */
		struct text_cell *character = &grid->cells[row][column];
		if (*words != ' ' || grid_is_line(character->glyph)) {
			set_glyph(character, (uint8_t)font_nearest((uint8_t)*words), ink);
		}
	}
}

static bool is_in_letter(const struct draw_command *banner, int x, int y) {
	if (x < banner->x || y < banner->y) {
		return false;
	}
	int column = (x - banner->x) / banner->scale;
	int row = (y - banner->y) / banner->scale;
	int index = column / BANNER_DOTS_WIDE;
	column %= BANNER_DOTS_WIDE;
	if (row >= BANNER_DOTS_HIGH || column >= LARGE_GLYPH_WIDTH ||
	    index >= (int)strlen(banner->string)) {
		return false;
	}
	const char *dots = font_large_glyph(banner->string[index]);
	return dots != NULL && dots[row * LARGE_GLYPH_WIDTH + column] == '#';
}

/* Small text grows to the size of the rest, away from the place that it is aligned on. */
static void add_text(struct text_grid *grid, const struct draw_command *text) {
	int growth = (int)strlen(text->string) * FONT_WIDTH - text->width;
	int left = text->x - growth * text->style / ALIGN_RIGHT;
	int column = (left + FONT_WIDTH / 2 + 2 * SCREEN_WIDTH) / FONT_WIDTH - 2 * SCREEN_COLUMNS;
	int row = CLAMP((text->y + text->height / 2) / FONT_HEIGHT, 0, SCREEN_ROWS - 1);
	add_words(grid, column, row, text->string, text->colour);
}

/* Rings and sloping lines are of dots, where they pass through the middle of one. */
static void add_outline(struct text_grid *grid, const struct draw_command *shape) {
	struct area dots = dots_of(shape);
	for (int y = dots.top; y < dots.bottom; y += DOT) {
		for (int x = dots.left; x < dots.right; x += DOT) {
			int across = x + DOT / 2 - shape->x - shape->width / 2;
			int down = y + DOT / 2 - shape->y - shape->height / 2;
			int inside = shape->width / 2 - paint_root(across * across + down * down);
			int aside = (across * shape->height -
				     (shape->style ? -down : down) * shape->width) /
				    MAX(shape->width, shape->height);
			if (shape->kind == DRAW_RING
				    ? inside >= 0 && inside <= MAX(shape->scale, DOT)
				    : aside >= -DOT / 2 && aside < DOT / 2) {
				set_dot(grid, x, y, shape->colour);
			}
		}
	}
}

static void add_banner(struct text_grid *grid, const struct draw_command *banner) {
	uint8_t ink = COLOUR(banner->colour, banner->colour <= HUE_GREY ? 7 : 4);
	struct area dots = dots_of(banner);
	if (banner->scale < DOT || grid->plain_banners) {
		int left =
			banner->x +
			(banner->width + FONT_WIDTH - (int)strlen(banner->string) * FONT_WIDTH) / 2;
		add_words(grid, left / FONT_WIDTH, (dots.top + dots.bottom - 1) / 2 / FONT_HEIGHT,
			  banner->string, ink);
		return;
	}
	for (int y = dots.top; y < dots.bottom; y += DOT) {
		for (int x = dots.left; x < dots.right; x += DOT) {
			if (is_in_letter(banner, x + DOT / 2, y + DOT / 2)) {
				set_dot(grid, x, y, ink);
			}
		}
	}
}

/* A full hue stands out most, or white trim would make all sprites alike. Else the lightest does.
 */
static int prominence(int colour) {
	int shade = colour % PALETTE_SHADES;
	bool is_full = colour / PALETTE_SHADES > HUE_GREY && shade >= 3 && shade <= 6;
	return is_full ? 2 * PALETTE_SHADES - (shade - 4) * (shade - 4) : shade;
}

/* The most prominent of the sprite's colours in the part of a dot that it overlaps, or -1. */
static int sample_sprite(const struct draw_command *sprite, struct area dot) {
	struct area part = area_overlap(dot, area_of(sprite));
	int best = -1;
	int covered = 0;
	for (int sample = 0; sample < 9 && !area_is_empty(part); sample++) {
		int x = part.left + (part.right - part.left) * (sample % 3 * 2 + 1) / 6;
		int y = part.top + (part.bottom - part.top) * (sample / 3 * 2 + 1) / 6;
		int colour = paint_sprite_at(sprite, x, y);
		covered += colour >= 0;
		if (prominence(colour) > prominence(best)) {
			best = colour;
		}
	}
	return covered >= SPRITE_SAMPLES_MIN ? best : -1;
}

static void add_sprite(struct text_grid *grid, const struct draw_command *sprite) {
	struct area dots = dots_of(sprite);
	for (int y = dots.top; y < dots.bottom; y += DOT) {
		for (int x = dots.left; x < dots.right; x += DOT) {
			int colour = sample_sprite(sprite, area_at(x, y, DOT, DOT));
			if (colour >= 0) {
				set_dot(grid, x, y, (uint8_t)colour);
			}
		}
	}
}

/* Returns how many commands it used, of at most `most`. */
static int add_command(struct text_grid *grid, const struct draw_command *command, int most) {
	switch ((enum draw_kind)command->kind) {
	case DRAW_RECT:
		add_rect(grid, command);
		break;
	case DRAW_SHADE:
		add_shade(grid, command);
		break;
	case DRAW_CELL:
		return add_cells(grid, command, most);
	case DRAW_TEXT:
		add_text(grid, command);
		break;
	case DRAW_BANNER:
		add_banner(grid, command);
		break;
	case DRAW_SPRITE:
		add_sprite(grid, command);
		break;
	case DRAW_GRADIENT:
		fill(grid, dots_of(command), command->style);
		break;
	case DRAW_RING:
	case DRAW_SEGMENT:
		add_outline(grid, command);
		break;
	case DRAW_BACKDROP:
	case DRAW_DITHER:
		break;
	}
	return 1;
}

void text_rasterize(struct text_grid *grid, const struct draw_list *list) {
	grid->palette = list->palette;
	fill(grid, AREA_SCREEN, COLOUR_BACKGROUND);
	for (int i = 0; i < list->count;) {
		i += list->commands[i].decoration
			     ? 1
			     : add_command(grid, &list->commands[i], list->count - i);
	}
}
