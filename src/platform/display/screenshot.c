#include "baudcade/platform/screenshot.h"

#include <png.h>

void screenshot_write(const struct canvas *canvas, struct output *output) {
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
	FILE *file = output_stream(output);
	output_check(output,
		     file != NULL && png_image_write_to_stdio(&image, file, 0, canvas->pixels,
							      SCREEN_WIDTH, colours));
}
