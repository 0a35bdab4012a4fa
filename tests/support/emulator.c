#include "support/emulator.h"

#include <stdlib.h>
#include <sys/ioctl.h>
#include <termios.h>

#include "baudcade/base/text.h"
#include "baudcade/platform/loop.h"
#include "support/test.h"

#define POLL_MS 20

static void clear(struct emulator *emulator) {
	memset(emulator->lines, 0, sizeof(emulator->lines));
	for (int row = 0; row < emulator->rows; row++) {
		memset(emulator->lines[row], ' ', (size_t)emulator->columns);
	}
}

void emulator_init(struct emulator *emulator, int columns, int rows) {
	*emulator = (struct emulator){0};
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
	} else {
		assert_int_equal(number, 1004);
		modes->focus_reports = on;
	}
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
	} else {
		assert_int_equal(final, 'm');
	}
}

static void continue_sequence(struct emulator *emulator, char byte) {
	assert_true(emulator->sequence_length + 1 < sizeof(emulator->sequence));
	emulator->sequence[emulator->sequence_length++] = byte;
	if (emulator->sequence_length > 2 && byte >= '@') {
		assert_memory_equal(emulator->sequence, "\033[", 2);
		emulator->sequence_length = 0;
		obey(emulator, emulator->sequence + 2, byte);
	}
}

static void take(struct emulator *emulator, uint8_t byte) {
	if (byte == '\033' || emulator->sequence_length > 0) {
		continue_sequence(emulator, (char)byte);
	} else if (byte == '\r') {
		emulator->column = 0;
	} else if (byte == '\n') {
		emulator->row++;
	} else if ((byte & 0xc0) != 0x80) {
		assert_in_range(emulator->row, 0, emulator->rows - 1);
		assert_in_range(emulator->column, 0, emulator->columns - 1);
		emulator->lines[emulator->row][emulator->column++] =
			(char)(byte < 0x80 ? byte : '#');
	}
}

void emulator_read(struct emulator *emulator, int wait_ms) {
	uint8_t bytes[4096];
	for (size_t size; (size = pty_read(&emulator->pty, bytes, sizeof(bytes), wait_ms)) > 0;
	     wait_ms = 0) {
		emulator->received += size;
		for (size_t i = 0; i < size; i++) {
			take(emulator, bytes[i]);
		}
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
