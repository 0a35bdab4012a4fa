/* A board's own screen: the virtual terminal says when it is ours, and the worker opens it then. */
#include "../surroundings.h"
#include "baudcade/platform/log.h"
#include "display_worker.h"
#include "vt.h"
#include "vt_keymap.h"

struct board_screen {
	struct display *display;
	struct display_worker *worker;
	struct vt vt;
	bool has_vt;
	bool blank;
	struct display_layout layout;
	struct damage unseen; /* drawn while there was no scanout to show it */
	char announced[DISPLAY_REPORT_SIZE];
};

static bool is_ours(const struct board_screen *screen) {
	return !screen->has_vt || screen->vt.state == VT_SHOWING;
}

static void request_state(struct board_screen *screen) {
	enum screen_power power = !is_ours(screen) ? POWER_CLOSED
				  : screen->blank  ? POWER_BLANK
						   : POWER_ON;
	display_worker_request(screen->worker, (struct requested_state){power, screen->layout});
}

/* Grabbing the keyboard for a picture that nobody sees would lock a desktop's user out. */
static struct display_claim claim_of(const struct board_screen *screen, enum screen_status status) {
	bool visible = is_ours(screen) && status == STATUS_OPEN;
	bool ours = screen->has_vt ? is_ours(screen) && status != STATUS_TAKEN
				   : visible && !under_desktop();
	return (struct display_claim){
		.visible = visible,
		.devices = ours,
		.sound = ours,
	};
}

static void on_change(void *context, bool moved) {
	struct board_screen *screen = context;
	request_state(screen);
	enum screen_status status = display_worker_status(screen->worker, NULL);
	struct display_claim claim = claim_of(screen, status);
	/* The player has lost sight of the game, though it has a screen again already. */
	if (moved) {
		struct display_claim unseen = claim;
		unseen.visible = false;
		display_set_claim(screen->display, unseen);
	}
	display_set_claim(screen->display, claim);
	/* Only now are both the screen and the keyboards free for the next terminal's owner. */
	if (screen->has_vt && screen->vt.state == VT_LEAVING && status == STATUS_CLOSED) {
		vt_let_go(&screen->vt);
		request_state(screen);
	}
	display_hurry(screen->display);
}

static void on_terminal_change(void *context) {
	on_change(context, false);
}

static void destroy(void *self) {
	struct board_screen *screen = self;
	if (screen->worker != NULL) {
		display_worker_destroy(screen->worker);
	}
	if (screen->has_vt) {
		vt_finish(&screen->vt);
	}
	free(screen);
}

/* The keymap is read afresh for each name, since it may be loaded after the game has started. */
static void expect_text(void *self, bool expected) {
	const struct board_screen *screen = self;
	if (expected && screen->has_vt) {
		vt_keymap_report(screen->display);
	}
}

static void *create(struct display *display, struct loop *loop, struct display_choice choice) {
	struct board_screen *screen = display_allocate(sizeof(*screen));
	if (screen == NULL) {
		return NULL;
	}
	screen->display = display;
	screen->layout = choice.layout;
	/* A desktop that was started from a console passes that console on to its programs. */
	screen->has_vt = !under_desktop() && vt_number() != 0 &&
			 vt_init(&screen->vt, loop, on_terminal_change, screen);
	screen->worker = display_worker_create(loop, choice, on_change, screen);
	if (screen->worker == NULL) {
		destroy(screen);
		return NULL;
	}
	expect_text(screen, true);
	if (!is_ours(screen)) {
		log_info("the game is on /dev/tty%d; Ctrl+Alt+F%d shows it", vt_number(),
			 vt_number());
	}
	request_state(screen);
	return screen;
}

static void announce(struct board_screen *screen, const struct scanout *scanout) {
	char chars[DISPLAY_REPORT_SIZE];
	struct text description = TEXT_IN(chars);
	scanout_describe(scanout, &description);
	if (!text_equal(chars, screen->announced)) {
		log_info("%s on %s", screen->announced[0] == '\0' ? "first frame" : "now drawing",
			 chars);
		TEXT_SET(screen->announced, "%s", chars);
	}
}

static enum frame_fate show(void *self, const struct frame *frame) {
	struct board_screen *screen = self;
	damage_add(&screen->unseen, &frame->damage);
	struct scanout *scanout = display_worker_scanout(screen->worker);
	if (scanout == NULL) {
		return FRAME_DONE;
	}
	struct scanout_outcome outcome = scanout_show(scanout, frame->canvas, &screen->unseen);
	screen->unseen = (struct damage){0};
	if (!scanout->announced && !outcome.lost) {
		scanout->announced = true;
		announce(screen, scanout);
	}
	display_worker_follow_up(screen->worker, &outcome);
	return outcome.fate;
}

static struct vblank vblank(void *self) {
	struct board_screen *screen = self;
	struct scanout *scanout = display_worker_scanout(screen->worker);
	return scanout != NULL && scanout->buffer_count > 1 ? scanout->driver->vblank(scanout)
							    : (struct vblank){0};
}

static void blank(void *self, bool off) {
	struct board_screen *screen = self;
	screen->blank = off;
	request_state(screen);
}

static void set_layout(void *self, struct display_layout layout) {
	struct board_screen *screen = self;
	screen->layout = layout;
	request_state(screen);
}

static void switch_terminal(void *self, int number) {
	const struct board_screen *screen = self;
	if (screen->has_vt) {
		vt_switch(number);
	}
}

static bool describe(void *self, struct text *report) {
	const struct board_screen *screen = self;
	return display_worker_status(screen->worker, report) == STATUS_OPEN;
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

bool display_is_taken(struct display_choice choice, struct text *caveat) {
	char unused[1];
	struct text problem = TEXT_IN(unused);
	struct scanout scanout;
	bool taken = scanout_find(&scanout, choice, &problem) == SCANOUT_TAKEN;
	text_add(caveat, "%s", taken ? scanout.caveat : "");
	scanout_close(&scanout);
	return taken;
}

const struct backend screen_backend = {
	.probe = probe,
	.create = create,
	.destroy = destroy,
	.show = show,
	.vblank = vblank,
	.set_layout = set_layout,
	.expect_text = expect_text,
	.blank = blank,
	.switch_terminal = switch_terminal,
	.describe = describe,
};
