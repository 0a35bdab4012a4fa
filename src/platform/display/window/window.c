/* A desktop window, with real key releases. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../surroundings.h"
#include "baudcade/platform/log.h"
#include "baudcade/platform/thread.h"
#include "window_thread.h"

struct window {
	struct display *display;
	struct loop *loop;
	struct loop_watch news;
	pthread_t id;
	struct window_thread thread;
};

/* Pads know nothing of focus, so they are read only while we have it. Over SSH they are elsewhere.
 */
static void claim(struct display *display, bool focused) {
	bool here = !over_ssh();
	display_set_claim(display, (struct display_claim){.visible = focused,
							  .pads = focused && here,
							  .keyboard = true,
							  .sound = here});
}

static void on_news(void *context, uint32_t events) {
	(void)events;
	const struct window *window = context;
	struct window_news news;
	while (read(window->news.fd, &news, sizeof(news)) == sizeof(news)) {
		if (news.kind == WINDOW_KEY && news.on) {
			display_type(window->display, news.time, news.code, news.character);
		} else if (news.kind == WINDOW_KEY) {
			display_key(window->display, news.time, news.code, false);
		} else if (news.kind == WINDOW_LEGEND) {
			display_key_legend(window->display, news.code, INPUT_PLAIN, news.character);
		} else if (news.kind == WINDOW_FOCUS) {
			claim(window->display, news.on);
			display_request_now(window->display);
		} else {
			display_quit(window->display);
		}
	}
}

static void release(struct window *window) {
	loop_unwatch(window->loop, &window->news);
	close(window->news.fd);
	close(window->thread.news_fd);
	free(window);
}

/* Waits for the thread's first news, so that `auto` can go on to the terminal. */
static bool start(struct window *window) {
	int ends[2] = {-1, -1};
	bool wired = pipe2(ends, O_CLOEXEC) == 0;
	window->news = (struct loop_watch){ends[0], on_news, window};
	window->thread.news_fd = ends[1];
	pthread_mutex_init(&window->thread.lock, NULL);
	if (!wired) {
		log_error("cannot watch the window: %s. Raise the limit on open files.",
			  strerror(errno));
	}
	if (!wired || !thread_start(&window->id, "window", window_thread_run, &window->thread)) {
		return false;
	}
	struct window_news first;
	if (read(ends[0], &first, sizeof(first)) != sizeof(first) || first.kind != WINDOW_OPENED) {
		pthread_join(window->id, NULL);
		return false;
	}
	fcntl(ends[0], F_SETFL, O_NONBLOCK);
	loop_watch(window->loop, &window->news, EPOLLIN);
	return true;
}

static bool load(struct sdl *sdl, struct text *problem) {
	if (!under_desktop()) {
		text_add(problem,
			 "a window needs a desktop, and neither DISPLAY nor WAYLAND_DISPLAY is "
			 "set. Start from one, or use --display terminal.");
		return false;
	}
	return sdl_load(sdl, problem);
}

static void *create(struct display *display, struct loop *loop, struct display_choice choice) {
	(void)choice;
	struct sdl sdl;
	char chars[DISPLAY_REPORT_SIZE];
	struct text problem = TEXT_IN(chars);
	if (!load(&sdl, &problem)) {
		log_error("%s", chars);
		return NULL;
	}
	struct window *window = display_allocate(sizeof(*window));
	if (window == NULL) {
		return NULL;
	}
	window->display = display;
	window->loop = loop;
	window->thread.sdl = sdl;
	if (!start(window)) {
		release(window);
		return NULL;
	}
	claim(display, true);
	return window;
}

static void destroy(void *self) {
	struct window *window = self;
	window_thread_stop(&window->thread);
	pthread_join(window->id, NULL);
	release(window);
}

static enum frame_fate show(void *self, const struct frame *frame) {
	struct window *window = self;
	window_thread_show(&window->thread, frame);
	return FRAME_DONE;
}

static void expect_text(void *self, bool expected) {
	struct window *window = self;
	window_thread_expect_text(&window->thread, expected);
}

static bool describe(void *self, struct text *report) {
	(void)self;
	text_add(report, "a desktop window");
	return true;
}

static bool probe(struct display_choice choice, struct text *report) {
	(void)choice;
	struct sdl sdl;
	return load(&sdl, report) && describe(NULL, report);
}

const struct backend window_backend = {
	.probe = probe,
	.create = create,
	.destroy = destroy,
	.show = show,
	.expect_text = expect_text,
	.describe = describe,
};
