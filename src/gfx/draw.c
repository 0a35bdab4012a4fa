#include "baudcade/gfx/draw.h"

#include <assert.h>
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
	list->lifetime = TIME_NEVER;
	list->overflowed = false;
	list->count = 0;
	list->chars_used = 0;
}

void draw_again_in(struct draw_list *list, int64_t ms) {
	list->lifetime = MIN(list->lifetime, MAX(ms, 0));
}

/* Returns NULL if the command would not show, or does not fit. */
static struct draw_command *add(struct draw_list *list, enum draw_kind kind, struct area area,
				uint8_t colour) {
	if (area_is_empty(area_overlap(area, AREA_SCREEN))) {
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
	};
	return command;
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
	add(list, DRAW_RECT, area_overlap(area_at(x, y, width, height), AREA_SCREEN), colour);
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
	draw_rect(list, x + PANEL_EDGE, y, inner_width, PANEL_EDGE, edge);
	draw_rect(list, x + PANEL_EDGE, y + height - PANEL_EDGE, inner_width, PANEL_EDGE, edge);
	draw_rect(list, x, y + PANEL_EDGE, PANEL_EDGE, inner_height, edge);
	draw_rect(list, x + width - PANEL_EDGE, y + PANEL_EDGE, PANEL_EDGE, inner_height, edge);
}

void draw_shade(struct draw_list *list, int x, int y, int width, int height, int depth) {
	struct area area = area_overlap(area_at(x, y, width, height), AREA_SCREEN);
	struct draw_command *command = add(list, DRAW_SHADE, area, 0);
	if (command != NULL) {
		command->style = (uint8_t)CLAMP(depth, 0, PALETTE_SHADES);
	}
}

void draw_cell(struct draw_list *list, int x, int y, int size, enum hue hue,
	       enum cell_style style) {
	assert(size >= CELL_SIZE_MIN && size <= SCALE_MAX && hue < HUE_COUNT);
	struct draw_command *command =
		add(list, DRAW_CELL, area_at(x, y, size, size), (uint8_t)hue);
	if (command != NULL) {
		command->style = (uint8_t)style;
	}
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

void draw_text(struct draw_list *list, int column, int row, enum align align, uint8_t colour,
	       const char *format, ...) {
	char line[LINE_SIZE];
	struct text words = TEXT_IN(line);
	va_list arguments;
	va_start(arguments, format);
	add_glyphs(&words, format, arguments);
	va_end(arguments);

	int length = (int)words.length;
	struct area area = area_at(aligned(column, align, length) * FONT_WIDTH, row * FONT_HEIGHT,
				   length * FONT_WIDTH, FONT_HEIGHT);
	add_words(list, DRAW_TEXT, area, colour, &words);
}

void draw_banner(struct draw_list *list, int x, int y, enum align align, int scale, enum hue hue,
		 const char *format, ...) {
	assert(scale >= 1 && scale <= SCALE_MAX && hue < HUE_COUNT);
	char line[BANNER_SIZE];
	struct text words = TEXT_IN(line);
	va_list arguments;
	va_start(arguments, format);
	add_glyphs(&words, format, arguments);
	va_end(arguments);

	int width = ((int)words.length * BANNER_DOTS_WIDE - 1) * scale;
	int shadow = paint_banner_shadow(scale);
	struct area area = area_at(aligned(x, align, width), y, width + shadow,
				   BANNER_DOTS_HIGH * scale + shadow);
	struct draw_command *command = add_words(list, DRAW_BANNER, area, (uint8_t)hue, &words);
	if (command != NULL) {
		command->scale = (uint8_t)scale;
	}
}

void draw_sprite(struct draw_list *list, int x, int y, int scale, const struct sprite *sprite,
		 enum hue hue, int quarter_turns) {
	assert(scale >= 1 && scale <= SCALE_MAX && hue < HUE_COUNT);
	bool sideways = quarter_turns % 2 != 0;
	struct area area = area_at(x, y, (sideways ? sprite->height : sprite->width) * scale,
				   (sideways ? sprite->width : sprite->height) * scale);
	struct draw_command *command = add(list, DRAW_SPRITE, area, (uint8_t)hue);
	if (command != NULL) {
		command->sprite = sprite;
		command->scale = (uint8_t)scale;
		command->style = (uint8_t)((unsigned)quarter_turns % 4);
	}
}
