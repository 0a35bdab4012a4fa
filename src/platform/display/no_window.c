/* What stands for the window in a build without SDL2. */
#include "backend.h"

#ifndef HAVE_SDL2
static bool probe(struct display_choice choice, struct text *report) {
	(void)choice;
	text_add(report, "this build has no window. Install libsdl2-dev and build again, or use "
			 "--display terminal.");
	return false;
}

static void *create(struct display *display, struct loop *loop, struct display_choice choice) {
	(void)display;
	(void)loop;
	backend_check(&window_backend, choice);
	return NULL;
}

const struct backend window_backend = {.probe = probe, .create = create};
#endif
