/*
 * Where the picture goes: a board's monitor through DRM or fbdev, a desktop window, a terminal or
 * nowhere. The display decides when to draw, and calls back for the list. A missing, busy or
 * forbidden device is a state, logged with its cause and remedy; frames go on meanwhile.
 */
#ifndef BAUDCADE_PLATFORM_DISPLAY_H
#define BAUDCADE_PLATFORM_DISPLAY_H

#include "baudcade/base/text.h"
#include "baudcade/gfx/draw.h"
#include "baudcade/input/input.h"
#include "baudcade/platform/loop.h"
#include "baudcade/platform/output.h"
#include "baudcade/saves/display_settings.h"

/* Enough for a report of display_describe() or display_probe(). */
#define DISPLAY_REPORT_SIZE 512

/* What the game may use, given where it is showing. All false at first, and always with `none`. */
struct display_claim {
	bool visible;  /* when this ends, the player has lost sight of the game */
	bool devices;  /* the keyboards and pads of /dev/input */
	bool pads;     /* only its pads, shared with a desktop */
	bool keyboard; /* INPUT_DEVICE_HOST exists */
	bool sound;
};

/* Called from the loop, and claim() also from within display_create(). */
struct display_host {
	void *context;
	/* Moves the console's clock to the present, and lists the monitor. */
	void (*draw)(void *context, struct draw_list *list);
	/* A key of INPUT_DEVICE_HOST. The display asks itself for the frame that follows. */
	void (*report)(void *context, const struct input_report *report);
	void (*claim)(void *context, struct display_claim claim);
	/* The window was closed, the terminal hung up or Ctrl+C was typed into it. */
	void (*quit)(void *context);
	enum key_role (*key_role)(void *context, uint16_t code);
};

struct display;

/*
 * Asks for a first frame. It may block SIGUSR1, SIGUSR2 and SIGWINCH, to read them as events.
 * Returns NULL only for want of memory.
 */
struct display *display_create(struct loop *loop, struct display_choice choice,
			       const struct display_host *host);

/* Restores the terminal and the monitor, and calls the host no more. NULL is allowed. */
void display_destroy(struct display *display);

/*
 * Asks for a frame at or soon after a time in milliseconds, which may be TIME_NEVER. The earliest
 * request stands until the next frame, and that drops them all, so ask again after each dispatch.
 * The list's own lifetime needs no request.
 */
void display_request(struct display *display, int64_t due);

/* Asks for a frame because of input: at once, or for the next vertical blank if there is one. */
void display_request_now(struct display *display);

/* Changes the margin and rotation on a board's monitor. It costs nothing if they are the same. */
void display_set_placement(struct display *display, struct display_placement placement);

/* Says whether the player is being asked to type. It costs nothing if that has not changed. */
void display_expect_text(struct display *display, bool expected);

/* Switches a board's monitor off or on. */
void display_blank(struct display *display, bool blank);

/* Shows another virtual terminal, numbered from 1, if the game is on one. */
void display_switch_terminal(struct display *display, int number);

/* Draws a frame now, and writes the 640x480 canvas as a PNG. A failure is left in the output. */
void display_screenshot(struct display *display, struct output *output);

/*
 * Adds a sentence on the monitor in use, or returns false and adds the cause and the remedy.
 * Further sentences after the first are a caveat: the picture may not be where or as the owner
 * expects.
 */
bool display_describe(const struct display *display, struct text *report);

/*
 * The same for `doctor`, on the monitor that the choice would lead to; `auto` means the board's own
 * unless there is a desktop. It changes no mode, and may block.
 */
bool display_probe(struct display_choice choice, struct text *report);

/* Whether that monitor is the board's own, and if so whether another program has it. May block. */
bool display_is_on_board(struct display_choice choice);
bool display_is_taken(struct display_choice choice, struct text *caveat);

#endif
