#include "baudcade/gfx/draw.h"

#include <assert.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "baudcade/base/text.h"
#include "baudcade/base/unicode.h"
#include "font.h"
#include "paint.h"

#define PANEL_EDGE 2
#define CELL_SIZE_MIN 4
#define SCALE_MAX 64

/* Twice the screen's width, so that a line may hang over either side. */
#define LINE_SIZE (2 * SCREEN_COLUMNS + 1)
#define BANNER_SIZE (SCREEN_COLUMNS + 1)

void draw_begin(struct draw_list *list, enum palette palette) {
	list->palette = palette;
	list->calm = list->pad_in_use = list->awake = false;
	list->screen_age = INT_MAX;
	list->awake_ms = 0;
	list->decorating = false;
	list->offset = (struct point){0};
	draw_miniature(list, AREA_SCREEN, 1);
	list->protected_count = 0;
	list->lifetime = TIME_NEVER;
	list->overflowed = false;
	list->count = 0;
	list->chars_used = 0;
}

void draw_again_in(struct draw_list *list, int64_t ms) {
	list->lifetime = MIN(list->lifetime, MAX(ms, 0));
}

bool draw_decorate(struct draw_list *list, bool on) {
	bool was = list->decorating;
	list->decorating = on;
	return was;
}

void draw_offset(struct draw_list *list, struct point offset) {
	list->offset = offset;
}

void draw_miniature(struct draw_list *list, struct area window, int shrink) {
	list->window = window;
	list->shrink = shrink;
}

/* Where an area lands on the screen. In a miniature, nothing shrinks to less than a pixel. */
static inline struct area placed(const struct draw_list *list, struct area area) {
	struct point by = list->offset;
	area = (struct area){area.left + by.x, area.top + by.y, area.right + by.x,
			     area.bottom + by.y};
	int shrink = list->shrink;
	if (shrink == 1 || area_is_empty(area)) {
		return area;
	}
	struct area window = list->window;
	return area_at(
		(window.left + window.right - SCREEN_WIDTH / shrink) / 2 + area.left / shrink,
		(window.top + window.bottom - SCREEN_HEIGHT / shrink) / 2 + area.top / shrink,
		(area.right - area.left + shrink - 1) / shrink,
		(area.bottom - area.top + shrink - 1) / shrink);
}

void draw_protect(struct draw_list *list, struct area area) {
	list->overflowed |= list->protected_count == DRAW_PROTECTED_MAX;
	if (list->protected_count < DRAW_PROTECTED_MAX) {
		list->protected[list->protected_count++] = placed(list, area);
	}
}

bool draw_is_protected(const struct draw_list *list, struct area area) {
	area = placed(list, area);
	for (int i = 0; i < list->protected_count; i++) {
		if (area_touches(list->protected[i], area)) {
			return true;
		}
	}
	return false;
}

/* Returns NULL if the command would not show, or does not fit. */
static struct draw_command *add(struct draw_list *list, enum draw_kind kind, struct area area,
				uint8_t colour) {
	area = placed(list, area);
	if (kind == DRAW_RECT || kind == DRAW_SHADE || kind == DRAW_DITHER ||
	    kind == DRAW_BACKDROP) {
		area = area_overlap(area, list->window);
	}
	if (!area_touches(area, AREA_SCREEN)) {
		return NULL;
	}
	if (list->shrink > 1 && (kind == DRAW_TEXT || !area_holds(list->window, area))) {
		return NULL;
	}
	if (list->count == DRAW_COMMANDS_MAX) {
		list->overflowed = true;
		return NULL;
	}
	struct draw_command *command = &list->commands[list->count++];
	*command = (struct draw_command){
		.x = (int16_t)area.left,
		.y = (int16_t)area.top,
		.width = (int16_t)(area.right - area.left),
		.height = (int16_t)(area.bottom - area.top),
		.kind = (uint8_t)kind,
		.colour = colour,
		.decoration = list->decorating,
	};
	return command;
}

static void set_look(struct draw_command *command, int style, int scale) {
	if (command != NULL) {
		command->style = (uint8_t)style;
		command->scale = (uint8_t)scale;
	}
}

static struct draw_command *add_words(struct draw_list *list, enum draw_kind kind, struct area area,
				      uint8_t colour, const struct text *words) {
	if (list->chars_used + words->length >= DRAW_CHARS_MAX) {
		list->overflowed = true;
		return NULL;
	}
	struct draw_command *command = add(list, kind, area, colour);
	if (command != NULL) {
		command->string =
			memcpy(list->chars + list->chars_used, words->chars, words->length + 1);
		list->chars_used += (uint16_t)(words->length + 1);
	}
	return command;
}

void draw_rect(struct draw_list *list, int x, int y, int width, int height, uint8_t colour) {
	add(list, DRAW_RECT, area_at(x, y, width, height), colour);
}

void draw_scenery(struct draw_list *list, struct area area, const struct backdrop *backdrop) {
	/* At half size a dot is a pixel, and the command notes where its screen begins, in pairs.
	 */
	bool halved = list->shrink == PAINT_DOT;
	struct area screen = placed(list, AREA_SCREEN);
	if (list->shrink > 1 && !(halved && area_holds(AREA_SCREEN, screen))) {
		return;
	}
	struct draw_command *command =
		add(list, DRAW_BACKDROP, halved ? area_overlap(area, AREA_SCREEN) : area,
		    (uint8_t)(halved ? screen.left / 2 : 0));
	if (command != NULL) {
		command->backdrop = backdrop;
		set_look(command, halved, halved ? screen.top / 2 : 0);
	}
}

void draw_gradient(struct draw_list *list, struct area area, uint8_t top, uint8_t bottom) {
	set_look(add(list, DRAW_GRADIENT, area, top), bottom, 0);
}

void draw_dither(struct draw_list *list, struct area area, uint8_t colour, int cover) {
	if (cover > 0) {
		set_look(add(list, DRAW_DITHER, area, colour), MIN(cover, DITHER_SOLID), 0);
	}
}

static int thickness_within(const struct draw_list *list, int thickness) {
	return CLAMP(thickness / list->shrink, 1, UINT8_MAX);
}

void draw_ring(struct draw_list *list, struct point centre, int radius, int thickness,
	       uint8_t colour) {
	struct area area = area_at(centre.x - radius, centre.y - radius, 2 * radius, 2 * radius);
	set_look(add(list, DRAW_RING, area, colour), 0, thickness_within(list, thickness));
}

void draw_segment(struct draw_list *list, struct point from, struct point to, int thickness,
		  uint8_t colour) {
	struct area area =
		area_at(MIN(from.x, to.x) - thickness / 2, MIN(from.y, to.y) - thickness / 2,
			abs(to.x - from.x) + thickness, abs(to.y - from.y) + thickness);
	set_look(add(list, DRAW_SEGMENT, area, colour), (to.x > from.x) != (to.y > from.y),
		 thickness_within(list, thickness));
}

void draw_frame(struct draw_list *list, int x, int y, int width, int height, int thickness,
		uint8_t colour) {
	int across = MIN(thickness, width);
	int down = MIN(thickness, height);
	draw_rect(list, x, y, width, down, colour);
	draw_rect(list, x, y + height - down, width, down, colour);
	draw_rect(list, x, y, across, height, colour);
	draw_rect(list, x + width - across, y, across, height, colour);
}

void draw_panel(struct draw_list *list, int x, int y, int width, int height, uint8_t edge) {
	int inner_width = width - 2 * PANEL_EDGE;
	int inner_height = height - 2 * PANEL_EDGE;
	draw_rect(list, x + PANEL_EDGE, y + PANEL_EDGE, inner_width, inner_height, COLOUR_PANEL);
	bool was = draw_decorate(list, true);
	draw_rect(list, x + PANEL_EDGE, y + PANEL_EDGE, inner_width, MIN(inner_height, PANEL_EDGE),
		  COLOUR_FIELD);
	draw_decorate(list, was);
	draw_rect(list, x + PANEL_EDGE, y, inner_width, PANEL_EDGE, edge);
	draw_rect(list, x + PANEL_EDGE, y + height - PANEL_EDGE, inner_width, PANEL_EDGE, edge);
	draw_rect(list, x, y + PANEL_EDGE, PANEL_EDGE, inner_height, edge);
	draw_rect(list, x + width - PANEL_EDGE, y + PANEL_EDGE, PANEL_EDGE, inner_height, edge);
}

void draw_shade(struct draw_list *list, int x, int y, int width, int height, int depth) {
	set_look(add(list, DRAW_SHADE, area_at(x, y, width, height), 0),
		 CLAMP(depth, 0, PALETTE_SHADES), 0);
}

void draw_cell(struct draw_list *list, int x, int y, int size, enum hue hue,
	       enum cell_style style) {
	assert(size >= CELL_SIZE_MIN && size <= SCALE_MAX && hue < HUE_COUNT);
	set_look(add(list, DRAW_CELL, area_at(x, y, size, size), (uint8_t)hue), (int)style, 0);
}

/* From here on a character is one byte, which is its place in the font. */
static void add_glyphs(struct text *words, const char *format, va_list arguments) {
	text_add_list(words, format, arguments);
	words->length = 0;
	for (const char *next = words->chars; *next != '\0';) {
		words->chars[words->length++] = (char)font_nearest(utf8_next(&next));
	}
	words->chars[words->length] = '\0';
}

static int aligned(int position, enum align align, int width) {
	if (align == ALIGN_LEFT) {
		return position;
	}
	return position - (align == ALIGN_CENTRE ? width / 2 : width);
}

/* `unit` is the pixels in each of at.x: a character's width for text on the grid. */
static void add_text(struct draw_list *list, struct point at, int unit, int advance,
		     enum align align, uint8_t colour, const char *format, va_list arguments) {
	char line[LINE_SIZE];
	struct text words = TEXT_IN(line);
	add_glyphs(&words, format, arguments);
	int width = (int)words.length * advance;
	struct area area = area_at(aligned(at.x, align, width / unit) * unit, at.y, width,
				   advance == FONT_WIDTH ? FONT_HEIGHT : SMALL_FONT_HEIGHT);
	set_look(add_words(list, DRAW_TEXT, area, colour, &words), (int)align, advance);
}

void draw_text(struct draw_list *list, int column, int row, enum align align, uint8_t colour,
	       const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	add_text(list, (struct point){column, row * FONT_HEIGHT}, FONT_WIDTH, FONT_WIDTH, align,
		 colour, format, arguments);
	va_end(arguments);
}

void draw_text_at(struct draw_list *list, int x, int y, enum align align, uint8_t colour,
		  const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	add_text(list, (struct point){x, y}, 1, FONT_WIDTH, align, colour, format, arguments);
	va_end(arguments);
}

void draw_small(struct draw_list *list, int x, int y, enum align align, uint8_t colour,
		const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	add_text(list, (struct point){x, y}, 1, SMALL_FONT_WIDTH, align, colour, format, arguments);
	va_end(arguments);
}

static void add_banner(struct draw_list *list, struct point at, enum align align, int scale,
		       enum hue hue, bool blocks, const char *format, va_list arguments) {
	assert(scale >= 1 && scale <= SCALE_MAX && hue < PALETTE_HUES);
	char line[BANNER_SIZE];
	struct text words = TEXT_IN(line);
	add_glyphs(&words, format, arguments);
	scale -= scale % list->shrink;
	if (scale == 0) {
		return;
	}
	int width = ((int)words.length * BANNER_DOTS_WIDE - 1) * scale;
	struct area area =
		area_at(aligned(at.x, align, width), at.y, width + paint_banner_weight(scale),
			BANNER_DOTS_HIGH * scale + paint_banner_shadow(scale));
	set_look(add_words(list, DRAW_BANNER, area, (uint8_t)hue, &words), blocks,
		 scale / list->shrink);
}

void draw_banner(struct draw_list *list, int x, int y, enum align align, int scale, enum hue hue,
		 const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	add_banner(list, (struct point){x, y}, align, scale, hue, false, format, arguments);
	va_end(arguments);
}

void draw_block_banner(struct draw_list *list, int x, int y, enum align align, int scale,
		       enum hue hue, const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	add_banner(list, (struct point){x, y}, align, scale, hue, true, format, arguments);
	va_end(arguments);
}

int draw_banner_fit(const char *words, int width, int most) {
	return CLAMP(width / (BANNER_DOTS_WIDE * MAX(text_width(words), 1)), 1, most);
}

void draw_sprite(struct draw_list *list, int x, int y, int scale, const struct sprite *sprite,
		 enum hue hue, int quarter_turns) {
	assert(scale >= 1 && scale <= SCALE_MAX && hue < PALETTE_HUES);
	bool sideways = quarter_turns % 2 != 0;
	struct area area = area_at(x, y, (sideways ? sprite->height : sprite->width) * scale,
				   (sideways ? sprite->width : sprite->height) * scale);
	struct draw_command *command = add(list, DRAW_SPRITE, area, (uint8_t)hue);
	if (command != NULL) {
		command->sprite = sprite;
		bool mirrored = quarter_turns >= SPRITE_MIRRORED;
		set_look(command, (quarter_turns & 3) | (mirrored ? PAINT_MIRRORED : 0), scale);
	}
}
