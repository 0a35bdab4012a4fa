/* Rectangles of pixels. */
#ifndef BAUDCADE_GFX_AREA_H
#define BAUDCADE_GFX_AREA_H

#include <stdbool.h>

#include "baudcade/gfx/draw.h"

/* `right` and `bottom` are just outside. */
struct area {
	int left, top, right, bottom;
};

#define AREA_SCREEN ((struct area){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT})

static inline struct area area_at(int x, int y, int width, int height) {
	return (struct area){x, y, x + width, y + height};
}

static inline struct area area_of(const struct draw_command *command) {
	return area_at(command->x, command->y, command->width, command->height);
}

static inline struct area area_overlap(struct area a, struct area b) {
	return (struct area){MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right),
			     MIN(a.bottom, b.bottom)};
}

/* The smallest area that holds both. */
static inline struct area area_around(struct area a, struct area b) {
	return (struct area){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
			     MAX(a.bottom, b.bottom)};
}

static inline bool area_is_empty(struct area area) {
	return area.left >= area.right || area.top >= area.bottom;
}

#endif
