#include "window_thread.h"

#include <string.h>
#include <unistd.h>

#include "baudcade/base/unicode.h"
#include "baudcade/platform/log.h"

#define TITLE_BAR_HEIGHT 40

static void tell_news(const struct window_thread *thread, struct window_news news) {
	news.time = loop_now_ms();
	if (write(thread->news_fd, &news, sizeof(news)) != sizeof(news)) {
		log_error("a key from the window was lost");
	}
}

static void tell(const struct window_thread *thread, enum window_news_kind kind, uint16_t code,
		 bool on) {
	tell_news(thread, (struct window_news){.kind = kind, .code = code, .on = on});
}

/* The largest whole multiple of the canvas that leaves room for a title bar. */
static int first_scale(const struct sdl *sdl) {
	SDL_Rect desktop = {0};
	sdl->GetDisplayUsableBounds(0, &desktop);
	int scale = MIN(desktop.w / SCREEN_WIDTH, (desktop.h - TITLE_BAR_HEIGHT) / SCREEN_HEIGHT);
	return CLAMP(scale, 1, BLIT_SCALE_MAX);
}

static bool open_window(struct window_thread *thread) {
	const struct sdl *sdl = &thread->sdl;
	sdl->SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
	sdl->SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
	/* Left to itself, SDL would go on to take a board's screen, or to show nothing at all. */
	sdl->SetHint("SDL_VIDEODRIVER", "x11,wayland");
	if (sdl->Init(SDL_INIT_VIDEO) != 0) {
		return false;
	}
	/* X11 takes pixels as they are, which saves loading OpenGL. */
	if (strcmp(sdl->GetCurrentVideoDriver(), "x11") == 0) {
		sdl->SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
	}
	int scale = first_scale(sdl);
	thread->window = sdl->CreateWindow("baudcade", SDL_WINDOWPOS_CENTERED,
					   SDL_WINDOWPOS_CENTERED, scale * SCREEN_WIDTH,
					   scale * SCREEN_HEIGHT, SDL_WINDOW_RESIZABLE);
	if (thread->window == NULL) {
		return false;
	}
	sdl->SetWindowMinimumSize(thread->window, SCREEN_WIDTH / 2, SCREEN_HEIGHT / 2);
	/* An input method would swallow a game's keys. */
	sdl->StopTextInput();
	return true;
}

static struct channel channel_of(uint32_t mask) {
	return (struct channel){mask == 0 ? 0 : (uint8_t)__builtin_ctz(mask),
				(uint8_t)__builtin_popcount(mask)};
}

static void begin_picture(struct window_thread *thread, const SDL_Surface *pixels) {
	const SDL_PixelFormat *format = pixels->format;
	struct surface surface = {
		.width = pixels->w,
		.height = pixels->h,
		.stride = (size_t)pixels->pitch,
		.format =
			{
				.bytes = format->BytesPerPixel,
				.red = channel_of(format->Rmask),
				.green = channel_of(format->Gmask),
				.blue = channel_of(format->Bmask),
				.alpha = channel_of(format->Amask),
			},
	};
	blit_init(&thread->blitter, &surface);
	blit_clear(&thread->blitter, pixels->pixels);
}

static struct damage take_damage(struct window_thread *thread) {
	pthread_mutex_lock(&thread->lock);
	struct damage damage = thread->damage;
	thread->damage = (struct damage){0};
	pthread_mutex_unlock(&thread->lock);
	return damage;
}

/* Returns the rectangle of the window that it wrote to. */
static SDL_Rect blit(struct window_thread *thread, struct damage damage, uint8_t *pixels) {
	pthread_mutex_lock(&thread->lock);
	blit_damage(&thread->blitter, &thread->canvas, damage, pixels);
	pthread_mutex_unlock(&thread->lock);

	struct area bounds = {SCREEN_WIDTH, SCREEN_HEIGHT, 0, 0};
	for (struct area area; damage_take_area(&damage, &area);) {
		bounds = area_around(bounds, area);
	}
	bounds = blit_place(&thread->blitter, bounds);
	return (SDL_Rect){bounds.left, bounds.top, bounds.right - bounds.left,
			  bounds.bottom - bounds.top};
}

/* A new size brings a new surface, and SDL may make it before the event that tells of it. */
static void repaint(struct window_thread *thread, bool wholly) {
	struct damage damage = take_damage(thread);
	SDL_Surface *pixels = thread->sdl.GetWindowSurface(thread->window);
	if (pixels == NULL || pixels->w < TILE_COLUMNS || pixels->h < TILE_ROWS) {
		return;
	}
	if (!thread->announced && !damage_is_empty(&damage)) {
		thread->announced = true;
		log_info("first frame in a window (%s)", thread->sdl.GetCurrentVideoDriver());
	}
	const struct surface *known = &thread->blitter.surface;
	if (wholly || pixels->w != known->width || pixels->h != known->height) {
		begin_picture(thread, pixels);
		damage_fill(&damage);
		blit(thread, damage, pixels->pixels);
		thread->sdl.UpdateWindowSurfaceRects(thread->window,
						     &(SDL_Rect){0, 0, pixels->w, pixels->h}, 1);
	} else if (!damage_is_empty(&damage)) {
		SDL_Rect written = blit(thread, damage, pixels->pixels);
		thread->sdl.UpdateWindowSurfaceRects(thread->window, &written, 1);
	}
}

/* SDL's keycode is the character that a key types by itself, unless it is marked as having none. */
static void tell_layout(const struct window_thread *thread) {
	for (SDL_Scancode scancode = 0; scancode < SDL_NUM_SCANCODES; scancode++) {
		uint32_t key = (uint32_t)thread->sdl.GetKeyFromScancode(scancode);
		if (sdl_key_code(scancode) != 0) {
			tell_news(thread,
				  (struct window_news){
					  .kind = WINDOW_LEGEND,
					  .code = sdl_key_code(scancode),
					  .character = (key & SDLK_SCANCODE_MASK) == 0 ? key : 0});
		}
	}
}

/* Text that no one key accounts for comes from an accent and its letter, or an input method. */
static void on_text(const struct window_thread *thread, const char *text) {
	while (*text != '\0') {
		tell_news(thread, (struct window_news){.kind = WINDOW_KEY,
						       .code = KEY_RESERVED,
						       .on = true,
						       .character = utf8_next(&text)});
		tell(thread, WINDOW_KEY, KEY_RESERVED, false);
	}
}

/* Takes the text of a key's press, which is the very next event if there is any. */
static uint32_t take_character(const struct window_thread *thread) {
	SDL_Event next;
	if (thread->sdl.PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_KEYDOWN, SDL_TEXTINPUT) != 1 ||
	    next.type != SDL_TEXTINPUT) {
		return INPUT_TYPES_NOTHING;
	}
	thread->sdl.PeepEvents(&next, 1, SDL_GETEVENT, SDL_TEXTINPUT, SDL_TEXTINPUT);
	return utf8_next(&(const char *){next.text.text});
}

static void follow_text_input(struct window_thread *thread) {
	pthread_mutex_lock(&thread->lock);
	bool expected = thread->expects_text;
	pthread_mutex_unlock(&thread->lock);
	if (expected != thread->takes_text) {
		thread->takes_text = expected;
		(expected ? thread->sdl.StartTextInput : thread->sdl.StopTextInput)();
	}
}

static void on_key(const struct window_thread *thread, const SDL_KeyboardEvent *key) {
	bool down = key->state == SDL_PRESSED;
	uint16_t code = sdl_key_code(key->keysym.scancode);
	if (code == 0) {
		return;
	}
	uint32_t character = down && thread->takes_text ? take_character(thread) : 0;
	if (key->repeat) {
		return;
	}
	if (code != KEY_F11) {
		tell_news(thread, (struct window_news){.kind = WINDOW_KEY,
						       .code = code,
						       .on = down,
						       .character = character});
	} else if (down) {
		uint32_t full = SDL_WINDOW_FULLSCREEN_DESKTOP;
		thread->sdl.SetWindowFullscreen(thread->window,
						~thread->sdl.GetWindowFlags(thread->window) & full);
	}
}

static void on_window_event(struct window_thread *thread, uint8_t event) {
	if (event == SDL_WINDOWEVENT_EXPOSED || event == SDL_WINDOWEVENT_SIZE_CHANGED) {
		repaint(thread, true);
	} else if (event == SDL_WINDOWEVENT_FOCUS_GAINED || event == SDL_WINDOWEVENT_FOCUS_LOST) {
		tell(thread, WINDOW_FOCUS, 0, event == SDL_WINDOWEVENT_FOCUS_GAINED);
	}
}

static bool must_quit(struct window_thread *thread) {
	pthread_mutex_lock(&thread->lock);
	bool quit = thread->quit;
	pthread_mutex_unlock(&thread->lock);
	return quit;
}

static void serve(struct window_thread *thread) {
	SDL_Event event;
	while (!must_quit(thread) && thread->sdl.WaitEvent(&event)) {
		if (event.type == SDL_USEREVENT) {
			follow_text_input(thread);
			repaint(thread, false);
		} else if (event.type == SDL_TEXTINPUT) {
			on_text(thread, event.text.text);
		} else if (event.type == SDL_KEYMAPCHANGED) {
			tell_layout(thread);
		} else if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
			on_key(thread, &event.key);
		} else if (event.type == SDL_WINDOWEVENT) {
			on_window_event(thread, event.window.event);
		} else if (event.type == SDL_QUIT) {
			tell(thread, WINDOW_CLOSED, 0, true);
		}
	}
}

/*
 * The window is left to go with the process. SDL sends its wake-ups to the window over a second
 * connection, and if one arrives after the window is destroyed, Xlib ends the program.
 */
void *window_thread_run(void *thread) {
	struct window_thread *self = thread;
	if (open_window(self)) {
		tell(self, WINDOW_OPENED, 0, true);
		tell_layout(self);
		serve(self);
	} else {
		log_error("cannot open a window: %s. Start from a desktop, or use --display "
			  "terminal.",
			  self->sdl.GetError());
		self->sdl.Quit();
		tell(self, WINDOW_FAILED, 0, true);
	}
	self->sdl.TLSCleanup();
	return NULL;
}

static void wake(const struct window_thread *thread) {
	thread->sdl.PushEvent(&(SDL_Event){.type = SDL_USEREVENT});
}

void window_thread_show(struct window_thread *thread, const struct frame *frame) {
	if (damage_is_empty(&frame->damage)) {
		return;
	}
	pthread_mutex_lock(&thread->lock);
	bool asleep = damage_is_empty(&thread->damage);
	damage_add(&thread->damage, &frame->damage);
	thread->canvas.palette = frame->canvas->palette;
	for (size_t row = 0; row < TILE_ROWS; row++) {
		if (frame->damage.rows[row] != 0) {
			memcpy(&thread->canvas.pixels[row * TILE_SIZE],
			       &frame->canvas->pixels[row * TILE_SIZE],
			       (size_t)TILE_SIZE * SCREEN_WIDTH);
		}
	}
	pthread_mutex_unlock(&thread->lock);
	if (asleep) {
		wake(thread);
	}
}

void window_thread_expect_text(struct window_thread *thread, bool expected) {
	pthread_mutex_lock(&thread->lock);
	thread->expects_text = expected;
	pthread_mutex_unlock(&thread->lock);
	wake(thread);
}

void window_thread_stop(struct window_thread *thread) {
	pthread_mutex_lock(&thread->lock);
	thread->quit = true;
	pthread_mutex_unlock(&thread->lock);
	wake(thread);
}
