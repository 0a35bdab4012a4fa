#include "baudcade/platform/screenshot.h"

#include <png.h>

#include "baudcade/platform/log.h"

bool screenshot_write(const struct canvas *canvas, const char *path) {
	png_color colours[PALETTE_SIZE];
	for (int colour = 0; colour < PALETTE_SIZE; colour++) {
		uint32_t rgb = palette_rgb(canvas->palette, (uint8_t)colour);
		colours[colour] =
			(png_color){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb};
	}
	png_image image = {
		.version = PNG_IMAGE_VERSION,
		.width = SCREEN_WIDTH,
		.height = SCREEN_HEIGHT,
		.format = PNG_FORMAT_RGB_COLORMAP,
		.colormap_entries = PALETTE_SIZE,
	};
	if (!png_image_write_to_file(&image, path, 0, canvas->pixels, SCREEN_WIDTH, colours)) {
		log_error("%s: cannot write the screenshot: %s. Name a file in a folder that you "
			  "may write to.",
			  path, image.message);
		return false;
	}
	return true;
}
