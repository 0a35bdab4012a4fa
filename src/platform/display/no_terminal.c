/* What stands for the terminal in a build without ncursesw. */
#include "backend.h"

static bool probe(struct display_choice choice, struct text *report) {
	(void)choice;
	text_add(report,
		 "this build has no terminal view. Install libncurses-dev and build again.");
	return false;
}

static void *create(struct display *display, struct loop *loop, struct display_choice choice) {
	(void)display, (void)loop;
	backend_check(&terminal_backend, choice);
	return NULL;
}

const struct backend terminal_backend = {.probe = probe, .create = create};
