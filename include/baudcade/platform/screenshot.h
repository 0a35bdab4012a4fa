/* The canvas as a PNG file, through libpng. */
#ifndef BAUDCADE_PLATFORM_SCREENSHOT_H
#define BAUDCADE_PLATFORM_SCREENSHOT_H

#include "baudcade/gfx/canvas.h"

/* Blocks while it writes. Returns false, having logged why. */
bool screenshot_write(const struct canvas *canvas, const char *path);

#endif
