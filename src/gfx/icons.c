#include "baudcade/gfx/icons.h"

#include <string.h>

#include "baudcade/base/text.h"

#define RIM 4

static void draw_cap(struct draw_list *list, int x, int y, int width, enum hue hue) {
	draw_rect(list, x - RIM + 1, y + 1, width + 2 * RIM - 2, FONT_HEIGHT - 2, COLOUR(hue, 1));
	draw_rect(list, x - RIM, y + 2, width + 2 * RIM, FONT_HEIGHT - 4, COLOUR(hue, 2));
	draw_rect(list, x - RIM + 1, y + 1, width + 2 * RIM - 2, 1, COLOUR(hue, 5));
	draw_rect(list, x - RIM + 1, y + 2, width + 2 * RIM - 2, FONT_HEIGHT - 5, COLOUR(hue, 3));
}

static void draw_button(struct draw_list *list, int x, int y, int width, enum hue hue) {
	const int radius = FONT_HEIGHT / 2 - 1;
	for (int face = 0; face <= 1; face++) {
		uint8_t colour = COLOUR(hue, 2 + face);
		int middle = y + radius + 2 - 2 * face;
		draw_ring(list, (struct point){x + radius - RIM, middle}, radius, radius, colour);
		draw_ring(list, (struct point){x + width - radius + RIM, middle}, radius, radius,
			  colour);
		draw_rect(list, x + radius - RIM, middle - radius, width - 2 * (radius - RIM),
			  2 * radius, colour);
	}
}

static void draw_shape(struct draw_list *list, int column, int row, int columns,
		       enum icon_shape shape, bool pressed) {
	enum hue hue = pressed ? HUE_ORANGE : shape == ICON_KEY ? HUE_SLATE : HUE_BLUE;
	bool was = draw_decorate(list, true);
	(shape == ICON_KEY ? draw_cap : draw_button)(list, column * FONT_WIDTH, row * FONT_HEIGHT,
						     columns * FONT_WIDTH, hue);
	draw_decorate(list, was);
}

static void draw_name(struct draw_list *list, int column, int row, const char *name, bool pressed) {
	draw_text(list, column, row, ALIGN_LEFT, pressed ? COLOUR(HUE_YELLOW, 7) : COLOUR_TEXT,
		  "%s", name);
}

int icon_key(struct draw_list *list, int column, int row, enum icon_shape shape, const char *name,
	     bool pressed) {
	draw_shape(list, column, row, text_width(name), shape, pressed);
	draw_name(list, column, row, name, pressed);
	return text_width(name);
}

void icon_keys(struct draw_list *list, int column, int row, enum icon_shape shape,
	       const char *names, bool pressed) {
	for (const char *name = names; *name != '\0'; name += strspn(name, " ")) {
		int left = text_width(name);
		name += strcspn(name, " ");
		draw_shape(list, column + text_width(names) - left, row, left - text_width(name),
			   shape, pressed);
	}
	draw_name(list, column, row, names, pressed);
}
