/*
 * The terminal view, on standard input and output. It never waits for the terminal: while one
 * batch of changes is on its way, newer frames replace each other, so a slow one skips them.
 */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "../backend.h"
#include "ansi.h"
#include "baudcade/platform/log.h"
#include "baudcade/platform/signals.h"
#include "key_parser.h"

/* The spare screen, no cursor, no wrapping, focus reports; then kitty's keys, and a query. */
#define ENTER "\033[?1049h\033[?25l\033[?7l\033[?1004h\033[>15u\033[?u"
#define LEAVE "\033[<u\033[?1004l\033[?7h\033[0m\033[2J\033[H\033[?25h\033[?1049l"

#define BATCH_SIZE 2048
#define READ_SIZE 256
#define ESCAPE_PAUSE_US 30000
#define LEAVE_PATIENCE_MS 1000

/* Assumed of a terminal that does not tell, such as one on a serial line. */
#define USUAL_COLUMNS 80

struct terminal {
	struct display *display;
	struct loop *loop;
	struct termios saved;
	int saved_flags;

	struct loop_watch input, output, signals;
	struct loop_timer pause;
	struct key_parser parser;

	bool resized; /* the picture has to start again */
	bool fits;
	bool stalled; /* waiting for the terminal to take more */
	struct text_grid grid;
	struct ansi ansi;
	char batch_chars[BATCH_SIZE];
	struct text batch;
	size_t sent;
};

static void begin_picture(struct terminal *terminal) {
	struct winsize size;
	if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0 || size.ws_row == 0) {
		size = (struct winsize){.ws_row = SCREEN_ROWS, .ws_col = USUAL_COLUMNS};
	}
	terminal->resized = false;
	terminal->fits = size.ws_col >= SCREEN_COLUMNS && size.ws_row >= SCREEN_ROWS;
	if (terminal->fits) {
		const char *colours = getenv("COLORTERM");
		bool true_colour = colours != NULL && (text_equal(colours, "truecolor") ||
						       text_equal(colours, "24bit"));
		ansi_begin(&terminal->ansi, size.ws_col, size.ws_row, true_colour,
			   &terminal->batch);
	} else {
		text_add(&terminal->batch,
			 "\033[0m\033[2J\033[HThis terminal is %dx%d.\r\nEnlarge it to %dx%d,\r\n"
			 "or quit with Ctrl+C.",
			 size.ws_col, size.ws_row, SCREEN_COLUMNS, SCREEN_ROWS);
	}
	display_claim_as_guest(terminal->display, terminal->fits);
}

/* Returns false if some of it has to wait. What a dead terminal refuses is dropped. */
static bool send_batch(struct terminal *terminal) {
	while (terminal->sent < terminal->batch.length) {
		ssize_t written = write(STDOUT_FILENO, terminal->batch_chars + terminal->sent,
					terminal->batch.length - terminal->sent);
		if (written < 0 && errno == EAGAIN) {
			return false;
		}
		terminal->sent =
			written < 0 ? terminal->batch.length : terminal->sent + (size_t)written;
	}
	terminal->batch = TEXT_IN(terminal->batch_chars);
	terminal->sent = 0;
	return true;
}

static bool fill_batch(struct terminal *terminal) {
	if (terminal->resized) {
		begin_picture(terminal);
	}
	if (terminal->fits) {
		ansi_update(&terminal->ansi, &terminal->grid, &terminal->batch);
	}
	return terminal->batch.length > 0;
}

static void catch_up(struct terminal *terminal) {
	bool flowing;
	do {
		flowing = send_batch(terminal);
	} while (flowing && fill_batch(terminal));

	if (!flowing && !terminal->stalled) {
		loop_watch(terminal->loop, &terminal->output, EPOLLOUT);
	} else if (flowing && terminal->stalled) {
		loop_unwatch(terminal->loop, &terminal->output);
	}
	terminal->stalled = !flowing;
}

static enum frame_fate show(void *self, const struct frame *frame) {
	struct terminal *terminal = self;
	text_rasterize(&terminal->grid, frame->list);
	catch_up(terminal);
	return FRAME_DONE;
}

static void on_output(void *context, uint32_t events) {
	(void)events;
	catch_up(context);
}

static void on_resize(void *context, uint32_t events) {
	(void)events;
	struct terminal *terminal = context;
	signals_next(&terminal->signals);
	terminal->resized = true;
	display_hurry(terminal->display);
}

static void on_key(void *context, enum key_action action, uint16_t code) {
	const struct terminal *terminal = context;
	if (action == ACTION_QUIT) {
		display_quit(terminal->display);
	} else if (action == ACTION_RELEASE_ALL) {
		display_release_keys(terminal->display);
	} else {
		display_key(terminal->display, loop_now_ms(), code, action == ACTION_PRESS);
	}
}

static void on_input(void *context, uint32_t events) {
	(void)events;
	struct terminal *terminal = context;
	uint8_t bytes[READ_SIZE];
	ssize_t size = read(STDIN_FILENO, bytes, sizeof(bytes));
	if (size == 0 || (size < 0 && errno != EAGAIN)) {
		loop_unwatch(terminal->loop, &terminal->input);
		display_quit(terminal->display);
	}
	for (ssize_t i = 0; i < size; i++) {
		key_parser_feed(&terminal->parser, bytes[i]);
	}
	loop_set_timer(terminal->loop, &terminal->pause,
		       key_parser_is_unsure(&terminal->parser) ? loop_now_us() + ESCAPE_PAUSE_US
							       : TIME_NEVER);
}

/* The rest of a sequence may have come while the loop was busy, and be waiting to be read. */
static void on_pause(void *context) {
	struct terminal *terminal = context;
	if (poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, 0) == 0) {
		key_parser_pause(&terminal->parser);
	}
}

static void make_raw(const struct termios *saved) {
	struct termios raw = *saved;
	cfmakeraw(&raw);
	tcsetattr(STDIN_FILENO, TCSANOW, &raw);
}

static bool probe(struct display_choice choice, struct text *report) {
	(void)choice;
	bool found = isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
	text_add(report, found ? "a terminal"
			       : "standard input or output is not a terminal. Do not redirect them "
				 "(over SSH, use ssh -t), or choose another --display.");
	return found;
}

static void *create(struct display *display, struct loop *loop, struct display_choice choice) {
	if (!backend_check(&terminal_backend, choice)) {
		return NULL;
	}
	struct terminal *terminal = display_allocate(sizeof(*terminal));
	if (terminal == NULL) {
		return NULL;
	}
	*terminal = (struct terminal){
		.display = display,
		.loop = loop,
		.saved_flags = fcntl(STDOUT_FILENO, F_GETFL),
		.input = {STDIN_FILENO, on_input, terminal},
		.output = {STDOUT_FILENO, on_output, terminal},
		.signals = {-1, on_resize, terminal},
		.pause = {.handler = on_pause, .context = terminal},
		.parser = {.act = on_key, .context = terminal},
		.resized = true,
	};
	tcgetattr(STDIN_FILENO, &terminal->saved);
	make_raw(&terminal->saved);
	fcntl(STDOUT_FILENO, F_SETFL, terminal->saved_flags | O_NONBLOCK);
	log_hold(isatty(STDERR_FILENO));
	loop_watch(loop, &terminal->input, EPOLLIN);
	signals_watch(loop, &terminal->signals, (const int[]){SIGWINCH, 0});
	terminal->batch = TEXT_IN(terminal->batch_chars);
	text_add(&terminal->batch, ENTER);
	display_claim_as_guest(display, true);
	return terminal;
}

/* A terminal that has stopped reading is not waited for for ever. */
static bool send_patiently(struct terminal *terminal) {
	struct pollfd output = {.fd = STDOUT_FILENO, .events = POLLOUT};
	while (!send_batch(terminal)) {
		if (poll(&output, 1, LEAVE_PATIENCE_MS) <= 0) {
			return false;
		}
	}
	return true;
}

static void destroy(void *self) {
	struct terminal *terminal = self;
	if (!send_patiently(terminal)) {
		tcflush(STDOUT_FILENO, TCOFLUSH);
		terminal->batch = TEXT_IN(terminal->batch_chars);
		terminal->sent = 0;
	}
	text_add(&terminal->batch, LEAVE);
	send_patiently(terminal);

	loop_set_timer(terminal->loop, &terminal->pause, TIME_NEVER);
	loop_unwatch(terminal->loop, &terminal->input);
	loop_unwatch(terminal->loop, &terminal->output);
	signals_unwatch(terminal->loop, &terminal->signals);
	fcntl(STDOUT_FILENO, F_SETFL, terminal->saved_flags);
	tcflush(STDIN_FILENO, TCIFLUSH);
	tcsetattr(STDIN_FILENO, TCSANOW, &terminal->saved);
	log_hold(false);
	free(terminal);
}

static bool describe(void *self, struct text *report) {
	const struct terminal *terminal = self;
	text_add(report, "a terminal, %s key releases",
		 terminal->parser.has_releases ? "with" : "without");
	return true;
}

const struct backend terminal_backend = {
	.needs_no_canvas = true,
	.probe = probe,
	.create = create,
	.destroy = destroy,
	.show = show,
	.describe = describe,
};
