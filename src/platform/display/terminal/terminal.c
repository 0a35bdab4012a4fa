/*
 * The terminal view, on standard input and output. This file ties its parts to the loop: the size,
 * the focus and job control. Frames replace each other in the grid, and the sender takes the
 * changes from there whenever the terminal has room.
 */
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "../backend.h"
#include "../surroundings.h"
#include "baudcade/platform/log.h"
#include "baudcade/platform/signals.h"
#include "keyboard.h"
#include "painter.h"
#include "sender.h"
#include "tty.h"

#define US_PER_MS 1000
#define READ_SIZE 256

/* How long the rest of a sequence may take after its first byte, and after more of it. */
#define ESCAPE_PAUSE_MS 75
#define REMOTE_ESCAPE_PAUSE_MS 200
#define SEQUENCE_PAUSE_MS 1000

/* A shell's `fg` sends no signal to a job that is running. */
#define BACKGROUND_CHECK_MS 250

/* Assumed of a terminal that does not tell, such as one on a serial line. */
#define USUAL_COLUMNS 80

/* Where a letter is written to see how far it moves the cursor. */
#define TRIAL_ROW 2

struct terminal {
	struct display *display;
	struct loop *loop;
	struct terminfo terminfo;
	enum charset charset;
	int64_t escape_pause_ms;

	struct loop_watch input, signals;
	struct loop_timer pause, entry;
	struct key_parser parser;
	struct keyboard keyboard;
	bool wants_suspending;

	bool active; /* the terminal is ours, and set up */
	bool fits, unfocused;
	bool stale; /* the picture has to start again */
	struct winsize size;
	struct text_grid grid;
	struct painter painter;
	struct sender sender;
};

/*
 * By the locale's name, as tmux does, and not by setlocale(): SSH passes on the name of a locale
 * that a board seldom has installed. With no name, the terminal's answer to the trial decides.
 */
static enum charset charset_of_locale(void) {
	static const char *const variables[] = {"LC_ALL", "LC_CTYPE", "LANG"};
	for (size_t i = 0; i < ARRAY_LENGTH(variables); i++) {
		const char *name = getenv(variables[i]);
		if (name == NULL || *name == '\0') {
			continue;
		}
		if (strcasestr(name, "UTF-8") != NULL || strcasestr(name, "UTF8") != NULL) {
			return CHARSET_UTF_8;
		}
		const char *part = strstr(name, "8859");
		bool is_latin_1 =
			part != NULL && (text_equal(part, "8859-1") || text_equal(part, "88591"));
		return is_latin_1 ? CHARSET_LATIN_1 : CHARSET_ASCII;
	}
	return CHARSET_UTF_8;
}

/* When the player loses sight of the game, it pauses. */
static void update_claim(const struct terminal *terminal) {
	display_claim_as_guest(terminal->display,
			       terminal->active && terminal->fits && !terminal->unfocused);
	display_request_now(terminal->display);
}

static void start_again(struct terminal *terminal) {
	struct winsize *size = &terminal->size;
	if (ioctl(STDOUT_FILENO, TIOCGWINSZ, size) != 0 || size->ws_col == 0 || size->ws_row == 0) {
		*size = (struct winsize){.ws_row = SCREEN_ROWS, .ws_col = USUAL_COLUMNS};
	}
	terminal->fits = size->ws_col >= SCREEN_COLUMNS && size->ws_row >= PAINTER_ROWS_MIN;
	terminal->stale = true;
	update_claim(terminal);
}

static void ask_for_room(const struct terminal *terminal, struct text *out) {
	const struct terminfo *terminfo = &terminal->terminfo;
	terminfo_add(terminfo, CAP_PLAIN, out);
	terminfo_add(terminfo, CAP_CLEAR, out);
	text_add(out, "This terminal is %dx%d.\r\nEnlarge it to %dx%d,\r\nor quit with Ctrl+C.",
		 terminal->size.ws_col, terminal->size.ws_row, SCREEN_COLUMNS, PAINTER_ROWS_MIN);
}

static bool fill(void *context, size_t room, struct text *out) {
	struct terminal *terminal = context;
	if (!terminal->stale) {
		return !terminal->fits ||
		       painter_update(&terminal->painter, &terminal->grid, room, out);
	}
	terminal->stale = false;
	if (terminal->fits) {
		painter_begin(&terminal->painter, &terminal->terminfo, terminal->charset,
			      terminal->size.ws_col, terminal->size.ws_row, out);
	} else {
		ask_for_room(terminal, out);
	}
	return false;
}

static enum frame_fate show(void *self, const struct frame *frame) {
	struct terminal *terminal = self;
	if (terminal->active) {
		terminal->grid.plain_banners = terminal->charset != CHARSET_UTF_8;
		text_rasterize(&terminal->grid, frame->list);
		sender_flush(&terminal->sender);
	}
	return FRAME_DONE;
}

static void set_timer(struct terminal *terminal, struct loop_timer *timer, int64_t ms) {
	loop_set_timer(terminal->loop, timer,
		       ms == TIME_NEVER ? ms : loop_now_us() + ms * US_PER_MS);
}

static void stop_listening(struct terminal *terminal) {
	terminal->active = false;
	sender_reset(&terminal->sender);
	set_timer(terminal, &terminal->pause, TIME_NEVER);
	loop_unwatch(terminal->loop, &terminal->input);
	log_hold(false);
}

static void enter(void *context) {
	struct terminal *terminal = context;
	if (!tty_is_ours()) {
		stop_listening(terminal);
		update_claim(terminal);
		set_timer(terminal, &terminal->entry, BACKGROUND_CHECK_MS);
		return;
	}
	struct text *out = sender_reset(&terminal->sender);
	tty_enter(&terminal->terminfo, out);
	terminfo_add_move(&terminal->terminfo, TRIAL_ROW, 0, out);
	text_add(out, "%s", terminal->charset == CHARSET_UTF_8 ? "é" : " ");
	terminfo_add(&terminal->terminfo, CAP_ASK_POSITION, out);
	log_hold(isatty(STDERR_FILENO));
	loop_watch(terminal->loop, &terminal->input, EPOLLIN);
	terminal->active = true;
	start_again(terminal);
}

static void leave(struct terminal *terminal) {
	const struct sender *sender = &terminal->sender;
	/* Half a sequence or half a character would swallow the start of the farewell. */
	tty_leave(sender->chars + sender->written, sender->batch.length - sender->written);
	stop_listening(terminal);
}

static void suspend(struct terminal *terminal, bool whole_job) {
	terminal->active = false;
	display_release_keys(terminal->display);
	update_claim(terminal);
	leave(terminal);
	tty_stop(whole_job);
	set_timer(terminal, &terminal->entry, 0);
}

static void on_signal(void *context, uint32_t events) {
	(void)events;
	struct terminal *terminal = context;
	int number = signals_next(&terminal->signals);
	if (number == SIGWINCH) {
		start_again(terminal);
	} else if (number == SIGTSTP) {
		suspend(terminal, false);
	} else if (number == SIGCONT) {
		display_release_keys(terminal->display);
		set_timer(terminal, &terminal->entry, 0);
	} else if (number == SIGQUIT) {
		display_quit(terminal->display);
	}
}

static void set_focus(struct terminal *terminal, bool focused) {
	if (terminal->unfocused == focused) {
		terminal->unfocused = !focused;
		update_claim(terminal);
	}
}

static void take_key(struct terminal *terminal, const struct terminal_event *key) {
	/* The report that the focus has come back may have gone to the shell. */
	if (key->kind != TERMINAL_RELEASE) {
		set_focus(terminal, true);
	}
	enum keyboard_command command = keyboard_take(&terminal->keyboard, key, loop_now_ms());
	if (command == KEYBOARD_QUIT) {
		display_quit(terminal->display);
	} else if (command == KEYBOARD_REPAINT) {
		start_again(terminal);
	}
	terminal->wants_suspending |= command == KEYBOARD_SUSPEND;
}

static void take_position(struct terminal *terminal, int row, int column) {
	tty_note_answer();
	/* A narrow terminal cannot put its cursor on every mark. */
	sender_answer(&terminal->sender, row,
		      terminal->fits ? column : terminal->sender.flow.latest);
	/* Whatever the locale says, this terminal took two bytes for two characters. */
	if (row == TRIAL_ROW && column == 2 && terminal->charset == CHARSET_UTF_8) {
		terminal->charset = CHARSET_ASCII;
		start_again(terminal);
	}
	sender_flush(&terminal->sender);
}

static void on_event(void *context, const struct terminal_event *event) {
	struct terminal *terminal = context;
	if (event->kind == TERMINAL_POSITION) {
		take_position(terminal, event->row, event->column);
	} else if (event->kind == TERMINAL_FOCUS_LOST) {
		display_release_keys(terminal->display);
		set_focus(terminal, false);
	} else if (event->kind == TERMINAL_FOCUS_GAINED) {
		set_focus(terminal, true);
	} else {
		take_key(terminal, event);
	}
}

static int64_t pause_ms(const struct terminal *terminal) {
	if (key_parser_is_unsure(&terminal->parser)) {
		return terminal->escape_pause_ms;
	}
	return terminal->parser.length > 0 ? SEQUENCE_PAUSE_MS : TIME_NEVER;
}

static void on_input(void *context, uint32_t events) {
	(void)events;
	struct terminal *terminal = context;
	uint8_t bytes[READ_SIZE];
	ssize_t size = tty_read(bytes, sizeof(bytes));
	if (size == 0 || (size < 0 && errno != EAGAIN)) {
		loop_unwatch(terminal->loop, &terminal->input);
		display_quit(terminal->display);
	}
	for (ssize_t i = 0; i < size; i++) {
		key_parser_feed(&terminal->parser, bytes[i]);
	}
	set_timer(terminal, &terminal->pause, pause_ms(terminal));
	if (terminal->parser.has_releases) {
		tty_note_answer();
	}
	if (terminal->wants_suspending) {
		terminal->wants_suspending = false;
		suspend(terminal, true);
	}
}

/* The rest of a sequence may have come while the loop was busy, and be waiting to be read. */
static void on_pause(void *context) {
	struct terminal *terminal = context;
	if (poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, 0) == 0) {
		key_parser_pause(&terminal->parser);
	}
}

/* ESCDELAY is in milliseconds, as for any program that uses ncurses. */
static int64_t choose_escape_pause(void) {
	const char *wanted = getenv("ESCDELAY");
	int64_t ms;
	if (wanted != NULL && text_to_number(wanted, 0, INT16_MAX, &ms)) {
		return ms;
	}
	return over_ssh() ? REMOTE_ESCAPE_PAUSE_MS : ESCAPE_PAUSE_MS;
}

static bool probe(struct display_choice choice, struct text *report) {
	(void)choice;
	if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO)) {
		text_add(report, "standard input or output is not a terminal. Do not redirect them "
				 "(over SSH, use ssh -t), or choose another --display.");
		return false;
	}
	if (!terminfo_load(report)) {
		return false;
	}
	text_add(report, "a terminal");
	return true;
}

static void destroy(void *self) {
	struct terminal *terminal = self;
	leave(terminal);
	set_timer(terminal, &terminal->entry, TIME_NEVER);
	sender_finish(&terminal->sender);
	signals_unwatch(terminal->loop, &terminal->signals);
	free(terminal);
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
		.charset = charset_of_locale(),
		.escape_pause_ms = choose_escape_pause(),
		.input = {STDIN_FILENO, on_input, terminal},
		.signals = {-1, on_signal, terminal},
		.pause = {.handler = on_pause, .context = terminal},
		.entry = {.handler = enter, .context = terminal},
		.parser = {&terminal->terminfo, on_event, terminal},
		.keyboard = {display},
		.sender = {loop, &terminal->terminfo, fill, terminal},
	};
	terminfo_init(&terminal->terminfo);
	if (!sender_init(&terminal->sender) ||
	    !signals_watch(loop, &terminal->signals,
			   (const int[]){SIGWINCH, SIGTSTP, SIGCONT, SIGQUIT, 0})) {
		log_error("cannot watch the terminal: %s", strerror(errno));
		destroy(terminal);
		return NULL;
	}
	display_claim_as_guest(display, true);
	if (!tty_is_ours()) {
		log_info("nothing is shown while the game is in the background. Use fg.");
	}
	enter(terminal);
	return terminal;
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
