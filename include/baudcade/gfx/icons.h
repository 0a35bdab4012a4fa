/* Keys and buttons as they look under the fingers. Their names stay text, on the character grid. */
#ifndef BAUDCADE_GFX_ICONS_H
#define BAUDCADE_GFX_ICONS_H

#include "baudcade/gfx/draw.h"

enum icon_shape {
	ICON_KEY,    /* a key cap */
	ICON_BUTTON, /* a pad's round button */
};

/* It reaches less than half a character past each end of the name. Returns the name's columns. */
int icon_key(struct draw_list *list, int column, int row, enum icon_shape shape, const char *name,
	     bool pressed);

/* The same for names with a space between each two. */
void icon_keys(struct draw_list *list, int column, int row, enum icon_shape shape,
	       const char *names, bool pressed);

#endif
