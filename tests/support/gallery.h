/*
 * Scenes for the gallery. Each is a test in tests/gallery: `make test` checks its pictures, and
 * `make gallery` also writes them out. Pictures whose names agree up to the first hyphen share
 * contact sheets.
 */
#ifndef TESTS_SUPPORT_GALLERY_H
#define TESTS_SUPPORT_GALLERY_H

#include "support/console_fixture.h"

/* Fails the test if any text is cut by the screen's edge, or lies under something drawn later. */
void gallery_check_text(const struct draw_list *list, const char *name);

/* Over a cell, car, obstacle, tank or shell there may only be another. Returns how many it saw. */
int gallery_check_uncovered(const struct draw_list *list, const char *name);

/* One frame of anything. It must equal a full repaint after the frames before it. */
void gallery_frame(const struct draw_list *list, const char *format, ...) PRINTF_LIKE(2);

/* The console's screen, whose text is checked too. */
void gallery_shot(struct console_fixture *fixture, const char *format, ...) PRINTF_LIKE(2);

/* So many frames of the console's screen, `step_ms` apart, as NAME-00 and onwards. */
void gallery_film(struct console_fixture *fixture, const char *name, int frames, int step_ms);

#endif
