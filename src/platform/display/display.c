#include <stdlib.h>

#include "backend.h"
#include "baudcade/platform/log.h"
#include "baudcade/platform/screenshot.h"
#include "surroundings.h"

#define US_PER_MS 1000

struct display {
	struct loop *loop;
	struct display_host host;
	const struct backend *backend;
	void *self;

	struct pacer pacer;
	struct loop_timer timer;
	struct pacer_slot slot; /* of the next frame; TIME_NEVER if none is wanted */
	int64_t requested;
	bool urgent;

	bool expects_text;
	bool keys_down[KEY_CNT];
	struct draw_list list;
	struct canvas canvas;
};

static const struct backend no_backend;

/* A slot only ever moves forward: one that is about to fall due must not be lost to the next. */
static void plan(struct display *display, int64_t due_us, bool for_input) {
	struct vblank vblank = {0};
	if (display->backend->vblank != NULL) {
		vblank = display->backend->vblank(display->self);
		pacer_observe(&display->pacer, &vblank);
	}
	int64_t now_us = loop_now_us();
	struct pacer_slot slot =
		pacer_plan(&display->pacer, &vblank, MAX(due_us, now_us), for_input);
	if (slot.draw_us < display->slot.draw_us) {
		display->slot = slot;
		loop_set_timer(display->loop, &display->timer, slot.draw_us);
	}
}

void display_request(struct display *display, int64_t due) {
	if (due < display->requested && !display->urgent) {
		display->requested = due;
		plan(display, due * US_PER_MS, false);
	}
}

void display_request_now(struct display *display) {
	if (!display->urgent) {
		display->urgent = true;
		plan(display, 0, true);
	}
}

static enum frame_fate show(struct display *display) {
	struct frame frame = {.list = &display->list, .canvas = &display->canvas};
	if (!display->backend->needs_no_canvas) {
		frame.damage = canvas_paint(&display->canvas, &display->list);
	}
	return display->backend->show == NULL ? FRAME_DONE
					      : display->backend->show(display->self, &frame);
}

static void forget_requests(struct display *display) {
	display->slot.draw_us = TIME_NEVER;
	display->requested = TIME_NEVER;
	display->urgent = false;
}

static void on_slot(void *context) {
	struct display *display = context;
	/* Requests that the host makes while it catches up are met by this very frame. */
	display->urgent = true;
	display->host.draw(display->host.context, &display->list);
	int64_t listed = loop_now_ms();
	struct pacer_slot slot = display->slot;
	forget_requests(display);

	enum frame_fate fate = show(display);
	pacer_drawn(&display->pacer, slot, loop_now_us(), fate == FRAME_FLIPPED);
	if (fate == FRAME_PUT_OFF) {
		display_request(display, listed);
	} else if (display->list.lifetime != TIME_NEVER) {
		display_request(display, listed + display->list.lifetime);
	}
}

bool backend_check(const struct backend *backend, struct display_choice choice) {
	char chars[DISPLAY_REPORT_SIZE];
	struct text report = TEXT_IN(chars);
	bool usable = backend->probe(choice, &report);
	if (!usable) {
		log_error("%s", chars);
	}
	return usable;
}

void *display_allocate(size_t size) {
	void *memory = calloc(1, size);
	if (memory == NULL) {
		log_error("there is no memory for the display. End some other program.");
	}
	return memory;
}

struct display *display_create_on(struct loop *loop, const struct backend *const *backends,
				  struct display_choice choice, const struct display_host *host) {
	struct display *display = display_allocate(sizeof(*display));
	if (display == NULL) {
		return NULL;
	}
	display->loop = loop;
	display->host = *host;
	display->backend = &no_backend;
	display->timer = (struct loop_timer){.handler = on_slot, .context = display};
	forget_requests(display);
	display_request_now(display);

	for (; *backends != NULL && display->self == NULL; backends++) {
		display->self = (*backends)->create(display, loop, choice);
		display->backend = display->self != NULL ? *backends : &no_backend;
	}
	return display;
}

void display_destroy(struct display *display) {
	if (display == NULL) {
		return;
	}
	loop_set_timer(display->loop, &display->timer, TIME_NEVER);
	if (display->backend->destroy != NULL) {
		display->backend->destroy(display->self);
	}
	free(display);
}

void display_set_placement(struct display *display, struct display_placement placement) {
	if (display->backend->set_placement != NULL) {
		display->backend->set_placement(display->self, placement);
	}
}

void display_expect_text(struct display *display, bool expected) {
	if (expected != display->expects_text && display->backend->expect_text != NULL) {
		display->backend->expect_text(display->self, expected);
	}
	display->expects_text = expected;
}

void display_blank(struct display *display, bool blank) {
	if (display->backend->blank != NULL) {
		display->backend->blank(display->self, blank);
	}
}

void display_switch_terminal(struct display *display, int number) {
	if (display->backend->switch_terminal != NULL) {
		display->backend->switch_terminal(display->self, number);
	}
}

bool display_describe(const struct display *display, struct text *report) {
	if (display->backend->describe == NULL) {
		text_add(report, "nothing is shown. Choose a screen with --display.");
		return false;
	}
	return display->backend->describe(display->self, report);
}

void display_screenshot(struct display *display, struct output *output) {
	display->host.draw(display->host.context, &display->list);
	/* The backend sees this frame too, or it would miss the damage. */
	show(display);
	canvas_paint(&display->canvas, &display->list);
	screenshot_write(&display->canvas, output);
}

void display_set_claim(struct display *display, struct display_claim claim) {
	display->host.claim(display->host.context, claim);
}

void display_claim_as_guest(struct display *display, bool visible) {
	/* Over SSH, the sound would come out in another room. */
	struct display_claim claim = {.visible = visible, .keyboard = true, .sound = !over_ssh()};
	display_set_claim(display, claim);
}

static void report_key(struct display *display, int64_t time, uint16_t code, bool down,
		       uint32_t character) {
	if (display->keys_down[code] == down) {
		return;
	}
	display->keys_down[code] = down;
	struct input_report report = {
		.time = time,
		.device = INPUT_DEVICE_HOST,
		.type = EV_KEY,
		.code = code,
		.value = down,
		.character = character,
	};
	display->host.report(display->host.context, &report);
	display_request_now(display);
}

void display_key(struct display *display, int64_t time, uint16_t code, bool down) {
	report_key(display, time, code, down, 0);
}

void display_type(struct display *display, int64_t time, uint16_t code, uint32_t character) {
	report_key(display, time, code, true, character);
}

void display_key_legend(struct display *display, uint16_t code, enum input_level level,
			uint32_t character) {
	struct input_report report = {
		.time = loop_now_ms(),
		.device = INPUT_DEVICE_HOST,
		.type = INPUT_LAYOUT,
		.code = code,
		.value = (int32_t)level,
		.character = character,
	};
	display->host.report(display->host.context, &report);
}

void display_release_keys(struct display *display) {
	int64_t now = loop_now_ms();
	for (uint16_t code = 0; code < KEY_CNT; code++) {
		display_key(display, now, code, false);
	}
}

void display_quit(struct display *display) {
	display->host.quit(display->host.context);
}

enum key_role display_key_role(const struct display *display, uint16_t code) {
	return display->host.key_role(display->host.context, code);
}
