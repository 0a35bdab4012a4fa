/* A board's own screen: the virtual terminal says when it is ours, and the keeper opens it then. */
#include "../surroundings.h"
#include "baudcade/platform/log.h"
#include "keeper.h"
#include "vt.h"

struct board_screen {
	struct display *display;
	struct keeper *keeper;
	struct vt vt;
	bool has_vt;
	bool blank;
	struct damage unseen; /* drawn while there was no scanout to show it */
	char announced[DISPLAY_REPORT_SIZE];
};

static bool is_ours(const struct board_screen *screen) {
	return !screen->has_vt || screen->vt.state == VT_SHOWING;
}

static enum keeper_wish wish_of(const struct board_screen *screen) {
	if (!is_ours(screen)) {
		return WISH_SHUT;
	}
	return screen->blank ? WISH_BLANK : WISH_SHOWING;
}

/* Grabbing the keyboard for a picture that nobody sees would lock a desktop's user out. */
static struct display_claim claim_of(const struct board_screen *screen, enum keeper_state state) {
	bool visible = is_ours(screen) && state == KEEPER_OPEN;
	bool ours = screen->has_vt ? is_ours(screen) && state != KEEPER_TAKEN
				   : visible && !under_desktop();
	return (struct display_claim){
		.visible = visible,
		.devices = ours,
		.sound = ours,
	};
}

static void on_change(void *context) {
	struct board_screen *screen = context;
	keeper_wish(screen->keeper, wish_of(screen));
	enum keeper_state state = keeper_state(screen->keeper, NULL);
	display_set_claim(screen->display, claim_of(screen, state));
	/* Only now are both the screen and the keyboards free for the next terminal's owner. */
	if (screen->has_vt && screen->vt.state == VT_LEAVING && state == KEEPER_SHUT) {
		vt_let_go(&screen->vt);
		keeper_wish(screen->keeper, wish_of(screen));
	}
	display_hurry(screen->display);
}

static void destroy(void *self) {
	struct board_screen *screen = self;
	if (screen->keeper != NULL) {
		keeper_destroy(screen->keeper);
	}
	if (screen->has_vt) {
		vt_finish(&screen->vt);
	}
	free(screen);
}

static void *create(struct display *display, struct loop *loop, struct display_choice choice) {
	struct board_screen *screen = display_allocate(sizeof(*screen));
	if (screen == NULL) {
		return NULL;
	}
	screen->display = display;
	/* A desktop that was started from a console passes that console on to its programs. */
	screen->has_vt = !under_desktop() && vt_number() != 0 &&
			 vt_init(&screen->vt, loop, on_change, screen);
	screen->keeper = keeper_create(loop, choice, on_change, screen);
	if (screen->keeper == NULL) {
		destroy(screen);
		return NULL;
	}
	if (!is_ours(screen)) {
		log_info("the game is on /dev/tty%d; Ctrl+Alt+F%d shows it", vt_number(),
			 vt_number());
	}
	keeper_wish(screen->keeper, wish_of(screen));
	return screen;
}

static void announce(struct board_screen *screen, const struct scanout *scanout) {
	char chars[DISPLAY_REPORT_SIZE];
	struct text description = TEXT_IN(chars);
	scanout_describe(scanout, &description);
	if (!text_equal(chars, screen->announced)) {
		log_info("%s on %s%s", screen->announced[0] == '\0' ? "first frame" : "now drawing",
			 chars, scanout->buffer_count > 1 ? ", paced by its vertical blank" : "");
		TEXT_SET(screen->announced, "%s", chars);
	}
}

static enum frame_fate show(void *self, const struct frame *frame) {
	struct board_screen *screen = self;
	damage_add(&screen->unseen, &frame->damage);
	struct scanout *scanout = keeper_borrow(screen->keeper);
	if (scanout == NULL) {
		return FRAME_DONE;
	}
	struct scanout_outcome outcome = scanout_show(scanout, frame->canvas, &screen->unseen);
	screen->unseen = (struct damage){0};
	if (!scanout->announced && !outcome.lost) {
		scanout->announced = true;
		announce(screen, scanout);
	}
	keeper_return(screen->keeper, &outcome);
	return outcome.fate;
}

static struct vblank vblank(void *self) {
	struct board_screen *screen = self;
	struct vblank timing = {0};
	struct scanout *scanout = keeper_borrow(screen->keeper);
	if (scanout != NULL) {
		if (scanout->buffer_count > 1) {
			timing = scanout->driver->vblank(scanout);
		}
		keeper_return(screen->keeper, &(struct scanout_outcome){0});
	}
	return timing;
}

static void blank(void *self, bool off) {
	struct board_screen *screen = self;
	screen->blank = off;
	keeper_wish(screen->keeper, wish_of(screen));
}

static void switch_terminal(void *self, int number) {
	const struct board_screen *screen = self;
	if (screen->has_vt) {
		vt_switch(number);
	}
}

static bool describe(void *self, struct text *report) {
	const struct board_screen *screen = self;
	return keeper_state(screen->keeper, report) == KEEPER_OPEN;
}

static bool probe(struct display_choice choice, struct text *report) {
	struct scanout scanout;
	if (scanout_find(&scanout, choice, report) != SCANOUT_FINE) {
		return false;
	}
	scanout_describe(&scanout, report);
	scanout_close(&scanout);
	return true;
}

bool display_is_taken(struct display_choice choice) {
	char unused[1];
	struct text problem = TEXT_IN(unused);
	struct scanout scanout;
	bool taken = scanout_find(&scanout, choice, &problem) == SCANOUT_TAKEN;
	scanout_close(&scanout);
	return taken;
}

const struct backend screen_backend = {
	.probe = probe,
	.create = create,
	.destroy = destroy,
	.show = show,
	.vblank = vblank,
	.blank = blank,
	.switch_terminal = switch_terminal,
	.describe = describe,
};
