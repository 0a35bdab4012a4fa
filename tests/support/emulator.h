/* As much of a terminal emulator as the terminal view needs, on our end of a pseudo-terminal. */
#ifndef TESTS_SUPPORT_EMULATOR_H
#define TESTS_SUPPORT_EMULATOR_H

#include "support/process.h"

#define EMULATOR_COLUMNS_MAX 400
#define EMULATOR_ROWS_MAX 120

/* All zero is how a shell has them. */
struct emulator_modes {
	bool spare_screen, cursor_hidden, no_wrapping, focus_reports, application_keypad;
	int kitty_flags;
};

struct emulator_place {
	int column, row;
};

struct emulator {
	struct pty pty;
	bool speaks_kitty;
	bool is_mute;    /* it answers no question */
	bool is_latin_1; /* it takes each byte for a character */
	struct emulator_modes modes;
	size_t received;  /* bytes */
	size_t not_ascii; /* bytes since the screen was cleared */
	int colours;      /* the most that a sequence has needed: 8, 256 or 1 << 24 */

	int columns, rows;
	int column, row;
	char sequence[32]; /* the escape sequence under way */
	size_t sequence_length;
	/* Whatever is not ASCII stands as '#'. */
	char lines[EMULATOR_ROWS_MAX][EMULATOR_COLUMNS_MAX + 1];
};

/*
 * The pseudo-terminal starts as a shell leaves it, with echo and line editing. This sets the
 * environment to that of a local xterm-256color in UTF-8.
 */
void emulator_init(struct emulator *emulator, int columns, int rows);
void emulator_finish(struct emulator *emulator);

/* Blanks the screen too. */
void emulator_resize(struct emulator *emulator, int columns, int rows);

/*
 * Takes in all that has come, waiting up to `wait_ms` for the first of it. An unknown sequence or
 * a character off the screen fails the test.
 */
void emulator_read(struct emulator *emulator, int wait_ms);

/* Takes in at most so many bytes, as a slow link would bring them. Returns how many came. */
size_t emulator_read_some(struct emulator *emulator, size_t most, int wait_ms);

/* The row is -1 if the words do not show. */
struct emulator_place emulator_find(const struct emulator *emulator, const char *words);

/* These read until the words show, or no longer do. */
struct emulator_place emulator_await(struct emulator *emulator, const char *words);
void emulator_await_gone(struct emulator *emulator, const char *words);

void emulator_type(const struct emulator *emulator, const char *bytes);

#endif
