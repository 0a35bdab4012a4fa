/*
 * What the terminal can do and what its keys send, from ncursesw's terminfo interface. The library
 * is loaded only when a terminal is wanted, so a board with a screen pays nothing for it.
 *
 * Its windows, doupdate() and getch() are not used. They wait for the terminal, and they send a
 * picture whole, where a slow link needs one that can be cut short by a newer one.
 */
#ifndef PLATFORM_DISPLAY_TERMINFO_H
#define PLATFORM_DISPLAY_TERMINFO_H

#include "baudcade/base/text.h"

#define TERMINFO_KEYS_MAX 96

/* With this many colours, a colour's number is 0xRRGGBB. */
#define TERMINFO_DIRECT_COLOURS 0x1000000

enum capability {
	CAP_SCREEN_ENTER,
	CAP_SCREEN_LEAVE,
	CAP_CURSOR_HIDE,
	CAP_CURSOR_SHOW,
	CAP_WRAP_OFF,
	CAP_WRAP_ON,
	CAP_KEYPAD_ON,
	CAP_KEYPAD_OFF,
	CAP_CLEAR,
	CAP_PLAIN,
	CAP_REVERSE,
	CAP_ASK_POSITION,
	CAP_ASK_IDENTITY,
	CAP_MOVE,
	CAP_INK,
	CAP_PAPER,
	CAPABILITIES,
};

struct terminfo_key {
	const char *sequence;
	uint16_t code; /* evdev's */
};

/* The strings last until the next terminfo_init(). */
struct terminfo {
	const char *strings[CAPABILITIES]; /* NULL where the terminal lacks one */
	int colours;                       /* 0 if it has none */
	bool is_ansi;                      /* it skips control sequences that it does not know */
	int key_count;
	struct terminfo_key keys[TERMINFO_KEYS_MAX];
};

/* The library stays loaded. On failure this adds the cause and the remedy to `problem`. */
bool terminfo_load(struct text *problem);

/*
 * Describes the terminal that TERM and COLORTERM name, once the library is loaded. One that is
 * unknown here is taken for an xterm with 256 colours: a board seldom has the entry of the newest
 * emulator, and may have no database at all.
 */
void terminfo_init(struct terminfo *terminfo);

/* These add nothing for a capability that the terminal lacks. Rows and columns count from 0. */
void terminfo_add(const struct terminfo *terminfo, enum capability capability, struct text *out);
void terminfo_add_move(const struct terminfo *terminfo, int row, int column, struct text *out);
void terminfo_add_colour(const struct terminfo *terminfo, enum capability ink_or_paper, int colour,
			 struct text *out);

#endif
