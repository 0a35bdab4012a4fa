/* Display lists as pictures: to look at, and to check. */
#ifndef TESTS_SUPPORT_PICTURE_H
#define TESTS_SUPPORT_PICTURE_H

#include "baudcade/gfx/canvas.h"

/* Paints the list from nothing. The canvas is valid until the next call of anything here. */
const struct canvas *picture_paint(const struct draw_list *list);

/* Writes NAME.png into the folder that $BAUDCADE_PICTURES names. Does nothing if that is unset. */
void picture_save(const struct draw_list *list, const char *name);

/*
 * Paints one more frame on a canvas that started zeroed. Fails the test if the list overflowed, or
 * if the result differs from a full repaint.
 */
void picture_check_frame(struct canvas *canvas, const struct draw_list *list);

/* Whether any one line of text or banner contains the words. */
bool picture_shows(const struct draw_list *list, const char *words);

#endif
