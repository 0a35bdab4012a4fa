/* A board's own monitor: the virtual terminal says when it is ours, and the worker opens it then.
 */
#include "../surroundings.h"
#include "baudcade/platform/log.h"
#include "display_worker.h"
#include "vt.h"

struct board_display {
	struct display *display;
	struct display_worker *worker;
	struct vt vt;
	bool has_vt;
	bool blank;
	struct display_placement placement;
	struct damage unseen; /* drawn while there was no scanout to show it */
	char announced[DISPLAY_REPORT_SIZE];
};

static bool is_ours(const struct board_display *board) {
	return !board->has_vt || board->vt.state == VT_SHOWING;
}

static void request_state(struct board_display *board) {
	enum monitor_power power = !is_ours(board) ? POWER_CLOSED
				   : board->blank  ? POWER_BLANK
						   : POWER_ON;
	display_worker_request(board->worker, (struct requested_state){power, board->placement});
}

/* Grabbing the keyboard for a picture that nobody sees would lock a desktop's user out. */
static struct display_claim claim_of(const struct board_display *board,
				     enum monitor_status status) {
	bool visible = is_ours(board) && status == STATUS_OPEN;
	bool ours = board->has_vt ? is_ours(board) && status != STATUS_TAKEN
				  : visible && !under_desktop();
	return (struct display_claim){
		.visible = visible,
		.devices = ours,
		.sound = ours,
	};
}

static void on_change(void *context, bool moved) {
	struct board_display *board = context;
	request_state(board);
	enum monitor_status status = display_worker_status(board->worker, NULL);
	struct display_claim claim = claim_of(board, status);
	/* The player has lost sight of the game, though it has a monitor again already. */
	if (moved) {
		struct display_claim unseen = claim;
		unseen.visible = false;
		display_set_claim(board->display, unseen);
	}
	display_set_claim(board->display, claim);
	/* Only now are both the monitor and the keyboards free for the next terminal's owner. */
	if (board->has_vt && board->vt.state == VT_LEAVING && status == STATUS_CLOSED) {
		vt_let_go(&board->vt);
		request_state(board);
	}
	display_request_now(board->display);
}

static void on_terminal_change(void *context) {
	on_change(context, false);
}

static void destroy(void *self) {
	struct board_display *board = self;
	if (board->worker != NULL) {
		display_worker_destroy(board->worker);
	}
	if (board->has_vt) {
		vt_finish(&board->vt);
	}
	free(board);
}

/* The keymap is read afresh for each name, since it may be loaded after the game has started. */
static void expect_text(void *self, bool expected) {
	const struct board_display *board = self;
	if (expected && board->has_vt) {
		vt_keymap_report(board->display);
	}
}

static void *create(struct display *display, struct loop *loop, struct display_choice choice) {
	struct board_display *board = display_allocate(sizeof(*board));
	if (board == NULL) {
		return NULL;
	}
	board->display = display;
	board->placement = choice.placement;
	/* A desktop that was started from a console passes that console on to its programs. */
	board->has_vt = !under_desktop() && vt_number() != 0 &&
			vt_init(&board->vt, loop, on_terminal_change, board);
	board->worker = display_worker_create(loop, choice, on_change, board);
	if (board->worker == NULL) {
		destroy(board);
		return NULL;
	}
	expect_text(board, true);
	if (!is_ours(board)) {
		log_info("the game is on /dev/tty%d; Ctrl+Alt+F%d shows it", vt_number(),
			 vt_number());
	}
	request_state(board);
	return board;
}

static void announce(struct board_display *board, const struct scanout *scanout) {
	char chars[DISPLAY_REPORT_SIZE];
	struct text description = TEXT_IN(chars);
	scanout_describe(scanout, &description);
	if (!text_equal(chars, board->announced)) {
		log_info("%s on %s", board->announced[0] == '\0' ? "first frame" : "now drawing",
			 chars);
		TEXT_SET(board->announced, "%s", chars);
	}
}

static enum frame_fate show(void *self, const struct frame *frame) {
	struct board_display *board = self;
	damage_add(&board->unseen, &frame->damage);
	struct scanout *scanout = display_worker_scanout(board->worker);
	if (scanout == NULL) {
		return FRAME_DONE;
	}
	struct scanout_outcome outcome = scanout_show(scanout, frame->canvas, &board->unseen);
	board->unseen = (struct damage){0};
	if (!scanout->announced && !outcome.lost) {
		scanout->announced = true;
		announce(board, scanout);
	}
	display_worker_follow_up(board->worker, &outcome);
	return outcome.fate;
}

static struct vblank vblank(void *self) {
	struct board_display *board = self;
	struct scanout *scanout = display_worker_scanout(board->worker);
	return scanout != NULL && scanout->buffer_count > 1 ? scanout->driver->vblank(scanout)
							    : (struct vblank){0};
}

static void blank(void *self, bool off) {
	struct board_display *board = self;
	board->blank = off;
	request_state(board);
}

static void set_placement(void *self, struct display_placement placement) {
	struct board_display *board = self;
	board->placement = placement;
	request_state(board);
}

static void switch_terminal(void *self, int number) {
	const struct board_display *board = self;
	if (board->has_vt) {
		vt_switch(number);
	}
}

static bool describe(void *self, struct text *report) {
	const struct board_display *board = self;
	return display_worker_status(board->worker, report) == STATUS_OPEN;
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

const struct backend board_backend = {
	.probe = probe,
	.create = create,
	.destroy = destroy,
	.show = show,
	.vblank = vblank,
	.set_placement = set_placement,
	.expect_text = expect_text,
	.blank = blank,
	.switch_terminal = switch_terminal,
	.describe = describe,
};
