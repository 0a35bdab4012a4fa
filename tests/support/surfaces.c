#include "support/surfaces.h"

#include <stdlib.h>

#include "support/test.h"

static const struct pixel_format formats[FORMAT_COUNT] = {
	[FORMAT_XRGB8888] = {4, false, {16, 8}, {8, 8}, {0, 8}, {0, 0}},
	[FORMAT_ABGR8888] = {4, false, {0, 8}, {8, 8}, {16, 8}, {24, 8}},
	[FORMAT_RGBA8888] = {4, false, {24, 8}, {16, 8}, {8, 8}, {0, 8}},
	[FORMAT_XRGB2101010] = {4, false, {20, 10}, {10, 10}, {0, 10}, {0, 0}},
	[FORMAT_RGB888] = {3, false, {16, 8}, {8, 8}, {0, 8}, {0, 0}},
	[FORMAT_BGR888] = {3, false, {0, 8}, {8, 8}, {16, 8}, {0, 0}},
	[FORMAT_RGB565] = {2, false, {11, 5}, {5, 6}, {0, 5}, {0, 0}},
	[FORMAT_BGR565] = {2, false, {0, 5}, {5, 6}, {11, 5}, {0, 0}},
	[FORMAT_ARGB1555] = {2, false, {10, 5}, {5, 5}, {0, 5}, {15, 1}},
	[FORMAT_RGB332] = {1, false, {5, 3}, {2, 3}, {0, 2}, {0, 0}},
	[FORMAT_INDEXED] = {.bytes = 1, .indexed = true},
};

struct surface surface_of(enum surface_format format, int width, int height, size_t padding) {
	return (struct surface){width, height, (size_t)width * formats[format].bytes + padding,
				formats[format]};
}

size_t surface_size(const struct surface *surface) {
	return surface->stride * (size_t)(surface->height - 1) +
	       (size_t)surface->width * surface->format.bytes;
}

uint8_t *surface_allocate(const struct surface *surface) {
	uint8_t *pixels = malloc(surface_size(surface));
	if (pixels == NULL) {
		abort();
	}
	return memset(pixels, SURFACE_UNWRITTEN, surface_size(surface));
}

static bool is_near(uint32_t pixel, struct channel channel, uint32_t level) {
	int most = (int)BIT(channel.bits) - 1;
	int found = (int)(pixel >> channel.shift) & most;
	return abs(found * UINT8_MAX - (uint8_t)level * most) <= MAX(most, UINT8_MAX);
}

void surface_assert_pixel(const struct surface *surface, const uint8_t *pixels, int x, int y,
			  uint32_t rgb) {
	const struct pixel_format *format = &surface->format;
	uint32_t pixel = 0;
	memcpy(&pixel, pixels + (size_t)y * surface->stride + (size_t)x * format->bytes,
	       format->bytes);
	uint32_t opaque = (BIT(format->alpha.bits) - 1) << format->alpha.shift;
	bool right = format->indexed ? blit_index_rgb((int)pixel - BLIT_FIRST_INDEX) == rgb
				     : is_near(pixel, format->red, rgb >> 16) &&
					       is_near(pixel, format->green, rgb >> 8) &&
					       is_near(pixel, format->blue, rgb) &&
					       (pixel & opaque) == opaque;
	if (!right) {
		fail_msg("at %d,%d of %dx%d, the %d bytes %#x are not the colour %06x", x, y,
			 surface->width, surface->height, format->bytes, pixel, rgb);
	}
}
