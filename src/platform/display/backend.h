/* What the display asks of a board's monitor, a window or a terminal, and what they may ask back.
 */
#ifndef PLATFORM_DISPLAY_BACKEND_H
#define PLATFORM_DISPLAY_BACKEND_H

#include "baudcade/gfx/canvas.h"
#include "baudcade/gfx/pacer.h"
#include "baudcade/platform/display.h"

struct frame {
	const struct draw_list *list;
	const struct canvas *canvas;
	struct damage damage; /* since the frame before */
};

enum frame_fate {
	FRAME_DONE,
	FRAME_FLIPPED, /* it will show at the next vertical blank */
	FRAME_PUT_OFF, /* the backend has kept the damage, and wants another frame */
};

/* Members that a backend has no use for are NULL. */
struct backend {
	/* It shows the list itself, so the canvas is painted only for a screenshot. */
	bool needs_no_canvas;
	/* As display_probe(). */
	bool (*probe)(struct display_choice choice, struct text *report);
	/* Returns `self` for the other calls, or NULL, having logged why. */
	void *(*create)(struct display *display, struct loop *loop, struct display_choice choice);
	void (*destroy)(void *self);
	enum frame_fate (*show)(void *self, const struct frame *frame);
	struct vblank (*vblank)(void *self);
	void (*set_placement)(void *self, struct display_placement placement);
	void (*expect_text)(void *self, bool expected);
	void (*blank)(void *self, bool blank);
	void (*switch_terminal)(void *self, int number);
	bool (*describe)(void *self, struct text *report);
};

extern const struct backend board_backend;
extern const struct backend terminal_backend;
extern const struct backend window_backend;

/* As display_create(), on the first backend of a NULL-terminated list that starts, or on none. */
struct display *display_create_on(struct loop *loop, const struct backend *const *backends,
				  struct display_choice choice, const struct display_host *host);

/* Probes, and logs a fault. */
bool backend_check(const struct backend *backend, struct display_choice choice);

/* Zeroed memory for free(), or NULL, having logged why. */
void *display_allocate(size_t size);

/* These pass on to the host. A key that is already in that state is ignored. */
void display_set_claim(struct display *display, struct display_claim claim);
/* The claim of a window or a terminal, which brings its own keys. Make it first in create(). */
void display_claim_as_guest(struct display *display, bool visible);
void display_key(struct display *display, int64_t time, uint16_t code, bool down);
/* Presses a key that types this character. Let it go with display_key(). */
void display_type(struct display *display, int64_t time, uint16_t code, uint32_t character);
/* Says what a key types under the keyboard's layout: see INPUT_LAYOUT. */
void display_key_legend(struct display *display, uint16_t code, enum input_level level,
			uint32_t character);
void display_release_keys(struct display *display);
void display_quit(struct display *display);
enum key_role display_key_role(const struct display *display, uint16_t code);

#endif
