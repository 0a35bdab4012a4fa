#include "support/emulator.h"

#include <stdlib.h>
#include <sys/ioctl.h>
#include <termios.h>

#include "baudcade/base/text.h"
#include "baudcade/platform/loop.h"
#include "support/test.h"

#define POLL_MS 20
#define IDENTITY "\033[?62;22c"
#define SHIFT_IN 0x0f

static void clear(struct emulator *emulator) {
	emulator->not_ascii = 0;
	memset(emulator->lines, 0, sizeof(emulator->lines));
	for (int row = 0; row < emulator->rows; row++) {
		memset(emulator->lines[row], ' ', (size_t)emulator->columns);
	}
}

void emulator_init(struct emulator *emulator, int columns, int rows) {
	*emulator = (struct emulator){0};
	static const char *const unset[] = {"COLORTERM",      "ESCDELAY", "LC_ALL",  "LC_CTYPE",
					    "SSH_CONNECTION", "STY",      "TERMINFO"};
	for (size_t i = 0; i < ARRAY_LENGTH(unset); i++) {
		unsetenv(unset[i]);
	}
	setenv("TERM", "xterm-256color", true);
	setenv("LANG", "C.UTF-8", true);
	pty_init(&emulator->pty);
	struct termios mode;
	tcgetattr(emulator->pty.held_fd, &mode);
	mode.c_lflag |= ECHO | ICANON;
	tcsetattr(emulator->pty.held_fd, TCSANOW, &mode);
	emulator_resize(emulator, columns, rows);
}

void emulator_finish(struct emulator *emulator) {
	pty_finish(&emulator->pty);
}

void emulator_resize(struct emulator *emulator, int columns, int rows) {
	emulator->columns = columns;
	emulator->rows = rows;
	clear(emulator);
	struct winsize size = {.ws_col = (uint16_t)columns, .ws_row = (uint16_t)rows};
	assert_int_equal(ioctl(emulator->pty.fd, TIOCSWINSZ, &size), 0);
}

void emulator_type(const struct emulator *emulator, const char *bytes) {
	pty_write(&emulator->pty, bytes, strlen(bytes));
}

static void set_mode(struct emulator_modes *modes, long number, bool on) {
	if (number == 1049) {
		modes->spare_screen = on;
	} else if (number == 25) {
		modes->cursor_hidden = !on;
	} else if (number == 7) {
		modes->no_wrapping = !on;
	} else if (number == 1004) {
		modes->focus_reports = on;
	} else {
		/* Cursor keys go with the keypad, and the others are the cursor's looks. */
		assert_true(number == 1 || number == 12 || number == 34);
	}
}

static void answer(const struct emulator *emulator, const char *reply) {
	if (!emulator->is_mute) {
		emulator_type(emulator, reply);
	}
}

static void note_colour(struct emulator *emulator, long number, const char *rest) {
	int colours = number < 30 ? 0 : 8;
	if (number == 38 || number == 48) {
		colours = rest[1] == '5' ? 256 : 1 << 24;
	}
	emulator->colours = MAX(emulator->colours, colours);
}

static void obey_kitty(struct emulator *emulator, char marker, long number) {
	if (marker != '?') {
		emulator->modes.kitty_flags = marker == '>' ? (int)number : 0;
	} else if (emulator->speaks_kitty) {
		char reply[16];
		TEXT_SET(reply, "\033[?%du", emulator->modes.kitty_flags);
		emulator_type(emulator, reply);
	}
}

static void obey(struct emulator *emulator, const char *body, char final) {
	char *rest;
	long number = strtol(body + strspn(body, "?<>"), &rest, 10);
	if (final == 'H') {
		emulator->row = (int)MAX(number, 1) - 1;
		emulator->column = *rest == ';' ? (int)strtol(rest + 1, NULL, 10) - 1 : 0;
	} else if (final == 'J') {
		clear(emulator);
	} else if (final == 'h' || final == 'l') {
		set_mode(&emulator->modes, number, final == 'h');
	} else if (final == 'u') {
		obey_kitty(emulator, body[0], number);
	} else if (final == 'n') {
		char reply[32];
		TEXT_SET(reply, "\033[%d;%dR", emulator->row + 1,
			 MIN(emulator->column + 1, emulator->columns));
		answer(emulator, reply);
	} else if (final == 'c' && body[0] != '?') {
		answer(emulator, IDENTITY);
	} else if (final == 'm') {
		note_colour(emulator, number, rest);
	} else {
		/* The window's title, the scrolling region, the cursor's shape; or an echoed
		 * answer. */
		assert_non_null(strchr("trcR", final));
	}
}

static void continue_sequence(struct emulator *emulator, char byte) {
	assert_true(emulator->sequence_length + 1 < sizeof(emulator->sequence));
	emulator->sequence[emulator->sequence_length++] = byte;
	if (emulator->sequence_length == 2 && (byte == '=' || byte == '>')) {
		emulator->sequence_length = 0;
		emulator->modes.application_keypad = byte == '=';
	} else if (emulator->sequence_length == 2 && byte == 'Z') {
		emulator->sequence_length = 0;
		answer(emulator, IDENTITY);
	} else if (emulator->sequence_length > 2 && byte >= '@') {
		emulator->sequence_length = 0;
		if (emulator->sequence[1] == '[') {
			obey(emulator, emulator->sequence + 2, byte);
		} else {
			assert_memory_equal(emulator->sequence, "\033(B", 3);
		}
	}
}

static void take(struct emulator *emulator, uint8_t byte) {
	emulator->not_ascii += byte >= 0x80;
	if (byte == '\033' || emulator->sequence_length > 0) {
		continue_sequence(emulator, (char)byte);
	} else if (byte == '\r') {
		emulator->column = 0;
	} else if (byte == '\n') {
		emulator->row++;
	} else if (byte != SHIFT_IN && (emulator->is_latin_1 || (byte & 0xc0) != 0x80)) {
		if (emulator->column == emulator->columns && !emulator->modes.spare_screen) {
			emulator->column = 0;
			emulator->row++;
		}
		assert_in_range(emulator->row, 0, emulator->rows - 1);
		assert_in_range(emulator->column, 0,
				emulator->is_latin_1 ? EMULATOR_COLUMNS_MAX - 1
						     : emulator->columns - 1);
		emulator->lines[emulator->row][emulator->column++] =
			(char)(byte < 0x80 ? byte : '#');
	}
}

size_t emulator_read_some(struct emulator *emulator, size_t most, int wait_ms) {
	uint8_t bytes[4096];
	size_t size = pty_read(&emulator->pty, bytes, MIN(most, sizeof(bytes)), wait_ms);
	emulator->received += size;
	for (size_t i = 0; i < size; i++) {
		take(emulator, bytes[i]);
	}
	return size;
}

void emulator_read(struct emulator *emulator, int wait_ms) {
	while (emulator_read_some(emulator, SIZE_MAX, wait_ms) > 0) {
		wait_ms = 0;
	}
}

struct emulator_place emulator_find(const struct emulator *emulator, const char *words) {
	for (int row = 0; row < emulator->rows; row++) {
		const char *found = strstr(emulator->lines[row], words);
		if (found != NULL) {
			return (struct emulator_place){(int)(found - emulator->lines[row]), row};
		}
	}
	return (struct emulator_place){.row = -1};
}

static void await(struct emulator *emulator, const char *words, bool shown) {
	for (int64_t deadline = loop_now_ms() + PROCESS_PATIENCE_MS; loop_now_ms() < deadline;) {
		if ((emulator_find(emulator, words).row >= 0) == shown) {
			return;
		}
		emulator_read(emulator, POLL_MS);
	}
	for (int row = 0; row < emulator->rows; row++) {
		print_error("%s\n", emulator->lines[row]);
	}
	fail_msg("\"%s\" never %s", words, shown ? "came" : "went");
}

struct emulator_place emulator_await(struct emulator *emulator, const char *words) {
	await(emulator, words, true);
	return emulator_find(emulator, words);
}

void emulator_await_gone(struct emulator *emulator, const char *words) {
	await(emulator, words, false);
}
