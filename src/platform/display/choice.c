/* From a value of display.device to the backend that serves it. */
#include <unistd.h>

#include "backend.h"
#include "baudcade/platform/log.h"
#include "board/vt.h"
#include "surroundings.h"

static const struct backend *backend_of(enum display_kind kind) {
	static const struct backend *const backends[] = {
		[DISPLAY_AUTO] = &board_backend,        [DISPLAY_DRM] = &board_backend,
		[DISPLAY_FBDEV] = &board_backend,       [DISPLAY_WINDOW] = &window_backend,
		[DISPLAY_TERMINAL] = &terminal_backend, [DISPLAY_NONE] = NULL,
	};
	return backends[kind];
}

/* A person at a login would rather play in text than wait for a monitor. A service waits. */
static bool may_take_display(bool at_terminal) {
	if (under_desktop() || vt_number() == 0) {
		return false;
	}
	return !at_terminal || access("/dev/fb0", W_OK) == 0 ||
	       access("/dev/dri/card0", W_OK) == 0 || access("/dev/dri/card1", W_OK) == 0;
}

/* Fills in up to two backends, the best first. */
static void choose_automatically(const struct backend **backends) {
	bool at_terminal = isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
	if (may_take_display(at_terminal)) {
		*backends = &board_backend;
		return;
	}
	/* A window that is forwarded over SSH would lag more than the terminal. */
	if (under_desktop() && !(at_terminal && over_ssh())) {
		*backends++ = &window_backend;
	}
	if (at_terminal) {
		*backends = &terminal_backend;
	} else if (!under_desktop()) {
		log_info("nothing is shown: there is no desktop here, and standard input is "
			 "neither a console nor a terminal. Use --display drm or fbdev to take the "
			 "screen anyway.");
	}
}

struct display *display_create(struct loop *loop, struct display_choice choice,
			       const struct display_host *host) {
	const struct backend *backends[3] = {NULL};
	if (choice.kind == DISPLAY_AUTO) {
		choose_automatically(backends);
	} else {
		backends[0] = backend_of(choice.kind);
	}
	return display_create_on(loop, backends, choice, host);
}

static const struct backend *backend_to_probe(struct display_choice choice) {
	return backend_of(choice.kind == DISPLAY_AUTO && under_desktop() ? DISPLAY_WINDOW
									 : choice.kind);
}

bool display_is_on_board(struct display_choice choice) {
	return backend_to_probe(choice) == &board_backend;
}

bool display_probe(struct display_choice choice, struct text *report) {
	const struct backend *backend = backend_to_probe(choice);
	if (backend == NULL) {
		text_add(report, "none, as asked");
		return true;
	}
	return backend->probe(choice, report);
}
