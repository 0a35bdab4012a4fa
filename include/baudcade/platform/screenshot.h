/* The canvas as a PNG file, through libpng. */
#ifndef BAUDCADE_PLATFORM_SCREENSHOT_H
#define BAUDCADE_PLATFORM_SCREENSHOT_H

#include "baudcade/gfx/canvas.h"
#include "baudcade/platform/output.h"

/* Blocks while it writes. A failure is left in the output, which the caller ends. */
void screenshot_write(const struct canvas *canvas, struct output *output);

#endif
