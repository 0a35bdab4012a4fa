/* Display memory in every pixel format that boards are known to have. */
#ifndef TESTS_SUPPORT_SURFACES_H
#define TESTS_SUPPORT_SURFACES_H

#include "baudcade/gfx/blit.h"

enum surface_format {
	FORMAT_XRGB8888,
	FORMAT_ABGR8888,
	FORMAT_RGBA8888,
	FORMAT_XRGB2101010,
	FORMAT_RGB888,
	FORMAT_BGR888,
	FORMAT_RGB565,
	FORMAT_BGR565,
	FORMAT_ARGB1555,
	FORMAT_RGB332,
	FORMAT_INDEXED,
	FORMAT_COUNT,
};

#define SURFACE_UNWRITTEN 0xa5

/* `padding` is in bytes a row. */
struct surface surface_of(enum surface_format format, int width, int height, size_t padding);

/* The last row has no padding, so that a sanitizer sees any write beyond it. */
size_t surface_size(const struct surface *surface);

/* Memory for free(), with every byte SURFACE_UNWRITTEN. */
uint8_t *surface_allocate(const struct surface *surface);

/* Fails the test unless the pixel shows 0xRRGGBB, as nearly as its format can, and is opaque. */
void surface_assert_pixel(const struct surface *surface, const uint8_t *pixels, int x, int y,
			  uint32_t rgb);

#endif
