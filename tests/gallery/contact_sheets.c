/*
 * Lays screenshots side by side, at full size and at 320x240. Those whose names agree up to the
 * first hyphen go together.
 * Usage: contact_sheets FOLDER PICTURE...
 */
#include <err.h>
#include <limits.h>
#include <png.h>
#include <string.h>

#include "baudcade/base/text.h"
#include "baudcade/gfx/area.h"

#define GAP 4
#define CHANNELS 3

struct layout {
	const char *name;
	int shrink, columns, rows;
};

static uint8_t picture[SCREEN_HEIGHT][SCREEN_WIDTH][CHANNELS];
static uint8_t sheet[3 * SCREEN_HEIGHT][4 * SCREEN_WIDTH][CHANNELS];

static void place(const char *path, int left, int top, int shrink) {
	png_image image = {.version = PNG_IMAGE_VERSION};
	bool opened = png_image_begin_read_from_file(&image, path);
	image.format = PNG_FORMAT_RGB;
	if (!opened || PNG_IMAGE_SIZE(image) != sizeof(picture) ||
	    !png_image_finish_read(&image, NULL, picture, 0, NULL)) {
		errx(1, "%s is not a screenshot", path);
	}
	for (int y = 0; y < SCREEN_HEIGHT; y += shrink) {
		for (int x = 0; x < SCREEN_WIDTH; x += shrink) {
			for (int channel = 0; channel < CHANNELS; channel++) {
				int sum = 0;
				for (int i = 0; i < shrink * shrink; i++) {
					sum += picture[y + i / shrink][x + i % shrink][channel];
				}
				sheet[top + y / shrink][left + x / shrink][channel] =
					(uint8_t)(sum / (shrink * shrink));
			}
		}
	}
}

static void write_sheets(const char *stem, const struct layout *layout, char **paths, int count) {
	int width = SCREEN_WIDTH / layout->shrink + GAP;
	int height = SCREEN_HEIGHT / layout->shrink + GAP;
	int most = layout->columns * layout->rows;
	for (int first = 0; first < count; first += most) {
		int shown = MIN(count - first, most);
		memset(sheet, UINT8_MAX / 2, sizeof(sheet));
		for (int i = 0; i < shown; i++) {
			place(paths[first + i], i % layout->columns * width,
			      i / layout->columns * height, layout->shrink);
		}
		png_image image = {
			.version = PNG_IMAGE_VERSION,
			.width = (png_uint_32)(MIN(shown, layout->columns) * width - GAP),
			.height = (png_uint_32)((shown + layout->columns - 1) / layout->columns *
							height -
						GAP),
			.format = PNG_FORMAT_RGB,
			.flags = PNG_IMAGE_FLAG_FAST,
		};
		char path[PATH_MAX];
		TEXT_SET(path, "%s-%s-%d.png", stem, layout->name, first / most + 1);
		if (!png_image_write_to_file(&image, path, 0, sheet, sizeof(sheet[0]), NULL)) {
			errx(1, "%s: %s", path, image.message);
		}
	}
}

int main(int argc, char **argv) {
	static const struct layout layouts[] = {{"full", 1, 3, 2}, {"small", 2, 5, 4}};
	for (int first = 2, end = 2; first < argc; first = end) {
		const char *name = basename(argv[first]);
		int length = (int)strcspn(name, "-.");
		while (end < argc && strncmp(basename(argv[end]), name, (size_t)length + 1) == 0) {
			end++;
		}
		char stem[PATH_MAX];
		TEXT_SET(stem, "%s/%.*s", argv[1], length, name);
		for (size_t i = 0; i < ARRAY_LENGTH(layouts); i++) {
			write_sheets(stem, &layouts[i], argv + first, end - first);
		}
	}
	printf("The contact sheets are in %s\n", argv[1]);
	return 0;
}
