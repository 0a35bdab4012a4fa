/*
 * The thread that makes every SDL call. SDL has no descriptor to poll, and showing a frame waits
 * for the desktop.
 */
#ifndef PLATFORM_DISPLAY_WINDOW_THREAD_H
#define PLATFORM_DISPLAY_WINDOW_THREAD_H

#include <pthread.h>

#include "../backend.h"
#include "baudcade/gfx/blit.h"
#include "sdl.h"

enum window_news_kind {
	WINDOW_OPENED,
	WINDOW_FAILED,
	WINDOW_KEY,
	WINDOW_LEGEND, /* `character` is printed on the key `code` */
	WINDOW_FOCUS,
	WINDOW_CLOSED,
};

/* Written whole to a pipe, for the loop. The first is WINDOW_OPENED or WINDOW_FAILED. */
struct window_news {
	int64_t time;
	enum window_news_kind kind;
	uint16_t code;
	bool on; /* the key is down, or the focus has come */
	uint32_t character;
};

struct window_thread {
	struct sdl sdl;
	int news_fd;

	pthread_mutex_t lock; /* for these four */
	struct canvas canvas;
	struct damage damage;
	bool quit;
	bool expects_text;

	/* The thread's own. */
	SDL_Window *window;
	struct blitter blitter;
	bool announced;
	bool takes_text;
};

/* The body of the thread. It ends after WINDOW_FAILED or window_thread_stop(). */
void *window_thread_run(void *thread);

/* For the loop to call, after WINDOW_OPENED. */
void window_thread_show(struct window_thread *thread, const struct frame *frame);
void window_thread_expect_text(struct window_thread *thread, bool expected);
void window_thread_stop(struct window_thread *thread);

#endif
