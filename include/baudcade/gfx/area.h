/* Points and rectangles of pixels. */
#ifndef BAUDCADE_GFX_AREA_H
#define BAUDCADE_GFX_AREA_H

#include <stdbool.h>

#include "baudcade/base/util.h"

#define SCREEN_WIDTH 640
#define SCREEN_HEIGHT 480

/* A pixel, a tile or a cell, counted from the top left. */
struct point {
	int x, y;
};

/* `right` and `bottom` are just outside. */
struct area {
	int left, top, right, bottom;
};

#define AREA_SCREEN ((struct area){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT})

static inline struct area area_at(int x, int y, int width, int height) {
	return (struct area){x, y, x + width, y + height};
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

static inline bool area_touches(struct area a, struct area b) {
	return !area_is_empty(area_overlap(a, b));
}

static inline bool area_holds(struct area outer, struct area inner) {
	return inner.left >= outer.left && inner.top >= outer.top && inner.right <= outer.right &&
	       inner.bottom <= outer.bottom;
}

#endif
